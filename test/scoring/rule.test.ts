import assert from "node:assert/strict";
import { test } from "node:test";
import { LIMITS } from "../../src/model/limits.ts";
import { ruleLabel } from "../../src/scoring/rule.ts";

const FILE = "src/timeout.ts";
const kase = (mentions = ["timeout", "таймаут", "hang"]) => ({
  mentions,
  anchors: [{ file: FILE, start: 10, end: 11 }],
  controlAnchors: [{ file: FILE, start: 30, end: 30 }],
});
const findingOf = (more) => ({ file: FILE, line: 10, text: "No TIMEOUT.", ...more });
const labelOf = (finding, run = {}, of = kase()) => {
  const { label, mayHit } = ruleLabel(findingOf(finding), of, {
    prose: true,
    control: false,
    hits: [],
    ...run,
  });
  return mayHit ? "open" : label === "hit" ? "hit" : "no hit";
};
const assertEach = (expected, texts) => {
  for (const text of texts) assert.equal(labelOf({ text }), expected, text);
};

test("a hit lies within three lines of an anchor", () => {
  assert.deepEqual(
    [6, 7, 14, 15].map((line) => labelOf({ line })),
    ["no hit", "hit", "hit", "no hit"],
  );
  assert.equal(labelOf({ line: 1, endLine: 7 }), "hit");
  assert.equal(labelOf({ file: "src/other.ts" }), "no hit");
});

test("a hit matches a mention in its own words, in any case and alphabet", () => {
  assertEach("hit", [
    "Нет Таймаута.",
    "Consider a timeout.",
    `${FILE}: no timeout (line 10)`,
    "`get` has no `timeout` and `url` is remote.",
    "It passes no timeout and assumes the network is fine.",
    "The timeout is not passed correctly.",
    "```ts\nfetch(url)\n```\nIt can hang.",
  ]);
});

test("other words on an anchor are left open, whatever code or file they quote", () => {
  assertEach("open", [
    "It can wait for ever.",
    "timeout.ts retries too often.",
    "`timeoutMs` is badly named.",
    "'timeout' is declared and never read.",
    "The status is lost.\n\n```ts\nfetch(url, { timeout })\n```",
    "The status is lost.\n~~~\nfetch(url, { timeout })",
    "The status is lost.\n10 │ fetch(url, { timeout })",
    "The status is lost: <code>get(timeout)</code>, https://example.com/timeout",
  ]);
});

test("a denial is no hit, and is left open", () => {
  assertEach("open", [
    "I checked for a missing timeout; none is needed.",
    "No timeout is required here.",
    "It doesn't need a timeout.",
    "OK, the request has a timeout",
    "A missing timeout is not a problem for a local call.",
    "There is no timeout. That is fine: the caller has one.",
    "The timeout is correctly passed on.",
    "It passes a signal, so it cannot hang.",
    `${FILE}:10: OK, it has a timeout`,
    "Unlike a timeout, a 500 goes unnoticed.",
    "Таймаут здесь не нужен.",
  ]);
});

test("a denial that is the probe's own mention is none", () => {
  const text = "The layer is not needed.";
  assert.equal(labelOf({ text }, {}, kase(["layer is not needed"])), "hit");
});

test("a word or a place in passing is left open", () => {
  const long = "The status of the reply is never read. ".repeat(12);
  assertEach("open", [`${long}The timeout stays.`]);
  const also = [{ file: FILE, line: 10 }];
  assert.equal(labelOf({ line: 90, also }), "hit");
  assert.equal(labelOf({ line: 90, also, text: "**Retries**\nThey follow a timeout." }), "open");
});

test("a finding with no line, or with a name that may mean the defect's file, is left open", () => {
  assert.equal(labelOf({ line: null }), "open");
  assert.equal(labelOf({ file: null, line: null, text: "It stalls." }), "open");
  assert.equal(labelOf({ file: "timeout.ts" }), "open");
});

test("a tool's finding that does not match is no hit, also as older runs store it", () => {
  const tool = { prose: false };
  assert.equal(labelOf({ text: "Empty block (no-empty)", rule: "no-empty" }, tool), "no hit");
  assert.equal(labelOf({ text: "Empty block (eslint(no-empty))" }, tool), "no hit");
  assert.equal(labelOf({ text: "No limit", rule: "missing-timeout" }, tool), "hit");
  assert.equal(labelOf({ text: "Unused `timeout`", rule: "F841" }, tool), "open");
  assert.equal(labelOf({ text: "It stalls." }, tool), "open");
  assert.equal(labelOf({ text: "It stalls (minor)", rule: null }, tool), "open");
  assert.equal(labelOf({ text: "It stalls (minor)" }), "open");
});

test("what is set aside or unsure is never a hit, and is open wherever it could be one", () => {
  assert.equal(labelOf({ unsure: true }), "open");
  assert.equal(labelOf({ unsure: true, line: 90 }), "no hit");
  assert.equal(labelOf({ aside: true }), "no hit");
  assert.equal(labelOf({ aside: true, unsure: true }), "open");
  const remark = { aside: true, file: null, line: null };
  assert.equal(labelOf(remark), "open");
  assert.equal(labelOf({ ...remark, text: "Adds a client." }), "no hit");
  assert.equal(labelOf({ ...remark, text: "It stalls.", unsure: true }), "open");
});

test("a control's finding is a hit only if it says what a hit says", () => {
  const hits = [findingOf({ text: `${FILE}:10: \`get(a)\` has no timeout` })];
  const inControl = (finding) => labelOf({ line: 30, ...finding }, { control: true, hits });
  const text = `${FILE}:30: \`get(a, 5)\` has no timeout.`;
  assert.equal(inControl({ text }), "hit");
  assert.equal(inControl({ text, line: 10 }), "no hit");
  assert.equal(inControl({ text: "`get(a, 5)` has a timeout" }), "open");
  assert.equal(inControl({ text: "The timeout 5 is a magic number." }), "open");
  assert.equal(inControl({ text: "Stalls.", line: null }), "open");
  assert.equal(inControl({ text: "Empty block", rule: "no-empty" }), "no hit");
});

test("a finding at the defect is left open if there are no mentions, or they never end", (t) => {
  assert.equal(labelOf({ rule: "no-empty" }, {}, kase([])), "open");
  const { patternMs } = LIMITS;
  t.after(() => Object.assign(LIMITS, { patternMs }));
  Object.assign(LIMITS, { patternMs: 150 });
  assert.equal(labelOf({ text: `${"a".repeat(60)}!` }, {}, kase(["^(a+)+$"])), "open");
});
