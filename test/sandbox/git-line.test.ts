import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join, relative } from "node:path";
import { test } from "node:test";
import { answer, readGitLine } from "../../src/sandbox/git-line.ts";
import { makeRepo, tempFolder, writeFiles } from "../support/repo.ts";

const repo = makeRepo();
repo.commit("Start", { "a.txt": "a\n", "--output=made": "b\n", "long.txt": "a.txt\n".repeat(3e5) });
const printed = (line) => answer(readGitLine(line), repo.root);

test("a step with a NUL byte or too much from $(…) fails, and its alternative runs", async () => {
  for (const inner of ["git ls-files -z a.txt", "git show HEAD:long.txt"])
    assert.equal(await printed(`git log -- $(${inner}) || echo none`), "none");
});

test("a line with a NUL byte, of great length or with nested $(…) is refused", () => {
  const lines = [
    "git log \0",
    "git log --format=\0",
    `git log ${"a".repeat(200_000)}`,
    `${"$(".repeat(10_000)}x${")".repeat(10_000)}`,
  ];
  assert.equal(lines.filter(readGitLine).length, 0);
});

test("a path after -- may not leave the sandbox, though it looks like an option", () => {
  const outside = tempFolder();
  writeFiles(outside, { "b.txt": "b\n" });
  const path = `--stat=/../${relative(repo.root, join(outside, "b.txt"))}`;
  assert.equal(readGitLine(`git diff --quiet -- ${path} a.txt`), null);
});

test("a file whose name looks like an option is a path after --, and fails the step before it", async () => {
  assert.equal(await printed("git ls-files -- $(git ls-files '*made')"), "--output=made");
  assert.equal(await printed("git log $(git ls-files '*made') || echo none"), "none");
  await printed("git log -n -- --output=made");
  assert.equal(existsSync(join(repo.root, "made")), false);
});
