import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { devNull, tmpdir } from "node:os";
import { dirname, join } from "node:path";

const folders = [];
process.on("exit", () => {
  for (const folder of folders) rmSync(folder, { recursive: true, force: true });
});

/** A temporary folder that goes when the test file ends. */
export function tempFolder() {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "t-")));
  folders.push(folder);
  return folder;
}

/** Writes `{ path: content }` under a folder; null removes the file. */
export function writeFiles(folder, files) {
  for (const [path, content] of Object.entries(files)) {
    const file = join(folder, path);
    if (content === null) {
      rmSync(file);
    } else {
      mkdirSync(dirname(file), { recursive: true });
      writeFileSync(file, content);
    }
  }
}

/** A real git repository, whose hashes are the same on every run. */
export function makeRepo(...initArgs) {
  const repo = repoAt(tempFolder(), 1_700_000_000);
  // With no template there are no sample hooks, which would be most of the files to copy and remove.
  repo.git("init", "--quiet", "--template=", "--initial-branch=main", ...initArgs);
  return repo;
}

// One shell for all three, because it costs Node more to start a process than git to do its work.
// With `maintenance.auto`, each commit would start one more to see whether to pack the objects.
const COMMIT = `git add --all
git -c maintenance.auto=false commit --quiet --allow-empty --message "$1"
git rev-parse HEAD`;

function repoAt(root, clock) {
  /** Moves the clock on, and runs a program at that time. Stored hashes depend on these times. */
  const start = (program, args, minutes) => {
    clock += 60 * minutes;
    const env = { PATH: process.env.PATH, GIT_CONFIG_GLOBAL: devNull, GIT_CONFIG_NOSYSTEM: "1" };
    for (const role of ["AUTHOR", "COMMITTER"]) {
      env[`GIT_${role}_NAME`] = "dev";
      env[`GIT_${role}_EMAIL`] = "dev@example.com";
      env[`GIT_${role}_DATE`] = `${clock} +0000`;
    }
    return execFileSync(program, args, { cwd: root, env, encoding: "utf8", stdio: "pipe" }).trim();
  };
  return {
    root,
    git: (...args) => start("git", args, 1),
    write: (files) => writeFiles(root, files),
    /** Writes the files, commits everything and returns the hash. */
    commit(message, files = {}) {
      writeFiles(root, files);
      const hash = start("sh", ["-ec", COMMIT, "sh", message], 2);
      clock += 60;
      return hash;
    },
    /** The same repository in a new folder, for far less than making its commits again. */
    copy() {
      const folder = tempFolder();
      cpSync(root, folder, { recursive: true });
      return repoAt(folder, clock);
    },
  };
}
