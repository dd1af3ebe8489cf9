import assert from "node:assert/strict";
import { test } from "node:test";
import { scoreRule } from "../../src/diagnostics/score.ts";

const scored = (text, limits = { l1: 0.7, l3: 0.3 }) => scoreRule({ line: 1, text }, limits);

// Each sum is worked out from WEIGHTS: a program's from 45, a reader's from 15.
for (const [text, sum, level, kinds] of [
  ["Run `go vet ./...` when in doubt.", 45 + 70 - 35 - 5, "L1", "command action context hedge"],
  ["Запусти `go vet ./...` где нужно.", 45 + 70 - 35, "L1", "command action context"],
  ["Functions stay under 40 lines.", 45 + 50, "L1", "bound subject"],
  ["Функция короче 40 строк.", 45 + 50, "L1", "bound subject"],
  ["All tests pass.", 45 + 50, "L1", "tool subject absolute"],
  ["Тесты проходят.", 45 + 50, "L1", "tool subject"],
  ["Flag commented-out code.", 45 + 40, "L1", "construct action"],
  ["Reply in JSON.", 45 + 45, "L1", "format"],
  ["Ответь в JSON.", 45 + 45, "L1", "format"],
  ["Never use `any`.", 45 + 40, "L1", "pattern action absolute"],
  ["Никогда не используй `any`.", 45 + 40, "L1", "pattern action absolute"],
  ["Never import from `src/old/`.", 45 + 30 + 10, "L1", "file path subject action absolute"],
  ["Group the report by severity.", 45 + 25, "L1", "layout subject action"],
  ["`exec(cmd)` on untrusted data", 15 + 15 + 20, "L2", "pattern fault context"],
  ["Check the deadline.", 15 + 15 + 20, "L2", "subject action"],
  ["Проверь таймаут.", 15 + 15 + 20, "L2", "subject action"],
  ["Every outbound call has a deadline.", 15 + 2 * 15 + 10, "L2", "subject absolute"],
  ["The request must have a deadline.", 15 + 2 * 15 + 10, "L2", "subject absolute"],
  ["**Security**: tokens are validated", 15 + 15 + 10, "L2", "subject condition"],
  ["A `Session` should outlive its pool.", 15 + 20, "L2", "name"],
  ["What happens when a queue that it depends on fails?", 15 + 20, "L2", "fault"],
  ["The change must be safe.", 15 + 10, "L3", "absolute"],
  ["Every request must be clean.", 15 + 15 + 10 - 20, "L3", "subject absolute quality"],
  ["Каждый запрос должен быть чистым.", 15 + 15 + 10 - 20, "L3", "subject absolute quality"],
  ["Consider a shorter function.", 15 + 15 - 20, "L3", "subject hedge"],
  ["Tests and mocks to want: it depends.", 15 + 2 * 15 - 40, "L3", "subject depends"],
  ["Число тестов и моков зависит от ситуации.", 15 + 2 * 15 - 40, "L3", "subject depends"],
  ["Query architecture and design decisions", 15 + 15 - 2 * 10, "L3", "subject theme"],
  ["Request errors", 15 + 2 * 15 - 30, "L3", "subject topic"],
  ["This file lists each endpoint.", 15 + 15 + 10 - 30, "L3", "subject absolute remark"],
  ["`src/db/` — the queries", 15 + 5 + 15 - 30, "L3", "path subject remark"],
  ["Think like an operator reading logs.", 15 + 15 - 20, "L3", "subject attitude"],
]) {
  test(`"${text}" scores ${sum / 100}, which is ${level}`, () => {
    const rule = scored(text);
    assert.deepEqual(
      [rule.signals.map(({ kind }) => kind).join(" "), rule.score, rule.level],
      [kinds, sum / 100, level],
    );
  });
}

test("a score stays between 0 and 1", () => {
  assert.equal(scored("Run `npm test` and report at most 3 findings as JSON.").score, 1);
  assert.equal(scored("Perhaps good, but it depends.").score, 0);
});

test("no number of words for a reader makes a rule mechanical", () => {
  assert.equal(scored("Flag every missing or stale lock on a query, if it is used.").score, 0.65);
});

test("a pattern inside a long rule does not make all of it mechanical", () => {
  const { level, signals } = scored(`Flag \`open(file)\` ${"and so on ".repeat(8)}`);
  assert.deepEqual([level, signals.at(-1)], ["L2", { kind: "long", found: ["26 words"] }]);
});

test("a score on a threshold takes the higher level", () => {
  const levelOfHalf = (l1, l3) => scored("Check the deadline.", { l1, l3 }).level;
  assert.deepEqual(
    [levelOfHalf(0.5, 0.3), levelOfHalf(0.51, 0.5), levelOfHalf(0.7, 0.51)],
    ["L1", "L2", "L3"],
  );
});

test("a word in a code span is a name, whatever it means in prose", () => {
  assert.deepEqual(scored("`clean` comes first").signals, [{ kind: "name", found: ["clean"] }]);
});
