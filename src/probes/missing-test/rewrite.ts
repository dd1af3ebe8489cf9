import type { SgNode } from "@ast-grep/napi";
import { field, kindOf } from "../../code/languages/language.ts";
import { type Capture, rangeOf } from "../../code/matches.ts";
import { type Source, sourceOf } from "../../code/source.ts";
import type { Change } from "../../git/change.ts";
import type { LoggedFile } from "../../git/log.ts";
import type { Block } from "../../git/patch.ts";

/** One file before and after a commit, with the lines that differ. */
export interface Rewrite {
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
export async function rewriteOf(change: Change, file: LoggedFile): Promise<Rewrite | null> {
  const [before, after] = await Promise.all([change.parentText(file), change.text(file.path)]);
  if (after === null || (before.includes("\ufffd") && !after.includes("\ufffd"))) return null;
  const parent = sourceOf(file.path, before);
  const source = sourceOf(file.path, after, file);
  const blocks = file.blocks();
  const wasRemoved = (line: number): boolean =>
    blocks.some(({ oldStart, oldCount }) => oldStart <= line && line < oldStart + oldCount);
  return {
    parent,
    source,
    blocks,
    removed: linesIn(parent, wasRemoved),
    added: linesIn(source, source.isAdded),
  };
}

function linesIn(source: Source, wanted: (line: number) => boolean): Line[] {
  let next = 0;
  return source.text.split("\n").flatMap((line, index) => {
    const text = line.trim();
    const start = next + line.indexOf(text);
    next += line.length + 1;
    const number = index + 1;
    return text && wanted(number)
      ? [{ source, start, end: start + text.length, number, text }]
      : [];
  });
}

/** The outermost pieces of test code in a file that is no test file, such as Rust's `mod tests`. */
export function inlineTests({ language, syntax }: Source): SgNode[] {
  if (!language?.isTest) return [];
  const within = (block: SgNode | null | undefined): SgNode[] =>
    (block?.namedChildren() ?? []).flatMap((item) => {
      if (/attribute|comment/.test(kindOf(item))) return [];
      if (language.isTest?.(item)) return [item];
      return language.functionKinds.includes(kindOf(item)) ? [] : within(field(item, "body"));
    });
  return within(syntax()?.root);
}

/** The lines that lie inside one of the nodes. */
export function linesWithin(lines: readonly Line[], nodes: readonly SgNode[]): Line[] {
  const ranges = nodes.map(rangeOf);
  return lines.filter((line) =>
    ranges.some(({ start, end }) => start < line.end && line.start < end),
  );
}
