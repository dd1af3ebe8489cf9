import assert from "node:assert/strict";
import { test } from "node:test";
import { splitRules } from "../../src/diagnostics/rules.ts";

const split = (...lines) => splitRules(lines.join("\n")).map(({ line, text }) => [line, text]);

test("each sentence of a paragraph is a rule on the line where it starts", () => {
  assert.deepEqual(split("Read the diff, e.g. Go files. Then open", "each caller. Найди цикл."), [
    [1, "Read the diff, e.g. Go files."],
    [1, "Then open each caller."],
    [2, "Найди цикл."],
  ]);
});

test("a full stop inside a code span ends no rule", () => {
  assert.deepEqual(split("Reply `Done. No findings` and stop."), [
    [1, "Reply `Done. No findings` and stop."],
  ]);
});

test("a list item is one rule, without its marker", () => {
  assert.deepEqual(split("1. Find the lock. Is it", "   released?", "   - [ ] Also on errors"), [
    [1, "Find the lock. Is it released?"],
    [3, "Also on errors"],
  ]);
});

test("headings, labels, personas, comments and examples are no rules", () => {
  const rules = split(
    "# Reviewer",
    "You are a senior engineer.",
    "",
    "Ты — опытный ревьюер.",
    "",
    "<!-- Ask the team first. -->",
    "",
    "Check for:",
    "- Locks that stay held",
    "## Examples",
    "- A lock held across a request",
    "## Output",
    "Cite the line.",
  );
  assert.deepEqual(rules, [
    [9, "Locks that stay held"],
    [13, "Cite the line."],
  ]);
});

test("a table gives a rule for each row under its head", () => {
  assert.deepEqual(split("| Fault | Do |", "|---|---|", "| Held lock | Flag it. Always. |"), [
    [3, "| Held lock | Flag it. Always. |"],
  ]);
});

test("a fenced block belongs to the text that announces it, and sample code is no rule", () => {
  const charter = "Run these:\n```sh\n# both\nnpm test\nnpx tsc\n```\n```js\nlock();\n```";
  assert.deepEqual(splitRules(charter), [
    { line: 1, text: "Run these:", block: ["npm test", "npx tsc"] },
  ]);
});

test("indented text between tags is prose", () => {
  assert.deepEqual(split("<rules>", "    Cite the line.", "</rules>"), [[2, "Cite the line."]]);
});

test("lines count from the charter's place in its file, whatever the line endings", () => {
  assert.deepEqual(splitRules("Read it all.\r\n\r\n- Cite the line", 5), [
    { line: 5, text: "Read it all." },
    { line: 7, text: "Cite the line", list: 7 },
  ]);
});

test("a no-break space after a list marker still opens a rule", () => {
  assert.deepEqual(split("- Find the lock", "-\u00a0Read its\u00a0callers"), [
    [1, "Find the lock"],
    [2, "Read its callers"],
  ]);
});
