import assert from "node:assert/strict";
import { test } from "node:test";
import { addedMatchesIn, matchesIn, textOf } from "../../src/code/matches.ts";
import { sourceOf } from "../../src/code/source.ts";
import { parseFile } from "../../src/git/log.ts";
import { makePatch } from "../../src/git/patch.ts";

const found = (code, regex) =>
  matchesIn(sourceOf("a.ts", code), { rule: { kind: "expression_statement", regex } }).map(
    ({ match }) => textOf(match[0]),
  );

test("a rule's \\w matches the letters of any script, alone or in a class", () => {
  for (const regex of ["^\\w+\\.\\w+;$", "^[\\w.-]+;$", "(?i)^[\\w.]+ID;$"]) {
    assert.deepEqual(found("user_1.id; f(x);", regex), ["user_1.id;"]);
    assert.deepEqual(found("größe.id; имя.id; f(x);", regex), ["größe.id;", "имя.id;"]);
  }
});

test("an escaped backslash before a w stays two plain characters", () => {
  assert.deepEqual(found('"\\w"; "\\d";', "\\\\w"), ['"\\w";']);
});

test("in a large file, a rule sees all around the added lines, and may match the whole file", () => {
  const filler = "older(1, 2, 3);\n".repeat(1000);
  const before = `${filler}open();\n${filler}`;
  const after = `${filler}open();\nadded();\n${filler}last();\n`;
  const source = sourceOf(
    "a.ts",
    after,
    parseFile(Buffer.from(makePatch([{ path: "a.ts", before, after }]))),
  );
  const texts = (rule) => addedMatchesIn(source, { rule }).map(({ match }) => textOf(match[0]));
  assert.deepEqual(texts({ kind: "expression_statement" }), ["added();", "last();"]);
  assert.deepEqual(texts({ kind: "expression_statement", follows: { regex: "^open" } }), [
    "added();",
  ]);
  assert.deepEqual(texts({ kind: "program" }), [after]);
});
