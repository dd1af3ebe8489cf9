import assert from "node:assert/strict";
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { useTool } from "../../src/runners/tools.ts";
import { makeRepo, tempFolder, writeFiles } from "../support/repo.ts";

const outside = tempFolder();
writeFiles(outside, { "answer.txt": "ANSWER\n" });
const answer = join(outside, "answer.txt");
const relative = `../${outside.split("/").at(-1)}`;

const repo = makeRepo();
symlinkSync(answer, join(repo.root, "file-link"));
symlinkSync(relative, join(repo.root, "folder-link"));
symlinkSync(".git", join(repo.root, "git-link"));
symlinkSync("src/a.ts", join(repo.root, "inner-link"));
repo.commit("Start", {
  "src/a.ts": "const one = 1;\nconst Two = 2;\n",
  "src/[id].ts": "export {};\n",
  "-n.txt": "--help\n",
  "long.txt": "line\n".repeat(1500),
  "wide.txt": `${"x".repeat(99)}\n`.repeat(900),
  "image.png": "PNG\0\0",
});
const use = (name, input) =>
  useTool({ sandbox: async () => repo.root, history: true }, name, input);
const text = async (name, input) => (await use(name, input)).text;

test("read_file numbers the lines, and says when there are more", async () => {
  const range = { path: "src/a.ts", start_line: 1, end_line: 1 };
  assert.equal(await text("read_file", range), "1\tconst one = 1;\n(the file has 2 lines)");
  assert.match(await text("read_file", { path: "long.txt" }), /\n1000\tline\n\(the file has 1500/);
  assert.match(await text("read_file", { path: "wide.txt" }), /x\n\(cut short; ask for less\)$/);
});

test("read_file follows a link that stays inside", async () => {
  assert.match(await text("read_file", { path: "inner-link" }), /const one/);
});

test("search takes Perl's expressions, a folder or a glob, and ignores case on request", async () => {
  const found = "src/a.ts:2:const Two = 2;";
  assert.equal(await text("search", { pattern: "Two = \\d", path: "src" }), found);
  assert.equal(await text("search", { pattern: "two", path: "*.ts", ignore_case: true }), found);
  assert.equal(await text("search", { pattern: "two" }), "No matches.");
});

test("a path or pattern is never taken for an option or a character class", async () => {
  assert.equal(await text("search", { pattern: "--help", path: "-n.txt" }), "-n.txt:1:--help");
  assert.equal(await text("list_files", { path: "src/[id].ts" }), "src/[id].ts");
});

test("no tool leaves the sandbox, by a path or by a link", async () => {
  const paths = [
    ...[answer, outside, `${outside}/*`, "..", `${relative}/answer.txt`, `${relative}/*`],
    ...["file-link", "file-lin?", "folder-link", "folder-link/answer.txt", "folder-link/*"],
    ...["src/../folder-link/answer.txt", "**", "a\0b", "a\0*"],
  ];
  for (const path of paths) {
    assert.equal((await use("read_file", { path })).failed, true, path);
    assert.doesNotMatch(await text("search", { pattern: "ANSWER", path }), /ANSWER/, path);
    assert.doesNotMatch(await text("list_files", { path }), /^\S*answer\.txt$/m, path);
  }
});

test("a file outside looks the same whether it exists or not", async () => {
  assert.deepEqual(
    await use("read_file", { path: "folder-link/answer.txt" }),
    await use("read_file", { path: "folder-link/other.txt" }),
  );
});

test("git's own folder cannot be read", async () => {
  for (const path of [".git/HEAD", "git-link/HEAD", "src/../.git/config"])
    assert.equal((await use("read_file", { path })).failed, true, path);
});

test("a model's mistake comes back as advice", async () => {
  const mistakes = [
    ["write_file", {}, /no tool write_file; there are read_file/],
    ["constructor", {}, /no tool/],
    ["read_file", { file: "src/a.ts" }, /path/],
    ["read_file", { path: "src" }, /is a folder/],
    ["read_file", { path: "image.png" }, /binary/],
    ["search", { pattern: "(" }, /\(/],
  ];
  for (const [name, input, advice] of mistakes) {
    const result = await use(name, input);
    assert.equal(result.failed, true);
    assert.match(result.text, advice);
  }
});

test("git reads the history, and is offered only where the sandbox has one", async () => {
  const log = await use("git", { args: ["log", "--format=%s", "-Sx", "--all"] });
  assert.equal(log.failed, false);
  for (const args of [["commit"], ["log", "--output=x"], ["blame", "-Sx"], ["diff", "../a", "b"]])
    assert.match((await use("git", { args })).text, /not allowed/);
  const without = await useTool({ sandbox: async () => repo.root }, "git", { args: ["log"] });
  assert.match(without.text, /no tool git/);
});
