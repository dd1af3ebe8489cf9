import assert from "node:assert/strict";
import { test } from "node:test";
import { git } from "../../src/git/git.ts";
import { withHistory } from "../../src/git/history.ts";
import { findRepository } from "../../src/git/repository.ts";
import { stage } from "../../src/sandbox/stage.ts";
import { makeEscape } from "../workflows/journal/support.ts";

test("the log below a reversed fix does not hold the fix's message", async () => {
  const { root, fix } = makeEscape();
  const kase = { id: "a", commit: fix, patch: "", message: "Update prices.rb\n", onTop: true };
  const log = await withHistory(await findRepository(root), async (history) => {
    const { head } = await stage(history, { case: kase, control: false, hidden: [] });
    return git(history, ["log", "--format=%s", head]);
  });
  assert.equal(log, "Update prices.rb\nInitial commit\n");
});
