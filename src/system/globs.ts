// Tests repository paths against glob patterns.

import picomatch from "picomatch";

export type PathTest = (path: string) => boolean;

/** A test that can be made again from its patterns, as another thread has to. */
export type GlobTest = PathTest & { patterns: readonly string[] };

/**
 * Whether a repository path is one of the patterns or lies in a folder that is. A pattern with a
 * wildcard and no slash, such as `*.rb`, applies in every folder.
 */
export function pathTest(patterns: readonly string[]): GlobTest {
  const clean = patterns.map(cleanPattern);
  const globs = clean.filter(isGlob).map((glob) => (glob.includes("/") ? glob : `**/${glob}`));
  const matches = picomatch(
    globs.flatMap((glob) => [glob, `${glob}/**`]),
    { dot: true, nonegate: true },
  );
  const test: PathTest = (path) =>
    clean.some((name) => path === name || path.startsWith(`${name}/`)) || matches(path);
  return Object.assign(test, { patterns });
}

export function cleanPattern(pattern: string): string {
  return pattern.replaceAll("\\", "/").replace(/^\.?\/|\/$/g, "");
}

export function isGlob(pattern: string): boolean {
  return /[*?[{(]/.test(pattern);
}
