// Puts together all of a revision that comes from its charter.

import { realpathSync } from "node:fs";
import type { Revision } from "../../model/pass.ts";
import { within } from "../text-file.ts";
import type { Workspace } from "../workspace.ts";
import { agentOf, agentsOf, mannerOf, skillsOf, undefinedAgents } from "./agents.ts";
import type { CharterSource } from "./charter-source.ts";
import { companionsOf } from "./companions.ts";
import { filesOf } from "./files.ts";
import { toolAt } from "./places.ts";
import { warningsOn } from "./warnings.ts";

export type Contents = Omit<
  Revision,
  "id" | "catches" | "scope" | "cap" | "command" | "commandFiles"
>;

/** `withAgents` says that the pass's runner can start them. */
export function contentsOf(
  workspace: Workspace,
  charter: CharterSource,
  withAgents: boolean,
): { contents: Contents; notes: string[] } {
  const { root } = workspace.repository;
  const tool = toolAt(root, charter.path);
  // An agent that is kept outside Claude Code's folders is still known by these keys.
  const hasManner = tool === "claude-agent" || tool === "none";
  const agents = withAgents ? agentsOf(root, charter, tool === "claude-agent") : undefined;
  const preloading = [...(hasManner ? [charter] : []), ...(agents ?? [])];
  const skills = new Map(preloading.map((one) => [one, skillsOf(root, one)]));
  const brought = [...(agents ?? []), ...[...skills.values()].flatMap(({ found }) => found)];

  const companions = companionsOf(workspace, charter, { brought: brought.map(({ path }) => path) });
  const placeOf = ({ path }: CharterSource): string | undefined =>
    companions.places.get(realpathSync(path));
  for (const one of brought.filter(placeOf))
    companionsOf(workspace, { ...one, path: realpathSync(one.path) }, { into: companions });
  const preloaded = (one: CharterSource): string[] =>
    skills.get(one)?.found.flatMap((skill) => placeOf(skill) ?? []) ?? [];
  const defined = agents?.flatMap((one) => {
    const file = placeOf(one);
    return file ? [[one.name, agentOf(one, file, preloaded(one))] as const] : [];
  });

  const contents: Contents = {
    charter: charter.text,
    companions: Object.fromEntries(companions.files),
    files: filesOf(root, charter),
    ...(hasManner && mannerOf(charter, preloaded(charter))),
    agents: defined && Object.fromEntries(defined),
    origin: { tool, path: within(root, charter.path) ?? undefined },
  };
  const notes = [
    ...(charter.notes ?? []),
    ...warningsOn(charter, {
      agents: agents !== undefined,
      skills: hasManner,
      literal: tool === "claude-agent",
    }),
    ...(agents ? undefinedAgents(charter, agents) : []),
    ...[...skills.values()].flatMap((one) => one.notes),
    ...companions.notes,
  ];
  return { contents, notes: [...new Set(notes)] };
}
