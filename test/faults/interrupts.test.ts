import assert from "node:assert/strict";
import { readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import fc from "fast-check";
import { status } from "../../src/index.ts";
import { withLock } from "../../src/workspace/records/lock.ts";
import { bebug, startBebug } from "../support/cli.ts";
import { tempFolder, writeFiles } from "../support/repo.ts";
import { makeTeam } from "../support/team.ts";

const ARGS = ["calibrate", "net", "--cases", "2", "--json"];
const gist = ({ passes: [{ verdict, cases }] }) => [
  verdict,
  cases.map(({ id, hits, runs }) => `${id} ${hits}/${runs}`),
];
const scratchIn = (folder) => readdirSync(folder).filter((name) => /^work-\w+$/.test(name));

async function until(condition) {
  while (!condition()) await sleep(20);
}

/** A process that has ended and that nobody has waited for still answers to signals. */
function isRunning(pid) {
  try {
    process.kill(pid, 0);
    return process.platform !== "linux" || !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, "utf8"));
  } catch {
    return false;
  }
}

test("killed at 50 random moments, a calibration loses no record, repeats no run and ends the same", async () => {
  const team = makeTeam({ charter: "hits=1000" });
  const env = { TMPDIR: tempFolder() };
  /** Starts a calibration, and resolves once it is past loading the program. */
  const begin = async () => {
    const started = startBebug(team.root, ARGS, env);
    const { child } = started;
    const own = (name) => name.endsWith(child.pid.toString(36));
    await until(() => scratchIn(env.TMPDIR).some(own) || child.exitCode !== null);
    return started;
  };
  const whole = await begin();
  const since = performance.now();
  const expected = gist(JSON.parse((await whole.ended).stdout));
  const span = performance.now() - since;
  const forget = () => rmSync(join(team.root, ".bebug/reports"), { recursive: true, force: true });
  forget();

  let [kills, earlier] = [0, []];
  const moments = fc.sample(fc.noBias(fc.integer({ min: 0, max: 700 })), {
    seed: 9,
    numRuns: 1000,
  });
  while (kills < 50 || earlier.length > 0) {
    const { child, ended } = await begin();
    const timer =
      kills < 50
        ? setTimeout(() => child.kill("SIGKILL"), (span * moments.pop()) / 1000)
        : undefined;
    const { code, stdout } = await ended;
    clearTimeout(timer);

    await status(team.at);
    const records = team.records();
    assert.deepEqual(
      records.filter(({ path }) => earlier.some((record) => record.path === path)),
      earlier,
    );
    const slots = records
      .filter(({ kind }) => kind === "run")
      .map((run) => `${run.case} ${run.slot}`);
    assert.equal(new Set(slots).size, slots.length);
    earlier = records;
    if (code === null) kills++;
    else {
      assert.deepEqual(gist(JSON.parse(stdout)), expected);
      assert.deepEqual(scratchIn(env.TMPDIR), []);
      earlier = [];
      forget();
    }
  }
});

/** Starts a child that ignores polite signals, notes both process ids, and waits. */
const FORKING = `
import { spawn } from "node:child_process";
import { writeFileSync } from "node:fs";
const wait = "process.on('SIGINT', () => {}).on('SIGTERM', () => {}); setInterval(() => {}, 1000)";
const { pid } = spawn(process.execPath, ["-e", wait], { stdio: "ignore" });
for (const id of [pid, process.pid]) writeFileSync(process.argv[2] + "/" + id, "");
`;

test("Ctrl-C ends every child and grandchild, removes the sandboxes and exits 130", async () => {
  const [folder, pids, TMPDIR] = [tempFolder(), tempFolder(), tempFolder()];
  writeFiles(folder, { "fork.mjs": FORKING });
  const team = makeTeam({
    keys: `command: ${JSON.stringify([process.execPath, join(folder, "fork.mjs"), pids])}`,
  });
  const { child, ended } = startBebug(team.root, ["calibrate", "net"], { TMPDIR });
  await until(() => readdirSync(pids).length === 8);
  assert.ok(scratchIn(TMPDIR).length >= 4);
  child.kill("SIGINT");
  assert.equal((await ended).code, 130);
  await until(() => !readdirSync(pids).map(Number).some(isRunning));
  assert.deepEqual(scratchIn(TMPDIR), []);
  assert.equal((await status(team.at)).passes[0].verdict, "undecided");
  assert.deepEqual(
    team.records().filter(({ kind }) => kind === "run"),
    [],
  );
});

test("kill -9 ends every child and grandchild, and the next start does not wait", async () => {
  const [folder, pids] = [tempFolder(), tempFolder()];
  writeFiles(folder, { "fork.mjs": FORKING });
  const team = makeTeam({
    keys: `command: ${JSON.stringify([process.execPath, join(folder, "fork.mjs"), pids])}`,
  });
  const { child, ended } = startBebug(team.root, ["calibrate", "net"], { TMPDIR: tempFolder() });
  await until(() => readdirSync(pids).length === 8);
  child.kill("SIGKILL");
  await ended;
  await until(() => !readdirSync(pids).map(Number).some(isRunning));
  team.pass("hits=3", "");
  const { code, stderr } = await team.bebug("calibrate", "net");
  assert.deepEqual([code, /Waiting/.test(stderr)], [0, false]);
});

test("a lock keeps out the same name alone, names its holder, and can be given up on", async () => {
  const [dir, notes, stop] = [tempFolder(), [], new AbortController()];
  const waiter = { note: (message) => notes.push(message) };
  const shard = (index) => [dir, { index, of: 2 }];
  let next = null;
  await withLock(shard(1), waiter, async () => {
    assert.equal(await withLock(shard(2), waiter, async () => "beside"), "beside");
    const leaving = withLock(shard(1), { ...waiter, signal: stop.signal }, assert.fail);
    next = withLock(shard(1), waiter, async () => notes.push("second"));
    await until(() => notes.length === 2);
    stop.abort();
    await assert.rejects(leaving, { name: "AbortError" });
    notes.push("first");
  });
  await next;
  assert.match(notes[0], new RegExp(`process ${process.pid}`));
  assert.deepEqual(notes.slice(2), ["first", "second"]);
});

test("two calibrations at once, each with its own TMPDIR, pay for each run once and agree", async () => {
  const team = makeTeam();
  const calibrate = () => bebug(team.root, ARGS, { TMPDIR: tempFolder() });
  const [first, second] = await Promise.all([calibrate(), calibrate()]);
  assert.deepEqual(gist(first.json), gist(second.json));
  assert.deepEqual([first.code, first.json.calls + second.json.calls, team.reviews()], [0, 8, 8]);
});
