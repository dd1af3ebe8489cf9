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
  const keysUnder = (name, heading) => {
    const section = page(name)
      .split(/^#{2,3} /m)
      .find((text) => text.startsWith(`${heading}\n`));
    return section.match(/^\| `[^|]*/gm).flatMap((cell) => cell.match(/\w+/g));
  };
  const keysOf = (...schemas) => schemas.flatMap(({ shape }) => Object.keys(shape)).sort();
  assert.deepEqual(keysUnder("configuration", "bebug.yaml").sort(), keysOf(Config, Thresholds));
  assert.deepEqual(
    [...keysUnder("configuration", "A pass"), ...keysUnder("runners", "Runner keys")].sort(),
    keysOf(PassFile),
  );
  for (const key of keysOf(Checks)) assert.ok(page("configuration").includes(`\`${key}\``), key);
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
  const rows = [...page("runners").matchAll(/^\| `(.*)` \| `(claude-.*)` \|$/gm)];
  assert.equal(rows.length, 5);
  for (const [, names, id] of rows) {
    for (const name of names.split("`, `"))
      assert.equal(settingsOf({}, { keys: {}, revision: {}, charterModel: name }).model, id);
  }
});
