import picomatch from "picomatch";

export type PathTest = (path: string) => boolean;

/**
 * Whether a repository path is one of the patterns or lies in a folder that is. A pattern with a
 * wildcard and no slash, such as `*.rb`, applies in every folder.
 */
export function pathTest(patterns: readonly string[]): PathTest {
  const clean = patterns.map(cleanPattern);
  const globs = clean.filter(isGlob).map((glob) => (glob.includes("/") ? glob : `**/${glob}`));
  const matches = picomatch(
    globs.flatMap((glob) => [glob, `${glob}/**`]),
    { dot: true, nonegate: true },
  );
  return (path) =>
    clean.some((name) => path === name || path.startsWith(`${name}/`)) || matches(path);
}

export function cleanPattern(pattern: string): string {
  return pattern.replaceAll("\\", "/").replace(/^\.?\/|\/$/g, "");
}

export function isGlob(pattern: string): boolean {
  return /[*?[{(]/.test(pattern);
}
