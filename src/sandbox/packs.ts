// The pack files that sandboxes get their objects from. Each is made once, however many need it.

import { randomUUID } from "node:crypto";
import { constants } from "node:fs";
import { copyFile, mkdir, rm } from "node:fs/promises";
import { join } from "node:path";
import { git } from "../git/git.ts";
import type { History } from "../git/history.ts";

export interface Pack {
  copyInto(gitDir: string): Promise<void>;
  /** The file goes when the last holder has let go of it. */
  release(): Promise<void>;
}

interface Shelf {
  folder: string;
  holders: number;
  name?: Promise<string>;
}

const shelves = new WeakMap<History, Map<string, Shelf>>();

/** The objects that `revisions` reach, as `git rev-list` reads them. They are packed when first copied. */
export function holdPack(history: History, revisions: readonly string[]): Pack {
  const all = shelves.get(history) ?? new Map<string, Shelf>();
  shelves.set(history, all);
  const wanted = `${revisions.join("\n")}\n`;
  const shelf = all.get(wanted) ?? {
    folder: join(history.cwd, `shelf-${randomUUID()}`),
    holders: 0,
  };
  all.set(wanted, shelf);
  shelf.holders++;
  return {
    async copyInto(gitDir) {
      shelf.name ??= pack(history, wanted, shelf.folder);
      const name = await shelf.name;
      await Promise.all(
        [`${name}.pack`, `${name}.idx`].map((file) =>
          copyFile(
            join(shelf.folder, file),
            join(gitDir, "objects/pack", file),
            constants.COPYFILE_FICLONE,
          ),
        ),
      );
    },
    async release() {
      if (--shelf.holders > 0) return;
      all.delete(wanted);
      await rm(shelf.folder, { recursive: true, force: true });
    },
  };
}

async function pack(history: History, revisions: string, folder: string): Promise<string> {
  await mkdir(folder);
  const args = [
    ...["-c", "core.fsync=none", "pack-objects", "--revs", "--quiet"],
    ...["--window=0", "--compression=0", "--delta-base-offset", join(folder, "pack")],
  ];
  return `pack-${(await git(history, args, revisions)).trim()}`;
}
