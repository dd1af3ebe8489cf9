import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { lint } from "../../src/workflows/lint.ts";
import { bebug } from "../support/cli.ts";
import { makeRepo } from "../support/repo.ts";

const DOC = readFileSync(new URL("../../docs/retune.md", import.meta.url), "utf8");
const fenced = (language) => DOC.split(`\`\`\`${language}\n`)[1].split("```")[0];
const PASS = ".bebug/passes/timeouts.md";

function repoWith(files) {
  const repo = makeRepo();
  repo.commit("Start", { [PASS]: fenced("markdown"), ...files });
  return repo.root;
}

async function linted(files, name = "timeouts") {
  const notes = [];
  const onEvent = ({ message }) => notes.push(message);
  const { passes } = await lint({ repo: repoWith(files), passes: [name], onEvent });
  return { ...passes[0], notes };
}

test("the example in the docs prints what they show, and exits 0 past a limit", async () => {
  const { code, stdout } = await bebug(repoWith({}), ["lint", "timeouts"]);
  assert.equal(code, 0);
  for (const part of fenced("text").split("…\n")) assert.ok(stdout.includes(part), stdout);
  assert.deepEqual(stdout.match(/(?<=timeouts\.md:)\d+/g), ["6", "9", "8"]);
});

test("--strict exits 1 past a limit, and 0 once bebug.yaml allows the figures", async () => {
  const args = ["lint", "timeouts", "--strict", "--json"];
  const { code, json } = await bebug(repoWith({}), args);
  assert.equal(code, 1);
  assert.deepEqual(
    json.passes[0].rules.map(({ line, score, level }) => `${line} ${score} ${level}`),
    ["6 0.1 L3", "7 0.65 L2", "8 0.85 L1", "9 0 L3"],
  );
  const lenient = repoWith({ ".bebug/bebug.yaml": "thresholds: { drift: 0.25, density: 0.25 }" });
  assert.equal((await bebug(lenient, args)).code, 0);
});

test("advice on a charter that lives elsewhere names that file and its line", async () => {
  const { charter, advice } = await linted({
    [PASS]: "---\ncatches: [dropped-timeout]\ncharter: agents/ops.md\n---\n",
    "agents/ops.md": "---\nname: ops\n---\n\n# Ops\n\nТаймауты должны быть разумными.\n",
  });
  assert.match(charter, /agents.ops\.md$/);
  assert.deepEqual([advice[0].kind, advice[0].line], ["vague", 7]);
});

test("a rule about a class that is not claimed, or that has no probe, drifts", async () => {
  const { drift, notes } = await linted({
    [PASS]: "---\ncatches: [dropped-timeout, typo]\n---\nFind each typo. Find swallowed errors.",
  });
  assert.equal(drift.value, 1);
  assert.deepEqual(notes, ["timeouts claims typo, which has no probe, so no rule traces to it."]);
});

test("a charter that claims nothing is traced to every class", async () => {
  const { rules, notes } = await linted({ "ops.md": "Find each missing DEADLINE." }, "ops.md");
  assert.ok(rules[0].classes.includes("dropped-timeout"));
  assert.match(notes[0], /claims no class/);
});

test("a program's pass with no charter is within every limit", async () => {
  const { advice, pastLimit } = await linted({
    [PASS]: "---\ncatches: [dropped-timeout]\ncommand: [oxlint]\n---\n",
  });
  assert.deepEqual([advice, pastLimit], [[], false]);
});

test("a program's pass with a charter is told that the program may not read it", async () => {
  const { notes } = await linted({}, "lint-errors");
  assert.deepEqual(notes, [
    "lint-errors runs oxlint: the advice applies only if that reads the charter.",
  ]);
});

test("thresholds that put a rule on two levels are refused", async () => {
  await assert.rejects(linted({ ".bebug/bebug.yaml": "thresholds: { l3: 0.8 }" }), {
    name: "InputError",
    message: /bebug\.yaml:1.*l3 is above l1/,
  });
});
