import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { jsonValuesIn } from "../../../src/findings/json/json-in-prose.ts";
import { seeded } from "../support.ts";

const container = fc.oneof(fc.array(fc.jsonValue()), fc.dictionary(fc.string(), fc.jsonValue()));

test("values are found in order, whatever stands between them", () => {
  const prose = fc.constantFrom("\n```json\n", ' a [link](x), a " and {braces} ', "\n", " } ] ");
  const check = (parts, indent) => {
    const text = parts.map(([gap, value]) => gap + JSON.stringify(value, null, indent)).join("");
    assert.deepEqual(
      jsonValuesIn(text),
      JSON.parse(JSON.stringify(parts.map(([, value]) => value))),
    );
  };
  fc.assert(fc.property(fc.array(fc.tuple(prose, container)), fc.nat(2), check), seeded);
});

test("nothing that JSON.parse refuses is taken for a value", () => {
  const piece = fc.constantFrom(...'{}[]",:\\ \n-.e01u', '"a"', "true", "\t", "\u00a0");
  const check = (pieces) => {
    const text = `[${pieces.join("")}]`;
    const values = jsonValuesIn(text);
    let whole: unknown;
    try {
      whole = JSON.parse(text);
    } catch {
      return assert.ok(values.every((value) => typeof value === "object"));
    }
    assert.deepEqual(values, [whole]);
  };
  fc.assert(fc.property(fc.array(piece), check), { ...seeded, numRuns: 3000 });
});

test("the whole parts of a broken value are not values", () => {
  assert.deepEqual(jsonValuesIn('{"findings": [{"a": 1}, {"b": '), []);
  assert.deepEqual(jsonValuesIn('{"a": [{"b": 1,}, {"c": "}"}]} and [2]'), [[2]]);
  assert.deepEqual(jsonValuesIn('```json\n{"a": [\n```\nAgain:\n```json\n{"a": []}\n```'), [
    { a: [] },
  ]);
});
