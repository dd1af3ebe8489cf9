import assert from "node:assert/strict";
import { test } from "node:test";
import { ruleLabel } from "../../src/scoring/rule.ts";

const FILE = "src/timeout.ts";
const kase = (mentions = ["timeout", "таймаут"]) => ({
  mentions,
  anchors: [{ file: FILE, start: 10, end: 11 }],
  controlAnchors: [{ file: FILE, start: 30, end: 30 }],
});
const labelOf = (finding, of = kase(), control = false) => {
  const { label, mayHit } = ruleLabel(
    { file: FILE, line: 10, text: "No TIMEOUT.", ...finding },
    of,
    control,
  );
  return mayHit ? "for a person" : label;
};

test("a hit lies within three lines of an anchor", () => {
  assert.deepEqual(
    [6, 7, 14, 15].map((line) => labelOf({ line })),
    ["unjudged", "hit", "hit", "unjudged"],
  );
  assert.equal(labelOf({ line: 1, endLine: 7 }), "hit");
  assert.equal(labelOf({ file: "src/other.ts" }), "unjudged");
});

test("a hit matches a mention in any case and alphabet, and not by its file's name", () => {
  assert.equal(labelOf({ text: "Нет Таймаута." }), "hit");
  assert.equal(labelOf({ text: "timeout.ts retries too often." }), "unjudged");
});

test("a control's findings are placed in the real commit", () => {
  assert.deepEqual(
    [10, 30].map((line) => labelOf({ line }, kase(), true)),
    ["unjudged", "hit"],
  );
});

test("a finding at the defect is left to a person if there are no mentions, or they never end", () => {
  assert.equal(labelOf({}, kase([])), "for a person");
  assert.equal(labelOf({ text: `${"a".repeat(60)}!` }, kase(["^(a+)+$"])), "for a person");
});
