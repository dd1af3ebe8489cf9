import assert from "node:assert/strict";
import { execSync } from "node:child_process";
import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { calibrate } from "../../src/index.ts";
import { addEntry } from "../../src/workflows/journal/add.ts";
import { triage } from "../../src/workflows/journal/triage.ts";
import { faultIn } from "../../src/workflows/retune/draft.ts";
import { retune } from "../../src/workflows/retune/retune.ts";
import { verify } from "../../src/workflows/verify/verify.ts";
import { CONFIRMED, scriptedAuthor } from "../support/author.ts";
import { tempFolder } from "../support/repo.ts";
import { makeTeam } from "../support/team.ts";
import { escapeWithAuthor } from "./journal/support.ts";

const DRAFT = {
  why: "It never asks how long a call may take.",
  unclaimed: ["no-deadline", "made-up"],
  remedy: "question",
  edits: [{ search: "hits=0", replace: "hits=9 Can a call wait for ever?" }],
};

async function failed(charter = "hits=0", draft = DRAFT) {
  const team = makeTeam({ sites: 2, charter });
  const author = await scriptedAuthor({ retune: () => draft });
  team.config(author.config);
  await calibrate({ ...team.at, passes: ["net"] });
  return { ...team, author, file: join(team.root, ".bebug/passes/net.md") };
}

test("the author is shown the miss, and its edit is a patch that bebug does not apply", async () => {
  const team = await failed();
  const before = readFileSync(team.file, "utf8");
  const { edit, calls } = await retune({ ...team.at, pass: "net" });
  assert.match(team.author.asked[0].task, /hits=0.*0 of 3 runs.*\+ {4}http\.get\(url\)/s);
  assert.deepEqual([edit.unclaimed, calls], [["no-deadline"], 1]);
  assert.equal(readFileSync(team.file, "utf8"), before);
  assert.equal((await retune({ ...team.at, pass: "net" })).calls, 0);
  execSync(edit.apply);
  assert.equal(readFileSync(team.file, "utf8"), before.replace("hits=0", DRAFT.edits[0].replace));
});

test("the patch fits a file with a byte order mark and CRLF, outside the repository", async () => {
  const team = await failed();
  const dir = tempFolder();
  const text = `\ufeff${readFileSync(team.file, "utf8").replaceAll("\n", "\r\n")}`;
  team.write({ ".bebug/passes/net.md": text });
  cpSync(join(team.root, ".bebug"), dir, { recursive: true });
  execSync((await retune({ ...team.at, dir, pass: "net" })).edit.apply, { stdio: "ignore" });
  const after = readFileSync(join(dir, "passes/net.md"), "utf8");
  assert.equal(after, text.replace("hits=0", DRAFT.edits[0].replace));
});

test("an edit that names a known case is never offered", async () => {
  const edits = [{ search: "hits=0", replace: "hits=0 Look at http.get." }];
  const { code, stdout, stderr } = await (await failed("hits=0", { ...DRAFT, edits })).bebug(
    "retune",
    "net",
  );
  assert.equal(code, 3);
  assert.match(stderr, /it names http, from a known case/);
  assert.doesNotMatch(stdout, /Look at/);
});

test("an edit has to be small, to fit in one place, and to borrow no name", () => {
  const names = new Set([
    "prices.rb",
    "lib/prices.rb",
    "loadPrices",
    "max_age",
    "retry",
    "timeout",
  ]);
  const fault = (replace, search = "Review.") =>
    faultIn({ edits: [{ search, replace }] }, "Review. Use `timeout`. Be brief. Be brief.", names);
  for (const words of [
    "lib/prices.rb.",
    "prices.rb",
    "loadPrices",
    "max_age",
    "`retry`",
    "retry()",
  ])
    assert.match(fault(`Review ${words}`), /from a known case/, words);
  assert.equal(fault("Review each retry and its `timeout`, e.g. with `git grep`."), undefined);
  assert.match(fault("word ".repeat(121)), /no small edit/);
  assert.match(fault("Be short.", "Be brief."), /exactly once/);
  assert.match(fault("Review.  "), /the same/);
});

test("a pass with nothing to mend costs no call, and with no author there is advice", async () => {
  const kept = await failed("hits=3");
  assert.equal((await retune({ ...kept.at, pass: "net" })).outcome, "nothing to mend");
  assert.deepEqual(kept.author.asked, []);
  const team = await failed();
  team.config("author: none");
  const { outcome, diagnosis } = await retune({ ...team.at, pass: "net" });
  assert.deepEqual([outcome, diagnosis.instruments[0].runs], ["advice", 3]);
});

for (const [name, inVerdict] of [
  ["no-deadline", true],
  ["endless-wait", false],
]) {
  test(`verify tests the edit on a fresh defect like the escaped ${name}`, async () => {
    const team = await escapeWithAuthor({ sites: 4, charter: "hits=0" }, () => ({ class: name }), {
      retune: () => DRAFT,
    });
    await addEntry({ ...team.at, fix: team.fix });
    const [probe] = (await triage(team.at)).probes;
    execSync((await retune({ ...team.at, pass: "net" })).edit.apply);
    const { comparison, passes } = await verify({ ...team.at, pass: "net" });
    const alike = comparison.cases.filter(({ after }) => probe.endsWith(`/${after.probe}.yaml`));
    assert.deepEqual(
      alike.map(({ fresh, before, after }) => [fresh, before.hits, after.hits]),
      [[true, 0, 3]],
    );
    assert.ok(![team.fix, team.culprit].includes(alike[0].after.commit));
    assert.equal(
      passes[0].cases.some(({ id }) => id === alike[0].id),
      inVerdict,
    );
    assert.deepEqual([comparison.outcome, passes[0].verdict], ["better", "keep"]);
    assert.equal((await verify({ ...team.at, pass: "net" })).calls, 0);
  });
}

test("an edit is not verified while the kind of an escaped defect has no fresh case", async () => {
  const answers = { retune: () => DRAFT, check: () => ({ ...CONFIRMED, real: false }) };
  const team = await escapeWithAuthor({ sites: 4, charter: "hits=0" }, undefined, answers);
  await addEntry({ ...team.at, fix: team.fix });
  await triage(team.at);
  execSync((await retune({ ...team.at, pass: "net" })).edit.apply);
  const { noSite, decision } = await verify({ ...team.at, pass: "net" });
  assert.match(decision, /no fresh case of endless-wait, so the edit is not verified/);
  assert.ok(noSite);
});
