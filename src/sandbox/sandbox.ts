// Makes the repository in which one review runs, with no trace of the original code.

import { randomUUID } from "node:crypto";
import { constants, mkdirSync, writeFileSync } from "node:fs";
import { copyFile, rm } from "node:fs/promises";
import { dirname, join } from "node:path";
import { git, initGitDir, isolated } from "../git/git.ts";
import type { History } from "../git/history.ts";
import type { Layout } from "../model/instrument.ts";
import type { Staged } from "./stage.ts";

/** The ref that holds the code before the change, in every layout. */
export const BASE = "main";
const BRANCH = "feature";

/** Lays out blind repositories for one staged change. */
export interface Sandboxes {
  /** They hold the commits before the change. */
  history: boolean;
  /** Makes a repository in `folder`, which shares nothing with any other. */
  layOut(folder: string): Promise<void>;
  /** Removes the pack file that each new repository is copied from. */
  release(): Promise<void>;
}

export function sandboxesOf(history: History, staged: Staged, layout: Layout): Sandboxes {
  const packFolder = join(history.cwd, `shelf-${randomUUID()}`);
  let packing: Promise<string> | undefined;

  /** Only what the two trees reach is packed, so the original of an injected file is left behind. */
  async function pack(): Promise<string> {
    mkdirSync(packFolder);
    const tip = layout === "committed" ? staged.head : `${staged.head}^{tree}`;
    const args = [
      "-c",
      "core.fsync=none",
      "pack-objects",
      "--revs",
      "--quiet",
      "--window=0",
      "--compression=0",
      "--delta-base-offset",
      join(packFolder, "pack"),
    ];
    return `pack-${(await git(history, args, `${staged.base}\n${tip}\n`)).trim()}`;
  }

  async function layOut(folder: string): Promise<void> {
    packing ??= pack();
    const name = await packing;
    const gitDir = join(folder, ".git");
    initGitDir(gitDir, history.repository.objectFormat, false);
    await Promise.all(
      [".pack", ".idx"].map((ending) =>
        copyFile(
          join(packFolder, name + ending),
          join(gitDir, "objects/pack", name + ending),
          constants.COPYFILE_FICLONE,
        ),
      ),
    );
    const refs = {
      [`refs/heads/${BASE}`]: staged.base,
      [`refs/remotes/origin/${BASE}`]: staged.base,
      "refs/remotes/origin/HEAD": `ref: refs/remotes/origin/${BASE}`,
      ...(layout === "committed" && {
        [`refs/heads/${BRANCH}`]: staged.head,
        HEAD: `ref: refs/heads/${BRANCH}`,
      }),
    };
    for (const [ref, target] of Object.entries(refs)) {
      mkdirSync(dirname(join(gitDir, ref)), { recursive: true });
      writeFileSync(join(gitDir, ref), `${target}\n`);
    }
    const tree = (await history.read(staged.head))?.toString().split(/\s/, 2)[1] ?? "";
    await git(isolated(folder), ["read-tree", "-u", "--reset", tree]);
    if (layout === "unstaged") {
      await git(isolated(folder), ["reset", "--quiet", "--intent-to-add"]);
      await rm(join(gitDir, "ORIG_HEAD"), { force: true });
    }
  }

  return {
    history: false,
    layOut,
    release: () => rm(packFolder, { recursive: true, force: true }),
  };
}
