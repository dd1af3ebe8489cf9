import assert from "node:assert/strict";
import { test } from "node:test";
import {
  commandFiles,
  scriptsBehind,
  selfLocating,
  setupScript,
  withTodaysScript,
} from "../../src/workspace/command-files.ts";
import { tempFolder, writeFiles } from "../support/repo.ts";

const root = tempFolder();
const files = ["a.mjs", "b.yml", "my rules.yml", "my", "bin/run", "node_modules/.bin/lint"];
writeFiles(root, Object.fromEntries(files.map((file) => [file, file])));
const named = (...command) => commandFiles(root, command).direct;

test("a repository file counts wherever it stands in an argument", () => {
  assert.deepEqual(named("bin/run", "--config={repo}/my rules.yml"), ["bin/run", "my rules.yml"]);
  assert.deepEqual(named("lint", "-c{repo}/b.yml"), ["b.yml"]);
  assert.deepEqual(named("lint", `{repo}/a.mjs,${root}/b.yml`), ["a.mjs", "b.yml"]);
  assert.deepEqual(named("sh", "-c", "node {repo}/a.mjs '{repo}/my rules.yml'|cat"), [
    "a.mjs",
    "my rules.yml",
  ]);
});

test("a folder, a log and an installed program do not count", () => {
  assert.deepEqual(named("node", "{repo}", "{repo}/bin"), []);
  assert.deepEqual(named("sh", "-c", "lint 2>> {repo}/b.yml"), []);
  assert.deepEqual(named("{repo}/node_modules/.bin/lint"), []);
});

test("a file that is named by a relative path counts, and an interpreter's script becomes today's", () => {
  const relative = (...command) => commandFiles(root, command).relative;
  assert.deepEqual(relative("lint", "--config=b.yml", "my", "{files}"), ["b.yml"]);
  assert.deepEqual(relative("sh", "-c", "node ./a.mjs > b.yml"), ["a.mjs"]);
  assert.deepEqual(
    withTodaysScript(root, ["env", "node", "--no-warnings", "./a.mjs", "b.yml"]).slice(3),
    ["{repo}/a.mjs", "b.yml"],
  );
  assert.deepEqual(withTodaysScript(root, ["lint", "a.mjs"]), ["lint", "a.mjs"]);
});

test("a script that a task runner or Python finds by itself is known", () => {
  writeFiles(root, { "package.json": "{}", "tools/review.py": "" });
  const behind = (line) => scriptsBehind(root, line.split(" "));
  assert.deepEqual(behind("npm --silent run lint"), ["package.json"]);
  assert.deepEqual(behind("python3 -u -m tools.review"), ["tools/review.py"]);
  assert.deepEqual([behind("pnpm lint"), behind("node tools")], [["package.json"], ["tools"]]);
  assert.deepEqual(
    [setupScript(root, ["sh", "bin/run"]), setupScript(root, ["pip", "install", "-r", "b.yml"])],
    ["bin/run", undefined],
  );
  for (const line of [
    "python -m pylint",
    "pnpm exec eslint",
    "make lint",
    "npm run --prefix {repo} lint",
  ])
    assert.deepEqual(behind(line), []);
});

test("with a setup, an installed script is the sandbox's", () => {
  const command = ["node", "node_modules/.bin/lint"];
  assert.deepEqual(withTodaysScript(root, command, { setup: ["npm", "ci"] }), command);
});

test("a script that climbs from its own path to the repository is known", () => {
  const climbs = (text) => {
    writeFiles(root, { "bin/own": `#!/bin/sh\n${text}\n` });
    return selfLocating(root, ["bin/own"]).length > 0;
  };
  const climbing = [
    'cd "$(dirname "$0")/.."',
    'cd "$(dirname "$0")"/.. || exit',
    'const root = new URL("..", import.meta.url);',
    "const root = join(__dirname, '../..');",
    "ROOT = Path(__file__).resolve().parent.parent",
  ];
  const staying = ['. "$(dirname "$0")/rules.sh"', 'join(__dirname, "../rules.json")', "cd .."];
  assert.deepEqual([...climbing, ...staying].filter(climbs), climbing);
});
