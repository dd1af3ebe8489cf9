// Makes the repository in which one review runs, with no trace of the original code.

import { mkdirSync, writeFileSync } from "node:fs";
import { rm } from "node:fs/promises";
import { dirname, join } from "node:path";
import { git, initGitDir, isolated } from "../git/git.ts";
import type { History } from "../git/history.ts";
import { baseBranches } from "../git/repository.ts";
import type { Layout } from "../model/instrument.ts";
import { holdPack } from "./packs.ts";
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
  /** Removes what each new repository is copied from. */
  release(): Promise<void>;
}

const otherBases = new WeakMap<History, Promise<string[]>>();

export function sandboxesOf(history: History, staged: Staged, layout: Layout): Sandboxes {
  const past = staged.past ?? [];
  // Only what the two trees reach is packed, so the original of an injected file is left behind.
  const tip = layout === "committed" ? staged.head : `${staged.head}^{tree}`;
  const packs = [holdPack(history, [staged.base, tip, ...past.map((id) => `^${id}`)])];
  if (past.length > 0) packs.push(holdPack(history, past));

  async function layOut(folder: string): Promise<void> {
    const gitDir = join(folder, ".git");
    initGitDir(gitDir, history.repository.objectFormat, false);
    const named = otherBases.get(history) ?? baseBranches(history.repository);
    otherBases.set(history, named);
    const [others] = await Promise.all([named, ...packs.map((pack) => pack.copyInto(gitDir))]);
    // A charter or a script compares with the branch by the name that its team knows.
    const bases = [BASE, ...others.filter((name) => name !== BRANCH)];
    const refs = {
      ...Object.fromEntries(
        bases.flatMap((name) => [
          [`refs/heads/${name}`, staged.base],
          [`refs/remotes/origin/${name}`, staged.base],
        ]),
      ),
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
    history: staged.past !== null,
    layOut,
    async release() {
      await Promise.all(packs.splice(0).map((pack) => pack.release()));
    },
  };
}
