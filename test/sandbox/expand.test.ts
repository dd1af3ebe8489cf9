import assert from "node:assert/strict";
import { test } from "node:test";
import { shellLines } from "../../src/sandbox/expand.ts";
import { importsOf } from "../../src/sandbox/rules.ts";

test("an import counts in prose and not in code", () => {
  for (const code of [
    "`@no`",
    "```js\n@no\n```",
    "~~~\n```\n@no\n~~~",
    "````\n```\n@no\n```\n````",
    "1. ```\n   @no\n   ```",
    "> ```\n> @no\n> ```",
    "```a @no```",
  ])
    assert.deepEqual(importsOf(`@a.md.\n${code}\n(@b.md)`), ["a.md", "b.md"], code);
});

test("a block that is never closed runs to the end", () => {
  assert.deepEqual(importsOf("@a.md\n````\n@no\n```\n@no"), ["a.md"]);
});

test("a fenced shell block ends at its own fence", () => {
  assert.deepEqual(shellLines("```!\nopen\n```!\ngit log\ngit diff\n```"), ["git log\ngit diff"]);
});

// A pattern that backtracks needs minutes or hours for one of these.
test("a file of the largest size is read, whatever it repeats", () => {
  const half = 500_000;
  for (const text of [
    "~".repeat(2 * half),
    "`".repeat(half) + "a".repeat(half),
    `${"`".repeat(half)}${"a".repeat(half)}\``,
    "```!\n".repeat(half / 2.5),
    `\`\`\`!\n${"a".repeat(2 * half)}`,
    `@${".".repeat(2 * half)}a`,
  ]) {
    assert.equal(importsOf(`@a.md\n${text}`)[0], "a.md");
    assert.deepEqual(shellLines(`!\`git log\`\n${text}`), ["git log"]);
  }
});
