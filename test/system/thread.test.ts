import assert from "node:assert/strict";
import { execFile, spawnSync } from "node:child_process";
import { join } from "node:path";
import { describe, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { runInThread } from "../../src/system/thread.ts";
import { tempFolder, writeFiles } from "../support/repo.ts";

const source = (name) => JSON.stringify(import.meta.resolve(`../../src/system/${name}.ts`));

/** A job that starts a process which would outlive its pipes, reports it, and goes on with `rest`. */
function jobThat(rest) {
  const folder = tempFolder();
  writeFiles(folder, {
    "package.json": '{ "type": "module" }',
    "job.ts": `import { start } from ${source("process")};
      import { serveJob } from ${source("thread")};
      serveJob(async (job, call) => {
        await call("started", start("sleep", ["60"], { cwd: ".", env: process.env }).pid);
        ${rest}
      });`,
  });
  return pathToFileURL(join(folder, "job.ts"));
}

/** A killed process takes a moment to go, and stays listed as Z until somebody waits for it. */
async function assertEnds(pid) {
  const state = () => `${spawnSync("ps", ["-o", "stat=", "-p", `${pid}`]).stdout}`.trim();
  assert.ok(pid > 0);
  for (let tries = 0; tries < 100 && /^[^Z]/.test(state()); tries++) await sleep(50);
  assert.match(state(), /^(Z|$)/);
}

describe("a thread's process is ended when", { concurrency: true }, () => {
  const failures = {
    "its job fails": ['throw new RangeError("no room");', /RangeError: no room/],
    "the thread crashes": ['await new Promise(() => setTimeout(() => JSON.parse("{")));', /JSON/],
    "the thread leaves early": ["process.exit();", /ended before its job/],
  };
  for (const [when, [rest, error]] of Object.entries(failures)) {
    test(when, async () => {
      const pids = [];
      await assert.rejects(
        runInThread(jobThat(rest), 0, { started: (pid) => pids.push(pid) }),
        error,
      );
      await assertEnds(pids[0]);
    });
  }

  test("the signal aborts a job that never yields", async () => {
    const stop = new AbortController();
    const started = (pid) => void setTimeout(() => stop.abort({ pid }), 50);
    const running = runInThread(jobThat("for (;;);"), 0, { started }, stop.signal);
    await assertEnds((await running.catch((reason) => reason)).pid);
  });

  test("the program exits", async () => {
    const program = `import { runInThread } from ${source("thread")};
      const started = (pid) => { console.log(pid); process.exit(); };
      await runInThread(new URL(${JSON.stringify(jobThat(""))}), 0, { started });`;
    const args = ["--import", "tsx", "--input-type=module", "--eval", program];
    await assertEnds(Number((await promisify(execFile)(process.execPath, args)).stdout));
  });
});
