// Reads the text files that people save, lists folders and shortens paths for messages.

import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { extname, isAbsolute, join, relative, sep } from "node:path";
import { codeOf, InputError, messageOf } from "../model/errors.ts";
import { compare } from "../model/hash.ts";
import { LIMITS, megabytes } from "../model/limits.ts";
import { decodeText } from "../system/encoding.ts";

/** `path` relative to `folder`, with `/`; null if it lies outside. */
export function within(folder: string, path: string): string | null {
  const inside = relative(folder, path);
  return inside.split(sep)[0] === ".." || isAbsolute(inside) ? null : inside.split(sep).join("/");
}

/** A path as short as it can be shown and still be clicked. */
export function shown(path: string): string {
  return within(process.cwd(), path) || path;
}

export function isFile(path: string): boolean {
  try {
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

/** A file that a person saved, in UTF-8 or UTF-16, with its line endings as they are. */
export function readRawText(path: string, limit: number = LIMITS.fileBytes): string {
  let bytes: Buffer;
  try {
    const { size } = statSync(path);
    if (size > limit) {
      throw new InputError(
        `${shown(path)} is ${megabytes(size)}; the limit is ${megabytes(limit)}.`,
        "Check that it is the file you meant.",
      );
    }
    bytes = readFileSync(path);
  } catch (error) {
    if (error instanceof InputError) throw error;
    const cause = codeOf(error) === "ENOENT" ? "there is no such file" : messageOf(error);
    throw new InputError(`Cannot read ${shown(path)}: ${cause}.`, "Check the path.");
  }
  const text = decodeText(bytes);
  if (text === null) {
    throw new InputError(`${shown(path)} is neither UTF-8 nor UTF-16 text.`, "Save it as UTF-8.");
  }
  return text;
}

/** Like `readRawText`, with `\n` for every line ending. */
export function readTextFile(path: string): string {
  return readRawText(path).replace(/\r\n?/g, "\n");
}

/** The files of a folder by id: the name, in lower case, without one of the given endings. */
export function filesById(folder: string, endings: readonly string[]): Map<string, string> {
  const files = new Map<string, string>();
  for (const name of namesIn(folder)) {
    const ending = extname(name).toLowerCase();
    const id = name.slice(0, -ending.length).toLowerCase();
    if (!endings.includes(ending) || name.startsWith(".") || /^readme\.m/i.test(name)) continue;
    const twin = files.get(id);
    if (twin) {
      throw new InputError(
        `${shown(twin)} and ${shown(join(folder, name))} have the same id.`,
        "Rename or remove one of them.",
      );
    }
    files.set(id, join(folder, name));
  }
  return files;
}

/** The sorted names in a folder; none if there is no such folder. */
export function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder).sort(compare);
  } catch (error) {
    if (codeOf(error) === "ENOENT") return [];
    throw new InputError(
      `Cannot list ${shown(folder)}: ${messageOf(error)}.`,
      "It should be a folder that you can read.",
    );
  }
}

/** The paths of the files below a folder, without dot files and packages. */
export function filesUnder(folder: string, depth = 4): string[] {
  if (depth === 0 || !isFolder(folder)) return [];
  return namesIn(folder)
    .filter((name) => !/^(\.|(node_modules|worktrees)$)/.test(name))
    .flatMap((name) =>
      isFile(join(folder, name))
        ? [name]
        : filesUnder(join(folder, name), depth - 1).map((file) => `${name}/${file}`),
    );
}

export function isFolder(path: string): boolean {
  return existsSync(path) && statSync(path).isDirectory();
}
