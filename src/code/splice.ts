// Replaces ranges of a text, and keeps marked places pointing at the same code.

import { lineEnd, type Range, type Source } from "./source.ts";

export interface Splice extends Range {
  text: string;
  /** The index, in the file's `marks`, of the one that is moved onto what this changes. */
  mark?: number;
}

/** A file in the middle of being edited. */
export interface EditedFile {
  source: Source;
  text: string;
  /** Where a finding may point. They move with the text around them. */
  marks: Range[];
}

/** Makes splices that do not overlap; their offsets all refer to the file as it is now. */
export function spliced(file: EditedFile, splices: readonly Splice[]): EditedFile {
  // From the end, so that earlier offsets hold; of two at one place, the first given ends up first.
  const lastFirst = splices.toSorted((a, b) => a.start - b.start || a.end - b.end).reverse();
  return lastFirst.reduce(splice, file);
}

export function overlap(splices: readonly Splice[]): boolean {
  return splices.some((a, index) =>
    splices.slice(index + 1).some((b) => a.start < b.end && b.start < a.end),
  );
}

function splice(
  { source, text, marks }: EditedFile,
  { start, end, text: lines, mark: own }: Splice,
): EditedFile {
  // Only a file with mixed line endings still has any `\r\n` here.
  const ending = text.slice(0, lineEnd(text, start)).endsWith("\r\n") ? "\r\n" : "\n";
  const inserted = lines.replace(/\r?\n/g, ending);
  const growth = inserted.length - (end - start);
  const moved = (mark: Range, index: number): Range => {
    if (index === own) return differing(text.slice(start, end), inserted, start);
    const from = mark.start >= end ? mark.start + growth : Math.min(mark.start, start);
    const to = mark.end <= start ? mark.end : Math.max(mark.end, end) + growth;
    return { start: from, end: Math.max(from, to) };
  };
  return {
    source,
    text: text.slice(0, start) + inserted + text.slice(end),
    marks: marks.map(moved),
  };
}

/** The part of `after`, which stands at `offset`, that `before` did not have. */
function differing(before: string, after: string, offset: number): Range {
  const shorter = Math.min(before.length, after.length);
  let head = 0;
  while (head < shorter && before[head] === after[head]) head++;
  let tail = 0;
  while (tail < shorter - head && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  const middle = after.slice(head, after.length - tail);
  const start = offset + head + (middle.trim() ? middle.length - middle.trimStart().length : 0);
  return { start, end: start + middle.trim().length };
}
