import assert from "node:assert/strict";
import { test } from "node:test";
import { Cache } from "../../src/system/cache.ts";

const kept = (cache) => [..."abcd"].filter((key) => cache.get(key)).join("");

test("a full cache forgets what was used least recently", () => {
  const cache = new Cache(3);
  for (const key of "abcc") cache.set(key, true);
  cache.get("a");
  cache.set("d", true);
  assert.equal(kept(cache), "acd");
});

test("the two newest values stay, however large", () => {
  const cache = new Cache(3);
  for (const key of "abc") cache.set(key, true, 10);
  assert.equal(kept(cache), "bc");
});
