// A claim: one kind of problem that a charter says it looks for.

import * as z from "zod";

/** As a pass's file has it. */
export const Claim = z.strictObject({
  says: z.string().min(1).describe("The charter's own words, by which the claim's line is found."),
  class: z.string().min(1).nullish().describe("The class of defect that tests it."),
  why: z.string().optional().describe("Where it has no class: why no defect can test it."),
});
export type Claim = z.infer<typeof Claim>;

export interface PlacedClaim {
  says: string;
  /** Null if no defect can test it. */
  class: string | null;
  why: string | null;
  /** The charter or one of its companions. Both are null if the words are no longer there. */
  file: string | null;
  line: number | null;
}

/** The line, from 1, on which the words start, whatever became of white space and Markdown. */
export function lineSaying(text: string, words: string): number | null {
  const bare = (part: string): string => part.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, "");
  const lines = text.split("\n").map(bare);
  const sought = bare(words);
  // A line that says just this is likelier to be meant than an earlier one that says it in passing.
  const exact = lines.indexOf(sought);
  let at = lines.join("").indexOf(sought);
  if (sought === "" || at < 0) return null;
  if (exact >= 0) return exact + 1;
  return (
    1 +
    lines.findIndex((line) => {
      at -= line.length;
      return at < 0;
    })
  );
}
