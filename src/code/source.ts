// A file's text made ready for matching and editing, and arithmetic on its lines.

import type { LoggedFile } from "../git/log.ts";
import type { Language } from "./languages/language.ts";
import { languageOf, parseSource, type Syntax } from "./syntax.ts";

/** Offsets into a text, the end excluded. */
export interface Range {
  start: number;
  end: number;
}

/** A file made ready for matching and editing. */
export interface Source {
  path: string;
  /** The file as it is stored. */
  raw: string;
  /** The same without a byte order mark, and with `\n` if every line ends in `\r\n`. */
  text: string;
  /** Gives an edited `text` its byte order mark and line endings back. */
  restore(text: string): string;
  language: Language | undefined;
  /** Parsed when first asked for. */
  syntax(): Syntax | null;
  /** Whether the commit added this line. */
  isAdded(line: number): boolean;
  /** Whether it added any of these lines, the last included. */
  addsTo(lines: Range): boolean;
  /** Whether the commit added a line that reads like this one, wherever edits have moved it. */
  isAddedText(line: string): boolean;
}

export function sourceOf(path: string, raw: string, logged?: LoggedFile): Source {
  const mark = raw.startsWith("\ufeff") ? "\ufeff" : "";
  const crlf = raw.includes("\r\n") && !/(?<!\r)\n/.test(raw);
  const bare = raw.slice(mark.length);
  const text = crlf ? bare.replaceAll("\r\n", "\n") : bare;
  const blocks = logged?.blocks() ?? [];
  const addsTo = ({ start, end }: Range): boolean =>
    blocks.some((b) => b.newCount > 0 && b.newStart <= end && start < b.newStart + b.newCount);
  let addedTexts: Set<string> | undefined;
  let syntax: Syntax | null | undefined;
  return {
    path,
    raw,
    text,
    restore: (edited) => mark + (crlf ? edited.replaceAll("\n", "\r\n") : edited),
    language: languageOf(path),
    syntax() {
      syntax ??= parseSource(path, text);
      return syntax;
    },
    isAdded: (line) => addsTo({ start: line, end: line }),
    addsTo,
    isAddedText(line) {
      addedTexts ??= new Set(logged?.added.split("\n").map((added) => added.trim()));
      return addedTexts.has(line.trim());
    },
  };
}

/** The number, from 1, of the line that holds an offset. */
export function lineAt(text: string, offset: number): number {
  let line = 1;
  for (let at = text.indexOf("\n"); at >= 0 && at < offset; at = text.indexOf("\n", at + 1)) line++;
  return line;
}

export function lineStart(text: string, offset: number): number {
  return offset === 0 ? 0 : text.lastIndexOf("\n", offset - 1) + 1;
}

/** The offset just past the line's `\n`, or the text's end. */
export function lineEnd(text: string, offset: number): number {
  return text.indexOf("\n", offset) + 1 || text.length;
}

export function indentAt(text: string, offset: number): string {
  const start = lineStart(text, offset);
  return /^[ \t]*/.exec(text.slice(start, lineEnd(text, start)))?.[0] ?? "";
}

/** The first and last line of a range. */
export function linesOf(text: string, { start, end }: Range): Range {
  const first = lineAt(text, start);
  return { start: first, end: first + lineAt(text.slice(start, end), end - start - 1) - 1 };
}
