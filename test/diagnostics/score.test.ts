import assert from "node:assert/strict";
import { test } from "node:test";
import { scoreRule } from "../../src/diagnostics/score.ts";

const scored = (text, limits = { l1: 0.7, l3: 0.3 }) => scoreRule({ line: 1, text }, limits);

// Each sum starts from 20 and is worked out from the table in docs/lint.md.
for (const [text, sum, level, kinds] of [
  ["Run `go vet ./...`.", 20 + 65 + 10, "L1", "command action"],
  ["Запусти `go vet ./...`.", 20 + 65 + 10, "L1", "command action"],
  ["Functions stay under 40 lines.", 20 + 60 + 15, "L1", "bound subject"],
  ["Функция короче 40 строк.", 20 + 60 + 15, "L1", "bound subject"],
  ["Flag commented-out code.", 20 + 60 + 10, "L1", "construct action"],
  ["Reply in JSON.", 20 + 55, "L1", "format"],
  ["Ответ дай в формате JSON.", 20 + 55, "L1", "format"],
  ["Never use `any`.", 20 + 55 + 10 + 5, "L1", "pattern action absolute"],
  ["Никогда не используй `any`.", 20 + 55 + 10 + 5, "L1", "pattern action absolute"],
  ["Never import from `src/old/`.", 20 + 20 + 15 + 10 + 5, "L1", "path subject action absolute"],
  ["`exec(cmd)` on untrusted data", 20 + 55 + 10 - 15, "L1", "pattern fault context"],
  ["Does each request have a deadline?", 20 + 15 + 10 + 5, "L2", "subject action absolute"],
  ["Проверь таймаут у каждого запроса.", 20 + 15 + 10 + 5, "L2", "subject action absolute"],
  ["A `Session` should outlive its pool.", 20 + 15, "L2", "name"],
  ["The change must be safe.", 20 + 5, "L3", "absolute"],
  ["The code must be clean and readable.", 20 + 5 - 15, "L3", "absolute quality"],
  ["Код должен быть чистым и понятным.", 20 + 5 - 15, "L3", "absolute quality"],
  ["Consider a shorter function.", 20 + 15 - 10, "L3", "subject hedge"],
  ["How many tests to want: it depends.", 20 + 15 - 30, "L3", "subject depends"],
  ["Число тестов зависит от ситуации.", 20 + 15 - 30, "L3", "subject depends"],
  ["Error budgets", 20 + 15 - 30, "L3", "subject topic"],
  ["Think like an operator reading logs.", 20 + 15 - 30, "L3", "subject attitude"],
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

test("a score on a threshold takes the higher level", () => {
  const levelOfHalf = (l1, l3) => scored("Does each request have a deadline?", { l1, l3 }).level;
  assert.deepEqual(
    [levelOfHalf(0.5, 0.3), levelOfHalf(0.51, 0.5), levelOfHalf(0.7, 0.51)],
    ["L1", "L2", "L3"],
  );
});

test("a word in a code span is a name, whatever it means in prose", () => {
  assert.deepEqual(scored("`clean` comes first").signals, [{ kind: "name", found: ["clean"] }]);
});
