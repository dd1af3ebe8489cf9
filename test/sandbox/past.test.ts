import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { sceneOf } from "../../src/calls/scene.ts";
import { withHistory } from "../../src/git/history.ts";
import { findRepository } from "../../src/git/repository.ts";
import { readsHistory } from "../../src/workspace/charters/layout.ts";
import { makeRepo, tempFolder } from "../support/repo.ts";

const hidden = ["notes"];
const PASS = "---\ncatches: [secret]\n---\n";

/** For each case in turn, its notes and git in its sandbox. */
async function sandboxes(root, ...cases) {
  return withHistory(await findRepository(root), async (history) => {
    const made = [];
    for (const kase of cases) {
      const spec = { case: { id: "one", patch: "", ...kase }, control: true, history: true };
      const scene = await sceneOf({ history, hidden }, { ...spec, layout: "committed" });
      const cwd = tempFolder();
      await scene.layOut(cwd);
      await scene.release();
      const git = (...args) => execFileSync("git", args, { cwd, encoding: "utf8" }).trim();
      assert.equal(git("fsck", "--unreachable", "--no-progress"), "");
      const log = git("log", "--format=%s").split("\n");
      made.push({ git, log, has: scene.history, notes: scene.staged.notes.join("\n") });
    }
    return made;
  });
}

function threeCommits() {
  const repo = makeRepo();
  const commits = ["a", "b", "c"].map((name) => repo.commit(name, { [name]: `${name}\n` }));
  return { repo, commits };
}

function cloneOf(repo, option) {
  const folder = join(tempFolder(), "clone");
  repo.git("config", "uploadpack.allowFilter", "true");
  repo.git("clone", "--quiet", option, `file://${repo.root}`, folder);
  return folder;
}

test("blame names the real commit, and nothing later is there", async () => {
  const { repo, commits } = threeCommits();
  repo.commit("later", { a: "later\n" });
  const [{ git, log, has, notes }] = await sandboxes(repo.root, { commit: commits[2] });
  assert.deepEqual([log, has, notes], [["c", "b", "a"], true, ""]);
  assert.match(git("blame", "--porcelain", "a"), new RegExp(`^${commits[0]} `));
});

test("hidden files leave every commit, on both sides of a merge, and all else stays", async () => {
  const repo = makeRepo();
  repo.commit("secret start", { "notes/a": "secret\n" });
  repo.commit("one", { a: "1\n", "dir/x": "x\n", 'é "q"': "q\n", "team/passes/p.md": PASS });
  writeFileSync(Buffer.from(`${repo.root}/\xff`, "latin1"), "not UTF-8\n");
  const early = repo.commit("two", { a: "2\n" });
  repo.git("checkout", "--quiet", "-b", "side");
  repo.commit("side", { b: "b\n", "notes/b": "secret\n" });
  repo.commit("secret move", { "team/passes/p.md": null, ".bebug/passes/p.md": PASS });
  repo.git("checkout", "--quiet", "main");
  repo.git("rm", "--quiet", "-r", "dir");
  repo.commit("three", { dir: "a file now\n" });
  repo.git("merge", "--quiet", "--message=merge", "side");
  repo.commit("four", { a: "4\n" });
  repo.commit("secret end", { "notes/a": null });
  const commit = repo.commit("change", { a: "5\n" });

  const [first, { git, log }] = await sandboxes(repo.root, { commit: early }, { commit });
  assert.deepEqual(first.log, ["two", "one"]);
  assert.deepEqual(log, ["change", "four", "merge", "three", "side", "two", "one"]);
  assert.doesNotMatch(git("cat-file", "--batch-all-objects", "--batch"), /secret|notes|bebug/);
  const told = ["log", "--format=%an %at %s", "--raw", "--", "a", "b", "dir", 'é "q"'];
  assert.equal(git("-c", "core.quotepath=true", ...told), repo.git(...told));
  assert.equal(git("diff", "--name-only", "HEAD~2", "main"), "a");
  const [alone] = await sandboxes(repo.root, { commit });
  assert.equal(alone.git("rev-parse", "HEAD"), git("rev-parse", "HEAD"));
});

test("a shallow clone gives what it has, and says so", async () => {
  const { repo } = threeCommits();
  const commit = repo.commit("d", { d: "d\n" });
  const [{ log, notes }] = await sandboxes(cloneOf(repo, "--depth=3"), { commit });
  assert.deepEqual(log, ["d", "c", "b"]);
  assert.match(notes, /shallow/);
});

test("a clone that lacks earlier files and a fix that is undone get no history, and a note", async () => {
  const { repo } = threeCommits();
  const [whole] = await sandboxes(cloneOf(repo, "--filter=blob:none"), {
    commit: repo.git("rev-parse", "HEAD"),
  });
  assert.deepEqual([whole.log, whole.notes], [["c", "b", "a"], ""]);
  const commit = repo.commit("d", { a: "edited\n" });
  const [partial] = await sandboxes(cloneOf(repo, "--filter=blob:none"), { commit });
  assert.deepEqual([partial.log, partial.has], [["d", "c"], false]);
  assert.match(partial.notes, /partial clone/);
  const [undone] = await sandboxes(repo.root, { commit, onTop: true, message: "Tidy\n" });
  assert.deepEqual([undone.log, undone.has], [["Tidy", "Initial commit"], false]);
  assert.match(undone.notes, /undoes a fix/);
});

test("the base goes by the team's name for it, and submodules and LFS get a note", async () => {
  const { repo, commits } = threeCommits();
  repo.git("branch", "--move", "master");
  repo.git("branch", "later-work");
  repo.git("update-ref", "refs/remotes/origin/next", "HEAD");
  repo.git("symbolic-ref", "refs/remotes/origin/HEAD", "refs/remotes/origin/next");
  repo.commit("d", { "art/.gitattributes": "*.psd filter=lfs -text\n" });
  repo.git("update-index", "--add", "--cacheinfo", `160000,${commits[0]},lib`);
  repo.git("commit", "--quiet", "--message=e");
  const [{ git, notes }] = await sandboxes(repo.root, { commit: repo.git("rev-parse", "HEAD") });
  for (const base of ["main", "master", "origin/master", "origin/next"])
    assert.equal(git("diff", "--name-only", `${base}...HEAD`), "lib");
  assert.doesNotMatch(git("branch", "--all"), /later/);
  assert.match(notes, /Submodules are empty.*\n.*LFS files are pointers/);
});

test("a charter reads the history unless its log is of the change alone", () => {
  const reading = [
    "Read the git blame of the code.",
    "Run `git log -5 -- FILE`",
    "Use git log to learn why... and go on.",
    "Look at the Git history.",
    "!`git --no-pager log --oneline`",
  ];
  const others = ["`git log main..HEAD`", "git log --no-decorate origin/HEAD...", "git login"];
  assert.deepEqual([...reading, ...others].filter(readsHistory), reading);
});
