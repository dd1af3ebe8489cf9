import type { Listed } from "../model/case.ts";
import type { Instrument, Layout } from "../model/instrument.ts";
import type { Revision } from "../model/pass.ts";
import type { History } from "../system/history.ts";
import { BASE } from "./sandbox.ts";
import type { Staged } from "./stage.ts";

/** All that a reviewer is told. Nothing in it may hint that the review is being measured. */
export interface Prompt {
  /** The charter. */
  system: string;
  task: string;
}

export interface PromptSpec {
  revision: Pick<Revision, "charter" | "companions">;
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

export async function promptOf(
  _history: History,
  { revision, instrument, staged, listed, framing }: PromptSpec,
): Promise<Prompt> {
  const ask = listed
    ? "Triage the findings that reviewers made on this change."
    : "Review this change.";
  const where = instrument.diffOnly
    ? ""
    : ` ${WHERE[instrument.layout]} You can read the rest of the repository.`;
  const findings = listed?.map(({ id, file, line, text }) => `[${id}] ${file}:${line}: ${text}`);
  const parts = [
    framing,
    ask + where,
    tagged("commit-message", staged.message),
    tagged("diff", staged.diff),
    findings && tagged("findings", findings.join("\n")),
    findings && "Cite each finding that you keep by its id.",
  ];
  return { system: revision.charter, task: parts.filter(Boolean).join("\n\n") };
}

function tagged(tag: string, text: string): string {
  return `<${tag}>\n${text.replace(/\n+$/, "")}\n</${tag}>`;
}
