import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { injectInto } from "../support/inject.ts";
import { makeRepo, tempFolder } from "../support/repo.ts";

const node = (script) => [process.execPath, "-e", script];
/** A command that fails where a file holds the text. */
const forbids = (text) => ["git", "-c", `alias.no=!! git grep -n '${text}'`, "no"];
/** A script that does something only once the defect is in. */
const onDefect = (script) =>
  node(`if (fs.readFileSync("0.conf", "utf8").includes("wait 0")) { ${script} }`);

/** A commit for each name, oldest first, each with one site. */
function repoOf(...names) {
  const repo = makeRepo();
  repo.commit("Start");
  const ids = names.map((name, index) =>
    repo.commit("Add", { [`${index}.conf`]: `${name} wait 30\n` }),
  );
  return { ...repo, ids };
}

const run = (repo, checks, options) => injectInto(repo, { config: { checks }, ...options });

test("a defect that the build or the tests catch is counted, with the command's own error", async () => {
  const repo = repoOf("free", "tested", "built", "built");
  const checks = { build: forbids("built wait 0"), test: forbids("ed wait 0\\|built wait 0") };
  const { cases, rejected, notes } = await run(repo, checks);
  assert.deepEqual(
    cases.map(({ commit, checked }) => [commit, checked]),
    [[repo.ids[0], ["build", "test"]]],
  );
  assert.deepEqual(rejected, {
    build: { sites: 2, output: "2.conf:1:built wait 0" },
    test: { sites: 1, output: "1.conf:1:tested wait 0" },
  });
  assert.match(notes, /2 sites failed checks\.build:\n +2\.conf:1:built wait 0/);
  assert.equal(repo.git("status", "--porcelain", "--ignored"), "");
});

test("a check that the untouched commit fails is skipped there, and only there", async () => {
  const repo = repoOf("sound", "broken");
  const checks = { build: forbids("broken"), test: forbids("nothing") };
  const { cases, notes } = await run(repo, checks, { count: 2 });
  assert.deepEqual(
    cases.map(({ checked }) => checked),
    [["test"], ["build", "test"]],
  );
  assert.match(
    notes,
    /checks\.build fails on the untouched commit \w{7}.*\n1\.conf:1:broken wait 30/,
  );
});

test("no check is applied where the set-up fails", async () => {
  const { cases, notes } = await run(repoOf("a"), { setup: forbids("a"), test: forbids("wait 0") });
  assert.deepEqual(cases[0].checked, []);
  assert.match(notes, /checks\.setup fails on the untouched commit/);
});

test("each defect is checked alone, after one set-up and one run of the untouched commit", async () => {
  const repo = makeRepo();
  repo.commit("Add", { a: "a wait 30\n", b: "b wait 30\n" });
  const log = join(tempFolder(), "log");
  const append = (text) => node(`fs.appendFileSync(${JSON.stringify(log)}, ${text} + "|")`);
  const state = '["a", "b"].filter((file) => / 0/.test(fs.readFileSync(file)))';
  await run(repo, { setup: append('"setup"'), test: append(state) }, { count: 2, commit: "HEAD" });
  assert.match(readFileSync(log, "utf8"), /^setup\|\|(a\|b|b\|a)\|$/);
});

test("a file with a defect is dated a later second, so that no cache takes it for unchanged", async () => {
  const stamp = 'String(Math.floor(fs.statSync("0.conf").mtimeMs / 1000))';
  // The set-up dates the file ahead, so that the outcome does not hang on when the test runs.
  const setup = node('fs.utimesSync("0.conf", 4e9, 4e9)');
  const test = node(`if (${stamp} <= 4e9 && / 0/.test(fs.readFileSync("0.conf"))) process.exit(1)`);
  const { cases } = await run(repoOf("a"), { setup, test });
  assert.deepEqual(cases[0]?.checked, ["test"]);
});

test("a command that outlasts the time limit is ended, and its site is not used", async () => {
  const hangs = ["git", "-c", "alias.hang=!! git grep -q 'wait 0' || sleep 600", "hang"];
  const { cases, rejected } = await run(repoOf("a"), { test: hangs, timeout: 1 });
  assert.deepEqual(cases, []);
  assert.deepEqual(rejected.test, { sites: 1, output: "no result within 1 s (checks.timeout)" });
});

test("an error on standard output is not crowded out by noise on standard error", async () => {
  const noisy = 'console.log("\\x1b[31mthe cause"); console.error("warning\\n".repeat(50))';
  const { rejected } = await run(repoOf("a"), {
    build: onDefect(`${noisy}; process.exitCode = 1`),
  });
  assert.match(rejected.build.output, /^the cause\n(warning\n){1,20}warning$/);
});

test("a command that crashes in silence is said to have been killed", async () => {
  const { rejected } = await run(repoOf("a"), { test: onDefect("process.kill(process.pid, 9)") });
  assert.match(rejected.test.output, /signal/);
});

test("a program that is not installed is bad input, not a failed check", async () => {
  await assert.rejects(
    run(repoOf("a"), { build: ["no-such-compiler"] }),
    /checks\.build in bebug\.yaml cannot start "no-such-compiler"/,
  );
});

test("the search gives up after many failures in a row, and says so", async () => {
  const repo = makeRepo();
  repo.commit("Add", { a: Array.from({ length: 45 }, (_, n) => `n${n} wait 30\n`).join("") });
  const { rejected, notes } = await run(repo, { test: ["git", "diff", "--quiet"] });
  assert.equal(rejected.test.sites, 40);
  assert.match(notes, /stopped after 40 sites in a row/);
  assert.doesNotMatch(notes, /whole history/);
});
