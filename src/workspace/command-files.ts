// Hashes the repository files that a pass's command names, so that an edit is a new revision.

import { readFileSync } from "node:fs";
import { isAbsolute, resolve } from "node:path";
import { textHash } from "../model/pass.ts";
import { isFile, within } from "./text-file.ts";

/** What a package manager installs differs from one machine to the next, and CI may lack it. */
const INSTALLED = /(^|\/)(node_modules|\.?venv)\//;
/** Where a path inside a longer argument may end. */
const BREAK = /[\s"'`;|&<>(),:=]|$/g;

/**
 * A hash of each repository file that the command names. A relative argument other than the
 * program names a file of the sandbox, which belongs to the case.
 */
export function commandFiles(root: string, command: readonly string[]): Record<string, string> {
  const paths = command.flatMap((argument, index) => {
    const filled = argument.replaceAll("{repo}", root);
    const whole = filled.replace(/^--?[\w-]+=/, "");
    const isPath = isAbsolute(whole) || (index === 0 && whole.includes("/"));
    return isPath && isFile(resolve(root, whole)) ? [resolve(root, whole)] : pathsIn(filled, root);
  });
  const hashes = paths.flatMap((path) => {
    const file = within(root, path);
    return file && !INSTALLED.test(file) ? [[file, textHash(readFileSync(path, "utf8"))]] : [];
  });
  return Object.fromEntries(hashes);
}

/** The files under `root` in a list or a shell's line, without those that the line writes to. */
function pathsIn(argument: string, root: string): string[] {
  const parts = argument.split(`${root}/`);
  return parts.slice(1).flatMap((rest, index) => {
    if (/>\s*["']?$/.test(parts[index] ?? "")) return [];
    const paths = [...rest.matchAll(BREAK)].map((end) => resolve(root, rest.slice(0, end.index)));
    return paths.findLast(isFile) ?? [];
  });
}
