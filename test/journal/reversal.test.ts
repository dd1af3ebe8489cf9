import assert from "node:assert/strict";
import { test } from "node:test";
import { stage } from "../../src/sandbox/stage.ts";
import { git } from "../../src/system/git.ts";
import { withHistory } from "../../src/system/history.ts";
import { findRepository } from "../../src/system/repository.ts";
import { makeEscape } from "./support.ts";

test("the log below a reversed fix does not hold the fix's message", async () => {
  const { root, fix } = makeEscape();
  const kase = { id: "a", commit: fix, patch: "", message: "Update prices.rb\n", onTop: true };
  const log = await withHistory(await findRepository(root), async (history) => {
    const { head } = await stage(history, { case: kase, control: false, hidden: [] });
    return git(history, ["log", "--format=%s", head]);
  });
  assert.equal(log, "Update prices.rb\nInitial commit\n");
});
