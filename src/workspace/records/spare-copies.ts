// Keeps a paid answer that the workspace's disk had no room for, until a later run takes it back.

import { lstatSync, mkdirSync, rmdirSync, rmSync } from "node:fs";
import { homedir, tmpdir } from "node:os";
import { join } from "node:path";
import { hashOf } from "../../model/hash.ts";
import { namesIn } from "../text-file.ts";
import { writeRecord } from "./files.ts";

/** Both places get a copy: either may be on the full disk, and the next run's TMPDIR may differ. */
function foldersFor(dir: string): string[] {
  const name = `answers-${hashOf([dir, process.getuid?.()])}`;
  return [join(homedir(), ".local/state/bebug", name), join(tmpdir(), name)];
}

/** Anybody can make a folder in the temporary one, and what is in it would become a record. */
function isOurs(folder: string): boolean {
  try {
    const found = lstatSync(folder);
    return found.isDirectory() && found.uid === (process.getuid?.() ?? found.uid);
  } catch {
    return false;
  }
}

/** The path of a copy; undefined if there was no room for any. */
export async function keepSpare(
  dir: string,
  name: string,
  record: object,
): Promise<string | undefined> {
  const copies = await Promise.allSettled(
    foldersFor(dir).map(async (folder) => {
      mkdirSync(folder, { recursive: true, mode: 0o700 });
      if (!isOurs(folder)) return undefined;
      await writeRecord(join(folder, name), record);
      return join(folder, name);
    }),
  );
  return copies.map((copy) => (copy.status === "fulfilled" ? copy.value : undefined)).find(Boolean);
}

export function sparesOf(dir: string): string[] {
  return foldersFor(dir)
    .filter(isOurs)
    .flatMap((folder) => namesIn(folder).map((name) => join(folder, name)))
    .filter((path) => path.endsWith(".json"));
}

export function removeSpares(dir: string, paths: readonly string[]): void {
  for (const path of paths) rmSync(path, { force: true });
  for (const folder of foldersFor(dir).filter(isOurs))
    if (namesIn(folder).length === 0) rmdirSync(folder);
}
