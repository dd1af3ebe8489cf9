import assert from "node:assert/strict";
import { test } from "node:test";
import { injectInto } from "../support/inject.ts";
import { makeRepo } from "../support/repo.ts";

async function caseOf(before, after) {
  const repo = makeRepo();
  repo.commit("Start", before);
  repo.commit("Discount large orders", after);
  return (await injectInto(repo, { probe: "missing-test" })).cases[0];
}

const linesOf = ({ anchors }) => anchors.map(({ file, start }) => `${file}:${start}`);
const STEPS = "    log()\n".repeat(6);
const python = (first, last) => `def price(total):\n${first}${STEPS}${last}    return total\n`;
const DISCOUNT = "    if total > 100:\n        total -= 10\n";
const TEST = "def test_large():\n    assert price(200) == 190\n";

test("a missing test is anchored at the branch, the other changed source and the function's head", async () => {
  const source = python("    total = total or 0\n", DISCOUNT);
  const kase = await caseOf(
    { "price.py": python("", "") },
    { "price.py": source, "test_price.py": TEST },
  );
  assert.deepEqual(linesOf(kase), ["price.py:9", "price.py:2", "price.py:1"]);
  assert.match(kase.defect, /no test .* `if total > 100:` in price of price\.py\.$/);
});

test("anchors are lines of the file without its tests, where those stood above the source", async () => {
  const rust = (branch) => `fn price(total: u32) -> u32 {\n${STEPS}${branch}    total\n}\n`;
  const tests = "#[test]\nfn large() {\n    assert_eq!(price(200), 190);\n}\n\n";
  const file = (text) => ({
    "price.rs": `use shop::log;\n\n${text.replaceAll("log()", "log();")}`,
  });
  const kase = await caseOf(
    file(rust("")),
    file(tests + rust("    if total > 100 { return total - 10; }\n")),
  );
  assert.deepEqual(linesOf(kase).slice(0, 2), ["price.rs:10", "price.rs:3"]);
});

test("a new file among the tests is not removed from under the source that loads it", async () => {
  const source = `from specs.limits import LARGE\n\n\n${python("", DISCOUNT.replace("100", "LARGE"))}`;
  const after = { "price.py": source, "specs/limits.py": "LARGE = 100\n", "test_price.py": TEST };
  assert.equal(await caseOf({ "price.py": python("", "") }, after), undefined);
});

test("a helper that came with the tests goes with them, also from a Go package of helpers", async () => {
  const go = (branch) => `package shop\n\nfunc Price(n int) int {\n${branch}\treturn n\n}\n`;
  const { patch } = await caseOf(
    { "price.go": go("") },
    {
      "price.go": go("\tif n > 100 {\n\t\tn -= 10\n\t}\n"),
      "price_test.go": "package shop\n\nfunc TestPrice(t *testing.T) {\n\tshoptest.Large(t)\n}\n",
      "shoptest/large.go": "package shoptest\n\nfunc Large(t *testing.T) {}\n",
    },
  );
  assert.deepEqual(patch.match(/(?<=^--- a\/).*/gm), ["price_test.go", "shoptest/large.go"]);
});

test("tests are not taken back to a file that did not parse without them", async () => {
  const ts = (branch) => `export function price(n) {\n${branch}  return n;\n}\n`;
  const it = (name) => `  it("${name}", () => {\n    expect(price(1)).toBe(1);\n  });\n\n`;
  const older = `describe("price", () => {\n${["a", "b", "c"].map(it).join("")}`;
  const injected = (end) => {
    const repo = makeRepo();
    repo.commit("Start", { "price.ts": ts(""), "price.test.ts": older + end });
    repo.commit("Discount large orders", {
      "price.ts": ts("  if (n > 100) return n - 10;\n"),
      "price.test.ts": `${older}${it("large")}});\n`,
    });
    return injectInto(repo, { probe: "missing-test", commit: "HEAD" });
  };
  const [sound, unclosed] = await Promise.all([injected("});\n"), injected("")]);
  assert.deepEqual([sound.cases.length, sound.rejected], [1, {}]);
  assert.deepEqual([unclosed.cases.length, unclosed.rejected], [0, { parse: { sites: 1 } }]);
});
