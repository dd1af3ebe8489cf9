// Turns the paths and line numbers that a reviewer gives into places in the tree.

import { posix } from "node:path";
import { unescape as percentDecode } from "node:querystring";
import type { Finding } from "../model/finding.ts";
import { endingsOf, indexOf, type ReviewedTree } from "./tree.ts";

/** Where a review points. */
export interface Place {
  file: string;
  line: number | null;
  endLine?: number;
}

const LONGEST_PATH = 1024;
const ABSOLUTE = /^(?:\/|[a-z]:\/|https?:)/i;

/** The file of the tree that a reviewer means by `name`; null if none fits, or several equally. */
export function resolvePath(name: string, tree: ReviewedTree): string | null {
  const { changed, byEnding } = indexOf(tree);
  const bare = name.trim();
  const [first, second] = (bare.includes("/") ? undefined : byEnding.get(bare)) ?? [];
  const onlyChanged = first !== undefined && changed.has(first) && !changed.has(second ?? "");
  return onlyChanged ? first : lookUp(name, tree);
}

/**
 * The same for a name that a program printed. Its `index.ts` is the one at the root, whatever
 * else has changed, and a name that fits no file is kept for the person who reads the report.
 */
export function printedPath(name: string, tree: ReviewedTree): string {
  return lookUp(name, tree) ?? relativeToRoot(name.slice(0, LONGEST_PATH), tree);
}

function lookUp(name: string, tree: ReviewedTree): string | null {
  if (name.length > LONGEST_PATH) return null;
  if (indexOf(tree).files.has(name)) return name;
  const found = fileAt(relativeToRoot(name, tree), tree);
  if (found !== null || !name.includes("%")) return found;
  return fileAt(relativeToRoot(percentDecode(name), tree), tree);
}

function fileAt(path: string, tree: ReviewedTree): string | null {
  const { files, changed, byEnding } = indexOf(tree);
  const unprefixed = path.replace(/^(?:[ab]\/|\/|(?:\.\.\.?\/|…\/)+)/, "");
  for (const each of [path, unprefixed]) if (files.has(each)) return each;

  // The index lists changed files first.
  const [first, second] = byEnding.get(path) ?? byEnding.get(unprefixed) ?? [];
  if (first !== undefined) {
    return second === undefined || (changed.has(first) && !changed.has(second)) ? first : null;
  }

  // The tree seen from elsewhere: through a link, in a container, on a code host.
  const ending = endingsOf(path).find((each) => files.has(each));
  if (ending === undefined) return null;
  const above = path.slice(0, -ending.length);
  if (tree.root !== null && posix.basename(above) === posix.basename(slashed(tree.root))) {
    return ending;
  }
  if (!ABSOLUTE.test(path) || /\/(?:node_modules|site-packages|pkg\/mod)\//.test(above))
    return null;
  const believable = tree.root === null || changed.has(ending) || ending.includes("/");
  return believable || path.startsWith("http") ? ending : null;
}

function slashed(name: string): string {
  const path = /^file:\//i.test(name)
    ? percentDecode(name.replace(/^file:(?:\/\/[^/]*)?/i, ""))
    : name;
  return path
    .normalize()
    .replaceAll("\\", "/")
    .replace(/^(?:\/\/\?)?\/(?=[a-z]:\/)/i, "");
}

function relativeToRoot(name: string, { root }: ReviewedTree): string {
  const written = slashed(name.trim().replace(/^([`"'])(.+)\1$/, "$2"));
  if (written.length > LONGEST_PATH || /^https?:/.test(written)) return written;
  const path = posix.normalize(written);
  if (root === null) return path;
  const prefix = posix.join(slashed(root), "/");
  const under = path.slice(0, prefix.length).toLowerCase() === prefix.toLowerCase();
  return under ? path.slice(prefix.length) : path;
}

function lineNumber(value: unknown): number | null {
  const line = typeof value === "string" ? Number(value) : value;
  return typeof line === "number" && Number.isSafeInteger(line) && line >= 1 ? line : null;
}

/** Anything that is not a line number counts as none, and so does an end that is not later. */
export function placeAt(file: string, start?: unknown, end?: unknown): Place {
  const line = lineNumber(start);
  const endLine = lineNumber(end);
  return line !== null && endLine !== null && endLine > line
    ? { file, line, endLine }
    : { file, line };
}

/** The first place with a line is the finding's own; the others go in `also`. */
export function findingAt(places: readonly Place[], text: string): Finding {
  const distinct = new Map<string, Place & { line: number }>();
  for (const { line, ...place } of places) {
    if (line === null) continue;
    const key = `${line} ${place.file}`;
    const end = Math.max(place.endLine ?? 0, distinct.get(key)?.endLine ?? 0);
    distinct.set(key, { ...placeAt(place.file, line, end), line });
  }
  const [first, ...also] = distinct.values();
  if (!first) return { file: places[0]?.file ?? null, line: null, text };
  return also.length > 0 ? { ...first, text, also } : { ...first, text };
}
