// Works out what to take out of a staged tree, at little cost for each case.

import { diffTree, type History, type TreeEntry } from "../git/history.ts";
import { type PathTest, pathTest } from "../system/globs.ts";

const tests = new WeakMap<readonly string[], PathTest>();

/** `pathTest`, with its answers kept: the trees of a session's cases have most paths in common. */
export function testFor(patterns: readonly string[]): PathTest {
  const known = tests.get(patterns);
  if (known) return known;
  const [matches, answers] = [pathTest(patterns), new Map<string, boolean>()];
  const test: PathTest = (path) => {
    if (!answers.has(path)) answers.set(path, matches(path));
    return answers.get(path) === true;
  };
  tests.set(patterns, test);
  return test;
}

/** The entries of one tree that another lacks or has changed. */
export async function onlyIn(history: History, tree: string, other: string): Promise<TreeEntry[]> {
  const rows = (await diffTree(history, ["--raw"], tree, other)).toString();
  return [...rows.matchAll(/:(\d+) \d+ (\w+) \w+ (\w)\0([^\0]+)\0/g)].flatMap(
    ([, mode = "", id = "", status, path = ""]) => (status === "A" ? [] : [{ mode, id, path }]),
  );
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
