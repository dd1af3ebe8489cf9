// Takes code out of a file together with its comma, comments and spare blank lines.

import { lineEnd, lineStart, type Range } from "./source.ts";
import type { EditedFile, Splice } from "./splice.ts";

const ANY_COMMENT = /^(\/\/|#|--|\/\*|\*(\s|\/|$))/;
/** Attributes, annotations and decorators, which belong to what follows them. */
const ANNOTATION = /^(#\[|@\w)/;

type Text = Pick<EditedFile, "source" | "text">;

export function isCommentLine({ source }: Text, line: string): boolean {
  return (source.language?.commentLine ?? ANY_COMMENT).test(line.trim());
}

/** Where the comments and annotations that sit directly above a line start. */
export function leadingStart(
  file: Text,
  offset: number,
  belongs = (_line: string): boolean => true,
): number {
  const own = lineStart(file.text, offset);
  let start = own;
  while (start > 0) {
    const above = lineStart(file.text, start - 1);
    const line = file.text.slice(above, start).trim();
    if (!(isCommentLine(file, line) || ANNOTATION.test(line)) || line.startsWith("#!")) break;
    // A comment is taken whole or not at all: what was left of it would make no sense.
    if (!belongs(line)) return own;
    start = above;
  }
  return start;
}

/**
 * Takes a range out as an author would: with its comma, or with its whole lines, the comments
 * that the commit wrote above them and the blank line that would be left over.
 */
export function removal(file: Text, range: Range): Splice {
  const { text } = file;
  const end = range.start + text.slice(range.start, range.end).trimEnd().length;
  const left = text.slice(lineStart(text, range.start), range.start);
  const right = text.slice(end, lineEnd(text, end));
  const trailing = right.replace(/^[;,]?\s*/, "");
  if (left.trim() === "" && (trailing === "" || isCommentLine(file, trailing))) {
    const start = leadingStart(file, range.start, file.source.isAddedText);
    return withoutLines(text, { start, end: end + right.length });
  }
  const comma = /^\s*,[ \t]*/.exec(right)?.[0];
  if (comma && !/^\s*,/.test(text.slice(range.start, end)))
    return { start: range.start, end: end + comma.length, text: "" };
  const lead = /,\s*$/.exec(left)?.[0] ?? (right.trim() === "" ? /[ \t]*$/.exec(left)?.[0] : "");
  return { start: range.start - (lead?.length ?? 0), end: range.end, text: "" };
}

/** Removes whole lines, and with them the blank lines that only set them apart. */
export function withoutLines(text: string, { start, end }: Range): Splice {
  let top = start;
  while (top > 0 && text.slice(lineStart(text, top - 1), top).trim() === "")
    top = lineStart(text, top - 1);
  let bottom = end;
  while (bottom < text.length && text.slice(bottom, lineEnd(text, bottom)).trim() === "")
    bottom = lineEnd(text, bottom);

  if (bottom === text.length) {
    // A file without a final newline stays so.
    const newline = text.endsWith("\n") ? 0 : (/\r?\n$/.exec(text.slice(0, top))?.[0].length ?? 0);
    return { start: top - newline, end: bottom, text: "" };
  }
  const opens = top === 0 || /[{(:[]\s*$/.test(text.slice(lineStart(text, top - 1), top));
  const closes = /^\s*([})\]]|end\b)/.test(text.slice(bottom, lineEnd(text, bottom)));
  if (closes) return { start: top, end, text: "" };
  if (opens) return { start, end: bottom, text: "" };
  return start - top >= bottom - end
    ? { start, end: bottom, text: "" }
    : { start: top, end, text: "" };
}
