// Tests paths against a list of patterns in which `!` excludes.

import { type PathTest, pathTest } from "./globs.ts";

/** `!(a|b)` is a glob of its own. */
export function isExclusion(pattern: string): boolean {
  return /^!(?!\()/.test(pattern);
}

/**
 * Whether a path is one of the plain patterns, if there are any, and none of the excluded ones.
 * Exclusions always win, so `!!src` keeps only what is in `src`.
 */
export function fileFilter(patterns: readonly string[]): PathTest {
  const plain = patterns.filter((pattern) => !isExclusion(pattern));
  const included = pathTest(plain);
  const excluded = patterns.filter(isExclusion).map((pattern) => fileFilter([pattern.slice(1)]));
  return (path) => (plain.length === 0 || included(path)) && !excluded.some((test) => test(path));
}

/** Whether the patterns choose files, and do not just take some out of all. */
export function choosesFiles(patterns: readonly string[] = []): boolean {
  return patterns.some((pattern) => pattern !== "**" && !isExclusion(pattern));
}
