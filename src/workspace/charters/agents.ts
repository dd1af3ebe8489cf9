// Finds the agents that a charter starts and the skills that an agent preloads, as Claude Code does.

import { basename, dirname, join } from "node:path";
import * as z from "zod";
import { InputError } from "../../model/errors.ts";
import { uniqueBy } from "../../model/lists.ts";
import type { Agent, Manner } from "../../model/pass.ts";
import { readJson } from "../../system/claude-settings.ts";
import { filesUnder, isFile, shown } from "../text-file.ts";
import { effortIn, modelIn, readCharterSource } from "./charter.ts";
import type { CharterSource } from "./charter-source.ts";
import { pluginOf } from "./companions.ts";
import { itemsOf } from "./frontmatter.ts";
import { nameOf, namesAgent } from "./reviewers.ts";
import { featuresOf } from "./warnings.ts";

export interface Definition extends CharterSource {
  /** What Claude Code calls it. */
  name: string;
}

const BUILT_IN = ["general-purpose", "claude", "Explore", "Plan"];
const Plugin = z.object({ name: z.string().min(1) });

/** A folder that holds `agents/` and `skills/`, and the name of the plugin if it is one. */
interface Home {
  folder: string;
  plugin?: string;
}

function homesOf(root: string, { path }: CharterSource): Home[] {
  const folder = pluginOf(dirname(path), root);
  const plugin = readJson(join(folder, ".claude-plugin/plugin.json"), Plugin)?.name;
  // A pass in `passes/` has no such folder of its own.
  const own =
    plugin || /\/(agents|commands|skills)\//.test(path.slice(folder.length).replaceAll("\\", "/"));
  return [...(own ? [{ folder, plugin }] : []), { folder: join(root, ".claude") }];
}

/** The definitions that a charter names, and that those name in turn. Undefined if it starts none. */
export function agentsOf(
  root: string,
  charter: CharterSource,
  isAgent: boolean,
): Definition[] | undefined {
  const known = uniqueBy(homesOf(root, charter).flatMap(definitionsIn), ({ name }) => name).filter(
    ({ path }) => path !== charter.path,
  );
  const namedBy = ({ text, fields }: CharterSource): Definition[] =>
    known.filter((one) =>
      namesAgent(`${text} ${JSON.stringify([fields?.get("tools"), fields?.get("agent")])}`, one),
    );
  // An agent often mentions its colleagues without starting them; a command that names one does.
  const starts = isAgent
    ? startsAgents(charter)
    : featuresOf(charter).has("helper agents") || namedBy(charter).length > 0;
  if (!starts) return undefined;
  const found = new Set(namedBy(charter));
  for (const agent of found)
    if (startsAgents(agent)) for (const one of namedBy(agent)) found.add(one);
  return [...found];
}

/** An agent that lists its tools has no others. */
function startsAgents(agent: CharterSource): boolean {
  const listed = agent.fields?.has("tools");
  return featuresOf(listed ? { ...agent, text: "" } : agent).has("helper agents");
}

function definitionsIn({ folder, plugin }: Home): Definition[] {
  return filesUnder(join(folder, "agents"))
    .filter((file) => file.endsWith(".md"))
    .flatMap((file) => {
      const source = readable(join(folder, "agents", file));
      if (!source?.text) return [];
      const own = `${source.fields?.get("name") ?? nameOf(file)}`;
      const name = plugin ? [plugin, ...file.split("/").slice(0, -1), own].join(":") : own;
      return [{ ...source, name }];
    });
}

/** A file that nothing names must not stop a charter, and Claude Code passes over it too. */
function readable(path: string): CharterSource | undefined {
  try {
    return readCharterSource(path);
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

/** The skills that an agent preloads, and a note for each that is not there. */
export function skillsOf(
  root: string,
  agent: CharterSource,
): { found: CharterSource[]; notes: string[] } {
  const skills = itemsOf(agent.fields?.get("skills")).map((written) => {
    const path = homesOf(root, agent)
      .flatMap(({ folder, plugin }) => {
        const name = basename(written.replace(`${plugin}:`, ""));
        return [join(folder, "skills", name, "SKILL.md"), join(folder, "commands", `${name}.md`)];
      })
      .find(isFile);
    return { written, source: path && readable(path) };
  });
  return {
    found: skills.flatMap(({ source }) => source || []),
    notes: skills.flatMap(({ written, source }) =>
      source ? [] : missing(agent, "skill", written),
    ),
  };
}

/** A note for each `subagent_type` that will not be there. */
export function undefinedAgents(charter: CharterSource, agents: readonly Definition[]): string[] {
  const known = [...BUILT_IN, ...agents.map(({ name }) => name.replace(/.*:/, ""))];
  return [...charter.text.matchAll(/\bsubagent_type["'`]?\s*[:=]\s*["'`]([\w:-]+)["'`]/g)]
    .filter(([, name = ""]) => !known.includes(name.replace(/.*:/, "")))
    .map(([, name = ""]) => missing(charter, "agent", name));
}

function missing({ path }: CharterSource, kind: string, name: string): string {
  return `${shown(path)} names the ${kind} ${name}, which is neither in .claude/${kind}s nor in its plugin. The reviewer goes without it.`;
}

/** `skills` are the places of those that it preloads. */
export function mannerOf({ fields }: CharterSource, skills: string[]): Manner {
  return {
    skills: skills.length > 0 ? skills : undefined,
    omitRules: `${fields?.get("omitclaudemd")}` === "true" || undefined,
    maxTurns: z.coerce.number().int().positive().safeParse(fields?.get("maxturns")).data,
  };
}

/** Only what shapes a review is taken over: no hook, server, memory or permission. */
export function agentOf(source: Definition, file: string, skills: string[]): Agent {
  const listed = (key: string): string[] | undefined => {
    const items = itemsOf(source.fields?.get(key)).flatMap(
      (item) => item.match(/(?:\([^()]*\)|\S)+/g) ?? [],
    );
    return items.length === 0 || items.includes("*") ? undefined : items;
  };
  return {
    file,
    description: `${source.fields?.get("description") || source.name}`,
    model: modelIn(source),
    effort: effortIn(source),
    tools: listed("tools"),
    disallowedTools: listed("disallowedtools"),
    ...mannerOf(source, skills),
  };
}
