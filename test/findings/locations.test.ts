import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { placesIn } from "../../src/findings/citations.ts";
import { findingAt, resolvePath } from "../../src/findings/locations.ts";
import { seeded, spot, tree } from "./support.ts";

test("every spelling of a file's path resolves to it", () => {
  const spellings = [
    (file) => `./${file}`,
    (file) => `a/${file}`,
    (file) => `b/${file}`,
    (file) => `/work/shop/${file}`,
    (file) => `/private/work/shop/${file}`,
    (file) => `file:///work/shop/${encodeURI(file)}`,
    (file) => `.\\${file.replaceAll("/", "\\")}`,
    (file) => `\`./${file.normalize("NFD")}\``,
    (file) => `https://github.com/acme/shop/blob/main/${encodeURI(file)}`,
  ];
  const check = (file, spell) => assert.equal(resolvePath(spell(file), tree), file);
  fc.assert(
    fc.property(fc.constantFrom(...tree.files), fc.constantFrom(...spellings), check),
    seeded,
  );
});

test("a short name means a changed file first, and nothing between equals", () => {
  assert.equal(resolvePath("client.ts", tree), "src/client.ts");
  assert.equal(resolvePath("index.ts", tree), "src/cart/index.ts");
  assert.equal(resolvePath("old/client.ts", tree), "src/old/client.ts");
  assert.equal(resolvePath("util.ts", tree), null);
  assert.equal(
    resolvePath("util.ts", { ...tree, changed: ["src/a/util.ts", "src/b/util.ts"] }),
    null,
  );
  assert.equal(
    resolvePath("index.ts", { ...tree, changed: ["src/cart/index.ts", "index.ts"] }),
    "index.ts",
  );
});

test("a file outside the tree is not taken for its namesake", () => {
  for (const name of [
    "lib/client.ts",
    "/usr/lib/index.ts",
    "/work/shop/node_modules/x/src/client.ts",
    "ent.ts",
    "",
  ]) {
    assert.equal(resolvePath(name, tree), null, name);
  }
});

test("a Windows root is matched whatever its letter case", () => {
  const windows = { ...tree, root: "C:\\Temp\\My Shop" };
  assert.equal(resolvePath("file:///c%3A/temp/My%20Shop/index.ts", windows), "index.ts");
  assert.deepEqual(placesIn("at C:\\Temp\\My Shop\\index.ts:4", windows), [
    { file: "index.ts", line: 4 },
  ]);
});

test("prose names places in many ways", () => {
  for (const [text, expected] of [
    ["`client.ts:36-44`, then `:52`", "src/client.ts:36-44 src/client.ts:52"],
    ["client.ts:36–44.", "src/client.ts:36-44"],
    ["client.ts:36:9 — 2 callers", "src/client.ts:36"],
    ["client.ts:36 - 40 callers", "src/client.ts:36-40"],
    ["client.ts:12, 40 and 52", "src/client.ts:12 src/client.ts:40 src/client.ts:52"],
    ["client.ts:12, 3 times", "src/client.ts:12"],
    ["**client.ts**:12", "src/client.ts:12"],
    ["_client.ts:12_", "src/client.ts:12"],
    ["client.ts(12,5)", "src/client.ts:12"],
    ["[client.ts:40](src/client.ts#L40-L44)", "src/client.ts:40-44"],
    ["orders.ts:3 and [line 40](src/client.ts)", "src/orders.ts:3 src/client.ts:40"],
    ["lines 3 to 5 of `orders.ts`, and client.ts (line ~9)", "src/orders.ts:3-5 src/client.ts:9"],
    ["client.ts:3 differs from orders.ts, and so does line 8", "src/client.ts:3 src/client.ts:8"],
    ["Line 7 hangs (see client.ts)", "src/client.ts:7"],
    ["client.ts, стр. 182", "src/client.ts:182"],
    ["в 182 строке client.ts", "src/client.ts:182"],
    ["в счёт.ts:4", "src/оплата/счёт.ts:4"],
    ["see docs/release notes.md:3", "docs/release notes.md:3"],
    ["(app/(shop)/[id]/page.tsx:7)", "app/(shop)/[id]/page.tsx:7"],
    ["Makefile:3", "Makefile:3"],
    ["util.ts:3", "util.ts:3"],
    ["client.ts has 40 lines, an L2 cache and calls example.com:8080 at 12:30", "src/client.ts"],
    ["a deadline 30 seconds long, in line 3", "null"],
  ]) {
    const finding = findingAt(placesIn(text, tree), text);
    assert.equal([finding, ...(finding.also ?? [])].map(spot).join(" "), expected, text);
  }
});

test("a line with no file is in the changed file, if there is only one", () => {
  const single = { ...tree, changed: ["src/orders.ts"] };
  assert.deepEqual(placesIn("line 3 hangs", single), [{ file: "src/orders.ts", line: 3 }]);
});
