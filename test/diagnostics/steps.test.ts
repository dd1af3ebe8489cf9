import assert from "node:assert/strict";
import { test } from "node:test";
import { findRules } from "../../src/diagnostics/step-lines.ts";
import { checkOrder, rateOf } from "../../src/diagnostics/steps.ts";
import { readDerived, readMapped } from "../../src/workflows/diagnose/step-prompts.ts";

const [F, O, S, N] = ["followed", "out-of-order", "skipped", "inapplicable"];

for (const [name, events, expected, anytime] of [
  ["steps in order are followed", [[1], [2], [3]], [F, F, F]],
  ["a step before the one that it needs is out of order", [[2], [1], [3]], [F, O, F]],
  ["a step that is done early and again in its turn is followed", [[2], [3, 1], [4]], [F, F, F]],
  ["a skipped step does not count against the next", [[1], [], [2]], [F, S, F]],
  ["the order holds across a skipped step", [[2], [], [1]], [F, S, O]],
  ["one event may perform two steps", [[1], [1], [2]], [F, F, F]],
  ["a step whose condition is not met is neither", [[1], null, [2]], [F, N, F]],
  ["a step for any time neither waits nor is waited for", [[2], [9], [3]], [F, F, F], 1],
]) {
  test(name, () => {
    const steps = events.map((_, index) => ({ anytime: index === anytime }));
    assert.deepEqual(checkOrder(steps, { events }), expected);
  });
}

test("a rule is followed in a run when all of its steps that apply are", () => {
  const runs = [
    [F, F],
    [F, O],
    [N, F],
    [N, N],
    [S, F],
  ];
  assert.deepEqual(rateOf(runs, [0, 1]), { followed: 2, outOfOrder: 1, of: 4 });
  assert.deepEqual(rateOf(runs, [0]), { followed: 2, outOfOrder: 0, of: 3 });
});

test("saved steps follow a rule that moved or was reworded, and never take another's line", () => {
  const rules = [
    { line: 1, text: "Answer in JSON." },
    { line: 2, text: "Always search `lib/` for other clients first." },
    { line: 3, text: "Be kind." },
  ];
  const saved = [
    { line: 1, rule: "Search for other clients." },
    { line: 2, rule: "Be kind." },
    { line: 3, rule: "Read the changelog." },
    { line: 1 },
  ];
  assert.deepEqual(
    findRules(saved, rules).map((rule) => rule?.line),
    [2, 3, undefined, 1],
  );
});

test("a mapping is read from prose, and refused if it is partial or names no event", () => {
  const read = (...steps) => readMapped(`So:\n${JSON.stringify({ steps })}`, 2, 3);
  const first = { step: "1", events: ["3"] };
  assert.deepEqual(read({ step: 2, applies: false, events: [] }, first).events, [[3], null]);
  assert.match(read(first).detail, /step 2 has no entry/);
  assert.match(read(first, { step: 2, events: [4] }).detail, /no event 4/);
  assert.equal(read(first, { step: 2, events: null }).valid, false);
});

test("a step has to come from a rule of the charter", () => {
  assert.match(readDerived('{"steps": [{"rule": 3, "step": "Read"}]}', 2).detail, /no rule 3/);
});
