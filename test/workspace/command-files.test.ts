import assert from "node:assert/strict";
import { test } from "node:test";
import { commandFiles } from "../../src/workspace/command-files.ts";
import { tempFolder, writeFiles } from "../support/repo.ts";

const root = tempFolder();
const files = ["a.mjs", "b.yml", "my rules.yml", "my", "bin/run", "node_modules/.bin/lint"];
writeFiles(root, Object.fromEntries(files.map((file) => [file, file])));
const named = (...command) => Object.keys(commandFiles(root, command));

test("a repository file counts wherever it stands in an argument", () => {
  assert.deepEqual(named("bin/run", "--config={repo}/my rules.yml"), ["bin/run", "my rules.yml"]);
  assert.deepEqual(named("lint", "-c{repo}/b.yml"), ["b.yml"]);
  assert.deepEqual(named("lint", `{repo}/a.mjs,${root}/b.yml`), ["a.mjs", "b.yml"]);
  assert.deepEqual(named("sh", "-c", "node {repo}/a.mjs '{repo}/my rules.yml'|cat"), [
    "a.mjs",
    "my rules.yml",
  ]);
});

test("a file of the sandbox, a log and an installed program do not count", () => {
  assert.deepEqual(named("node", "a.mjs", "{repo}", "{repo}/bin"), []);
  assert.deepEqual(named("sh", "-c", "lint 2>> {repo}/b.yml"), []);
  assert.deepEqual(named("{repo}/node_modules/.bin/lint"), []);
});
