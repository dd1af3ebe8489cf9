// Blames lines on the commits that wrote them, looking past renames, moves and formatting.

import { textAt } from "../../../git/diff-commits.ts";
import { git, unquotePath } from "../../../git/git.ts";
import type { History } from "../../../git/history.ts";
import { blocksOf, originalLine } from "../../../git/patch.ts";
import { groupBy } from "../../../model/lists.ts";
import { cosmeticLines } from "./cosmetic.ts";

/** Where a line got its meaning: the commit, and the line's place in that commit. */
export interface Origin {
  commit: string;
  file: string;
  line: number;
  /** The formatting commits that touched it since. */
  past: string[];
}

interface Blamed extends Omit<Origin, "past"> {
  /** The line that was asked about. */
  asked: number;
  previous?: { commit: string; file: string };
}

/** The origin of each of a file's lines, past renames, moves and formatting. */
export async function originsOf(
  history: History,
  commit: string,
  file: string,
  lines: readonly number[],
): Promise<Map<number, Origin>> {
  const origins = new Map<number, Origin>();
  if (lines.length === 0) return origins;
  const blamed = await blame(history, commit, file, lines);
  for (const group of groupBy(blamed, (one) => `${one.commit} ${one.file}`).values()) {
    const earlier = await beforeFormatting(history, group);
    for (const { asked, commit, file, line } of group)
      origins.set(asked, earlier.get(line) ?? { commit, file, line, past: [] });
  }
  return origins;
}

/** For lines blamed on one file of one commit: where those that it only formatted came from. */
async function beforeFormatting(
  history: History,
  group: readonly Blamed[],
): Promise<Map<number, Origin>> {
  const { commit, file, previous } = group[0] as Blamed;
  const before = previous && (await textAt(history, previous.commit, previous.file));
  const after = await textAt(history, commit, file);
  if (!previous || !before || !after) return new Map();
  const names = [`${previous.commit}:${previous.file}`, `${commit}:${file}`];
  const blocks = blocksOf(await git(history, ["diff", "-U0", ...names]));
  const cosmetic = cosmeticLines(before, after, blocks);
  const declared = await isIgnored(history, commit);
  const last = before.replace(/\n$/, "").split("\n").length;
  const moves = group.flatMap(({ line }) => {
    const old = cosmetic.get(line) ?? (declared && Math.min(originalLine(blocks, line), last));
    return old ? [{ line, old }] : [];
  });
  const olds = moves.map(({ old }) => old);
  const origins = await originsOf(history, previous.commit, previous.file, olds);
  return new Map(
    moves.map(({ line, old }) => {
      const origin = origins.get(old) as Origin;
      return [line, { ...origin, past: [commit, ...origin.past] }];
    }),
  );
}

/** Whether the team lists it as a formatting commit. */
async function isIgnored(history: History, commit: string): Promise<boolean> {
  const listed = await textAt(history, history.head, ".git-blame-ignore-revs");
  return new RegExp(`^${commit}`, "m").test(listed ?? "");
}

async function blame(
  history: History,
  commit: string,
  file: string,
  lines: readonly number[],
): Promise<Blamed[]> {
  // Git detects moved code only in blocks of some length, so the lines around are blamed too.
  const ranges = rangesOf(lines, 5).map(({ start, end }) => `-L${start},${end}`);
  const options = ["--line-porcelain", "-w", "-M", "-C"];
  const output = await git(history, ["blame", ...options, ...ranges, commit, "--", file]);
  const wanted = new Set(lines);
  return output.split(/\n\t[^\n]*\n/).flatMap((row): Blamed[] => {
    const [, commit, line, asked] = /^(\w+) (\d+) (\d+)/.exec(row) ?? [];
    if (!commit || !wanted.has(Number(asked))) return [];
    const [, parent, oldFile = ""] = /\nprevious (\w+) ([^\n]*)/.exec(row) ?? [];
    const file = unquotePath(/\nfilename ([^\n]*)/.exec(row)?.[1] ?? "");
    const previous = parent ? { commit: parent, file: unquotePath(oldFile) } : undefined;
    return [{ commit, file, line: Number(line), asked: Number(asked), previous }];
  });
}

/** The ranges that cover the lines, each with a margin. */
export function rangesOf(lines: readonly number[], margin = 0): { start: number; end: number }[] {
  const ranges: { start: number; end: number }[] = [];
  for (const line of lines.toSorted((a, b) => a - b)) {
    const last = ranges.at(-1);
    if (last && line - margin <= last.end + 1) last.end = line + margin;
    else ranges.push({ start: Math.max(1, line - margin), end: line + margin });
  }
  return ranges;
}
