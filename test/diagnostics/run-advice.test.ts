import assert from "node:assert/strict";
import { test } from "node:test";
import { lintCharter } from "../../src/diagnostics/lint.ts";
import { adviceOnRuns } from "../../src/diagnostics/run-advice.ts";
import { thresholdsOf } from "../../src/model/config.ts";

const TESTED = [{ name: "no-deadline", isMentioned: (text) => /timeout|тайм-аут/i.test(text) }];
const HITS = { hits: 3, misses: 0 };

/** The advice on a charter with one rule a line, whose one case is missed unless `kase` says so. */
function advise(rules, kase = {}, figures = {}) {
  const text = rules.map((rule) => `- ${rule}`).join("\n");
  const missed = {
    class: "no-deadline",
    site: "a.rb:9",
    defect: "The request has no deadline.",
    runs: 3,
    hits: 0,
    misses: 3,
    provesNothing: false,
    spread: null,
    floor: null,
  };
  const quiet = { runs: 3, approved: 0, findings: 3, falseFindings: [] };
  return adviceOnRuns(
    { ...quiet, invalid: { of: 4, causes: {} }, cases: [{ ...missed, ...kase }], ...figures },
    lintCharter({ text, line: 1 }, TESTED, thresholdsOf({})).rules,
  );
}
const places = (advice) => advice.map(({ kind, line }) => `${kind} ${line}`);
const spread = (value, runs, text) => ({
  runs: 3,
  value,
  pastLimit: value > 0.3,
  findings: [{ runs, text, label: "valid" }],
});

test("a miss that no rule asks about is laid at the vague rule that stands in for one", () => {
  const [advice] = advise(["Be kind.", "Make sure that the code is robust.", "Answer in JSON."]);
  assert.equal(advice.line, 2);
  assert.match(advice.text, /^3\/3 runs missed no-deadline, and no rule names it\. .*\("robust"\)/);
  assert.match(advice.text, /"The request has no deadline" \(a\.rb:9\)/);
});

test("a vague rule on correctness stands in for a defect before one on style does", () => {
  const rules = [
    "Make sure it is clean and readable.",
    "Consider whether it is generally correct.",
  ];
  assert.deepEqual(places(advise(rules)), ["missed 2"]);
});

test("a miss is laid at the rule about its class, with a remedy for that rule's level", () => {
  for (const [rule, remedy] of [
    ["Timeouts should be reasonable.", /Replace it with a question/],
    ["Тайм-ауты должны быть разумными.", /Replace it with a question/],
    ["Does every request have a timeout?", /Give it an oracle/],
    ["Flag each `http.get(url)` with no timeout.", /a command that runs by itself/],
  ]) {
    const [advice] = advise(["Keep the code clean.", rule]);
    assert.equal(advice.line, 2);
    assert.match(advice.text, remedy);
  }
});

test("a rule that excludes the claimed class is named as the cause", () => {
  const advice = advise(["Look for bugs.", "Do not comment on timeouts or retries."]);
  assert.deepEqual(places(advice), ["held-back 2"]);
});

test("silent approvals are laid at a rule that raises the bar, else at the one on the verdict", () => {
  const rules = ["Look for bugs.", "Approve if it is fine.", "Only report what is critical."];
  const silent = { approved: 3 };
  assert.deepEqual(places(advise(rules, {}, silent)), ["missed 1", "held-back 3"]);
  assert.deepEqual(places(advise(rules.slice(0, 2), {}, silent)), ["missed 1", "approved 2"]);
});

test("steady runs that miss name the untested rule that their findings echo", () => {
  const rules = ["Timeouts should be reasonable.", "Be brief.", "Check the naming of fields."];
  const advice = advise(rules, { spread: spread(0, 3, "The field names say nothing.") });
  assert.deepEqual(places(advice), ["missed 1", "distracted 3"]);
});

test("high spread names the rule behind the unsteady findings, unless the floor is as high", () => {
  const rules = ["Be thorough.", "Comments should be helpful.", "Does each call have a timeout?"];
  const kase = { ...HITS, spread: spread(0.5, 1, "This comment is stale.") };
  assert.deepEqual(places(advise(rules, kase)), ["spread 2"]);
  assert.deepEqual(advise(rules, { ...kase, floor: { entropy: 1.585, above: 0 } }), []);
});

test("a defect that comes and goes is laid at its own rule, and only once", () => {
  const rules = ["Be thorough.", "Does each call have a timeout?"];
  const found = (hits) => ({
    hits,
    misses: 3 - hits,
    spread: { ...spread(0.6667), findings: [{ runs: hits, text: "It hangs.", label: "hit" }] },
  });
  assert.deepEqual(places(advise(rules, found(2))), ["spread 2"]);
  assert.deepEqual(places(advise(rules, found(1))), ["missed 2"]);
});

test("false findings draw advice only above a third", () => {
  const rules = ["Does each call have a timeout?", "Suggest better variable names."];
  const falseFindings = ["The variable `x` has a poor name."];
  assert.deepEqual(places(advise(rules, HITS, { falseFindings, findings: 2 })), ["false 2"]);
  assert.deepEqual(advise(rules, HITS, { falseFindings, findings: 3 }), []);
});

test("a pass that says the same without the defect is asked what sound code looks like", () => {
  const advice = advise(["Be kind.", "Mention timeouts."], { ...HITS, provesNothing: true });
  assert.deepEqual(places(advice), ["control 2"]);
});

test("unreadable runs are laid at the format, and rate limits at no line", () => {
  const rules = ["Does each call have a timeout?", "Answer in JSON."];
  const withCauses = (causes) => places(advise(rules, HITS, { invalid: { of: 8, causes } }));
  assert.deepEqual(withCauses({ unreadable: 4 }), ["invalid 2"]);
  assert.deepEqual(withCauses({ "rate-limit": 4 }), []);
});

test("two hits in three, or runs that wait for a label, are no miss to advise on", () => {
  assert.deepEqual(advise(["Look for bugs."], { hits: 2, misses: 1 }), []);
  assert.deepEqual(advise(["Look for bugs."], { hits: 0, misses: 0 }), []);
});
