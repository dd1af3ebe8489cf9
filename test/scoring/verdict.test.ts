import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { shuffled } from "../../src/model/hash.ts";
import { calibration, series, verdictOn } from "./histories.ts";

const holds = (...args) => fc.assert(fc.property(...args), { seed: 20261225, numRuns: 150 });
const verdictOf = (cases) => verdictOn(calibration("r", cases).records, "r");

const runOf = (...labels) => fc.array(fc.constantFrom(...labels), { maxLength: 3 });
const judged = runOf("hit", "hit", "hit", "valid", "false", "duplicate");
const casesOf = (run) =>
  fc.array(fc.record({ runs: fc.tuple(run, run, run) }), { minLength: 1, maxLength: 4 });
const complete = casesOf(judged);

const PASSING = [{ runs: [["hit"], ["hit"], []] }];
const FAILING = [{ runs: [["hit"], [], []] }];
const UNFINISHED = [{ runs: [["hit"], "invalid", "invalid"] }];

test("with everything known, the verdict is the two rules and nothing else", () => {
  holds(complete, (cases) => {
    const runs = cases.flatMap((kase) => kase.runs);
    const labels = runs.flat().filter((label) => label !== "duplicate");
    const hits = runs.filter((run) => run.includes("hit")).length;
    const wrong = labels.filter((label) => label === "false").length;
    const passes = hits >= (2 * runs.length) / 3 && wrong <= labels.length / 3;
    assert.equal(verdictOf(cases), passes ? "keep 0" : "retune 1");
  });
});

test("the order of the records does not matter", () => {
  holds(fc.array(complete, { minLength: 1, maxLength: 4 }), fc.string(), (all, seed) => {
    const { records } = series(all.map((cases, index) => [`r${index}`, cases]));
    const name = `r${all.length - 1}`;
    assert.equal(
      verdictOn(
        shuffled(records, seed, ({ id }) => id),
        name,
      ),
      verdictOn(records, name),
    );
  });
});

test("invalid runs change nothing", () => {
  holds(complete, fc.nat(5), (cases, extra) => {
    const noisy = cases.map(({ runs }) => ({ runs: [...runs, ...Array(extra).fill("invalid")] }));
    assert.equal(verdictOf(noisy), verdictOf(cases));
  });
});

test("a verdict given on part of the evidence is the one that all of it gives", () => {
  const veil = fc.array(fc.constantFrom("shown", "shown", "shown", "invalid", "unjudged"), {
    minLength: 12,
    maxLength: 12,
  });
  holds(complete, veil, (cases, veils) => {
    const hide = (run, how) =>
      how === "shown" ? run : how === "invalid" ? how : run.map(() => how);
    const partial = cases.map(({ runs }, index) => ({
      runs: runs.map((run, at) => hide(run, veils[index * 3 + at])),
    }));
    assert.ok(["undecided 0", verdictOf(cases)].includes(verdictOf(partial)));
  });
});

test("a case that lacks a run or its control never keeps", () => {
  holds(complete, fc.boolean(), ([first, ...rest], control) => {
    const lacking = control
      ? { ...first, control: "invalid" }
      : { runs: [...first.runs.slice(1), "invalid"] };
    assert.notEqual(verdictOf([lacking, ...rest]), "keep 0");
  });
});

test("a pass whose controls all report the defect never keeps", () => {
  holds(complete, (cases) => {
    assert.notEqual(verdictOf(cases.map((kase) => ({ ...kase, control: ["hit"] }))), "keep 0");
  });
});

test("the counter counts the distinct failed revisions since the last keep", () => {
  const kinds = { pass: PASSING, fail: FAILING, open: UNFINISHED };
  const names = fc.constantFrom(
    "pass 1",
    "pass 2",
    "fail 1",
    "fail 2",
    "fail 3",
    "fail 4",
    "open 1",
  );
  holds(fc.array(names, { minLength: 1, maxLength: 9 }), (history) => {
    const failed = new Set();
    for (const [index, name] of history.entries()) {
      const kind = name.slice(0, 4);
      if (kind === "pass") failed.clear();
      if (kind === "fail") failed.add(name);
      const { records } = series(
        history.slice(0, index + 1).map((one) => [one, kinds[one.slice(0, 4)]]),
      );
      const usual = `${{ pass: "keep", fail: "retune", open: "undecided" }[kind]} ${failed.size}`;
      assert.equal(verdictOn(records, name), failed.size > 2 ? "drop 2" : usual);
      if (failed.size > 2) return;
    }
  });
});

test("the failures of merged branches count together", () => {
  const trunk = series([["a", FAILING]]);
  const [left, right] = ["b", "c"].map((name) => series([[name, FAILING]], trunk.heads).records);
  assert.equal(verdictOn([...trunk.records, ...left], "b"), "retune 2");
  assert.equal(verdictOn([...trunk.records, ...left, ...right], "b"), "drop 2");
});

test("two misses fail whatever the third run brings", () => {
  assert.equal(verdictOf([{ runs: [[], [], "invalid"] }]), "retune 1");
  assert.equal(verdictOf([{ runs: [["hit"], [], "invalid"] }]), "undecided 0");
});
