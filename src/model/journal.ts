// An escaped defect, as its file under journal/ has it.

import * as z from "zod";
import type { Span } from "./finding.ts";
import { hashOf } from "./hash.ts";
import { textHash } from "./pass.ts";

function isPattern(source: string): boolean {
  try {
    return Boolean(new RegExp(source, "i"));
  } catch {
    return false;
  }
}

/** The value of `introduced` that has the fix reversed in place of any commit. */
export const UNKNOWN = "unknown";

const PLACE = /^(?:\.\/)?(.+):([1-9]\d*)(?:-([1-9]\d*))?$/;

export function spanAt(place: string): Span {
  const [, file = "", start, end = start] = PLACE.exec(place) ?? [];
  return { file: file.replaceAll("\\", "/"), start: Number(start), end: Number(end) };
}

export function placeOf({ file, start, end }: Span): string {
  return `${file}:${start}${end > start ? `-${end}` : ""}`;
}

const name = z.string().trim().min(1);

/** The frontmatter of `journal/<id>.md`. */
export const EntryFile = z.strictObject({
  fix: name.optional().describe("The commit that fixed the defect."),
  introduced: name
    .optional()
    .describe("The commit that brought it in, or `unknown`; found by blame if absent."),
  confirmed: z
    .boolean()
    .optional()
    .describe("While it is false, a miss is undecided: the defect may not be in that commit."),
  places: z
    .array(name.regex(PLACE, "write a path and a line, such as src/a.ts:12"))
    .optional()
    .describe("Where the defect is in that commit; the lines that the fix changed if absent."),
  class: name.optional().describe("The class of the defect."),
  pass: name.optional().describe("The pass that should have caught it."),
  mentions: z
    .array(name.refine(isPattern, "this is not a regular expression"))
    .optional()
    .describe("Patterns for the rule labeller, in place of those of the class."),
  dismissed: name.optional().describe("Why no review is to be tested on it."),
  tracedBy: name.optional().describe("The model that has read the fix."),
  probe: name.optional().describe("The probe that makes fresh defects of its kind."),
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

/** With a smaller share of the evidence, blame's first suspect is wrong more often than right. */
export const CLEAR_LEAD = 0.6;

/** Whether the fix touches the very line. */
export function isDirect({ kind }: { kind: ClueKind }): boolean {
  return kind === "changed" || kind === "restored";
}

/** What triage says of one escaped defect. */
export type Answer =
  "missed" | "sometimes" | "caught" | "unclaimed" | "not-reviewable" | "undecided";

/** The id of the entry's case. It follows from the file alone, so `check` needs no git to find it. */
export function caseIdOf(entry: JournalEntry): string {
  const { id, fix, introduced, mentions, defect, places } = entry;
  const parts = ["journal", id, fix, introduced, entry.class, mentions, textHash(defect)];
  return hashOf(places ? [...parts, places] : parts, 10);
}

/** Whether a pass is to be tested on it. */
export function hasCase({ fix, dismissed }: JournalEntry): boolean {
  return fix !== undefined && dismissed === undefined;
}
