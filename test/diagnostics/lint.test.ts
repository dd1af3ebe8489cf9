import assert from "node:assert/strict";
import { test } from "node:test";
import { lintCharter } from "../../src/diagnostics/lint.ts";
import { adviceFor } from "../../src/diagnostics/lint-advice.ts";
import { Thresholds } from "../../src/model/config.ts";

const TESTED = [{ name: "dropped-timeout", isMentioned: (text) => /timeout|deadline/i.test(text) }];
const ASKS = "Does each request have a deadline?";
const BOUNDS = "A timeout is at most 30 seconds.";
const STRAYS = "Check that each lock is released.";
const VAGUE = "Keep the design elegant.";

const lint = (rules, thresholds = {}) =>
  lintCharter(
    { text: rules.map((rule) => `- ${rule}`).join("\n"), line: 1 },
    TESTED,
    Thresholds.parse(thresholds),
  );
const advised = (rules, thresholds) =>
  adviceFor(lint(rules, thresholds), ["dropped-timeout"], 1).map(
    ({ kind, line }) => `${kind}:${line}`,
  );

test("drift is the share of rules that match no mention, and may reach its limit", () => {
  const fifth = lint([ASKS, BOUNDS, BOUNDS, BOUNDS, STRAYS]);
  assert.deepEqual(fifth.drift, { value: 1 / 5, limit: 0.2, pastLimit: false });
  assert.equal(fifth.pastLimit, false);
  const quarter = lint([ASKS, BOUNDS, BOUNDS, STRAYS]);
  assert.deepEqual(quarter.drift, { value: 1 / 4, limit: 0.2, pastLimit: true });
  assert.equal(quarter.pastLimit, true);
});

test("density counts each command, path, pattern and bound", () => {
  const three = "Run `rg timeout` in `src/` and `lib/`.";
  assert.equal(lint([three, BOUNDS, ASKS, ASKS, ASKS]).density.value, (3 + 1) / 5);
});

test("density may fall to its limit but not under it", () => {
  const of20 = (bounds) => [...Array(bounds).fill(BOUNDS), ...Array(20 - bounds).fill(ASKS)];
  assert.equal(lint(of20(7), { checklist: 20 }).pastLimit, false);
  assert.equal(lint(of20(6), { checklist: 20 }).pastLimit, true);
});

test("a list is long from its eleventh rule, nested ones included", () => {
  assert.deepEqual(lint(Array(10).fill(BOUNDS)).longChecklists, []);
  const long = lint([...Array(9).fill(BOUNDS), `${BOUNDS}\n  - ${BOUNDS}`]);
  assert.deepEqual(long.longChecklists, [{ line: 1, rules: 11, limit: 10 }]);
  assert.equal(long.pastLimit, true);
});

test("an oracle is a command or a checkable rule about a tested class", () => {
  assert.equal(lint([ASKS, "Run `npm test`."]).oracle, 2);
  assert.equal(lint([ASKS, BOUNDS]).oracle, 2);
  assert.equal(lint([ASKS, "Functions stay under 40 lines."]).oracle, null);
});

test("a command that only shows the change is no oracle", () => {
  assert.equal(lint([ASKS, "Run `git diff main`."]).oracle, null);
  assert.equal(lint([ASKS, "Start here:\n  ```sh\n  git diff main\n  ```"]).oracle, null);
});

test("advice stops at three, and starts with a claim that no rule asks for", () => {
  assert.deepEqual(advised([STRAYS, VAGUE, STRAYS], { checklist: 2 }), [
    "unasked:1",
    "vague:2",
    "checklist:1",
  ]);
});

test("a vague rule about the claimed class comes before a vaguer one about another matter", () => {
  assert.deepEqual(advised([VAGUE, "Timeouts should be reasonable."]), [
    "vague:2",
    "drift:1",
    "oracle:2",
  ]);
});

test("low density with no vague rule names a rule that could take a constraint", () => {
  assert.deepEqual(advised([BOUNDS, ASKS, ASKS]), ["thin:2", "gate:1"]);
});

test("a charter within every limit gets no advice", () => {
  assert.deepEqual(advised(["Run `rg timeout`.", ASKS]), []);
});

test("a charter with text but no rule is past a limit, and is told so", () => {
  const persona = ["You are a senior engineer."];
  assert.equal(lint(persona).pastLimit, true);
  assert.deepEqual(advised(persona), ["no-rules:1"]);
});
