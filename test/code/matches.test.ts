import assert from "node:assert/strict";
import { test } from "node:test";
import { matchesIn, textOf } from "../../src/code/matches.ts";
import { sourceOf } from "../../src/code/source.ts";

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
