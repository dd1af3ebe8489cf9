// Tells lines whose meaning changed from those that were only formatted or renamed.

import type { Block } from "../../../git/patch.ts";

interface Token {
  text: string;
  line: number;
}

/** Skips what formatters add and remove: quotes, semicolons, backslashes and trailing commas. */
const TOKEN = /[\p{L}\d_$]+|,(?!\s*[)\]}])|[^\s\p{L}\d_$,;'"`\\]/gu;
/** `(x) => x` and `x => x` are one thing. */
const LONE_PARAMETER = /\((\w+)\)(?=\s*=>)/g;
const COMMENT = /^\s*(\/\/|\/\*|\*(\s|\/|$)|#(\s|$)|--\s|<!--)/;
const IMPORT = /^\s*(import\b|from \S+ import\b|use [\w:]+|#\s*include\b|"[\w./-]+"$)/;
/** Blocks this close are joined: a diff splits a reformatted statement at its unchanged lines. */
const GAP = 3;

/** Whether a line does anything: not blank, a comment, an import or a lone bracket. */
export function isCode(line: string): boolean {
  const empty = !/[\p{L}\d]/u.test(line) || /^\W*(end|else)\W*$/.test(line);
  return !empty && !COMMENT.test(line) && !IMPORT.test(line);
}

function tokensOf(lines: readonly string[], start: number, end: number): Token[] {
  const text = lines
    .slice(start - 1, end - 1)
    .map((line) => (COMMENT.test(line) ? "" : line.replace(LONE_PARAMETER, "$1")))
    .join("\n");
  let [line, reached] = [start, 0];
  return [...text.matchAll(TOKEN)].map((match) => {
    line += text.slice(reached, match.index).split("\n").length - 1;
    reached = match.index;
    return { text: match[0], line };
  });
}

function joined(blocks: readonly Block[]): Block[] {
  const runs: Block[] = [];
  for (const block of blocks) {
    const last = runs.at(-1);
    if (last && block.newStart - (last.newStart + last.newCount) <= GAP) {
      last.oldCount = block.oldStart + block.oldCount - last.oldStart;
      last.newCount = block.newStart + block.newCount - last.newStart;
    } else {
      runs.push({ ...block });
    }
  }
  return runs;
}

/**
 * The changed lines that were only formatted, or had a name replaced throughout the file: for each
 * line of the new text, where its code stood in the old one.
 */
export function cosmeticLines(
  before: string,
  after: string,
  blocks: readonly Block[],
): Map<number, number> {
  const [oldLines, newLines] = [before.split("\n"), after.split("\n")];
  const isRename = renamesBetween(before, after);
  const origins = new Map<number, number>();
  const whole = { oldStart: 1, oldCount: oldLines.length, newStart: 1, newCount: newLines.length };
  for (const { oldStart, oldCount, newStart, newCount } of [...blocks, ...joined(blocks), whole]) {
    const old = tokensOf(oldLines, oldStart, oldStart + oldCount);
    const now = tokensOf(newLines, newStart, newStart + newCount);
    const same = ({ text }: Token, index: number): boolean =>
      text === old[index]?.text || isRename(old[index]?.text ?? "", text);
    if (old.length !== now.length || !now.every(same)) continue;
    for (const [index, { line }] of now.entries()) {
      if (!origins.has(line)) origins.set(line, (old[index] as Token).line);
    }
  }
  return origins;
}

/**
 * A rename is a name that has gone and a new one that is used as often. One use is not enough: that
 * could be a call of another function.
 */
function renamesBetween(before: string, after: string): (old: string, now: string) => boolean {
  const usesIn = (text: string): Map<string, number> => {
    const uses = new Map<string, number>();
    for (const name of text.match(/(?<![\w$])[A-Za-z_$][\w$]*/g) ?? [])
      uses.set(name, (uses.get(name) ?? 0) + 1);
    return uses;
  };
  const [was, is] = [usesIn(before), usesIn(after)];
  return (old, now) =>
    !is.has(old) && !was.has(now) && (was.get(old) ?? 0) > 1 && was.get(old) === is.get(now);
}
