import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { cpSync, mkdirSync, readFileSync, rmSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { calibrate, status } from "../../src/index.ts";
import { tallyOf } from "../../src/scoring/evidence.ts";
import { ledgerOf } from "../../src/scoring/ledger.ts";
import { seriesFrom } from "../../src/scoring/series.ts";
import { standingOf } from "../../src/scoring/verdict.ts";
import { openStore } from "../../src/workspace/store.ts";
import { cleanEnv, PROGRAM } from "../support/cli.ts";
import { tempFolder } from "../support/repo.ts";
import { makeTeam, recordsIn } from "../support/team.ts";

const team = makeTeam();
const kept = await calibrate({ ...team.at, passes: ["net"] });

/** A copy of the workspace, and the path in it of one record of a kind. */
function copyWith(kind) {
  const dir = tempFolder();
  cpSync(join(team.root, ".bebug"), dir, { recursive: true });
  const path = join(dir, "reports", team.records().find((record) => record.kind === kind).path);
  return { at: { ...team.at, dir }, path, text: readFileSync(path, "utf8") };
}

const DAMAGE = {
  "cut short": [(text) => text.slice(0, 200), /is damaged/],
  emptied: [() => "", /is damaged/],
  "with a field gone": [(text) => text.replace('"slot"', '"slop"'), /is damaged at slot/],
  "of a newer format": [
    (text) => text.replace('"formatVersion": 2', '"formatVersion": 3'),
    /has format 3.*reads up to 2/,
  ],
};

for (const [name, [damage, message]] of Object.entries(DAMAGE)) {
  test(`a record ${name} is named, and nothing goes on without it`, async () => {
    const { at, path, text } = copyWith("run");
    writeFileSync(path, damage(text));
    const named = (error) => message.test(error.message) && error.message.includes(path);
    await assert.rejects(status(at), named);
    await assert.rejects(calibrate({ ...at, passes: ["net"] }), named);
    assert.equal(team.reviews(), 4);
  });
}

test("a plan whose case is gone is named", async () => {
  const { at, path } = copyWith("case");
  rmSync(path);
  await assert.rejects(status(at), /names the case \w+, whose record is missing/);
});

test("a lost run reads as undecided", async () => {
  const { at, path } = copyWith("run");
  rmSync(path);
  assert.equal((await status(at)).passes[0].verdict, "undecided");
});

test("records read the same after a checkout changed their line endings and times", async () => {
  const { at } = copyWith("run");
  for (const [index, { path }] of recordsIn(at.dir).entries()) {
    const file = join(at.dir, "reports", path);
    writeFileSync(file, readFileSync(file, "utf8").replaceAll("\n", "\r\n"));
    utimesSync(file, 1000 - index, 1000 - index);
  }
  assert.deepEqual((await status(at)).passes[0].cases, kept.passes[0].cases);
});

const mounts =
  spawnSync("unshare", ["-rm", "mount", "-t", "tmpfs", "none", tempFolder()]).status === 0;

test("a full disk says so, keeps every record whole, and rescues the paid answer", {
  skip: !mounts && "needs `unshare -rm` to mount a small disk",
}, async () => {
  const full = makeTeam();
  const [reports, saved] = [join(full.root, ".bebug/reports"), tempFolder()];
  mkdirSync(reports);
  const script =
    'mount -t tmpfs -o size=12k none "$0" || exit 99; out=$1; shift; "$@"; code=$?; cp -r "$0"/. "$out"; exit $code';
  const args = [
    "-rm",
    "sh",
    "-c",
    script,
    reports,
    saved,
    process.execPath,
    ...PROGRAM,
    "calibrate",
    "net",
    "--jobs",
    "1",
  ];
  const ended = spawnSync("unshare", args, {
    cwd: full.root,
    env: cleanEnv({ TMPDIR: tempFolder() }),
    encoding: "utf8",
  });
  assert.equal(ended.status, 2);
  const [, path, spare] = /Cannot write (\S+): ENOSPC.*move the copy at (\S+) to that path/s.exec(
    ended.stderr,
  );

  cpSync(saved, reports, { recursive: true });
  cpSync(spare, join(full.root, path));
  assert.equal((await calibrate({ ...full.at, passes: ["net"] })).passes[0].verdict, "keep");
  assert.equal(full.reviews(), 4);
});

test("the records of format 1 in this repository still open, whole, with the verdicts they gave", () => {
  const { records } = openStore({ dir: fileURLToPath(new URL("../..", import.meta.url)) });
  const ledger = ledgerOf(records);
  const first = (pass) => seriesFrom(ledger.plans(pass)).plans.slice(0, 1);
  const totals = ["architecture", "ops", "triage"].map((pass) => {
    const [{ instrument, revision }] = first(pass);
    const { verdict, cases } = standingOf(
      ledger,
      pass,
      instrument,
      revision,
      seriesFrom(first(pass)),
    );
    const { hits, findings, falseFindings } = tallyOf(cases);
    return [verdict, hits, findings, falseFindings];
  });
  assert.deepEqual(totals, [
    ["keep", 3, 12, 1],
    ["keep", 3, 8, 0],
    ["keep", 3, 6, 0],
  ]);
});
