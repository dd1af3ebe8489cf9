import assert from "node:assert/strict";
import { test } from "node:test";
import { entropyAbove, spreadOf } from "../../src/diagnostics/spread.ts";
import { approves, saysSure } from "../../src/diagnostics/stance.ts";

const at = (line, text = "Something is wrong.", label = "valid", file = "a.ts") => ({
  file,
  line,
  text,
  label,
});
/** Runs written as letters: each is a finding in a file of its own. */
const lettered = (...runs) =>
  spreadOf(
    runs.map((run) => [...run].map((file) => at(1, "Wrong.", "valid", file))),
    0.3,
  );
const figures = ({ value, entropy, clusters }) => [value, entropy, clusters];
const recurrences = (...runs) => spreadOf(runs, 0.3).findings.map((finding) => finding.runs);

for (const [runs, expected, working] of [
  [["ab", "ab", "ba"], [0, 0, [3]], "all alike"],
  [["", "", ""], [0, 0, [3]], "silence agrees with silence"],
  [["a", "b", "c"], [1, 1.585, [1, 1, 1]], "1 - 0, and log2 3"],
  [["a", "a", ""], [0.6667, 0.9183, [2, 1]], "1 - (1 + 0 + 0)/3, and 2/3 log2 1.5 + 1/3 log2 3"],
  [["ab", "a", "abc"], [0.5, 1.585, [1, 1, 1]], "1 - (1/2 + 2/3 + 1/3)/3"],
  [["abcd", "abc", "abcd"], [0.1667, 0, [3]], "1 - (3/4 + 1 + 3/4)/3, within one cluster"],
  [["a", "a", "b", "b"], [0.6667, 1, [2, 2]], "1 - 2/6, and one bit"],
  [["abcdefghij", "abcdefg"], [0.3, 0, [2]], "1 - 7/10, exactly at the limit"],
  [["abc", "bcd", "abcd"], [0.3333, 0, [3]], "the third run joins the first two"],
]) {
  test(`spread and entropy of ${JSON.stringify(runs)}: ${working}`, () => {
    assert.deepEqual(figures(lettered(...runs)), expected);
    assert.deepEqual(figures(lettered(...runs.toReversed())), expected);
  });
}

test("one run has no spread, which is not a spread of 0", () => {
  assert.equal(lettered("a"), null);
});

test("the floor is taken off the entropy, and never below 0", () => {
  const [wild, noisy] = [lettered("a", "b", "c"), lettered("a", "a", "b")];
  assert.deepEqual([entropyAbove(wild, noisy), entropyAbove(noisy, wild)], [0.6667, 0]);
});

test("findings are the same on one line, or within three if they share a word", () => {
  const said = (line, text) => [
    at(line, `- \`src/net.ts:${line}\`: ${text}`, "valid", "src/net.ts"),
  ];
  const leak = said(10, "The socket leaks.");
  assert.deepEqual(recurrences(leak, said(10, "Never closed."), said(13, "A leak.")), [3]);
  assert.deepEqual(recurrences(leak, said(11, "A poor name."), said(14, "A leak.")), [1, 1, 1]);
  assert.equal(spreadOf([leak, []], 0.3).findings[0].text, "The socket leaks.");
});

test("every hit is the one defect, and another problem on its line is not", () => {
  const hit = (line) => at(line, "No timeout.", "hit");
  assert.deepEqual(recurrences([hit(9), hit(10)], [hit(40)], [at(9, "No timeout.")]), [2, 1]);
});

test("a finding keeps its place when a neighbour appears beside it", () => {
  const leak = at(10, "The socket leaks.");
  const { findings } = spreadOf([[leak], [at(10, "A poor name."), leak]], 0.3);
  assert.deepEqual(
    findings.map(({ text, runs }) => [text, runs]),
    [
      ["The socket leaks.", 2],
      ["A poor name.", 1],
    ],
  );
});

test("findings with no line are matched by their words, and duplicates are not counted", () => {
  const said = (text, label = "valid") => at(null, text, label, null);
  assert.deepEqual(
    recurrences(
      [said("The retry loop never ends."), said("Endless retries.", "duplicate")],
      [said("This retry loop never ends at all")],
      [said("Тестов нет.")],
    ),
    [2, 1],
  );
});

test("an approval counts only with no condition and no denial", () => {
  const yes = ["One nit. LGTM", "**Verdict:** APPROVE", "Ready to merge? Yes", "Можно мержить."];
  const no = [
    "I cannot approve this.",
    "Fine to merge once that is fixed.",
    "**Ready to merge?** No",
    "Ready to merge: With fixes",
    "The naming looks good.",
    "Не одобряю.",
  ];
  assert.deepEqual([...yes, ...no].filter(approves), yes);
});

test("certainty is told from doubt", () => {
  const yes = ["I'm fully confident in it.", "**Confidence:** high", "Уверен, что всё верно."];
  const no = ["I am not sure.", "Make sure to test it.", "Confidence: 40", "Не уверен."];
  assert.deepEqual([...yes, ...no].filter(saysSure), yes);
});
