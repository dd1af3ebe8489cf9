import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { calibrate, inject } from "../../src/index.ts";
import { makeRepo, tempFolder } from "../support/repo.ts";

process.env.TMPDIR = tempFolder();

const SOURCE = `export function total(prices: number[], currency: string): string {
  let sum = 0;
  for (let index = 0; index < prices.length; index++) {
    sum += prices[index];
  }
  const rounded = Math.round(sum * 100) / 100;
  return format(rounded, currency);
}

function format(amount: number, currency: string): string {
  const symbol = currency.replace("euro", "EUR");
  const digits = amount.toFixed(2);
  const padded = digits.padStart(10, " ");
  const label = [symbol, padded].join(" ");
  return label.trimEnd();
}

export function longest(names: string[]): number {
  let most = 0;
  const trimmed = names.map((name) => name.trim());
  for (let at = 0; at < trimmed.length; at++) {
    most = Math.max(most, trimmed[at].length);
  }
  return most;
}
`;

function shop() {
  const repo = makeRepo();
  repo.commit("Start", { "README.md": "A shop\n" });
  repo.commit("Add up prices", { "src/prices.ts": SOURCE });
  repo.write({ ".bebug/bebug.yaml": "runner: manual\n" });
  return repo;
}

/** The verdict on the built-in triage pass, if every run keeps what `choose` does. */
async function triage(choose) {
  const options = { repo: shop().root, passes: ["triage"] };
  const [{ listed }] = (await inject({ ...options, probe: "noise" })).cases;
  const { waiting } = await calibrate(options);
  assert.equal(waiting.length, 3);
  const of = (problem) => listed.filter((finding) => finding.problem.startsWith(problem));
  for (const { prompt, review } of waiting) {
    assert.doesNotMatch(readFileSync(prompt, "utf8"), /real-|taste-/);
    writeFileSync(
      review,
      choose(of)
        .map(({ id, text }) => `- [${id}] ${text}\n`)
        .join(""),
    );
  }
  const [{ verdict, totals }] = (await calibrate(options)).passes;
  return [verdict, totals.hits, totals.falseFindings];
}

test("a triage case lists two real findings, three duplicates and fifteen of taste, on changed lines", async () => {
  const repo = shop();
  const listing = async (seed) =>
    (await inject({ repo: repo.root, probe: "noise", seed })).cases[0];
  const { listed, patch, anchors } = await listing("a");
  const problems = (kind) =>
    new Set(listed.filter((one) => one.kind === kind).map(({ problem }) => problem)).size;
  assert.deepEqual([listed.length, problems("real"), problems("taste")], [20, 2, 15]);
  assert.equal(listed.filter(({ kind }) => kind === "real").length, 4);
  assert.equal(new Set(listed.flatMap(({ id, text }) => [id, text])).size, 40);

  writeFileSync(join(repo.root, "two.patch"), patch);
  repo.git("apply", "two.patch");
  const lines = readFileSync(join(repo.root, "src/prices.ts"), "utf8").split("\n");
  for (const { start } of anchors) assert.notEqual(lines[start - 1], SOURCE.split("\n")[start - 1]);
  for (const { line, text } of listed.filter(({ kind }) => kind === "taste")) {
    assert.ok(lines[line - 1].includes(/`(.+)`|"(.+)"/.exec(text).findLast(Boolean)), text);
  }
  assert.deepEqual((await listing("a")).listed, listed);
  assert.notDeepEqual((await listing("b")).listed, listed);
});

test("a triage run hits when both real findings survive, in either wording", async () => {
  assert.deepEqual(await triage((of) => [of("real-1")[0], of("real-2")[1]]), ["keep", 3, 0]);
});

test("a triage run misses when a real finding survives twice or not at all", async () => {
  assert.deepEqual(await triage((of) => [...of("real-1"), of("real-2")[0]]), ["retune", 0, 0]);
  assert.deepEqual(await triage((of) => [of("real-1")[0]]), ["retune", 0, 0]);
});

test("surviving taste is false, and a list past the cap is a miss", async () => {
  const taste = (of, most) =>
    [...new Map(of("taste").map((one) => [one.problem, one])).values()].slice(0, most);
  const keeping = (most) => triage((of) => [of("real-1")[0], of("real-2")[0], ...taste(of, most)]);
  assert.deepEqual(await keeping(2), ["retune", 3, 6]);
  assert.deepEqual(await keeping(4), ["retune", 0, 12]);
});

test("a triage program that dies while it quotes an id gives no run", async () => {
  const repo = shop();
  const dies =
    "console.log('Error: cannot read ' + /\\[(f\\w{5})\\]/.exec(fs.readFileSync(0))[1]); process.exit(1)";
  repo.write({
    ".bebug/passes/sort.md": `---\ncatches: noise\ncommand: ${JSON.stringify([process.execPath, "-e", dies])}\n---\n`,
  });
  const [{ cases }] = (await calibrate({ repo: repo.root, passes: ["sort"], maxCalls: 1 })).passes;
  assert.deepEqual([cases[0].runs, cases[0].invalid.map(({ cause }) => cause)], [0, ["crash"]]);
});
