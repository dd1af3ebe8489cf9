// Asks git whether it ignores a file of the user's.

import { spawnSync } from "node:child_process";
import { dirname } from "node:path";

/** Whether git ignores the file at an absolute path. A tracked file is never ignored. */
export function isIgnored(root: string, path: string): boolean {
  // The user's own settings apply, for their global ignore file. A hook's GIT_DIR must not.
  const env = Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !/^GIT_(?!CONFIG)/.test(name)),
  );
  const args = ["-c", "core.fsmonitor=false", "check-ignore", "--quiet", "--", path];
  // Git at the root cannot say for a file in a submodule or in another repository.
  for (const cwd of [root, dirname(path)]) {
    const { status } = spawnSync("git", args, { cwd, env, stdio: "ignore" });
    if (status === 0 || status === 1) return status === 0;
  }
  return false;
}
