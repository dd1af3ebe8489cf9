// Works out the files that a charter's own tool applies it to.

import { basename, dirname } from "node:path";
import { isExclusion } from "../../system/file-filter.ts";
import { cleanPattern } from "../../system/globs.ts";
import { within } from "../text-file.ts";
import type { CharterSource } from "./charter-source.ts";
import { itemsOf } from "./frontmatter.ts";
import { isCodeRabbit } from "./hosted-charters.ts";
import { wardenGlobs } from "./warden.ts";

const EVERYTHING = /^[*/]+(\.\*)?$/;

/** Patterns for `fileFilter`; undefined for all files. */
export function filesOf(root: string, source: CharterSource): string[] | undefined {
  const { path, fields, filters = [] } = source;
  // Bugbot applies a nested file to the folder that holds its `.cursor`.
  if (basename(path) === "BUGBOT.md" && basename(dirname(path)) === ".cursor") {
    const folder = within(root, dirname(dirname(path)));
    return folder ? [folder] : undefined;
  }
  const globs = fields?.get("alwaysapply") === true ? [] : globsOf(root, source);
  // Each of CodeRabbit's entries stands alone: one that starts with ! takes no file from another.
  const overlap = isCodeRabbit(path) && globs.some(isExclusion) && new Set(globs).size > 1;
  // The rules in a package's own `.claude` are about that package.
  const folder = packageOf(root, path);
  const placed = (glob: string): string =>
    folder ? `${folder}/${glob.includes("/") ? "" : "**/"}${cleanPattern(glob)}` : glob;

  const own = overlap ? [] : globs;
  const included = narrowing(own).map(placed);
  const allowed = narrowing(filters);
  const limits = [
    ...own.filter(isExclusion).map((glob) => `!${placed(glob.slice(1))}`),
    ...(allowed.length > 0 ? [`!!${allowed.length > 1 ? `{${allowed}}` : allowed}`] : []),
    ...filters.filter(isExclusion),
  ];
  if (included.length > 0) return [...included, ...limits];
  return folder || limits.length > 0 ? [folder ?? "**", ...limits] : undefined;
}

/** The globs that include, unless one of them includes everything. */
function narrowing(globs: readonly string[]): string[] {
  const plain = globs.filter((glob) => !isExclusion(glob));
  return plain.some((glob) => EVERYTHING.test(glob)) ? [] : plain;
}

/** The globs as they are written. */
export function globsOf(root: string, { path, fields }: CharterSource): string[] {
  const own = ["applyto", "globs", "paths"]
    .flatMap((key) => itemsOf(fields?.get(key)))
    // A list whose globs start with an unquoted * is not YAML, and arrives as lines with their dashes.
    .map((glob) => glob.replace(/^-\s+["']?/, ""));
  return own.length > 0 ? own : wardenGlobs(root, path);
}

function packageOf(root: string, path: string): string | undefined {
  return /^(.+)\/\.claude\/rules\//.exec(within(root, path) ?? "")?.[1];
}
