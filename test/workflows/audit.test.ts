import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import { audit, calibrate, label, status } from "../../src/index.ts";
import { renderHtml } from "../../src/report/html/page.ts";
import { renderMarkdown } from "../../src/report/markdown.ts";
import { dryAudit } from "../../src/workflows/audit/audit.ts";
import { report } from "../../src/workflows/report.ts";
import { retire } from "../../src/workflows/retire.ts";
import { auditTeam } from "../support/audit-team.ts";
import { makeTeam } from "../support/team.ts";

const sitesOf = ({ cases }, ids) =>
  cases
    .filter(({ id }) => ids.includes(id))
    .map(({ site }) => /(\w+)\.rb/.exec(site)[1])
    .sort();

/** For each pass: its answer, who covers it, and the cases that are its alone. */
const gist = ({ audit: result }) =>
  Object.fromEntries(
    result.passes.map(({ pass, answer, coveredBy, only }) => [
      pass,
      [answer, ...coveredBy, ...sitesOf(result, only)].join(" "),
    ]),
  );

describe("an audit", { concurrency: 3 }, () => {
  test("finds a subset covered, keeps one of twins and a pass with one catch of its own", async () => {
    const team = await auditTeam({
      part: ["a", "a[12]"],
      twin1: ["a", "a|b[12]"],
      twin2: ["a", "a|b[12]"],
      own: ["b", "b[23]"],
    });
    const result = await audit(team.at);
    assert.deepEqual(gist(result), {
      own: "needed b3",
      part: "covered twin1",
      twin1: "needed a1 a2 a3 b1",
      twin2: "covered twin1",
      general: "covered",
    });
    assert.equal(
      result.audit.decision,
      "Keep own and twin1: each finds what no other that stays does. twin1 finds all that part and twin2 found. On 6 cases, that is 2 reviews a pull request in place of 4.",
    );
    assert.deepEqual(
      (await status(team.at)).passes.flatMap(({ cases }) => cases),
      [],
    );
  });

  test("has every needed candidate onboarded, and says so when a later audit leaves one out", async () => {
    const team = await auditTeam({ part: ["a", "a[12]"], whole: ["a", "a"], own: ["b", "b"] });
    const path = join(team.root, ".bebug/bebug.yaml");
    const config = readFileSync(path, "utf8").replace("default:", "candidates:");
    writeFileSync(path, config);
    assert.match((await team.bebug("check")).stdout, /Run `bebug audit`/);
    const { json } = await team.bebug("audit", "--json");
    assert.deepEqual(json.audit.next, [
      "bebug onboard own",
      "bebug onboard whole",
      "bebug retire part",
    ]);
    writeFileSync(path, `${config}  default: [whole]\n`);
    assert.match(
      (await team.bebug("audit", "--dry-run")).stderr,
      /candidates` has part and own too/,
    );
  });

  test("keeps two of three that overlap in a ring, as the full grid does, and is then free", async () => {
    const team = await auditTeam({ x: ["a", "a[12]"], y: ["a", "a[23]"], z: ["a", "a[13]"] });
    const first = await audit(team.at);
    assert.deepEqual(gist(first), {
      x: "needed a1",
      y: "needed a3",
      z: "covered x y",
      general: "covered",
    });
    const files = team.records().length;
    const again = await audit({ ...team.at, passes: ["z", "y", "x"] });
    assert.deepEqual([again.audit, again.calls, team.records().length], [first.audit, 0, files]);
    const full = await audit({ ...team.at, full: true });
    assert.deepEqual([gist(full), first.calls + full.calls], [gist(first), 4 * 3 * 4]);
  });

  test("lets a guesser and a noisy pass cover for nobody, and names the case that nobody catches", async () => {
    const team = await auditTeam({
      sound: ["a", "a[12]"],
      guesser: ["a", "a guesses"],
      noisy: ["a", "a[12] noisy"],
    });
    const [{ cases }] = (await calibrate({ ...team.at, passes: ["noisy"], cases: 3 })).passes;
    const ids = cases.flatMap(({ findings }) =>
      findings.filter(({ line }) => line === 1).map(({ id }) => id),
    );
    await label({ ...team.at, ids, as: "false" });
    const result = await audit(team.at);
    assert.deepEqual(gist(result), {
      guesser: "failing",
      noisy: "failing",
      sound: "needed a1 a2",
      general: "covered",
    });
    assert.deepEqual(sitesOf(result.audit, result.audit.uncaught), ["a3"]);
    assert.deepEqual(
      result.passes.map(({ verdict, retunes }) => `${verdict} ${retunes}`),
      ["undecided 0", "retune 1", "undecided 0"],
    );
  });

  test("leaves a pass with invalid runs undecided, and answers for the others", async () => {
    const team = await auditTeam({
      broken: ["a", "a crashes"],
      part: ["a", "a[12]"],
      whole: ["a", "a"],
    });
    const { json, code } = await team.bebug("audit", "--json");
    assert.deepEqual(
      [code, gist(json)],
      [
        3,
        {
          broken: "undecided",
          part: "covered whole",
          whole: "needed a1 a2 a3",
          general: "covered",
        },
      ],
    );
    assert.match(json.audit.passes[0].reason, /invalid try/);
    await assert.rejects(retire({ ...team.at, pass: "broken" }), /never measured/);
  });

  test("says where the plain prompt would do as well, and where it finds more", async () => {
    const even = (await audit((await auditTeam({ ops: ["a", "a"] }, { plain: "a" })).at)).audit;
    assert.deepEqual([even.passes[0].answer, even.next], ["needed", []]);
    assert.match(even.passes[0].reason, /The plain prompt would too/);
    const more = (await audit((await auditTeam({ ops: ["a", "a[12]"] }, { plain: "a" })).at)).audit;
    assert.match(
      more.decision,
      /^Add general.* all that ops found\. On 3 cases, that is still 1 review/,
    );
    assert.deepEqual(
      more.next.map((line) => line.split(" --")[0]),
      ["bebug onboard general", "bebug retire ops"],
    );
  });

  test("lets no pass for some files cover one for all", async () => {
    const team = await auditTeam({ narrow: ["a", "a"], wide: ["a", "a noisy"] });
    team.pass("narrow", ["a", "a"], 'files: ["lib/**"]');
    const { audit: result } = await audit(team.at);
    assert.deepEqual([result.passes[1].answer, result.next], ["undecided", []]);
  });

  test("prefers the twin in the profile, and has any other cover earn its keep first", async () => {
    const team = await auditTeam({ old: ["a", "a[12]"] });
    const next = async () =>
      (await audit({ ...team.at, passes: ["new", "old"] })).audit.next.map((line) =>
        line.split(" ", 3).join(" "),
      );
    team.pass("new", ["a", "a[12]"]);
    assert.deepEqual(await next(), ["bebug retire new"]);
    team.pass("new", ["a", "a"]);
    assert.deepEqual(await next(), ["bebug onboard new", "bebug retire old"]);
  });

  test("is no reason to retire a pass that has had a new case since", async () => {
    const team = await auditTeam({ one: ["a", "a"], two: ["a", "a"] }, { sites: 4 });
    await audit(team.at);
    await calibrate({ ...team.at, passes: ["two"], cases: 4 });
    await assert.rejects(retire({ ...team.at, pass: "two" }), /that the latest audit did not have/);
  });

  test("lists the claims of which it has no case", async () => {
    const team = await auditTeam({ ops: ["a", "a"] });
    team.pass("ops", ["a", "a"], "claims: [{ says: PASS, class: a }, { says: FINDS, class: b }]");
    for (const { audit: result } of [await audit(team.at), await report(team.at)])
      assert.deepEqual(
        result.passes[0].unmeasured.map((claim) => claim.class),
        ["b"],
      );
  });

  test("advises on no fewer than three cases of a class", async () => {
    const team = await auditTeam({ one: ["a", "a"], two: ["a", "a"] }, { sites: 2 });
    const result = await audit(team.at);
    assert.deepEqual(
      [gist(result).two, result.audit.next, result.audit.complete],
      ["undecided", [], false],
    );
  });

  test("reuses the runs of verdicts and baselines, and pays for an edit with that pass's runs alone", async () => {
    const team = await auditTeam({ ops: ["a", "a"], rubric: ["b", "b"] }, { plain: "a|b" });
    const before = (await calibrate({ ...team.at, cases: 3, baseline: true })).passes;
    team.asked.length = 0;
    const dry = await dryAudit(team.at);
    const result = await audit(team.at);
    assert.deepEqual(gist(result), {
      ops: "covered general",
      rubric: "covered general",
      general: "needed a1 a2 a3 b1 b2 b3",
    });
    // The plain prompt's six controls, and two runs by each pass on one of the other's cases.
    assert.deepEqual([dry.calls, result.calls, result.passes], [10, 10, before]);
    assert.match(
      result.audit.decision,
      /^One general review finds all that ops and rubric found\. On 6 cases, that is 1 review a pull request in place of 2\.$/,
    );

    team.pass("ops", ["a", "a[123]"]);
    team.asked.length = 0;
    await assert.rejects(retire({ ...team.at, pass: "ops" }), /no audit finds it covered/);
    await audit(team.at);
    assert.deepEqual([...new Set(team.asked.map((call) => call.split(" ")[0]))], ["ops"]);

    await assert.rejects(retire({ ...team.at, pass: "ops" }), /general covers for ops, but/);
    const config = join(team.root, ".bebug/bebug.yaml");
    writeFileSync(config, readFileSync(config, "utf8").replace("[ops", "[general,ops"));
    for (const pass of ["ops", "rubric"]) await retire({ ...team.at, pass });
    // Nobody claims their classes now, and their cases are why general stays.
    assert.equal(gist(await audit(team.at)).general, "needed a1 a2 a3 b1 b2 b3");
    const evidence = team
      .records()
      .filter(({ kind }) => kind === "retirement")
      .map((one) => `${one.audit.coveredBy} ${one.audit.cases.length}`);
    assert.deepEqual(evidence, ["general 3", "general 3"]);
  });

  test("goes on after --max-calls, and its shards leave nothing to do", async () => {
    const team = await auditTeam({ part: ["a", "a[12]"], whole: ["a", "a"] });
    const cut = await audit({ ...team.at, maxCalls: 4 });
    assert.deepEqual([cut.calls, cut.audit.complete, cut.audit.next], [4, false, []]);
    assert.equal((await report(team.at)).audit.complete, false);
    for (const index of [1, 2]) await audit({ ...team.at, shard: { index, of: 2 } });
    const whole = await audit(team.at);
    assert.deepEqual([whole.calls, gist(whole).part], [0, "covered whole"]);
  });

  test("prefers a program to a model, and goes through packets", async () => {
    const team = makeTeam({ sites: 3 });
    team.pass("Look for deadlines.", "runner: manual", "asked");
    const options = { ...team.at, passes: ["asked", "net"] };
    let result = await audit(options);
    for (; result.waiting.length > 0; result = await audit(options)) {
      assert.equal(result.audit.complete, false);
      for (const { prompt, review } of result.waiting) {
        const task = readFileSync(prompt, "utf8");
        const file = /^\+\+\+ b\/(.*)/m.exec(task)[1];
        writeFileSync(
          review,
          task.includes("timeout: 7") ? "No issues found." : `${file}:9: It has no timeout.`,
        );
      }
    }
    assert.deepEqual(gist(result), {
      asked: "covered net",
      net: "needed part0 part1 part2",
      general: "covered net",
    });
  });

  test("lays out one judge's packet for the like reviews of a case", async () => {
    const team = makeTeam({ sites: 3 });
    team.config("judge: { runner: manual }\nauthor: none\n");
    const { waiting } = await audit({ ...team.at, passes: ["net"] });
    assert.deepEqual([waiting.length, new Set(waiting.map(({ prompt }) => prompt)).size], [3, 3]);
  });

  test("opens the reports, where each cell leads to runs that can be labelled", async () => {
    const team = await auditTeam({ "<b>": ["a", "a[12]"], whole: ["a", "a"] });
    const { audit: result } = await audit(team.at);
    const full = await report(team.at);
    const page = [...renderHtml(full)].join("");
    assert.match(
      /<h1.*?>(.*?)<\/h1>/.exec(page)[1],
      /^Keep whole\. It finds all that &.*b&.* found/,
    );
    const links = [...page.matchAll(/<a class="marks" href="#([^"]+)"/g)].map(([, id]) => id);
    assert.deepEqual(
      [links.length, links.filter((id) => page.split(`id="${id}"`).length !== 2)],
      [9, []],
    );
    assert.match(renderMarkdown(full), /^## .*\n\nKeep whole\. It finds all that `<b>` found/);

    const [{ cases }] = full.audit.grid.filter(({ pass }) => pass === "whole");
    const lone = cases.find(({ id }) =>
      result.cases.some((one) => one.id === id && one.foundBy.length === 1),
    );
    await label({ ...team.at, ids: [lone.findings[0].id], as: "valid" });
    assert.deepEqual((await report(team.at)).audit.uncaught, [lone.id]);
  });
});
