import assert from "node:assert/strict";
import { readFileSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { audit, calibrate, label, status } from "../../../src/index.ts";
import { addEntry } from "../../../src/workflows/journal/add.ts";
import { triage } from "../../../src/workflows/journal/triage.ts";
import { retire } from "../../../src/workflows/retire.ts";
import { client, makeTeam } from "../../support/team.ts";
import { makeEscape, promptsOf, refusal, untriagedIds } from "./support.ts";

async function escaped(options = {}, flags = { class: "no-deadline" }) {
  const team = makeEscape(options);
  const { entry } = await addEntry({ ...team.at, fix: team.fix, ...flags });
  const edit = (from, to) =>
    team.write({
      [`.bebug/journal/${entry.id}.md`]: readFileSync(entry.path, "utf8").replace(from, to),
    });
  return { ...team, entry, edit };
}

for (const [hits, answer, verdict] of [
  [0, "missed", "retune"],
  [1, "sometimes", "retune"],
  [2, "sometimes", "keep"],
  [3, "caught", "keep"],
]) {
  test(`${hits} hits of 3 is "${answer}", and the verdict ${verdict}`, async () => {
    const team = await escaped({ charter: `hits=${hits}` });
    assert.deepEqual(await untriagedIds(team), [team.entry.id]);
    const { entries, passes } = await triage(team.at);
    assert.deepEqual([entries[0].answer, entries[0].hits], [answer, hits]);
    assert.equal(passes[0].verdict, verdict);
    assert.deepEqual(await untriagedIds(team), []);
  });
}

test("the replay shows the culprit, hides the fix, and stays for later revisions", async () => {
  const team = await escaped();
  const [{ case: id }] = (await triage(team.at)).entries;
  const prompts = promptsOf(team, id);
  assert.equal(prompts.length, 3);
  for (const prompt of prompts) {
    assert.match(prompt, /Load the prices[\s\S]*\+ {4}http\.get\(url\)/);
    assert.doesNotMatch(prompt, /DEADLINE|could hang|prices_test/);
  }
  assert.equal((await triage({ ...team.at, entries: ["prices"] })).calls, 0);
  team.pass("hits=3 reworded");
  const [{ cases }] = (await calibrate({ ...team.at, passes: ["net"] })).passes;
  const { commit, hits, anchors } = cases.find((one) => one.id === id);
  const site = { file: "lib/prices.rb", start: 9, end: 9 };
  assert.deepEqual([commit, hits, anchors], [team.culprit, 3, [site]]);
});

test("a culprit too large to review gives way to the fix, reversed without its tests", async () => {
  const team = makeTeam({ sites: 1 });
  const sound = client("prices");
  team.commit("Import the old shop", {
    "lib/prices.rb": sound.replace(", timeout: 7", ""),
    "lib/table.txt": "row\n".repeat(4000),
  });
  const files = { "lib/prices.rb": sound, "test/prices_test.rb": "check\n", "NEWS.md": "Hang\n" };
  const fix = team.commit("Fix a hang", files);
  const { evidence } = await addEntry({ ...team.at, fix, class: "no-deadline" });
  assert.match(evidence.reversedBecause, /4,011 lines/);
  const [{ answer, case: id }] = (await triage(team.at)).entries;
  assert.equal(answer, "caught");
  assert.match(promptsOf(team, id)[0], /Update prices\.rb[\s\S]*\+ {4}http\.get\(url\)/);
  assert.doesNotMatch(promptsOf(team, id)[0], /\b(fix|revert|hang)\b|prices_test|NEWS/i);
});

test("a class that no pass claims is an answer, until a pass claims it", async () => {
  const team = await escaped({ charter: "Look for timeouts." }, { class: "dropped-timeout" });
  const { entries, calls } = await triage(team.at);
  assert.deepEqual([entries[0].answer, entries[0].nearest.pass, calls], ["unclaimed", "net", 0]);
  assert.deepEqual(await untriagedIds(team), []);
  team.config("profiles: { default: [rubric] }");
  assert.deepEqual(await untriagedIds(team), [team.entry.id]);
});

test("by class, the default profile's passes are asked and no other", async () => {
  const team = await escaped();
  team.pass("hits=0", "", "spare");
  team.config("profiles: { default: [net] }");
  assert.deepEqual(
    (await triage(team.at)).entries.map(({ pass }) => pass),
    ["net"],
  );
});

test("a retired pass is not asked", async () => {
  const team = await escaped();
  await calibrate({ ...team.at, passes: ["net"] });
  await retire({ ...team.at, pass: "net", reason: "too slow" });
  assert.equal((await triage(team.at)).entries[0].answer, "unclaimed");
});

test("a case that a person voids is not reviewable", async () => {
  const team = await escaped({ charter: "hits=0" });
  const [{ case: id }] = (await triage(team.at)).entries;
  await label({ ...team.at, ids: [id], as: "void", reason: "only production shows it" });
  const { entries, calls } = await triage({ ...team.at, entries: [team.entry.path] });
  assert.deepEqual([entries[0].answer, calls], ["not-reviewable", 0]);
  assert.match(entries[0].reason, /only production shows it/);
});

test("runs that fail are no miss, and leave the entry untriaged", async () => {
  const team = await escaped();
  assert.equal((await triage({ ...team.at, maxCalls: 1 })).entries[0].answer, "undecided");
  assert.deepEqual(await untriagedIds(team), [team.entry.id]);
});

test("with no mentions, a finding on the defect is left to a person", async () => {
  const team = await escaped({}, { class: "slow-page", pass: "net" });
  const { entries, passes } = await triage(team.at);
  assert.equal(entries[0].answer, "undecided");
  const { findings } = passes[0].cases.find(({ id }) => id === entries[0].case);
  await label({ ...team.at, ids: findings.map(({ id }) => id), as: "hit" });
  assert.deepEqual(await untriagedIds(team), []);
});

test("notes leave an entry triaged, and a new description does not", async () => {
  const team = await escaped();
  await triage(team.at);
  team.edit(/$/, "\nWe talked it over on Monday.\n");
  assert.deepEqual(await untriagedIds(team), []);
  team.edit(/^# .*/m, "# The request has no deadline");
  const notes = [];
  const { calls } = await triage({ ...team.at, onEvent: ({ message }) => notes.push(message) });
  assert.equal(calls, 3);
  assert.match(notes.join("\n"), /its earlier case still counts/);
});

test("a commit that was rebased away is named, with the entry and a way on", async () => {
  const team = await escaped();
  team.edit(team.culprit, "a".repeat(40));
  await assert.rejects(triage(team.at), refusal(/journal.*`introduced`.*rebased away.*became/));
  await assert.rejects(triage({ ...team.at, entries: ["x9"] }), refusal(/no journal entry "x9"/));
  assert.equal(team.reviews(), 0);
});

test("an entry that is stale or unreadable stops no other, and the command then exits 2", async () => {
  const team = await escaped();
  team.write({
    ".bebug/journal/1-gone.md": `---\nfix: ${"a".repeat(40)}\n---\n# It was rebased\n`,
    ".bebug/journal/2-odd.md": "No frontmatter\n",
  });
  const { code, stdout, stderr } = await team.bebug("journal", "triage");
  assert.equal(code, 2);
  assert.match(stdout, /^2023-11-14-.* {2}caught/);
  assert.match(stderr, /2-odd\.md:1.*1-gone\.md.*rebased away/s);
});

test("no class is taken from the pass, so other words at the defect are no miss", async () => {
  const team = await escaped({}, { pass: "net" });
  assert.equal(team.entry.class, null);
  assert.equal((await triage(team.at)).entries[0].answer, "undecided");
});

/** The fix only adds a line, next to one line of each of two commits. */
async function closeCall(charter) {
  const team = makeTeam({ sites: 1, charter });
  const file = (...lines) => ({ "lib/prices.rb": `${lines.join("\n")}\n` });
  const first = team.commit("Open the connection", file("http = connect"));
  const second = team.commit("Load the prices", file("http = connect", "http.get(url)"));
  const fix = team.commit("Fix a hang", file("http = connect", "http.limit = 7", "http.get(url)"));
  const { entry } = await addEntry({ ...team.at, fix, class: "no-deadline" });
  return { ...team, fix, entry, other: entry.introduced === first ? second : first };
}

test("a miss on a close call is undecided until a person confirms the commit, at no further call", async () => {
  const team = await closeCall("hits=0");
  const only = async (options) => {
    const { entries, passes, calls } = await triage({ ...team.at, ...options });
    return [entries[0].answer, /the escaped defect \S+ in 0\/3/.test(passes[0].reason), calls];
  };
  assert.equal(team.entry.confirmed, false);
  assert.deepEqual((await only()).slice(0, 2), ["undecided", false]);
  assert.deepEqual(await untriagedIds(team), [team.entry.id]);
  await addEntry({ ...team.at, fix: team.fix, introduced: team.entry.introduced });
  assert.deepEqual(await only({ entries: [team.entry.id] }), ["missed", true, 0]);
});

test("naming another commit takes the unconfirmed replay out", async () => {
  const team = await closeCall("hits=0");
  await triage(team.at);
  await addEntry({ ...team.at, fix: team.fix, introduced: team.other });
  const [{ cases }] = (await triage(team.at)).passes;
  const replays = cases.filter(({ origin }) => origin === "journal");
  assert.deepEqual(
    replays.map(({ commit }) => commit),
    [team.other],
  );
});

test("the commit that the fix's message names beats blame's", async () => {
  const team = makeEscape();
  const files = { "lib/part0.rb": client("part0").replace("field1", "field0") };
  const fix = team.commit(`Mend a field\n\nFixes: ${team.culprit.slice(0, 12)}`, files);
  const { entry, evidence } = await addEntry({ ...team.at, fix });
  assert.deepEqual([entry.introduced, evidence.foundBy], [team.culprit, "message"]);
});

for (const [message, title] of [
  ["Merge branch 'f'", "Fix the wait for a part"],
  ["Merge branch 'f'\n\nConflicts:\n\tlib/part0.rb", "Fix the wait for a part"],
  ["Merge pull request #7 from a/f\n\nShorten the wait", "Shorten the wait"],
]) {
  test(`a merge is titled by what it merged: ${JSON.stringify(message)}`, async () => {
    const team = makeTeam({ sites: 1 });
    team.git("checkout", "-qb", "f");
    team.commit("Prepare", { "lib/other.rb": "x = 1\n" });
    team.commit("Fix the wait for a part", { "lib/part0.rb": client("part0").replace("7", "3") });
    team.git("checkout", "-q", "-");
    team.git("merge", "-q", "--no-ff", "-m", message, "f");
    assert.equal((await addEntry({ ...team.at, fix: "HEAD" })).entry.defect, title);
  });
}

test("a triage that has its answer goes on until the pass has its verdict", async () => {
  const team = await escaped();
  const first = await triage({ ...team.at, jobs: 1, maxCalls: 3 });
  assert.deepEqual([first.entries[0].answer, first.passes[0].verdict], ["caught", "undecided"]);
  assert.equal((await triage(team.at)).passes[0].verdict, "keep");
  assert.deepEqual((await triage(team.at)).entries, []);
});

const verdicts = async (team) =>
  (await status(team.at)).passes.map(({ pass, totals }) => `${pass} ${totals.hits}/${totals.runs}`);

test("an entry that is dismissed after a miss fails its pass no more", async () => {
  const team = await escaped({ charter: "hits=0" });
  await triage(team.at);
  assert.deepEqual(await verdicts(team), ["net 0/6"]);
  team.edit("class:", "dismissed: No review could see it.\nclass:");
  const { entries, calls } = await triage(team.at);
  assert.deepEqual([entries[0].answer, calls], ["not-reviewable", 0]);
  assert.deepEqual(await verdicts(team), ["net 0/3"]);
  assert.deepEqual((await triage(team.at)).entries, []);
});

test("an entry that is handed to another pass counts for that one alone, and can be handed back", async () => {
  const team = await escaped({ charter: "hits=0" }, { class: "no-deadline", pass: "net" });
  team.pass("hits=3", "", "other");
  await triage(team.at);
  team.edit("pass: net", "pass: other");
  await triage(team.at);
  assert.deepEqual(await verdicts(team), ["net 0/3", "other 6/6"]);
  team.edit("pass: other", "pass: net");
  const { entries, calls } = await triage(team.at);
  assert.deepEqual([entries[0].answer, calls], ["missed", 0]);
  assert.deepEqual(await verdicts(team), ["net 0/6", "other 3/3"]);
});

test("a keep on three cases needs no firmer evidence for having an escaped defect too", async () => {
  const team = await escaped({ sites: 3 }, { class: "endless-wait", pass: "net" });
  team.edit("class:", "mentions: [timeout, deadline]\nclass:");
  await calibrate({ ...team.at, passes: ["net"], cases: 3 });
  const [{ verdict, next }] = (await triage(team.at)).passes;
  assert.deepEqual([verdict, next], ["keep", []]);
});

test("a case comes back, and the gate waits for it, when `dismissed` or another pass is deleted", async () => {
  const team = await escaped({ charter: "hits=0" });
  team.config("profiles: { default: [net] }\n");
  team.pass("hits=3", "", "other");
  await triage(team.at);
  for (const key of ["dismissed: Unfair.\n", "pass: other\n"]) {
    team.edit("class:", `${key}class:`);
    await triage(team.at);
    assert.equal((await verdicts(team))[0], "net 0/3");
    team.edit(key, "");
    assert.deepEqual(await untriagedIds(team), [team.entry.id]);
    assert.equal((await triage(team.at)).entries[0].answer, "missed");
    assert.deepEqual([(await verdicts(team))[0], await untriagedIds(team)], ["net 0/6", []]);
  }
});

test("an entry that names a pass's former name stays with that pass", async () => {
  const team = await escaped({ charter: "hits=0" }, { class: "no-deadline", pass: "net" });
  await triage(team.at);
  const passes = join(team.root, ".bebug/passes");
  renameSync(join(passes, "net.md"), join(passes, "web.md"));
  const [{ pass, answer }] = (await triage({ ...team.at, entries: [team.entry.id] })).entries;
  assert.deepEqual([pass, answer, await verdicts(team)], ["web", "missed", ["web 0/6"]]);
});

test("an audit's use of an entry is no triage", async () => {
  const team = await escaped({}, {});
  await audit({ ...team.at, passes: ["net"] });
  assert.deepEqual(await untriagedIds(team), [team.entry.id]);
  assert.equal((await triage(team.at)).entries[0].answer, "unclaimed");
  assert.deepEqual(await untriagedIds(team), []);
});

test("a confirmed miss stands when its entry is deleted", async () => {
  const team = await escaped({ charter: "hits=0" });
  team.edit(/introduced: .*\n(confirmed: .*\n)?/, "introduced: broke\nconfirmed: false\n");
  team.git("tag", "broke", team.culprit);
  const reason = async () => (await status(team.at)).passes[0].reason;
  await triage(team.at);
  assert.doesNotMatch(await reason(), /the escaped defect .* in 0\/3/);
  team.edit("confirmed: false", "confirmed: true");
  team.pass("hits=0 edited");
  await calibrate({ ...team.at, passes: ["net"] });
  rmSync(team.entry.path);
  assert.match(await reason(), /the escaped defect .* in 0\/3/);
});
