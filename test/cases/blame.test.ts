import assert from "node:assert/strict";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { balanceOf, undone } from "../../src/cases/history/blame/likeness.ts";
import { evidenceLines } from "../../src/report/journal.ts";
import { addEntry } from "../../src/workflows/journal/add.ts";
import { makeRepo, tempFolder } from "../support/repo.ts";
import { refusal } from "../workflows/journal/support.ts";

const HEAD = `export function describe(order) {
  return [order.customer.name, order.customer.address].join(' in ')
}
`;
const TOTAL = `export function total(order, rates) {
  const rate = rates[order.currency]
  const sum = order.items.reduce((all, item) => all + item.price, 0)
  return Math.floor(sum * rate, 'cents')
}
`;
const mended = (text) => text.replace("Math.floor", "Math.round");

function shop() {
  const repo = makeRepo();
  repo.commit("Start", { "src/order.js": HEAD });
  const culprit = repo.commit("Add up orders", { "src/order.js": `${HEAD}\n${TOTAL}` });
  const add = (fix, more = {}) => addEntry({ repo: repo.root, fix, ...more });
  // The years are to come, so that they follow the commits above.
  const commitIn = (year, text, written = year) => {
    repo.write({ "src/order.js": text });
    repo.git("add", "--all");
    const dated = `alias.dated=!GIT_COMMITTER_DATE=${year}-01-01T00:00:00Z git commit`;
    repo.git("-c", dated, "dated", `--date=${written}-01-01T00:00:00Z`, "-m", "Edit");
    return repo.git("rev-parse", "HEAD");
  };
  return { ...repo, culprit, add, commitIn };
}

test("blame looks past a rename, a move, formatting and a new name", async () => {
  const { commit, culprit, add } = shop();
  commit("Rename", { "src/order.js": null, "src/заказ 1.js": `${HEAD}\n${TOTAL}` });
  commit("Move", { "src/заказ 1.js": HEAD, "src/total.js": TOTAL });
  const wrapped = TOTAL.replace("(sum * rate, 'cents')", '(\n    sum * rate,\n    "cents",\n  );');
  const formatting = commit("Tidy", { "src/total.js": wrapped });
  const renamed = wrapped.replace(/\bsum\b/g, "amount").replace("(\n    amount", "(amount");
  const naming = commit("Tidy more", { "src/total.js": renamed });
  const { entry, evidence } = await add(commit("Round", { "src/total.js": mended(renamed) }));
  assert.equal(entry.introduced, culprit);
  assert.deepEqual(evidence.anchors, [{ file: "src/order.js", start: 8, end: 8 }]);
  assert.deepEqual(evidence.suspects[0].clues[0].past, [naming, formatting]);
});

test("a real change inside a formatting commit is that commit's", async () => {
  const { commit, add } = shop();
  const text = `${HEAD}\n${TOTAL}`.replaceAll("'", '"');
  const culprit = commit("Format", { "src/order.js": text.replace("sum * rate", "sum / rate") });
  assert.equal((await add(commit("Mend", { "src/order.js": text }))).entry.introduced, culprit);
});

test("a commit that .git-blame-ignore-revs lists is passed over", async () => {
  const { commit, culprit, add } = shop();
  const text = `${HEAD}\n${TOTAL}`.replace("sum * rate", "(sum * rate)");
  const listed = commit("Add brackets", { "src/order.js": text });
  commit("List it", { ".git-blame-ignore-revs": `# brackets\n${listed}\n` });
  const { entry } = await add(commit("Round", { "src/order.js": mended(text) }));
  assert.equal(entry.introduced, culprit);
});

test("a fix that only adds lines is anchored where they are missing", async () => {
  const { commit, culprit, add } = shop();
  const text = `${HEAD.replace(" in ", ", ")}\n${TOTAL}`;
  commit("Shorten descriptions", { "src/order.js": text });
  const guarded = text.replace("  const sum", "  if (!rate) throw new Error('no rate')\n$&");
  const { entry, evidence } = await add(commit("Guard", { "src/order.js": guarded }));
  assert.equal(entry.introduced, culprit);
  assert.deepEqual(evidence.anchors, [{ file: "src/order.js", start: 6, end: 7 }]);
});

test("a fix that puts a line back leads to the commit that took it out", async () => {
  const { commit, add } = shop();
  const text = `${HEAD}\n${TOTAL}`;
  const guarded = text.replace("  const sum", "  if (!rate) throw new Error('no rate')\n$&");
  commit("Guard", { "src/order.js": guarded });
  const culprit = commit("Simplify", { "src/order.js": text });
  const { entry, evidence } = await add(commit("Guard again", { "src/order.js": guarded }));
  assert.equal(entry.introduced, culprit);
  assert.deepEqual(evidence.anchors, [{ file: "src/order.js", start: 7, end: 7 }]);
});

test("a fresh edit close to the fix outweighs lines that have stood for years", async () => {
  const { commitIn, add } = shop();
  const text = `${HEAD}\n${TOTAL.replace("item.price", "item.price / 100")}`;
  const culprit = commitIn(2090, text);
  const { evidence } = await add(commitIn(2090, mended(text)));
  assert.deepEqual([evidence.introduced, evidence.suspects[0].clues[0].kind], [culprit, "close"]);
  assert.deepEqual(evidence.anchors, [{ file: "src/order.js", start: 8, end: 8 }]);
});

test("a cause elsewhere in the file is found by the names that the fix takes from it", async () => {
  const { commitIn, add } = shop();
  const rates = "export const digitsOf = (currency) => currency.minorDigits\n";
  const text = `${rates}${HEAD}\n${TOTAL}`;
  const culprit = commitIn(2090, text);
  const fix = commitIn(2090, text.replace("'cents'", "digitsOf(order.currency) ?? minorDigits"));
  const { evidence } = await add(fix);
  assert.deepEqual(
    [evidence.introduced, evidence.suspects[0].clues[0].kind],
    [culprit, "elsewhere"],
  );
  assert.match(evidence.reversedBecause, /touches no line near/);
});

test("two commits that fit alike are a close call, unless one landed after the fix was written", async () => {
  const evidenceIfWritten = async (year) => {
    const { commitIn, add } = shop();
    const first = commitIn(2080, "let width = 1\n");
    const second = commitIn(2081, "let width = 1\nlet depth = 1\n");
    const { evidence } = await add(commitIn(2099, "let width = 2\nlet depth = 2\n", year));
    const chosen = [first, second].indexOf(evidence.introduced);
    return [chosen, evidenceLines(evidence).some((line) => line.includes("close call"))];
  };
  assert.deepEqual(await evidenceIfWritten(2099), [1, true]);
  assert.deepEqual(await evidenceIfWritten(2080), [0, false]);
});

test("an edit undoes what it takes back, and nothing that was only moved", () => {
  const edit = (removed, added) => balanceOf({ removed, added });
  const fix = edit(["if (a <= b)"], ["if (a < b)"]);
  // "< =" and "= b" go, and "< b" comes back.
  assert.equal(undone(edit(["if (a < b)"], ["if (a <= b)"]), fix), 3);
  assert.equal(undone(edit(["if (a <= b)", "go()"], ["go()", "if (a <= b)"]), fix), 0);
});

test("a merged pull request is a fix, and can be named by its number", async () => {
  const { git, commit, culprit, add } = shop();
  git("switch", "--quiet", "--create", "topic");
  commit("Round", { "src/order.js": mended(`${HEAD}\n${TOTAL}`) });
  git("switch", "--quiet", "main");
  git(
    "merge",
    "--no-ff",
    "-m",
    "Merge pull request #7 from a/topic\n\nTotals lose a cent",
    "topic",
  );
  const { entry } = await add("#7");
  assert.deepEqual([entry.introduced, entry.defect], [culprit, "Totals lose a cent"]);
  assert.equal(entry.id, "2023-11-14-totals-lose-a-cent");
});

test("--introduced is replayed though a later commit rewrote the line", async () => {
  const { commit, culprit, add } = shop();
  const text = `// Orders\n\n${HEAD}\n${TOTAL.replace("'cents'", "order.unit")}`;
  commit("Use the order's unit", { "src/order.js": text });
  const fix = commit("Round", { "src/order.js": mended(text) });
  const { evidence } = await add(fix, { introduced: culprit.slice(0, 8) });
  assert.deepEqual([evidence.introduced, evidence.reversedBecause], [culprit, null]);
  assert.deepEqual(evidence.anchors, [{ file: "src/order.js", start: 8, end: 8 }]);
});

test("a fix is added once, and other flags for it are refused", async () => {
  const { commit, add } = shop();
  const fix = commit("Round", { "src/order.js": mended(`${HEAD}\n${TOTAL}`) });
  const [first, second] = [await add(fix), await add("HEAD")];
  assert.deepEqual([first.created, second.created, second.entry], [true, false, first.entry]);
  await assert.rejects(add(fix, { class: "off-by-one" }), refusal(/already.*class: off-by-one/));
});

test("what cannot be a fix or a culprit is refused with a way on", async () => {
  const { commit, git, add } = shop();
  const fix = commit("Round", { "src/order.js": mended(`${HEAD}\n${TOTAL}`) });
  const tests = commit("Test", { "test/order.test.js": "check()\n", "CHANGELOG.md": "Tests\n" });
  await assert.rejects(add("abcdef0"), refusal(/no commit "abcdef0".*git log/));
  await assert.rejects(add(tests), refusal(/only tests \(test\/order.test.js\).*--patch/));
  await assert.rejects(add(commit("Nothing")), refusal(/no line of text/));
  await assert.rejects(add(git("rev-list", "--max-parents=0", "HEAD")), refusal(/first commit/));
  await assert.rejects(add(fix, { introduced: tests }), refusal(/not among the commits before/));
  await assert.rejects(add(fix, { pass: "gat" }), refusal(/no pass "gat".*"gate"/));
});

test("a shallow clone that lacks the culprit says how to get it", async () => {
  const { commit, git, root } = shop();
  commit("Describe", { "README.md": "A shop\n" });
  commit("Round", { "src/order.js": mended(`${HEAD}\n${TOTAL}`) });
  for (const depth of [1, 2]) {
    const repo = tempFolder();
    git("clone", "--quiet", `--depth=${depth}`, `file://${root}`, repo);
    await assert.rejects(addEntry({ repo, fix: "HEAD" }), refusal(/shallow clone.*--unshallow/));
  }
});

test("a clone that has lost an old file is called damaged", async () => {
  const { commit, git, root, add } = shop();
  const fix = commit("Round", { "src/order.js": mended(`${HEAD}\n${TOTAL}`) });
  const blob = git("rev-parse", "HEAD~2:src/order.js");
  rmSync(join(root, ".git/objects", blob.slice(0, 2), blob.slice(2)));
  await assert.rejects(add(fix), refusal(/This clone is damaged/));
});
