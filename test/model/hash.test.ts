import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { test } from "node:test";
import { hashOf } from "../../src/model/hash.ts";

test("an id is the SHA-256 of the JSON with sorted keys, whatever the value's shape", () => {
  const shapes = [
    ["é\n", '"é\\n"'],
    [["run", 12, null, undefined, "\ud800"], '["run",12,null,null,"\\ud800"]'],
    [["run", { b: 1, a: 2 }], '["run",{"a":2,"b":1}]'],
    [["run", [{ b: 1, a: 2 }]], '["run",[{"a":2,"b":1}]]'],
    [{ b: [1], a: undefined, B: 2 }, '{"B":2,"b":[1]}'],
  ];
  for (const [value, json] of shapes)
    assert.equal(hashOf(value), createHash("sha256").update(json).digest("hex").slice(0, 12), json);
});
