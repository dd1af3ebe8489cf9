// Checks out a real commit in a scratch folder: for the project's checks, and to trace a fix.

import { copyFileSync, existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { git, initGitDir } from "../git/git.ts";
import type { History } from "../git/history.ts";

/** The real commit, whole and with its history. Never for a reviewer. */
export async function checkOut(history: History, commit: string, folder: string): Promise<void> {
  const gitDir = join(folder, ".git");
  initGitDir(gitDir, history.repository.objectFormat, false);
  // The user's own objects, since a packet of the manual runner outlives the scratch history.
  const objects = join(history.repository.commonDir, "objects");
  writeFileSync(join(gitDir, "objects/info/alternates"), `${objects}\n`);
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
