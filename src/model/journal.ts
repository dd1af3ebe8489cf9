// An escaped defect, as its file under journal/ has it.

import * as z from "zod";
import { hashOf } from "./hash.ts";
import { textHash } from "./pass.ts";

function isPattern(source: string): boolean {
  try {
    return Boolean(new RegExp(source, "i"));
  } catch {
    return false;
  }
}

const name = z.string().trim().min(1);

/** The frontmatter of `journal/<id>.md`. */
export const EntryFile = z.strictObject({
  fix: name.optional().describe("The commit that fixed the defect."),
  introduced: name.optional().describe("The commit that brought it in; found by blame if absent."),
  class: name.optional().describe("The class of the defect."),
  pass: name.optional().describe("The pass that should have caught it."),
  mentions: z
    .array(name.refine(isPattern, "this is not a regular expression"))
    .optional()
    .describe("Patterns for the rule labeller, in place of those of the class."),
  source: z.array(name).optional().describe("The logs that list it, which sandboxes leave out."),
  row: name.optional().describe("The key of its item in the log."),
});
export type EntryFile = z.infer<typeof EntryFile>;

/** One escaped defect. */
export interface JournalEntry extends EntryFile {
  id: string;
  path: string;
  /** What a reviewer has to notice: the heading and the paragraph below it. */
  defect: string;
}

/**
 * How a line ties a commit to a fix: the fix `changed` it, `restored` it after the commit took it
 * out, added lines `beside` it, merely came `close` to it, or lies `elsewhere` in its file.
 */
export type ClueKind = "changed" | "restored" | "beside" | "close" | "elsewhere";

/** Whether the fix touches the very line. */
export function isDirect({ kind }: { kind: ClueKind }): boolean {
  return kind === "changed" || kind === "restored";
}

/** What triage says of one escaped defect. */
export type Answer =
  "missed" | "sometimes" | "caught" | "unclaimed" | "not-reviewable" | "undecided";

/** The id of the entry's case. It follows from the file alone, so `check` needs no git to find it. */
export function caseIdOf(entry: JournalEntry): string {
  const { id, fix, introduced, mentions, defect } = entry;
  return hashOf(["journal", id, fix, introduced, entry.class, mentions, textHash(defect)], 10);
}
