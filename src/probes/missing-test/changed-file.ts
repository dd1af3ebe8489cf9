// Reads one file on both sides of a commit.

import type { SgNode } from "@ast-grep/napi";
import { type Capture, rangeOf } from "../../code/matches.ts";
import { lineEnd, type Source, sourceOf } from "../../code/source.ts";
import type { Syntax } from "../../code/syntax.ts";
import type { Change } from "../../git/change.ts";
import type { LoggedFile } from "../../git/log.ts";
import type { Block } from "../../git/patch.ts";

/** One file before and after a commit, with the lines that differ. */
export interface ChangedFile {
  parent: Source;
  source: Source;
  blocks: Block[];
  removed: Line[];
  added: Line[];
}

/** A line that is not blank, without the white space around it. */
export interface Line extends Capture {
  number: number;
  text: string;
}

/** Null unless both sides are UTF-8 text. */
export async function readChangedFile(
  change: Change,
  file: LoggedFile,
): Promise<ChangedFile | null> {
  const [before, after] = await Promise.all([change.parentText(file), change.text(file.path)]);
  if (after === null || (before.includes("\ufffd") && !after.includes("\ufffd"))) return null;
  const parent = sourceOf(file.path, before);
  const source = sourceOf(file.path, after, file);
  const blocks = file.blocks();
  const removed = blocks.map(({ oldStart, oldCount }) => [oldStart, oldCount] as const);
  const added = blocks.map(({ newStart, newCount }) => [newStart, newCount] as const);
  return {
    parent,
    source,
    blocks,
    removed: linesIn(parent, removed),
    added: linesIn(source, added),
  };
}

/** `runs` are in order. */
function linesIn(
  source: Source,
  runs: readonly (readonly [first: number, count: number])[],
): Line[] {
  const lines: Line[] = [];
  let [number, offset] = [1, 0];
  for (const [first, count] of runs) {
    for (; number < first + count; number++) {
      const next = lineEnd(source.text, offset);
      const line = number < first ? "" : source.text.slice(offset, next);
      const text = line.trim();
      const start = offset + line.indexOf(text);
      if (text) lines.push({ source, start, end: start + text.length, number, text });
      offset = next;
    }
  }
  return lines;
}

/** The outermost pieces of test code in a file that is no test file, such as Rust's `mod tests`. */
export function inlineTests({ language, syntax }: Source): SgNode[] {
  return language?.inlineTests?.under((syntax() as Syntax).root) ?? [];
}

/** The lines that lie inside one of the nodes. */
export function linesWithin(lines: readonly Line[], nodes: readonly SgNode[]): Line[] {
  const ranges = nodes.map(rangeOf);
  return lines.filter((line) =>
    ranges.some(({ start, end }) => start < line.end && line.start < end),
  );
}
