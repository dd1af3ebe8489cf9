import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { parse } from "yaml";
import { z } from "zod";
import { FOLDER, SCHEMAS } from "../support/schemas.ts";

const read = (...path) => readFileSync(join(FOLDER, ...path), "utf8");
const shipped = (name) => z.fromJSONSchema(JSON.parse(read(name)));

test("the shipped schemas are those of the validators", () => {
  assert.deepEqual(readdirSync(FOLDER).sort(), Object.keys(SCHEMAS));
  for (const [name, text] of Object.entries(SCHEMAS)) {
    assert.ok(read(name) === text, `${name} is stale: node --import tsx test/support/schemas.ts`);
  }
});

test("the built-in passes fit the shipped schemas", () => {
  for (const name of readdirSync(join(FOLDER, "../passes"))) {
    const frontmatter = read("../passes", name).split(/^---$/m)[1];
    assert.equal(
      shipped("pass.json").safeParse(parse(frontmatter)).error?.message,
      undefined,
      name,
    );
  }
});

test("the schemas object to a misspelt key, and ask for no key that has a default", () => {
  assert.equal(shipped("config.json").safeParse({ modle: "sonnet" }).success, false);
  assert.equal(shipped("config.json").safeParse({ thresholds: { drift: 0.1 } }).success, true);
});
