import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import {
  cpSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { calibrate, status } from "../../src/index.ts";
import { tallyOf } from "../../src/scoring/evidence.ts";
import { ledgerOf } from "../../src/scoring/ledger.ts";
import { seriesFrom } from "../../src/scoring/series.ts";
import { standingOf } from "../../src/scoring/verdict.ts";
import { check } from "../../src/workflows/check/check.ts";
import { report } from "../../src/workflows/report.ts";
import { openStore } from "../../src/workspace/records/store.ts";
import { bebug, cleanEnv, PROGRAM } from "../support/cli.ts";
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

test("runs whose plan is gone are named, whether it was the only one or the last", async () => {
  const later = {
    revision: (own) => own.pass("hits=0"),
    instrument: (own) => own.pass("hits=3", "layout: staged"),
    case: () => ({ cases: 2 }),
  };
  const { at, path } = copyWith("plan");
  rmSync(path);
  const named = /No plan names the run \S+\.json of net, nor 3 other runs/;
  for (const command of [status, report, check, calibrate])
    await assert.rejects(command({ ...at, passes: ["net"] }), named);

  for (const change of Object.values(later)) {
    const own = makeTeam();
    await calibrate({ ...own.at, passes: ["net"] });
    const before = new Set(own.records().map((record) => record.path));
    await calibrate({ ...own.at, passes: ["net"], ...change(own) });
    for (const record of own.records()) {
      if (/^(plan|pick)$/.test(record.kind) && !before.has(record.path))
        rmSync(join(own.root, ".bebug/reports", record.path));
    }
    await assert.rejects(status(own.at), named);
  }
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

test("a full disk says so, keeps every record whole, and the next run takes the paid answer back", {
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
  assert.match(ended.stderr, /Cannot write \S+: ENOSPC.*takes the paid answer back/s);

  cpSync(saved, reports, { recursive: true });
  assert.equal((await full.bebug("calibrate", "net")).code, 0);
  assert.equal(full.reviews(), 4);
});

test("every answer that could not be saved is taken back, also under another TMPDIR or HOME", async () => {
  for (const moved of ["TMPDIR", "HOME"]) {
    const own = makeTeam();
    const env = { TMPDIR: tempFolder(), HOME: tempFolder() };
    // A file where the runs' folder belongs fails their writes, as a full disk does.
    own.write({ ".bebug/reports/runs/net": "" });
    assert.equal((await bebug(own.root, ["calibrate", "net"], env)).code, 2);
    const paid = own.reviews();
    own.write({ ".bebug/reports/runs/net": null });

    const next = { ...env, [moved]: tempFolder() };
    const { json, stderr } = await bebug(own.root, ["calibrate", "net", "--json"], next);
    assert.match(stderr, new RegExp(`Took back ${paid} answer`));
    assert.deepEqual([json.passes[0].verdict, json.calls, own.reviews()], ["keep", 4 - paid, 4]);
    const store = openStore({ dir: join(own.root, ".bebug") });
    for (const run of store.records.run)
      assert.match(store.transcriptOf(run).sent.system, /hits=3/);
    const left = [next.TMPDIR, next.HOME].flatMap((folder) =>
      readdirSync(folder, { recursive: true }),
    );
    assert.deepEqual(
      left.filter((name) => name.includes("answers-")),
      [],
    );
  }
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
