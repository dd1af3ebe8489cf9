import assert from "node:assert/strict";
import { test } from "node:test";
import { hintOf } from "../../src/probes/prefilter.ts";

test("a variant's own hint applies to every added line", () => {
  const hint = hintOf({ hint: "^await ", rule: { pattern: "fetch($URL)" }, replace: "get()" });
  assert.match("const a = 1;\nawait save(a);", hint);
  assert.doesNotMatch("fetch(url);", hint);
});

test("an expression is its own hint, unless it spans lines", () => {
  assert.match("open(path, timeout: 5)", hintOf({ find: ", timeout: \\d+", replace: "" }));
  assert.equal(hintOf({ find: "lock\\(\\)\\n.*unlock", replace: "" }), null);
  assert.equal(hintOf({ find: "lock\\(\\)[^]*unlock", replace: "" }), null);
});

test("a pattern's hint is a word that the edit takes out", () => {
  const rule = { pattern: "request($URL, { timeout: $MS })" };
  const hint = hintOf({ rule, replace: "request({{URL}})" });
  assert.match("  timeout: 500,", hint);
  assert.doesNotMatch("request(url, {", hint);
});

test("an edit that may take out no word of its pattern has no hint", () => {
  const rule = { pattern: "request($URL, $MS)" };
  assert.equal(hintOf({ rule, replace: "request({{MS}}, {{URL}})" }), null);
  assert.equal(hintOf({ rule, replace: "void {{match}}" }), null);
  assert.equal(hintOf({ rule, target: "MS", replace: "0" }), null);
  assert.equal(hintOf({ rule, before: "log()" }), null);
});

test("alternatives have a hint only if each of them has one", () => {
  const words = [{ pattern: "escape($X)" }, { pattern: "quote($X)" }];
  const hint = hintOf({ rule: { any: words }, replace: "{{X}}" });
  assert.match("escape(name)", hint);
  assert.match("quote(name)", hint);
  assert.equal(hintOf({ rule: { any: [...words, { kind: "string" }] }, replace: "{{X}}" }), null);
});
