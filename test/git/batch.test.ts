import assert from "node:assert/strict";
import { test } from "node:test";
import { diffTree, listTree, withHistory } from "../../src/git/history.ts";
import { findRepository } from "../../src/git/repository.ts";
import { makeRepo } from "../support/repo.ts";

async function inHistory(use) {
  const { root, commit } = makeRepo();
  commit("Start", { "a.txt": "a\n", "deep/b c.txt": "b\n" });
  commit("More", { "a.txt": "a\nb\n" });
  await withHistory(await findRepository(root), use);
}

test("jobs that are asked at once each get their own answer", () =>
  inHistory(async (history) => {
    const sizes = () => diffTree(history, ["--numstat"], history.head);
    const [first, files, again] = await Promise.all([
      sizes(),
      listTree(history, history.head),
      sizes(),
    ]);
    assert.deepEqual([`${first}`, `${again}`], ["1\t0\ta.txt\0", "1\t0\ta.txt\0"]);
    assert.deepEqual(
      files.map(({ path }) => path),
      ["a.txt", "deep/b c.txt"],
    );
  }));

test("a commit that git lacks is an error, not an empty diff", () =>
  inHistory((history) => assert.rejects(diffTree(history, ["-p"], "1".repeat(40)), /cannot read/)));

test("a job that ends its git process fails alone", () =>
  inHistory(async (history) => {
    const ask = (job) => history.ask(["fast-import", "--quiet"], job);
    const [bad, good] = [ask("nonsense\n"), ask("progress fine\n")];
    await assert.rejects(bad, /Unsupported command: nonsense/);
    assert.equal(`${await good}`, "progress fine\n");
  }));
