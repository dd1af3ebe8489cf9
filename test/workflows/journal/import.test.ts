import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { addEntry } from "../../../src/workflows/journal/add.ts";
import { importLog } from "../../../src/workflows/journal/import.ts";
import { mine } from "../../../src/workflows/journal/mine.ts";
import { triage } from "../../../src/workflows/journal/triage.ts";
import { readJournal } from "../../../src/workspace/journal.ts";
import { tempFolder, writeFiles } from "../../support/repo.ts";
import { client, makeTeam } from "../../support/team.ts";
import { entryTexts, makeEscape, promptsOf, refusal, untriagedIds } from "./support.ts";

const table = (...rows) => `| Defect | Pass | Fix | Class |\n|-|-|-|-|\n${rows.join("\n")}\n`;

test("an import leaves the log as it is, lists what lacks a fix, and adds nothing twice", async () => {
  const team = makeEscape();
  const others = ["| Totals drift | | |", "| Mail is lost | | 1234abc |"];
  const log = table("| Prices hang | Net | soon | no-deadline |", ...others);
  const run = async (text) => {
    team.write({ "docs/escapes.md": text });
    return (await importLog({ ...team.at, file: "docs/escapes.md" })).entries;
  };
  assert.deepEqual(
    (await run(log)).map(({ needsFix }) => needsFix),
    ["the log names none", "the log names none", "1234abc is not in this repository"],
  );
  assert.equal(readFileSync(join(team.root, "docs/escapes.md"), "utf8"), log);
  assert.deepEqual(await untriagedIds(team), []);
  const written = entryTexts(team);
  await run(log);
  assert.deepEqual(entryTexts(team), written);

  const fixed = `| Prices hang | Net | ${team.fix.slice(0, 8)} |`;
  await run(table(...others, fixed));
  await run(table(...others, fixed.replace("hang", "never load")));
  assert.deepEqual(Object.keys(entryTexts(team)), Object.keys(written));
  const [{ id, answer, pass }] = (await triage(team.at)).entries;
  assert.deepEqual([id, answer, pass], ["undated-prices-hang", "caught", "net"]);
});

test("an imported log reaches no reviewer, also where its entry was added first", async () => {
  const team = makeTeam({ sites: 1 });
  const sound = client("prices");
  team.commit("Load the prices", {
    "lib/prices.rb": sound.replace(", timeout: 7", ""),
    "docs/escapes [old].md": "SECRET\n",
  });
  const fix = team.commit("Fix a hang", { "lib/prices.rb": sound });
  await addEntry({ ...team.at, fix, pass: "net" });
  team.write({ "docs/escapes [old].md": table(`| Prices hang | | ${fix} |`) });
  const { entries } = await importLog({ ...team.at, file: "docs/escapes [old].md" });
  assert.equal(entries[0].created, false);
  const [prompt] = promptsOf(team, (await triage(team.at)).entries[0].case);
  assert.doesNotMatch(prompt, /SECRET|escapes/);
});

async function imported(team, log, more) {
  team.write({ "log.md": log });
  return (await importLog({ ...team.at, file: "log.md", ...more })).entries;
}

test("a bare commit is the fix only in a log that cites its fixes so", async () => {
  const team = makeEscape();
  const mend = team.commit("Wait less", { "lib/prices.rb": client("prices") });
  const entry = (commit, more = "") => `## 2024-03-05 Hang\n- sha: ${commit}\n${more}\n`;
  const fixOf = async (log) => (await imported(team, log, { dryRun: true }))[0].fix;
  assert.equal(await fixOf(entry(mend, "- Fix: a deadline")), mend);
  assert.equal(await fixOf(entry(mend)), null);
  assert.equal(await fixOf(entry(team.culprit, "- Fix: a deadline")), null);
  assert.equal(await fixOf(entry(mend) + entry(team.culprit, `- Fix: ${team.fix}`)), null);
  assert.deepEqual(readJournal({ dir: join(team.root, ".bebug") }), []);
});

test("an entry has a class only if the log names it", async () => {
  const log = "| Defect | Pass | Class |\n|-|-|-|\n| A hang | net | |\n| A wait | | No deadline |";
  const entries = await imported(makeEscape(), log);
  assert.deepEqual(
    entries.map((entry) => entry.class),
    [null, "no-deadline"],
  );
});

test("entries of an earlier release are known, though their dates and titles now read otherwise", async () => {
  const team = makeEscape();
  const log =
    "## Prices hang\n*2024-03-05*\n\nFix: soon\n## 2024-04-01\nSymptom: totals\ndrift\nFix: soon\n";
  for (const row of ["3e2bcf51", "acbc88fb"])
    team.write({ [`.bebug/journal/${row}.md`]: `---\nrow: "${row}"\n---\n# In our own words\n` });
  assert.deepEqual(
    (await imported(team, log)).map(({ created }) => created),
    [false, false],
  );
});

test("a row that gains a section of its own is not filed again", async () => {
  const team = makeEscape();
  const index = "| Id | Defect |\n|-|-|\n| B-1 | Prices hang |\n";
  await imported(team, index);
  const entries = await imported(team, `${index}## B-1 No deadline\nFix: soon\n`);
  assert.deepEqual(
    entries.map(({ created }) => created),
    [false],
  );
});

test("a file that is no log is refused", async () => {
  const team = makeTeam({ sites: 0 });
  team.write({ "notes.md": "# Notes\n| Page | Topic |\n|-|-|\n| [Passes](a.md) | b |\n" });
  await assert.rejects(importLog({ ...team.at, file: "notes.md" }), refusal(/holds no defect/));
  await assert.rejects(importLog({ ...team.at, file: "log.md" }), refusal(/no such file/));
});

test("mine puts a revert before a fix, and leaves out chores and known fixes", async () => {
  const team = makeEscape();
  const bad = team.commit("Wait longer", { "lib/part0.rb": client("part0").replace("7", "700") });
  team.git("revert", "--no-edit", bad);
  const revert = team.git("rev-parse", "HEAD");
  team.commit("Fix a typo", { "lib/part0.rb": client("part_0") });
  const proposed = async () =>
    (await mine(team.at)).proposals.map(({ fix, introduced }) => [fix, introduced]);
  assert.deepEqual(await proposed(), [
    [revert, bad],
    [team.fix, team.culprit],
  ]);
  await addEntry({ ...team.at, fix: revert });
  assert.deepEqual(await proposed(), [[team.fix, team.culprit]]);
});

function entryOf(content, name = "hang.md") {
  const dir = tempFolder();
  writeFiles(dir, { [`journal/${name}`]: content, "journal/README.md": "Our escapes\n" });
  const [{ path: _, ...entry }] = readJournal({ dir });
  return entry;
}

test("an entry reads the same however it was saved", () => {
  const text =
    "---\nfix: 0123456\nintroduced: 12345e6\nclass: slow\n---\n# Hang\n\nNo end.\n\nNote\n";
  const entry = {
    id: "hang",
    fix: "0123456",
    introduced: "12345e6",
    class: "slow",
    defect: "Hang. No end.",
  };
  const windows = `\ufeff${text.replaceAll("\n", "\r\n")}`;
  const capitals = text.replace("fix", "Fix").replace("class: slow", "CLASS: Slow");
  for (const saved of [
    text,
    text.replace("# ", "#\u00a0"),
    windows,
    Buffer.from(windows, "utf16le"),
    capitals,
  ])
    assert.deepEqual(entryOf(saved, "Hang.MD"), entry);
});

test("a pull request's number is no comment", () => {
  assert.equal(entryOf("---\nfix: #12 # merged in May\n---\nHang").fix, "#12");
});

test("a faulty entry is refused with its line", () => {
  assert.throws(() => entryOf("# Hang\n"), refusal(/hang.md:1.*frontmatter/));
  assert.throws(() => entryOf("---\nclas: a\n---\nHang"), refusal(/hang.md:2.*"class"/));
  assert.throws(() => entryOf("---\nmentions: ['(']\n---\nHang"), refusal(/regular expression/));
  assert.throws(() => entryOf("---\nfix: abc1234\n---\n"), refusal(/what the defect is/));
});

test("an entry keeps its fix when the log names another, and a note says so", async () => {
  const team = makeEscape();
  const later = team.commit("Fix the deadline", { "lib/prices.rb": client("prices") });
  const notes = [];
  const onEvent = ({ type, message }) => type === "note" && notes.push(message);
  for (const fix of [team.fix, later]) {
    team.write({ "escapes.md": table(`| Prices hang | | ${fix} | |`) });
    const { entries } = await importLog({ ...team.at, file: "escapes.md", onEvent });
    assert.equal(entries[0].fix, team.fix);
  }
  assert.match(notes.join(), new RegExp(`keeps its fix .* the log names ${later.slice(0, 7)}`));
});
