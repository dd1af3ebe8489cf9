import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { Checks, Config, Thresholds } from "../../src/model/config.ts";
import { PassFile } from "../../src/model/pass.ts";
import { selectPasses } from "../../src/workspace/passes.ts";
import { settingsOf } from "../../src/workspace/settings.ts";
import { openWorkspace } from "../../src/workspace/workspace.ts";
import { makeRepo } from "../support/repo.ts";

const page = (name) => readFileSync(new URL(`../../docs/${name}.md`, import.meta.url), "utf8");

test("the manual has every key of bebug.yaml and of a pass, and no other", () => {
  const text = page("configuration");
  const keys = [Config, Thresholds, PassFile].flatMap(({ shape }) => Object.keys(shape));
  const rows = [...text.matchAll(/^\| `(\w+)` \|/gm)].map(([, key]) => key);
  assert.deepEqual(rows.sort(), keys.sort());
  for (const key of Object.keys(Checks.shape)) assert.ok(text.includes(`\`${key}\``), key);
});

test("the manual's defaults for the thresholds are the real ones", () => {
  for (const [key, value] of Object.entries(Thresholds.parse({})))
    assert.ok(page("configuration").includes(`| \`${key}\` | ${value} |`), key);
});

test("the manual's example files make a workspace that loads", async () => {
  const repo = makeRepo();
  const examples = page("configuration").matchAll(/^```\w+\n((?:---\n)?# (\S+)\n[^`]*)```$/gm);
  for (const [, text, path] of examples) repo.write({ [path]: text });
  repo.write({ ".claude/agents/network.md": "Look." });
  const workspace = await openWorkspace({ repo: repo.root });
  assert.deepEqual(
    selectPasses(workspace, ["network"], "default").map(({ id, notes }) => [id, notes]),
    [
      ["network", []],
      ["timeouts", []],
    ],
  );
});

test("the manual's model names stand for the ids that it gives", () => {
  const rows = [...page("charters").matchAll(/^\| `(.*)` \| `(claude-.*)` \|$/gm)];
  assert.equal(rows.length, 5);
  for (const [, names, id] of rows) {
    for (const name of names.split("`, `"))
      assert.equal(settingsOf({}, { keys: {}, revision: {}, charterModel: name }).model, id);
  }
});
