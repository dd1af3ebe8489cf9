// Lists a change's two trees and what to take out of them, at little cost for each case.

import { type Commit, diffTree, type History, listTree, type TreeEntry } from "../git/history.ts";
import { ownFiles } from "../git/own-files.ts";
import { compare } from "../model/hash.ts";
import { type PathTest, pathTest } from "../system/globs.ts";

/** A file, and whether it is hidden: by a pattern, or as one of bebug's own. */
export interface Listed extends TreeEntry {
  hidden?: "pattern" | "own";
}

/** The tree that was last listed. The next one has most files in common with it. */
interface Listing {
  patterns: readonly string[];
  matches: PathTest;
  tree: string;
  entries: Listed[];
}

const latest = new WeakMap<History, Listing>();

/** The commit's files, the parent's that it changed or removed, and the test for the patterns. */
export async function listChange(
  history: History,
  commit: Commit,
  parent: Commit | null,
  patterns: readonly string[],
): Promise<{ entries: Listed[]; replaced: Listed[]; matches: PathTest }> {
  const known = latest.get(history);
  const last = known?.patterns === patterns ? known : undefined;
  const matches = last?.matches ?? pathTest(patterns);
  const [since, change] = await Promise.all([
    last
      ? between(history, last.tree, commit.tree)
      : listTree(history, commit.id).then((after) => ({ before: [], after })),
    between(history, parent?.tree ?? commit.tree, commit.tree),
  ]);
  const [added, replaced] = await Promise.all([
    marked(history, since.after, matches),
    marked(history, change.before, matches),
  ]);
  const gone = new Set(since.before.map(({ path }) => path));
  const entries = (last?.entries ?? [])
    .filter(({ path }) => !gone.has(path))
    .concat(added)
    .sort((a, b) => compare(a.path, b.path));
  latest.set(history, { patterns, matches, tree: commit.tree, entries });
  return { entries, replaced, matches };
}

export async function marked<Entry extends TreeEntry>(
  history: History,
  entries: Entry[],
  matches: PathTest,
): Promise<(Entry & Listed)[]> {
  const all = entries.map((entry): Entry & Listed => ({
    ...entry,
    hidden: matches(entry.path) ? "pattern" : undefined,
  }));
  const own = await ownFiles(
    history,
    all.filter(({ mode, hidden }) => mode.startsWith("100") && !hidden),
  );
  return all.map((entry) => (own.has(entry.path) ? { ...entry, hidden: "own" } : entry));
}

/** The entries in which two trees differ, as each has them. */
async function between(
  history: History,
  from: string,
  to: string,
): Promise<{ before: TreeEntry[]; after: TreeEntry[] }> {
  const text = from === to ? "" : (await diffTree(history, ["--raw"], from, to)).toString();
  const rows = [...text.matchAll(/:(\d+) (\d+) (\w+) (\w+) \w\0([^\0]+)\0/g)];
  const side = (index: number): TreeEntry[] =>
    rows
      .map((row) => ({ mode: row[index] ?? "", id: row[index + 2] ?? "", path: row[5] ?? "" }))
      .filter(({ mode }) => mode !== "000000");
  return { before: side(1), after: side(2) };
}

/** The hidden paths, with a folder in place of its files where all of them are hidden. */
export function removals(paths: readonly string[], isHidden: PathTest): string[] {
  const hidden = paths.filter(isHidden);
  if (hidden.length === 0) return [];
  const folderOf = (path: string): string => path.slice(0, Math.max(0, path.lastIndexOf("/")));
  const staying = new Set([""]);
  for (const path of paths.filter((one) => !isHidden(one))) {
    for (let folder = folderOf(path); !staying.has(folder); folder = folderOf(folder))
      staying.add(folder);
  }
  const topOf = (path: string): string =>
    staying.has(folderOf(path)) ? path : topOf(folderOf(path));
  return [...new Set(hidden.map(topOf))];
}
