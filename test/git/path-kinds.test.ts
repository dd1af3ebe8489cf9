import assert from "node:assert/strict";
import { test } from "node:test";
import { isTestPath } from "../../src/git/path-kinds.ts";

test("tests are known by the customs of each language", () => {
  const tests = [
    "t/t1300-config.sh",
    "testcases/lib/helper.pm",
    "xt/parse.t",
    "scripts/install.bats",
    "Shop.Tests/Cart.cs",
    "Tests/ShopTests/Cart.swift",
    "app/CartTest.kt",
  ];
  const others = ["app/t/page.tsx", "src/Contests/Entry.cs", "src/Latest.kt", "lib/cart.ts"];
  assert.deepEqual([...tests, ...others].filter(isTestPath), tests);
});
