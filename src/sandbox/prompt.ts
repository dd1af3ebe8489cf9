// Builds a reviewer's prompt from the charter, the project's rules and the change.

import type { History } from "../git/history.ts";
import type { Prompt } from "../model/call.ts";
import type { Listed } from "../model/case.ts";
import type { Instrument, Layout } from "../model/instrument.ts";
import { uniqueBy } from "../model/lists.ts";
import type { Revision } from "../model/pass.ts";
import { expand, withoutPlaceholders } from "./expand.ts";
import { type Attachment, importsOf, ruleFiles, withImports } from "./rules.ts";
import { BASE } from "./sandbox.ts";
import type { Staged } from "./stage.ts";
import { unsupportedFeaturesIn } from "./unsupported-features.ts";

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

/** Without this, a charter that ends by posting its review may stop at the missing tool. */
const READ_ONLY_NOTICE =
  "You cannot edit files, start other agents or post comments here. Do each step yourself, and put the whole review in your reply.";

/** Nothing in it may hint that the review is being measured. */
export async function promptOf(
  history: History,
  { revision, instrument, staged, listed, framing }: PromptSpec,
): Promise<Prompt> {
  const ask = listed
    ? "Triage the findings that reviewers made on this change."
    : "Review this change.";
  const where = instrument.diffOnly
    ? ""
    : ` ${WHERE[instrument.layout]} You can read the rest of the repository.`;
  const findings = listed?.map(({ id, file, line, text }) => `[${id}] ${file}:${line}: ${text}`);
  const rules = await withImports(history, staged, ruleFiles(staged));
  const charter = withoutPlaceholders(revision.charter);
  const companions = Object.entries(revision.companions).map(([path, text]) => ({ path, text }));
  const given = uniqueBy(
    [
      ...rules,
      ...(await withImports(history, staged, importsOf(charter))),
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
    moved.length > 0 && `Files that go with your instructions: ${moved.join(", ")}`,
    ask + where,
    unsupportedFeaturesIn(charter).length > 0 && READ_ONLY_NOTICE,
    tagged("commit-message", staged.message),
    tagged("diff", staged.diff),
    findings && tagged("findings", findings.join("\n")),
    findings && "Cite each finding that you keep by its id.",
  ];
  const system = await expand(revision.charter, history, staged, instrument.layout);
  return { system, task: parts.filter(Boolean).join("\n\n") };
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
