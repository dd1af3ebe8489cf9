// test/fixtures/format-1/workspace was written by the command line of release c914e20, on the repository
// of repo.ts, with review.mjs and a scripted model as reviewers. printed.json is what that release then
// printed for `status`, `inject` and `diagnose --steps`. Neither may be made again with a later release.
//
//   kept      verified after an edit; has a replaced case, a void one, a journal case and people's labels
//   traced    a judged model pass on a written case, with a refusal, a baseline and `diagnose --steps`
//   retuned   two failed revisions
//   dropped   three failed revisions, then retired
//   reopened  dropped, then one failed revision in a new series
//   sifter    one failed revision on a triage case
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { cpSync, readdirSync, readFileSync } from "node:fs";
import { join, relative } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { gistOf } from "../fixtures/format-1/gist.ts";
import { makeShop } from "../fixtures/format-1/repo.ts";
import { bebug } from "../support/cli.ts";
import { FAULTS, modelServer } from "../support/model-server.ts";
import { recordsIn } from "../support/team.ts";

const FIXTURE = fileURLToPath(new URL("../fixtures/format-1", import.meta.url));
const STORED = join(FIXTURE, "workspace");
const printed = JSON.parse(readFileSync(join(FIXTURE, "printed.json"), "utf8"));

function filesIn(dir) {
  const paths = readdirSync(dir, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name));
  const digest = (path) => createHash("sha1").update(readFileSync(path)).digest("hex");
  return Object.fromEntries(paths.map((path) => [relative(dir, path), digest(path)]));
}

/** The repository with a copy of the workspace, and a model that only counts its calls. */
async function opened() {
  const shop = makeShop();
  const dir = join(shop.root, ".bebug");
  cpSync(STORED, dir, { recursive: true });
  const server = await modelServer(() => FAULTS.unauthorized);
  const run = async (line) => {
    const { json, stderr } = await bebug(shop.root, [...line.split(" "), "--json"], server.env);
    assert.ok(json, stderr);
    return json;
  };
  const append = (path, text) =>
    shop.write({ [`.bebug/${path}`]: readFileSync(join(dir, path), "utf8") + text });
  return { dir, server, run, append };
}

const byPass = (passes) => Object.fromEntries(passes.map((one) => [one.pass, one]));
const gists = ({ passes }) => byPass(passes.map(gistOf));
const counters = ({ passes }) =>
  passes.map(({ pass, verdict, retunes }) => `${pass} ${verdict} ${retunes}`).sort();
const distinct = (records, key) => [...new Set(records.flatMap((one) => one[key] ?? []))].sort();

test("the fixture holds every kind of record, run and case of format 1", () => {
  const records = recordsIn(STORED);
  assert.deepEqual(
    ["formatVersion", "kind", "purpose", "origin"].map((key) => distinct(records, key).join(" ")),
    [
      "1",
      "case draft judgement keep label plan retirement run tracing void",
      "baseline comparison diagnosis verdict",
      "guide journal template",
    ],
  );
  assert.equal(records.filter(({ kind, listed }) => kind === "case" && listed).length, 1);
});

test("status gives the verdicts, counters, ids and labels that the release gave", async () => {
  const { run } = await opened();
  assert.deepEqual(gists(await run("status")), byPass(printed.passes));
});

test("calibrate, triage and diagnose make no call, and leave each stored file as it is", async () => {
  const { dir, server, run } = await opened();
  const calibrated = await run("calibrate kept traced retuned reopened sifter");
  const inUse = printed.passes.filter(({ retired }) => !retired);
  assert.deepEqual([gists(calibrated), calibrated.calls], [byPass(inUse), 0]);
  assert.equal((await run("calibrate traced --baseline")).calls, 0);

  const triaged = await run("journal triage prices");
  assert.deepEqual([triaged.entries[0].answer, triaged.calls], ["caught", 0]);

  const { steps, calls } = await run("diagnose traced --steps");
  assert.deepEqual([steps.instruments[0].steps, calls], [printed.steps, 0]);
  assert.deepEqual(server.calls, []);
  // A new plan may restate a revision with today's hashes of its command's files, and be kept again.
  const stored = filesIn(STORED);
  const others = Object.entries(filesIn(dir)).filter(
    ([path]) => path in stored || !/^reports.(plans|keeps)/.test(path),
  );
  assert.deepEqual(Object.fromEntries(others), stored);
  assert.deepEqual(gists(await run("status")), byPass(printed.passes));
});

test("inject makes the written case from the stored draft, and asks no model", async () => {
  const { dir, server, run, append } = await opened();
  append("bebug.yaml", "judge: { runner: openai, model: scripted }\n");
  const { cases } = await run("inject hanging-call");
  assert.deepEqual(
    cases.map(({ id, patch }) => ({ id, patch })),
    printed.written,
  );
  assert.deepEqual(server.calls, []);
  assert.deepEqual(filesIn(join(dir, "reports")), filesIn(join(STORED, "reports")));
});

test("the report shows the message and the diff that the stored runs were sent", async () => {
  const { run } = await opened();
  const runs = recordsIn(STORED).filter(({ kind, slot }) => kind === "run" && slot === 1);
  const cases = (await run("report")).passes.flatMap((pass) => pass.cases);
  assert.equal(cases.length, printed.passes.flatMap((pass) => pass.cases).length);
  for (const { id, subject, shown } of cases) {
    const { task } = runs.find((one) => one.case === id).sent;
    assert.deepEqual(shown, { message: subject, diff: /<diff>\n(.*)<\/diff>/s.exec(task)[1] });
  }
});

test("an edit counts on from the stored failures, with both formats in one folder", async () => {
  const { dir, run, append } = await opened();
  for (const pass of ["kept", "retuned", "reopened"]) append(`passes/${pass}.md`, "Be quick.\n");
  const next = ["kept keep 0", "reopened retune 2", "retuned drop 2"];
  assert.deepEqual(counters(await run("calibrate kept retuned reopened")), next);
  assert.deepEqual(
    counters(await run("status")),
    [...next, "dropped drop 2", "sifter retune 1", "traced keep 0"].sort(),
  );
  assert.deepEqual(distinct(recordsIn(dir), "formatVersion"), [1, 2]);
  const now = filesIn(join(dir, "reports"));
  assert.deepEqual({ ...now, ...filesIn(join(STORED, "reports")) }, now);
});
