import assert from "node:assert/strict";
import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import fc from "fast-check";
import { outcomeOf } from "../../src/calls/outcome.ts";
import { isAllClear } from "../../src/findings/all-clear.ts";
import { label, status } from "../../src/index.ts";
import { calibration, verdictOn } from "../scoring/histories.ts";
import { bebug } from "../support/cli.ts";
import { modelServer } from "../support/model-server.ts";
import { counter, shellTeam } from "../support/script.ts";
import { makeTeam } from "../support/team.ts";

test("with no judge, no text without a place moves a counter unless it is an all-clear", () => {
  const words =
    "no issues found review failed limit timeout leak LGTM 0 3 findings error лимит исчерпан 问题 null [] {} ## - ** : . \n ✓ OK not".split(
      " ",
    );
  const text = fc.oneof(
    fc
      .array(fc.constantFrom(...words), { minLength: 1, maxLength: 12 })
      .map((some) => some.join(" ")),
    fc.string({ unit: "grapheme", minLength: 1 }),
    fc.lorem({ mode: "sentences" }),
    fc.json(),
  );
  const { records } = calibration("one", [{ runs: [[], [], []] }]);
  const kase = records.find(({ kind }) => kind === "case");
  const reviewed = {
    case: kase,
    control: false,
    scope: "all",
    staged: { files: ["a.ts"], changed: ["a.ts"] },
  };
  const verdictFor = (output) => {
    const outcome = outcomeOf({ status: "complete", output }, null, reviewed);
    const unjudged = records
      .filter(({ kind }) => kind !== "judgement")
      .map((record) => ({ ...record, judge: null, ...(record.slot > 0 && { outcome }) }));
    return verdictOn(unjudged, "one");
  };
  assert.equal(verdictFor("No issues found."), "retune 1");
  // An empty list of findings is the all-clear of a reviewer that answers in JSON.
  const saysNothing = (output) =>
    !output.trim() || isAllClear(output) || /^\s*\[\s*\]\s*$/.test(output);
  const holds = fc.property(
    text,
    (output) => saysNothing(output) || verdictFor(output) === "undecided 0",
  );
  fc.assert(holds, { seed: 13, numRuns: 300 });
});

describe("a reply that may be no review", { concurrency: 3 }, () => {
  test("is no miss, and after the outage the runs are made", async () => {
    const team = shellTeam('if test -e "$0/outage"; then cat "$0/outage"; elif bad; then hit; fi');
    writeFileSync(
      join(team.state, "outage"),
      "Kontingent erschöpft. Bitte später erneut versuchen.",
    );
    const during = await team.run();
    assert.deepEqual(
      [counter(during), during.cases[0].runs, during.cases[0].invalidRuns],
      ["undecided 0", 0, 9],
    );
    rmSync(join(team.state, "outage"));
    const after = await team.run();
    assert.deepEqual([counter(after), after.cases[0].runs], ["keep 0", 3]);
    assert.match(after.caveat, /9 replies that named no place counted as invalid/);
  });

  test("costs one label for all runs with its words, and its retries count for nothing", async () => {
    const team = shellTeam(
      'if bad && test "$file" != lib/part3.rb; then hit; else echo "Alles bestens ($n s)."; fi',
    );
    const open = await team.run({ cases: 3 });
    const [, id] = /`bebug label (\w+) --as clean/.exec(open.next[0]);
    const { json } = await team.bebug("label", "--json");
    assert.deepEqual(
      json.unjudged.map(({ doubtful, tips }) => [doubtful, tips]),
      [[true, true]],
    );
    const [pass] = (await label({ ...team.at, ids: [id], as: "clean" })).passes;
    assert.deepEqual([counter(pass), pass.totals.hits, pass.totals.runs], ["keep 0", 6, 9]);

    const before = team.reviews();
    assert.equal(counter(await team.run({ cases: 4 })), "keep 0");
    assert.equal(team.reviews() - before, 4);
    await label({ ...team.at, ids: [id], as: "unjudged" });
    assert.equal(counter((await status(team.at)).passes[0]), "undecided 0");
  });

  test("is a hit if a person says so", async () => {
    const team = shellTeam('if bad; then echo "The request can hang."; fi');
    const [{ id }] = (await team.run()).cases[0].invalid;
    const [pass] = (await label({ ...team.at, ids: [id], as: "hit" })).passes;
    assert.deepEqual([counter(pass), pass.totals.hits, pass.totals.runs], ["keep 0", 3, 3]);
  });

  test("is made again if the judge finds it to be none, three times at most", async () => {
    const team = makeTeam({ keys: "runner: anthropic" });
    let limited = 4;
    const server = await modelServer(({ system, task }) => {
      if (system.startsWith("You label"))
        return JSON.stringify({ review: !task.includes("Quota"), findings: [] });
      return limited-- > 0 ? "Quota used up." : "Nichts zu beanstanden.";
    });
    const run = async () =>
      (await bebug(team.root, ["calibrate", "net", "--jobs", "1", "--json"], server.env)).json
        .passes[0].cases[0];
    const first = await run();
    assert.deepEqual([first.marks, first.invalidRuns], [["missing", "miss", "miss"], 4]);
    assert.deepEqual((await run()).marks, ["miss", "miss", "miss"]);
  });
});

test("a person can call any run invalid, and it is made again", async () => {
  const team = shellTeam('if bad && test "$n" -gt 2; then hit; fi');
  const failed = await team.run();
  assert.equal(counter(failed), "retune 1");
  const { id } = failed.cases[0].runIds.find(({ run }) => run === 1);
  await assert.rejects(label({ ...team.at, ids: [id], as: "hit" }), /is a run/);
  assert.equal(
    counter((await label({ ...team.at, ids: [id], as: "invalid" })).passes[0]),
    "undecided 0",
  );
  assert.deepEqual([counter(await team.run()), team.reviews()], ["keep 0", 5]);
  assert.equal(
    counter((await label({ ...team.at, ids: [id], as: "valid" })).passes[0]),
    "retune 1",
  );
});

test("an exit code counts as findings once the pass names it, and the message says how", async () => {
  const lines = "if bad; then hit; exit 4; fi";
  const [{ detail }] = (await shellTeam(lines).run({ maxCalls: 1 })).cases[0].invalid;
  assert.match(detail, /exit code 4.*`exitCodes: \[4\]`/);
  assert.equal(counter(await shellTeam(lines, { keys: "exitCodes: [4]" }).run()), "keep 0");
  const silent = await shellTeam("exit 4", { keys: "exitCodes: [4]" }).run({ maxCalls: 1 });
  assert.equal(silent.cases[0].invalid[0].cause, "crash");
});

test("findings on standard error count where standard output is empty, and progress there does not", async () => {
  const pass = await shellTeam('echo "Checking the shop" >&2; if bad; then hit >&2; fi').run();
  assert.deepEqual(
    [counter(pass), pass.totals.findings, pass.cases[0].control],
    ["keep 0", 3, "clean"],
  );
});

test("what a model writes before it uses a tool is recorded, and read if the rest names no place", async () => {
  const team = makeTeam({ keys: "runner: anthropic" });
  team.config("judge: none\n");
  const server = await modelServer(({ turn, task }) => {
    const sound = task.includes("timeout: 7");
    const text = sound ? "Let me look." : "lib/part3.rb:9: This request has no timeout.";
    if (turn === 0) return { text, uses: [{ name: "list_files", input: {} }] };
    return sound ? "No issues found." : "That is all.";
  });
  const { json } = await bebug(team.root, ["calibrate", "net", "--json"], server.env);
  assert.equal(json.passes[0].totals.hits, 3);
  assert.equal(team.records().find(({ slot }) => slot === 0).interim, "Let me look.");
});
