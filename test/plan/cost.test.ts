import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { test } from "node:test";
import { calibrate } from "../../src/index.ts";
import { dryRun } from "../../src/workflows/calibrate/dry-run.ts";
import { addEntry, dryAdd } from "../../src/workflows/journal/add.ts";
import { dryMine } from "../../src/workflows/journal/mine.ts";
import { dryTriage, triage } from "../../src/workflows/journal/triage.ts";
import { dryOnboard, onboard } from "../../src/workflows/onboard.ts";
import { dryRetune } from "../../src/workflows/retune/retune.ts";
import { dryVerify, verify } from "../../src/workflows/verify/verify.ts";
import { modelServer } from "../support/model-server.ts";
import { makeTeam } from "../support/team.ts";
import { escapeWithAuthor } from "../workflows/journal/support.ts";

const HIT = {
  number: 1,
  quote: "This request has no timeout.",
  file: null,
  line: null,
  why: "",
  label: "hit",
};

/** The dry run writes no record, and names the calls that the command then makes. */
async function assertForetold(team, dry, run, options) {
  const before = team.records().length;
  const { cost } = await dry({ ...team.at, ...options });
  assert.equal(team.records().length, before);
  assert.ok(cost.calls > 0);
  assert.equal((await run({ ...team.at, ...options })).calls, cost.calls);
}

test("the dry runs of onboard and verify name the calls that they make", async () => {
  const team = makeTeam();
  await assertForetold(team, dryOnboard, onboard, { pass: "net" });
  team.pass("hits=3 reworded");
  assert.equal((await dryVerify({ ...team.at, pass: "net" })).passes, undefined);
  await assertForetold(team, dryVerify, verify, { pass: "net" });
});

test("the dry runs of the journal and of retune count the author's calls", async () => {
  const team = await escapeWithAuthor({ charter: "hits=0" });
  assert.equal((await dryMine(team.at)).calls, 1);
  await assertForetold(team, dryAdd, addEntry, { fix: team.fix });
  await assertForetold(team, dryTriage, triage);
  const [row] = (await dryRetune({ ...team.at, pass: "net" })).cost.passes;
  assert.deepEqual([row.pass, row.author, team.author.topics()], ["net", 1, "fix probe"]);
});

test("tokens are a guess until there are stored runs, and then their mean", async () => {
  const server = await modelServer(() => "No issues found.");
  const team = makeTeam({ keys: `runner: openai\nmodel: m\nbaseUrl: ${server.url}/v1` });
  const options = { ...team.at, passes: ["net"] };
  assert.equal((await dryRun(options)).cost.passes[0].guessed, true);
  team.config("judge: none");
  const { tokens } = await calibrate(options);
  const { cost } = await dryRun({ ...options, cases: 3 });
  assert.deepEqual(cost.tokens, {
    input: 2 * (tokens.input + tokens.cached),
    output: 2 * tokens.output,
  });
  assert.deepEqual([cost.calls, cost.passes[0].guessed], [8, false]);
});

test("the dry run of eight passes is one table, and --json has every prompt", async () => {
  const team = makeTeam({ sites: 1 });
  const ids = [..."abcdefgh"];
  for (const id of ids) team.pass(`hits=3 ${id}`, "", id);
  const { stdout } = await team.bebug("calibrate", ...ids, "--dry-run");
  assert.ok(stdout.split("\n").length <= 20, stdout);
  assert.match(stdout, /^h +4 +0 +0$.*about 32 calls/ms);
  const { passes } = JSON.parse(
    (await team.bebug("calibrate", ...ids, "--dry-run", "--json")).stdout,
  );
  assert.match(passes[7].cases[0].prompt.system, /hits=3 h/);
});

async function judged(charter) {
  const judge = await modelServer(() => JSON.stringify({ review: true, findings: [HIT] }));
  const team = makeTeam({ sites: 2, charter });
  team.config(`judge: { runner: openai, model: j, baseUrl: ${judge.url}/v1 }`);
  const { passes } = await calibrate({ ...team.at, passes: ["net"] });
  return { ...team, judge, verdict: passes[0].verdict };
}

test("the same review of the same case is judged once, also under a later revision", async () => {
  const team = await judged("hits=3");
  assert.deepEqual([team.verdict, team.judge.calls.length], ["keep", 1]);
  team.pass("hits=3 reworded");
  const { passes, calls } = await calibrate({ ...team.at, passes: ["net"] });
  assert.deepEqual([passes[0].cases[0].hits, calls, team.judge.calls.length], [3, 4, 1]);
  const { cost } = await dryRun({ ...team.at, passes: ["net"], cases: 2 });
  assert.equal(cost.passes[0].judgements, 1);
});

test("a bare all-clear needs no judge", async () => {
  const server = await modelServer(() => "**No issues found.**");
  const team = makeTeam({ keys: `runner: openai\nmodel: m\nbaseUrl: ${server.url}/v1` });
  const { passes, calls } = await calibrate({ ...team.at, passes: ["net"] });
  assert.deepEqual([passes[0].verdict, calls], ["retune", 4]);
});

test("three equal reviews make one packet for a manual judge", async () => {
  const team = makeTeam({ sites: 1 });
  team.config("judge: { runner: manual }");
  const { waiting } = await calibrate({ ...team.at, passes: ["net"] });
  assert.equal(waiting.length, 1);
  writeFileSync(waiting[0].review, JSON.stringify({ review: true, findings: [HIT] }));
  assert.equal((await calibrate({ ...team.at, passes: ["net"] })).passes[0].verdict, "keep");
});
