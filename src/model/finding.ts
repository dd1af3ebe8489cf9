// A finding, its labels, and the lines that it names.

import * as z from "zod";

/** One problem that a run reports. `file` is relative to the repository's root, with `/`. */
export const Finding = z.object({
  file: z.string().nullable(),
  line: z.int().nullable(),
  /** The last line, where the finding names a range. */
  endLine: z.int().optional(),
  text: z.string(),
  /** Further places that the same finding names. */
  also: z
    .array(z.object({ file: z.string(), line: z.int(), endLine: z.int().optional() }))
    .optional(),
  /** The id of the tool's rule that reports it. Null if the text only seems to end with one. */
  rule: z.string().nullable().optional(),
  /**
   * It does not count as a finding unless a person labels it: a passage under a heading that clears
   * it or, with no line, what the review says around its findings.
   */
  aside: z.literal(true).optional(),
  /** It may or may not be a complaint, as in a summary or in a review that gives the all-clear. */
  unsure: z.literal(true).optional(),
});
export type Finding = z.infer<typeof Finding>;

/** A tool's text ends with its rule's id, which is all that older runs keep of it. */
export function endsWithRule(text: string): boolean {
  return /(?:^| )\([\w@.:/()-]+\)$/.test(text.slice(-204));
}

/** A text without its fenced code. */
export function withoutFences(text: string): string {
  return text
    .split(/^[ \t>]{0,16}(?:```|~~~)[^`\n]*$/m)
    .filter((_, at) => at % 2 === 0)
    .join("\n");
}

export const LABELS = ["hit", "valid", "false", "duplicate", "unjudged"] as const;
export const Label = z.enum(LABELS);
export type Label = z.infer<typeof Label>;

export type Labeller = "rule" | "judge" | "person";

/** Lines of one file, counted from 1, both ends included. */
export const Span = z.object({ file: z.string(), start: z.int(), end: z.int() });
export type Span = z.infer<typeof Span>;

/** Every place that a finding names by file and line. */
export function spansOf(finding: Finding): Span[] {
  return [finding, ...(finding.also ?? [])].flatMap(({ file, line, endLine }) =>
    file === null || line === null ? [] : [{ file, start: line, end: endLine ?? line }],
  );
}
