// Builds a reviewer's prompt from the charter, the project's rules and the change.

import type { History } from "../git/history.ts";
import type { Prompt } from "../model/call.ts";
import type { Listed } from "../model/case.ts";
import { splitFrontmatter } from "../model/frontmatter.ts";
import type { Instrument, Layout } from "../model/instrument.ts";
import { uniqueBy } from "../model/lists.ts";
import type { Manner, Revision } from "../model/pass.ts";
import type { Helper, Request } from "../runners/runner.ts";
import { expand, withFolders, withoutPlaceholders } from "./expand.ts";
import { type Attachment, attachedBy, rulesFor } from "./rules.ts";
import { BASE } from "./sandbox.ts";
import type { Staged } from "./stage.ts";
import { unsupportedFeaturesIn } from "./unsupported-features.ts";

export interface PromptSpec {
  revision: Pick<Revision, "charter" | "companions" | "origin" | "agents" | keyof Manner>;
  instrument: Instrument;
  staged: Staged;
  /** For a triage pass: the findings to go through. */
  listed?: readonly Pick<Listed, "id" | "file" | "line" | "text">[];
  /** Words that open the task, where a diagnosis varies them. */
  framing?: string;
}

const WHERE: Record<Layout, string> = {
  committed: `It is the last commit of the current branch (\`git diff ${BASE}...HEAD\`).`,
  unstaged: "It is in the working tree, not yet staged (`git diff`).",
  staged: "It is staged, not yet committed (`git diff --staged`).",
};

/** Without this, a charter that ends by posting its review may stop at the missing tool. */
const READ_ONLY_NOTICE =
  "You cannot edit files, start other agents or post comments here. Do each step yourself, and put the whole review in your reply.";

const NOTICE_WITH_AGENTS =
  "The pull request is open and has had no review; its host cannot be reached from here. Neither you nor your agents can edit files or post comments. Tell them what they need of the change, and put the whole review in your reply.";

type ReviewPrompt = Prompt & Pick<Request, "agents" | "maxTurns">;

/** Nothing in it may hint that the review is being measured. */
export async function promptOf(history: History, spec: PromptSpec): Promise<ReviewPrompt> {
  const { revision, instrument, staged, listed, framing } = spec;
  const ask = listed
    ? "Triage the findings that reviewers made on this change."
    : "Review this change.";
  const where = instrument.diffOnly
    ? ""
    : ` ${WHERE[instrument.layout]} You can read the rest of the repository.`;
  const findings = listed?.map(({ id, file, line, text }) => `[${id}] ${file}:${line}: ${text}`);
  const rules = await rulesFor(history, staged, revision);
  const isAgent = revision.origin?.tool === "claude-agent";
  const charter = (isAgent ? withFolders : withoutPlaceholders)(revision.charter);
  const agents =
    instrument.runner === "claude-code" && !instrument.diffOnly
      ? await agentsOf(history, spec)
      : undefined;
  const inPrompts = [
    revision.skills ?? [],
    ...Object.values(revision.agents ?? {}).map(({ file, skills = [] }) => [file, ...skills]),
  ].flat();
  const companions = Object.entries(revision.companions)
    .map(([path, text]) => ({ path, text }))
    .filter(({ path }) => !inPrompts.includes(path));
  const given = uniqueBy(
    [
      ...rules,
      ...(isAgent ? [] : await attachedBy(history, staged, charter)),
      ...(instrument.diffOnly ? companions : []),
    ],
    ({ path }) => path,
  );
  const moved = companions
    .map(({ path }) => path)
    .filter((path) => !instrument.diffOnly && !charter.includes(path));
  const parts = [
    framing,
    files("project-rules", rules),
    files("attached-files", given.slice(rules.length)),
    await skillsOf(history, spec, revision),
    moved.length > 0 && `Files that go with your instructions: ${moved.join(", ")}`,
    ask + where,
    agents ? NOTICE_WITH_AGENTS : unsupportedFeaturesIn(charter).length > 0 && READ_ONLY_NOTICE,
    tagged("commit-message", staged.message),
    tagged("diff", staged.diff),
    findings && tagged("findings", findings.join("\n")),
    findings && "Cite each finding that you keep by its id.",
  ];
  const system = isAgent
    ? charter
    : await expand(revision.charter, history, staged, instrument.layout);
  const { maxTurns } = revision;
  return {
    system,
    task: paragraphs(parts),
    ...(agents && { agents }),
    ...(maxTurns && { maxTurns }),
  };
}

async function agentsOf(history: History, spec: PromptSpec): Promise<Request["agents"]> {
  const { revision, instrument, staged } = spec;
  if (!revision.agents) return undefined;
  // Built-in agents get the rules only through the shared text, which every agent gets.
  const forAll = !Object.values(revision.agents).some(({ omitRules }) => omitRules);
  const project = async (omitRules?: true): Promise<string> =>
    files("project-rules", await rulesFor(history, staged, { origin: revision.origin, omitRules }));
  const defined: Record<string, Helper> = {};
  for (const [name, agent] of Object.entries(revision.agents)) {
    const { file, skills: _, omitRules, ...rest } = agent;
    const prompt = paragraphs([
      withFolders(bodyOf(revision, file)),
      await skillsOf(history, spec, agent),
      !forAll && (await project(omitRules)),
    ]);
    defined[name] = { ...rest, prompt };
  }
  const change = `A change is under review, in an open pull request whose host cannot be reached from here. ${WHERE[instrument.layout]}`;
  return { defined, shared: paragraphs([forAll && (await project()), change]) };
}

/** A preloaded skill reads as a command does. */
async function skillsOf(
  history: History,
  { revision, staged, instrument }: PromptSpec,
  { skills = [] }: Manner,
): Promise<string> {
  const loaded: Attachment[] = [];
  for (const path of skills)
    loaded.push({
      path,
      text: await expand(bodyOf(revision, path), history, staged, instrument.layout),
    });
  return files("skills", loaded);
}

function bodyOf({ companions }: PromptSpec["revision"], path: string): string {
  return splitFrontmatter(companions[path] ?? "").body;
}

function paragraphs(parts: readonly (string | false | undefined)[]): string {
  return parts.filter(Boolean).join("\n\n");
}

function files(tag: string, attachments: readonly Attachment[]): string {
  const each = attachments.map(
    ({ path, text }) => `<file path="${path}">\n${text.trimEnd()}\n</file>`,
  );
  return each.length > 0 ? tagged(tag, each.join("\n")) : "";
}

function tagged(tag: string, text: string): string {
  return `<${tag}>\n${text.replace(/(?<!\n)\n+$/, "")}\n</${tag}>`;
}
