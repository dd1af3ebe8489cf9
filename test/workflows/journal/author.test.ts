import assert from "node:assert/strict";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { addEntry } from "../../../src/workflows/journal/add.ts";
import { mine } from "../../../src/workflows/journal/mine.ts";
import { triage } from "../../../src/workflows/journal/triage.ts";
import { modelServer } from "../../support/model-server.ts";
import {
  entryTexts,
  escapeWithAuthor,
  makeEscape,
  promptsOf,
  readingOf,
  untriagedIds,
} from "./support.ts";

const add = (team, flags = {}) => addEntry({ ...team.at, fix: team.fix, ...flags });

test("the author's reading becomes the entry, and is paid for once", async () => {
  const team = await escapeWithAuthor();
  const { entry, evidence, calls } = await add(team);
  assert.deepEqual(
    [
      entry.introduced,
      entry.confirmed,
      entry.places,
      entry.class,
      entry.pass,
      evidence.foundBy,
      calls,
    ],
    [team.culprit, true, ["lib/prices.rb:9"], "endless-wait", "net", "author", 1],
  );
  assert.equal(entry.defect, "The request has no deadline. A slow service stops the shop.");
  assert.match(team.author.asked[0].task, /\+ .*timeout: DEADLINE.*Load the prices.*- net /s);
  const before = entryTexts(team);
  assert.equal((await add(team)).calls, 0);
  assert.deepEqual(entryTexts(team), before);
});

test("the author can search the real history, and its tree lacks the hidden files", async () => {
  const team = makeEscape();
  const uses = [
    { name: "git", input: { args: ["log", "--format=%H", "-Sprices(url)"] } },
    { name: "read_file", input: { path: "README.md" } },
  ];
  const server = await modelServer(({ turn }) =>
    turn === 0 ? { uses } : JSON.stringify(readingOf(team)),
  );
  team.config(`hide: [README.md]\nauthor: { runner: openai, model: m, baseUrl: ${server.url}/v1 }`);
  await add(team);
  const [log, hidden] = server.calls[1].results;
  assert.match(log.text, new RegExp(team.culprit));
  assert.doesNotMatch(hidden.text, /small shop/);
  assert.ok(server.calls[0].tools.includes("read_file"));
});

test("a person's commit, class, pass and words win over the author's", async () => {
  const team = await escapeWithAuthor({}, ({ commits }) => ({
    introduced: commits[0],
    pass: null,
  }));
  const text = `---\r\n{ fix: ${team.fix}, introduced: ${team.culprit},\r\n  class: no-deadline }\r\n---\r\n# My own words\r\n`;
  team.write({ ".bebug/journal/mine.md": text });
  const notes = [];
  const { passes } = await triage({ ...team.at, onEvent: ({ message }) => notes.push(message) });
  const kase = passes[0].cases.find(({ origin }) => origin === "journal");
  assert.deepEqual(
    [kase.commit, kase.class, kase.defect],
    [team.culprit, "no-deadline", "My own words"],
  );
  assert.match(notes.join("\n"), /keeps your commit/);
  assert.doesNotMatch(entryTexts(team)["mine.md"], /[^\r]\n/);
});

for (const [what, says] of [
  ["is not sure", { sure: false }],
  [
    "quotes a line that the commit does not have",
    { places: [{ file: "lib/prices.rb", code: "sleep" }] },
  ],
]) {
  test(`where the author ${what}, a miss is undecided`, async () => {
    const team = await escapeWithAuthor({ charter: "hits=0" }, () => says);
    assert.equal((await add(team)).entry.confirmed, false);
    assert.equal((await triage(team.at)).entries[0].answer, "undecided");
  });
}

for (const [what, introduced] of [
  ["no commit", () => null],
  ["the fix itself", ({ fix }) => fix],
  ["an option", () => "--all"],
]) {
  test(`where the author names ${what}, the case reverses the fix`, async () => {
    const team = await escapeWithAuthor({}, (own) => ({ introduced: introduced(own) }));
    const { entry, evidence } = await add(team);
    assert.equal(entry.introduced, null);
    assert.match(evidence.reversedBecause, /unknown/);
  });
}

test("a fix that the author dismisses tests no pass and fails no check", async () => {
  const team = await escapeWithAuthor({}, () => ({
    kind: "unseeable",
    why: "The service changed.",
  }));
  const { entry } = await add(team);
  assert.equal(entry.dismissed, "No review could see it. The service changed.");
  assert.deepEqual(await untriagedIds(team), []);
  const { entries } = await triage({ ...team.at, entries: [entry.id] });
  assert.deepEqual([entries[0].answer, team.reviews()], ["not-reviewable", 0]);
});

test("an author whose answers cannot be used leaves the entry to blame", async () => {
  const team = await escapeWithAuthor({ charter: "hits=0" }, () => ({ class: "../x" }));
  const { entry, pending } = await add(team, { class: "no-deadline" });
  assert.deepEqual([entry.introduced, entry.confirmed, pending], [team.culprit, true, false]);
  assert.equal((await triage(team.at)).entries[0].answer, "missed");
});

test("with a manual author the entry waits, and keeps what a person gave", async () => {
  const team = makeEscape();
  team.config("author: { runner: manual }");
  const first = await team.bebug("journal", "add", "--fix", "HEAD", "--class", "slow", "--json");
  const [packet] = JSON.parse(first.stdout).waiting;
  assert.equal(first.code, 3);
  writeFileSync(packet.review, JSON.stringify(readingOf(team)));
  const second = await team.bebug("journal", "add", "--fix", "HEAD", "--json");
  const { entry } = JSON.parse(second.stdout);
  assert.deepEqual([second.code, entry.class, entry.confirmed], [0, "slow", true]);
});

test("an author that lacks its key does not stop `add`", async () => {
  const team = makeEscape();
  team.config("author: { runner: anthropic }");
  const { code, stderr } = await team.bebug("journal", "add", "--fix", "HEAD");
  assert.equal(code, 0);
  assert.match(stderr, /blame alone decides.*ANTHROPIC_API_KEY/);
});

test("the judge is shown the fix, and the reviewer is not", async () => {
  const team = await escapeWithAuthor();
  const judge = await modelServer(
    () =>
      '{"review": true, "findings": [{"number": 1, "quote": "This request has no timeout.", "file": null, "line": null, "why": "", "label": "hit"}]}',
  );
  team.config(`${team.author.config}judge: { runner: openai, model: j, baseUrl: ${judge.url}/v1 }`);
  await add(team);
  const [{ case: id }] = (await triage(team.at)).entries;
  assert.ok(judge.calls.some(({ task }) => task.includes("timeout: DEADLINE")));
  assert.doesNotMatch(promptsOf(team, id).join(), /DEADLINE/);
});

test("triage writes one guide-only probe for the kind, from a prompt with no charter", async () => {
  const team = await escapeWithAuthor({ charter: "hits=0 CHARTER-WORDS" });
  await add(team);
  const { probes, entries } = await triage(team.at);
  assert.equal(entries[0].answer, "missed");
  assert.deepEqual(probes, [join(team.root, ".bebug/probes/endless-wait.yaml")]);
  assert.match(
    readFileSync(probes[0], "utf8"),
    /^class: endless-wait$.*^guide: Let a call wait\.$/ms,
  );
  assert.doesNotMatch(team.author.asked.at(-1).task, /CHARTER-WORDS/);
  assert.deepEqual((await triage({ ...team.at, entries: ["prices"] })).probes, []);
});

test("mine has the author screen each proposal, and --add files them at no further call", async () => {
  const team = await escapeWithAuthor();
  const { proposals, calls } = await mine(team.at);
  assert.deepEqual(
    [proposals.map(({ fix, sure }) => [fix, sure]), calls],
    [[[team.fix, "confirmed"]], 1],
  );
  assert.ok(!existsSync(join(team.root, ".bebug/journal")));
  assert.equal((await mine({ ...team.at, add: true })).calls, 0);
  assert.match(
    Object.values(entryTexts(team))[0],
    /confirmed: true.*# The request has no deadline/s,
  );
  assert.deepEqual((await mine(team.at)).proposals, []);
});

test("mine files nothing that the author dismisses", async () => {
  const team = await escapeWithAuthor({}, () => ({ kind: "no-defect" }));
  const { proposals, dismissed } = await mine({ ...team.at, add: true });
  assert.deepEqual([proposals, dismissed.map(({ fix }) => fix)], [[], [team.fix]]);
});

test("while the author's server is down, mine and add give blame's answer and exit 0", async () => {
  const team = makeEscape();
  const { url } = await modelServer(() => ({ status: 400, body: "{}" }));
  team.config(`author: { runner: openai, model: writer, baseUrl: ${url}/v1 }\n`);
  const codeOf = async (...args) => {
    const { code, json } = await team.bebug("journal", ...args, "--json");
    return [code, json.pending];
  };
  assert.deepEqual(await codeOf("mine"), [0, true]);
  assert.deepEqual(await codeOf("mine", "--add"), [3, true]);
  assert.deepEqual(await codeOf("add", "--fix", team.fix), [0, true]);
});
