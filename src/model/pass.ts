// A pass, its file, and the revisions that it goes through.

import * as z from "zod";
import { Claim } from "./claim.ts";
import { compare, hashOf } from "./hash.ts";
import { Command, Effort, Layout, type RunnerKeys, runnerKeys } from "./instrument.ts";

const Scope = z.enum(["all", "changed-lines"]);

/** The frontmatter of `passes/<id>.md`. */
export const PassFile = z.strictObject({
  catches: z.array(z.string().min(1)).describe("The classes of defect that it is measured on."),
  claims: z.array(Claim).optional().describe("All that its charter says it looks for."),
  description: z.string().optional().describe("A note for people; the reviewer never sees it."),
  charter: z.string().min(1).optional().describe("A charter elsewhere in the repository."),
  ...runnerKeys,
  layout: Layout.optional().describe("How the change appears in the sandbox."),
  history: z
    .boolean()
    .optional()
    .describe("Whether the sandbox holds the commits before the change."),
  setup: Command.optional().describe("Installs dependencies in the sandbox, once for each case."),
  scope: Scope.optional().describe("changed-lines drops findings outside the diff."),
  files: z.array(z.string().min(1)).optional().describe("Defects go only into these files."),
  cap: z.int().positive().optional().describe("The longest list that a triage pass may return."),
  upgrade: z
    .boolean()
    .optional()
    .describe("Take today's defaults, also where a series began with earlier ones."),
});
export type PassFile = z.infer<typeof PassFile>;

/** The tool that a charter was written for, and so how it is read and which rules it gets. */
const Tool = z.enum(["claude-agent", "claude", "copilot", "bugbot", "gemini", "other", "none"]);
export type Tool = z.infer<typeof Tool>;

/** What the frontmatter of a Claude Code agent asks of each run. */
const Manner = z.object({
  /** The companions that are put into its prompt. */
  skills: z.array(z.string()).optional(),
  omitRules: z.literal(true).optional(),
  maxTurns: z.int().optional(),
});
export type Manner = z.infer<typeof Manner>;

/** An agent that a charter starts. */
const Agent = Manner.extend({
  /** The companion that defines it. */
  file: z.string(),
  description: z.string(),
  model: z.string().optional(),
  effort: Effort.optional(),
  tools: z.array(z.string()).optional(),
  disallowedTools: z.array(z.string()).optional(),
});
export type Agent = z.infer<typeof Agent>;

/** One version of a pass. */
export const Revision = z.object({
  id: z.string(),
  charter: z.string(),
  /** The text of the files that the charter names, by the path at which the reviewer finds them. */
  companions: z.record(z.string(), z.string()),
  /** Empty for a bare charter, which claims the classes that it is calibrated on. */
  catches: z.array(z.string()),
  scope: Scope,
  files: z.array(z.string()).optional(),
  cap: z.int().optional(),
  command: Command.optional(),
  /** A hash of each repository file that the command names; the text could hold a secret. */
  commandFiles: z.record(z.string(), z.string()),
  ...Manner.shape,
  /** Set if it may start agents: Claude Code's built-in ones, and these, by name. */
  agents: z.record(z.string(), Agent).optional(),
  /** No part of the id, since a charter may move. Releases with the former defaults wrote none. */
  origin: z.object({ tool: Tool, path: z.string().optional() }).optional(),
});
export type Revision = z.infer<typeof Revision>;

export interface ProjectChoice {
  model?: string;
  effort?: Effort;
  /** The variables that choose a model, such as ANTHROPIC_DEFAULT_OPUS_MODEL. */
  env: Record<string, string>;
}

export interface Pass {
  id: string;
  /** The absolute path of the pass's file, or of a bare charter. */
  path: string;
  builtIn: boolean;
  /** It is a charter that was named by its path, and has no pass file. */
  bare: boolean;
  claims?: Claim[];
  /** The file that holds the charter, and the line of it on which the charter's text starts. */
  charterAt: { path: string; line: number };
  /** The same file from the repository's root; null if it lies elsewhere, or holds other charters too. */
  charterPath: string | null;
  revision: Revision;
  /** As written, before the workspace's defaults. */
  keys: RunnerKeys;
  /** What the charter's own frontmatter asks for; the model as written. */
  charterModel?: string;
  charterEffort?: Effort;
  /** What the repository's settings for Claude Code choose, for a pass on that runner. */
  project?: ProjectChoice;
  /** It leaves the defaults that its series began with. */
  upgrade?: boolean;
  /** What its file asks of the sandbox. */
  layout?: Layout;
  history?: boolean;
  setup?: string[];
  /** What the user should know once: a lenient reading, a feature that cannot be honoured. */
  notes: string[];
}

/** A hash of text that ignores changes of white space and line endings. */
export function textHash(text: string): string {
  return hashOf(text.replace(/\s+/g, " ").trim());
}

export function revisionOf(content: Omit<Revision, "id">): Revision {
  const companions = Object.entries(content.companions).map(([path, text]) => [
    path,
    textHash(text),
  ]);
  const id = hashOf({
    ...content,
    charter: textHash(content.charter),
    companions: Object.fromEntries(companions),
    catches: content.catches.toSorted(compare),
    files: content.files?.toSorted(compare),
    // All else of an agent is read from its file, which is among the companions.
    agents: content.agents && Object.keys(content.agents).sort(compare),
    origin: undefined,
  });
  return { id, ...content };
}
