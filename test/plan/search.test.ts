import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { calibrate, status } from "../../src/index.ts";
import { tempFolder } from "../support/repo.ts";
import { makeTeam } from "../support/team.ts";

const gist = ({ passes: [{ verdict, cases }] }) => [verdict, ...cases.map(({ runs }) => runs)];

/** A team whose search cannot get past the commit of lib/part0.rb until `release` is called. */
function heldTeam(options) {
  const team = makeTeam({ sites: 3, ...options });
  const flag = join(tempFolder(), "go");
  const wait = 'test -e lib/part1.rb || until test -e "$0"; do sleep 0.05; done';
  team.config(`checks: { build: ${JSON.stringify(["sh", "-c", wait, flag])} }\n`);
  return { team, release: () => writeFileSync(flag, "") };
}

/** Calls `then` once so many reviews have ended. */
function after(reviews, then) {
  let left = reviews;
  return ({ type }) => type === "called" && --left === 0 && then();
}

test("cases are reviewed while the search goes on", async () => {
  const { team, release } = heldTeam();
  const onEvent = after(8, release);
  const result = await calibrate({ ...team.at, passes: ["net"], cases: 3, onEvent });
  assert.deepEqual(gist(result), ["keep", 3, 3, 3]);
  const before = team.records();
  await calibrate({ ...team.at, passes: ["net"], cases: 3 });
  assert.deepEqual([team.records(), team.reviews()], [before, 12]);
});

for (const [charter, verdict] of [
  ["hits=3", "keep"],
  ["hits=1", "retune"],
]) {
  test(`an interrupted search reads as undecided, and the next calibration ends it (${charter})`, async () => {
    const { team, release } = heldTeam({ charter });
    const stop = new AbortController();
    const watching = { signal: stop.signal, onEvent: after(8, () => stop.abort()) };
    await assert.rejects(calibrate({ ...team.at, passes: ["net"], cases: 5, ...watching }));
    const cut = await status(team.at);
    assert.deepEqual(gist(cut), ["undecided", 3, 3]);
    assert.match(cut.passes[0].reason, /search for 3 more cases of no-deadline has not ended/);

    release();
    assert.deepEqual(gist(await calibrate({ ...team.at, passes: ["net"] })), [verdict, 3, 3, 3]);
    assert.equal(team.reviews(), 12);
  });
}

test("a search that falls short gives its verdict, and a second one writes nothing", async () => {
  const team = makeTeam({ sites: 2 });
  const run = () => calibrate({ ...team.at, passes: ["net"], cases: 5 });
  assert.deepEqual(gist(await run()), ["keep", 3, 3]);
  const before = team.records();
  assert.deepEqual([gist(await run()), team.records()], [["keep", 3, 3], before]);
});

test("beforeCalls counts the cases that exist, and stopping there writes nothing", async () => {
  const team = makeTeam({
    sites: 2,
    keys: "runner: openai\nmodel: m\nbaseUrl: http://127.0.0.1:9",
  });
  const beforeCalls = (calls) => Promise.reject(new Error(`${calls} calls`));
  const asked = { ...team.at, passes: ["net"], cases: 5 };
  await assert.rejects(calibrate({ ...asked, beforeCalls }), /^Error: 16 calls/);
  await assert.rejects(calibrate({ ...asked, confirm: beforeCalls }), /^Error: 40 calls/);
  assert.deepEqual(team.records(), []);
});
