import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { startProgress } from "../../src/cli/progress.ts";
import { inject } from "../../src/workflows/inject/inject.ts";
import { makeTeam } from "../support/team.ts";

const SEARCH = { type: "searching", ended: false, read: 1200, tried: 35, found: 2, wanted: 8 };

function shownOn(isTTY) {
  const written = [];
  const write = (text) => written.push(text);
  return { written, ...startProgress({ isTTY, columns: 80, hasColors: () => false, write }) };
}

describe("progress", () => {
  test("in a pipe is only the notes and the invalid runs", () => {
    const { written, onEvent } = shownOn(false);
    onEvent({ type: "working", message: "Looking for sites" });
    onEvent(SEARCH);
    onEvent({ type: "queued", calls: 2 });
    onEvent({ type: "called", message: "run 1", valid: true, retrying: false });
    onEvent({ type: "called", message: "run 2: INVALID", valid: false, retrying: false });
    onEvent({ type: "note", message: "Mind this." });
    assert.match(written.join(""), /^\[2\/2\] run 2: INVALID\n.*note: .*Mind this\.\n$/);
  });

  test("on a terminal says how far the search has got, and never writes over a question", {
    skip: process.env.TERM === "dumb",
  }, (t) => {
    t.mock.timers.enable({ apis: ["setInterval"] });
    const { written, onEvent, clear } = shownOn(true);
    onEvent({ type: "queued", calls: 4 });
    onEvent(SEARCH);
    t.mock.timers.tick(100);
    assert.match(written.at(-1), /0\/4 calls · 2 of 8 cases found, 1,200 commits read, 35 tried/);
    clear();
    written.length = 0;
    onEvent(SEARCH);
    t.mock.timers.tick(100);
    assert.deepEqual(written, []);
  });

  for (const files of [0, 200]) {
    test(`of a search counts commits and cases, ${files ? "on a thread" : "in a short history"}`, async () => {
      const team = makeTeam({ sites: 3 });
      if (files)
        team.commit(
          "Grow",
          Object.fromEntries(Array.from({ length: files }, (_, n) => [`${n}.txt`, "a"])),
        );
      const events = [];
      const onEvent = (event) => event.type === "searching" && events.push(event);
      await inject({ ...team.at, probe: "no-deadline", count: 2, onEvent });
      const { tried, ...last } = events.at(-1);
      assert.deepEqual(last, { type: "searching", ended: true, read: 3, found: 2, wanted: 2 });
      assert.ok(tried >= last.found && tried <= last.read);
      assert.deepEqual([...new Set(events.map(({ found }) => found))], [0, 1, 2]);
    });
  }
});
