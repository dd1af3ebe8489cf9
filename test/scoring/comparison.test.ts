import assert from "node:assert/strict";
import { test } from "node:test";
import { chanceOf } from "../../src/scoring/chance.ts";
import { changeOf } from "../../src/scoring/comparison.ts";

/** Three runs, the first `hits` of them hits, each with `others` as further labels. */
function side({ hits, others = [], voided = false, missing = 0, name = "a" }) {
  const runs = [0, 1, 2].slice(missing).map((index) => ({
    hit: index < hits ? "yes" : "no",
    findings: [...(index < hits ? ["hit"] : []), ...others].map((label) => ({ label })),
  }));
  const control = voided ? "finds" : "clean";
  const rest = { controls: [], control, provesNothing: voided, missingRuns: missing };
  return { case: { class: name }, runs, hits, ...rest };
}
const pair = (fresh) => (before, after, name) => {
  const of = (given) => side({ name, ...(typeof given === "number" ? { hits: given } : given) });
  return { fresh, before: of(before), after: of(after) };
};
const [known, fresh] = [pair(false), pair(true)];
const trend = (...pairs) => changeOf(pairs).trend;

test("the chances are those of Fisher's exact test, case by case", () => {
  const one = { before: [0, 0, 0], after: [1, 1, 1] };
  assert.deepEqual(chanceOf([one]), { asHigh: 0.05, asLow: 1 });
  assert.deepEqual(chanceOf([one, one]), { asHigh: 0.0025, asLow: 1 });
  assert.equal(chanceOf([{ before: [1, 0, 0], after: [1, 1, 0] }]).asHigh, 0.5);
  assert.equal(chanceOf([{ before: [1, 1, 1, 1, 1, 1], after: [1, 1, 1] }]).asLow, 1);
});

test("one more hit in three is no clear change, on one case or on two", () => {
  assert.equal(trend(known(1, 2), fresh(2, 2)), "same");
  assert.equal(trend(known(1, 2), fresh(1, 2)), "same");
  assert.equal(trend(known(3, 2), fresh(3, 2)), "same");
});

test("a gain is better only if the fresh cases share it", () => {
  assert.equal(trend(known(0, 3), fresh(0, 3)), "better");
  assert.equal(trend(known(1, 3), fresh(1, 3)), "better");
  assert.equal(trend(known(0, 3), fresh(0, 0)), "known");
  assert.equal(trend(known(0, 3), known(0, 3), fresh(1, 2)), "known");
  assert.equal(trend(known(0, 3)), "untested");
});

test("a clear loss is worse, also where the pass has gone quiet", () => {
  assert.equal(trend(known(3, 1), fresh(3, 1)), "worse");
  const loud = { hits: 3, others: ["false", "false"] };
  assert.equal(trend(known(loud, 0), fresh(loud, 0)), "worse");
});

test("false findings decide where the hits do not, and unjudged ones never", () => {
  const [loud, open] = ["false", "unjudged"].map((label) => ({ hits: 3, others: [label] }));
  assert.deepEqual(changeOf([known(loud, 3), fresh(loud, 3)]), { trend: "better", by: "false" });
  assert.equal(trend(known(3, loud), fresh(3, loud)), "worse");
  assert.equal(trend(known(loud, open), fresh(loud, open)), "same");
  assert.equal(trend(known(loud, 3), fresh(open, 3)), "untested");
});

test("a gain that is paid for with false findings or with another class is not better", () => {
  const loud = { hits: 3, others: ["false"] };
  assert.equal(trend(known(0, loud), fresh(0, loud)), "trades");
  const gains = [known(0, 3), known(0, 3), fresh(0, 3), fresh(0, 3)];
  assert.deepEqual(changeOf([...gains, known(3, 0, "b")]), {
    trend: "trades",
    loses: "hits",
    class: "b",
  });
});

test("one unlucky control is no change, and void hits are no gain", () => {
  const voided = { hits: 3, voided: true };
  assert.equal(trend(known(3, voided), fresh(3, 3)), "same");
  assert.equal(trend(known(0, voided), fresh(0, voided)), "same");
  assert.equal(trend(...Array(5).fill(known(3, voided))), "worse");
});

test("a missing run leaves the comparison open", () => {
  assert.equal(trend(known(0, 3), fresh({ hits: 0, missing: 1 }, 3)), "open");
});

test("an edit that changes nothing is called a change less than one time in twenty", () => {
  // Every way in which two known cases and a fresh one can fall, weighed at three catch rates.
  const falls = Array.from({ length: 16 }, (_, index) => [index >> 2, index & 3]);
  const alarms = falls
    .flatMap((a) => falls.flatMap((b) => falls.map((c) => [a, b, c])))
    .filter(([a, b, c]) => trend(known(...a), known(...b), fresh(...c)) !== "same");
  const percent = (rate) => {
    const odds = (hits) => [1, 3, 3, 1][hits] * rate ** hits * (1 - rate) ** (3 - hits);
    const each = alarms.map((fall) => fall.flat().reduce((all, hits) => all * odds(hits), 100));
    return each.reduce((sum, one) => sum + one).toFixed(1);
  };
  assert.deepEqual([0.3, 0.5, 0.8].map(percent), ["4.1", "4.9", "2.8"]);
});
