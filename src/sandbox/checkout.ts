// Checks out a real commit in a scratch folder, for the project's own build and tests.

import { copyFileSync, existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { git, initGitDir } from "../git/git.ts";
import type { History } from "../git/history.ts";

/** The real commit, whole and with its history, for the project's own checks. Never for a reviewer. */
export async function checkOut(history: History, commit: string, folder: string): Promise<void> {
  const gitDir = join(folder, ".git");
  initGitDir(gitDir, history.repository.objectFormat, false);
  writeFileSync(join(gitDir, "objects/info/alternates"), `${join(history.cwd, "objects")}\n`);
  writeFileSync(join(gitDir, "HEAD"), `${commit}\n`);
  const shallow = join(history.cwd, "shallow");
  if (existsSync(shallow)) copyFileSync(shallow, join(gitDir, "shallow"));
  await git({ cwd: folder, env: { ...history.env, GIT_DIR: gitDir } }, [
    "read-tree",
    "-u",
    "--reset",
    commit,
  ]);
}
