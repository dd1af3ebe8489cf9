import assert from "node:assert/strict";
import { test } from "node:test";
import { audit, calibrate, label, status } from "../../../src/index.ts";
import { client, makeTeam } from "../../support/team.ts";

const run = async (team, options = {}) =>
  (await calibrate({ ...team.at, passes: ["net"], ...options })).passes[0];
const counter = ({ verdict, retunes }) => `${verdict} ${retunes}`;
const findings = (pass, pattern) =>
  pass.cases.flatMap((kase) => kase.findings).filter(({ text }) => pattern.test(text));

for (const [hits, verdict, code] of [
  [3, "keep", 0],
  [2, "keep", 0],
  [1, "retune", 1],
  [0, "retune", 1],
]) {
  test(`${hits}/3 is a ${verdict}`, async () => {
    const team = makeTeam({ charter: `hits=${hits}` });
    const { json, code: exit } = await team.bebug("calibrate", "net", "--json");
    const [pass] = json.passes;
    assert.deepEqual(
      [pass.verdict, pass.cases[0].hits, pass.cases[0].runs, exit],
      [verdict, hits, 3, code],
    );
    assert.equal(pass.cases[0].commit, team.commits.at(-1));
    assert.equal(team.reviews(), 4);
  });
}

test("exactly a third false keeps, and more retunes", async () => {
  const team = makeTeam({ charter: "wrong=2" });
  const open = await run(team);
  assert.equal(open.verdict, "undecided");
  assert.match(open.reason, /6 unjudged findings could tip/);
  const as = async (name, pattern) => {
    const [pass] = (await label({ ...team.at, ids: [findings(open, pattern)[0].id], as: name }))
      .passes;
    return [pass.verdict, pass.totals.falseFindings, pass.totals.findings];
  };
  assert.deepEqual(await as("false", /Complaint 1/), ["undecided", 3, 9]);
  assert.deepEqual(await as("valid", /Complaint 2/), ["keep", 3, 9]);
  assert.deepEqual(await as("false", /Complaint 2/), ["retune", 6, 9]);
  assert.deepEqual(await as("unjudged", /Complaint 2/), ["undecided", 3, 9]);
  assert.equal(team.reviews(), 4);
});

test("fail, edit, fail, edit, fail gives retune, retune, drop, and only --reopen goes on", async () => {
  const team = makeTeam();
  const seen = [];
  for (const words of ["one", "two", "three"]) {
    team.pass(`hits=0 ${words}`);
    seen.push(counter(await run(team)));
  }
  assert.deepEqual(seen, ["retune 1", "retune 2", "drop 2"]);
  assert.equal(counter(await run(team, { cases: 3 })), "drop 2");
  assert.equal(team.reviews(), 12);

  team.pass("hits=3");
  const refused = await team.bebug("calibrate", "net");
  assert.equal(refused.code, 2);
  assert.match(refused.stderr, /was dropped.*--reopen/s);
  assert.equal(team.reviews(), 12);
  assert.equal(counter(await run(team, { reopen: "a new oracle" })), "keep 0");
});

test("an unchanged pass, or one with other white space, makes no call and writes nothing", async () => {
  const team = makeTeam({ charter: "hits=0 Look hard." });
  assert.equal(counter(await run(team)), "retune 1");
  const records = team.records();
  team.pass("hits=0\r\n\r\n  Look   hard.");
  assert.equal(counter(await run(team)), "retune 1");
  assert.equal(team.reviews(), 4);
  assert.deepEqual(team.records(), records);
});

for (const [fault, cause] of [
  ["crash", "crash"],
  ["hang", "timeout"],
]) {
  test(`a ${cause} is tried three times, is no miss and moves no counter`, async () => {
    const team = makeTeam({ charter: "hits=0" });
    await run(team);
    team.pass(fault, fault === "hang" ? "timeout: 0.2" : "");
    const pass = await run(team);
    assert.equal(counter(pass), "undecided 1");
    assert.deepEqual([pass.cases[0].runs, pass.cases[0].invalidRuns], [0, 9]);
    assert.match(pass.reason, new RegExp(`3 valid runs are missing .*12 ${cause}`));
  });
}

test("a reviewer that reports the defect with or without it does not keep", async () => {
  const team = makeTeam({ charter: "always" });
  const pass = await run(team);
  assert.equal(counter(pass), "retune 1");
  assert.match(pass.reason, /with or without the defect/);
  assert.deepEqual(
    pass.cases.map(({ hits, voidHits, control }) => [hits, voidHits, control]),
    Array(3).fill([0, 3, "finds"]),
  );
});

test("a case that proves nothing leaves the pass undecided until the history has others", async () => {
  const team = makeTeam({ sites: 1, charter: "always" });
  const pass = await run(team);
  assert.equal(counter(pass), "undecided 0");
  assert.match(pass.reason, /no other site/);
  const records = team.records();
  await run(team);
  assert.deepEqual(team.records(), records);

  for (const name of ["a", "b", "c"]) team.commit("Load", { [`lib/${name}.rb`]: client(name) });
  const later = await run(team);
  assert.deepEqual([counter(later), later.cases.length], ["retune 1", 3]);
});

test("status asks for a return to a kept revision to be recorded, which makes no call", async () => {
  const team = makeTeam();
  for (const words of ["hits=3", "hits=0 one", "hits=0 two"]) {
    team.pass(words);
    await run(team);
  }
  team.pass("hits=3");
  assert.match((await status(team.at)).passes[0].next[0], /calibrate net.*record this keep/);
  assert.doesNotMatch((await run(team)).next.join(), /record this keep/);
  assert.equal(team.reviews(), 12);
  team.pass("hits=0 three");
  assert.equal(counter(await run(team)), "retune 1");
});

test("a keep resets the counter for good, also when a label later fails the kept revision", async () => {
  const team = makeTeam();
  for (const words of ["hits=0 one", "hits=0 two"]) {
    team.pass(words);
    await run(team);
  }
  team.pass("hits=3");
  const kept = await run(team);
  assert.equal(counter(kept), "keep 0");
  const { passes } = await label({ ...team.at, ids: [kept.cases[0].findings[0].id], as: "valid" });
  assert.equal(counter(passes[0]), "retune 1");
});

test("cases that the user chose cannot lift a failed revision, and bebug's can", async () => {
  const team = makeTeam({ charter: "hits=1 only=3" });
  await run(team);
  const { verdict, totals, reason } = await run(team, { commit: team.commits[0] });
  assert.deepEqual([verdict, totals.hits, totals.runs], ["retune", 4, 6]);
  assert.match(reason, /only cases that bebug picks/);
  assert.equal((await run(team, { cases: 3 })).verdict, "keep");
});

test("a void case leaves every revision, stays in the report, and is made up for", async () => {
  const team = makeTeam({ charter: "hits=0" });
  const [{ id }] = (await run(team)).cases;
  await assert.rejects(label({ ...team.at, ids: [id], as: "void" }), /needs a reason/);
  await label({ ...team.at, ids: [id], as: "void", reason: "the caller sets one" });
  const [voided] = (await status(team.at)).passes;
  assert.equal(counter(voided), "undecided 0");
  assert.deepEqual(
    voided.voidCases.map((kase) => [kase.id, kase.reason]),
    [[id, "the caller sets one"]],
  );
  const again = await run(team);
  assert.equal(again.cases.length, 1);
  assert.notEqual(again.cases[0].id, id);
});

test("status shows an edited pass as undecided, and one that is gone as it was last", async () => {
  const team = makeTeam();
  await run(team);
  team.pass("hits=3, and more");
  const edited = await team.bebug("status");
  assert.equal(edited.code, 0);
  assert.match(edited.stdout, /UNDECIDED.*edited since.*bebug calibrate net/s);
  team.write({ ".bebug/passes/net.md": null });
  assert.equal((await status(team.at)).passes[0].verdict, "keep");
});

test("more cases are advised only where nothing else fails the revision", async () => {
  const team = makeTeam({ charter: "hits=1 only=3 wrong=1" });
  await run(team);
  const chosen = await run(team, { commit: team.commits[0] });
  const ids = findings(chosen, /Complaint/).map(({ id }) => id);
  const advises = async (as) =>
    /pick more cases/.test((await label({ ...team.at, ids, as })).passes[0].next.join());
  assert.deepEqual([await advises("valid"), await advises("false")], [true, false]);
});

test("a charter whose accents are saved decomposed is the same revision", async () => {
  const team = makeTeam({ charter: "hits=3 café" });
  await run(team);
  team.pass("hits=3 café".normalize("NFD"));
  assert.deepEqual([(await run(team)).verdict, team.reviews()], ["keep", 4]);
});

test("the library spends nothing when it is asked for a dry run that it does not have", async () => {
  const team = makeTeam();
  for (const work of [calibrate, audit])
    await assert.rejects(work({ ...team.at, passes: ["net"], dryRun: true }), /no dry run/);
  assert.equal(team.reviews(), 0);
});
