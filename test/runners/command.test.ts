import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { openRunner } from "../../src/runners/open.ts";
import { tempFolder, writeFiles } from "../support/repo.ts";
import { ended, layOut, requestOf, until } from "./support.ts";

/** Runs `source` as the reviewer, from a file of the user's repository. */
async function review(source, { args = [], settings, request, root = tempFolder() } = {}) {
  writeFiles(root, { "review.cjs": `const fs = require("node:fs");\n${source}` });
  const command = [process.execPath, "{repo}/review.cjs", ...args];
  const call = await openRunner({ runner: "command", command, timeout: 60, ...settings }, root);
  return call(requestOf(request));
}

const FORK = `
  const child = require("node:child_process")
    .spawn(process.execPath, ["-e", "setTimeout(() => {}, 60000)"], { stdio: "inherit" });
  child.unref();
  fs.writeFileSync(__dirname + "/pid.tmp", String(child.pid));
  fs.renameSync(__dirname + "/pid.tmp", __dirname + "/pid");`;
const HANG = "setTimeout(() => {}, 60000);";
const forked = (root) => Number(readFileSync(join(root, "pid"), "utf8"));

test("the prompt comes on standard input, in the sandbox", async () => {
  const folder = layOut();
  const { output } = await review("console.log(process.cwd(), fs.readFileSync(0, 'utf8'))", {
    request: { sandbox: async () => folder },
  });
  assert.equal(output, `${folder} Look for mistakes.\n\nReview this change.\n\n`);
});

test("placeholders are filled in, and leave no file in the sandbox", async () => {
  const folder = layOut();
  const source = `
    const [charter, diff, ...rest] = process.argv.slice(2);
    console.log(JSON.stringify([fs.readFileSync(charter, "utf8"), fs.readFileSync(diff, "utf8"), ...rest]));`;
  const { output } = await review(source, {
    args: ["{charter}", "{diff}", "{base}...HEAD", "{files}", "{other}", "$HOME; *"],
    request: { sandbox: async () => folder, changed: ["a b.ts", "--fix", "{repo}"] },
  });
  assert.deepEqual(JSON.parse(output), [
    ...["Look for mistakes.\n", "+const two = 2;\n", "main...HEAD"],
    ...["a b.ts", "./--fix", "{repo}", "{other}", "$HOME; *"],
  ]);
  assert.equal(execFileSync("git", ["status", "--short"], { cwd: folder, encoding: "utf8" }), "");
});

test("only allowed and named variables reach the program", async () => {
  Object.assign(process.env, { REVIEW_TOKEN: "named", OTHER_TOKEN: "unnamed" });
  const { output } = await review("console.log(JSON.stringify(process.env))", {
    settings: { env: ["REVIEW_TOKEN"] },
  });
  const env = JSON.parse(output);
  assert.deepEqual([env.REVIEW_TOKEN, env.OTHER_TOKEN], ["named", undefined]);
  assert.equal(env.HOME, process.env.HOME);
});

test("exit 0 is a review, also an empty one that left a long prompt unread", async () => {
  const reply = await review("", { request: { task: "x".repeat(1 << 20) } });
  assert.deepEqual([reply.status, reply.output], ["complete", ""]);
  assert.equal(reply.promisesFindings, undefined);
});

test("exit 1 is a review only if it holds findings", async () => {
  const reply = await review("throw new TypeError('no such rule')");
  assert.match(reply.promisesFindings.otherwise, /^exit code 1: TypeError: no such rule/);
});

test("any other ending is a crash, whatever was printed", async () => {
  const exit = await review(
    "console.log('a.ts:1: bad'); console.error('oh'); process.exitCode = 2",
  );
  assert.deepEqual(
    [exit.cause, exit.detail],
    ["crash", "exit code 2: oh. If that code means findings, add `exitCodes: [2]` to the pass"],
  );
  const killed = await review("process.kill(process.pid, 'SIGKILL')");
  assert.deepEqual([killed.cause, killed.detail], ["crash", "ended by SIGKILL"]);
});

test("a program that hangs times out, also one that ignores SIGTERM", async () => {
  const reply = await review(`process.on("SIGTERM", () => {}); ${HANG}`, {
    settings: { timeout: 0.5 },
  });
  assert.deepEqual([reply.status, reply.cause], ["invalid", "timeout"]);
});

test("a program that floods its output is ended, and little of the flood is kept", async () => {
  const reply = await review(
    "const more = () => process.stdout.write('x'.repeat(1 << 16), more); more();",
  );
  assert.deepEqual([reply.cause, reply.output.length], ["too-long", 64 * 1024]);
});

test("a process that the program leaves behind ends with it", async () => {
  const root = tempFolder();
  const reply = await review(`${FORK} console.log("Fine.")`, { root });
  assert.deepEqual([reply.status, reply.output], ["complete", "Fine.\n"]);
  await ended(forked(root));
});

test("an interrupt ends the program and its children", async () => {
  const root = tempFolder();
  const interrupt = new AbortController();
  const reply = review(FORK + HANG, { root, request: { signal: interrupt.signal } });
  await until(() => existsSync(join(root, "pid")));
  interrupt.abort("stop");
  await assert.rejects(reply, (reason) => reason === "stop");
  await ended(forked(root));
});

test("a command that cannot work is refused before any review", async () => {
  const refusals = [
    [undefined, { message: /no `command`/ }],
    [["no-such-reviewer"], { message: /"no-such-reviewer" was not found/ }],
    [["node review.mjs"], { advice: /no shell/ }],
    [[process.execPath, "{repo}/gone.mjs"], { message: /gone\.mjs does not exist/ }],
  ];
  for (const [command, error] of refusals) {
    const opening = openRunner({ runner: "command", command, timeout: 1 }, tempFolder());
    await assert.rejects(opening, { name: "InputError", ...error });
  }
});
