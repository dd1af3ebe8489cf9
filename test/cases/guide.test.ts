import assert from "node:assert/strict";
import { existsSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import { calibrate, inject } from "../../src/index.ts";
import { dryRun } from "../../src/workflows/calibrate/dry-run.ts";
import { onboard } from "../../src/workflows/onboard.ts";
import { CONFIRMED, draftFor, scriptedAuthor } from "../support/author.ts";
import { tempFolder } from "../support/repo.ts";
import { client, makeTeam, PROBE } from "../support/team.ts";

process.env.TMPDIR = tempFolder();

const GUIDE = "guide: Take the limit off one request.\n";
const GUIDED = `class: no-deadline\ndefect: No deadline.\nmentions: [timeout]\n${GUIDE}`;

async function writingTeam({ answers, probe = GUIDED, config = "", sites = 2 } = {}) {
  const team = makeTeam({ sites, charter: "hits=3 CHARTER-WORDS" });
  const author = await scriptedAuthor(answers);
  team.write({ ".bebug/probes/ruby-get.yaml": probe });
  team.config(author.config + config);
  const notes = [];
  const onEvent = ({ type, message }) => type === "note" && notes.push(message);
  const options = { ...team.at, probe: "no-deadline", passes: ["net"], onEvent };
  return { team, author, options, said: () => notes.join("\n") };
}

describe("a written case", { concurrency: 3 }, () => {
  test("is chosen, written and checked by a model that never sees the charter, and paid for once", async () => {
    const { team, author, options, said } = await writingTeam({
      sites: 7,
      answers: { commits: ({ task }) => ({ commits: [/^(\w+) Load part 1$/m.exec(task)[1]] }) },
    });
    const [kase] = (await inject(options)).cases;
    assert.match(kase.patch, /^- {4}http\.get\(url, timeout: 7\)\n\+ {4}http\.get\(url\)$/m);
    assert.deepEqual(
      [kase.commit, kase.defect, kase.anchors[0].start, kase.unparsed],
      [team.commits[1], "The request can hang.", 9, true],
    );
    assert.match(said(), /no grammar here for \*\.rb.*not parsed/);
    assert.match(author.asked[1].task, /Take the limit off one request/);
    assert.doesNotMatch(JSON.stringify(author.asked), /CHARTER-WORDS|PROOF-WORDS/);

    const [{ cases }] = (await calibrate(options)).passes;
    assert.deepEqual(
      cases.map(({ id, origin, runs, proof }) => [id, origin, runs, proof]),
      [[kase.id, "guide", 3, { input: "PROOF-WORDS", file: "lib/part1.rb", line: 9 }]],
    );
    assert.equal(author.topics(), "commits draft check");
  });

  test("is written in a sandbox without the charters", async () => {
    const read = { uses: [{ name: "read_file", input: { path: "REVIEW.md" } }] };
    const { team, author, options } = await writingTeam({
      answers: { draft: ({ turn, file }) => (turn === 0 ? read : draftFor(file)) },
    });
    team.commit("Say how to review", { "REVIEW.md": "CHARTER-WORDS\n" });
    team.commit("Load more", { "lib/more.rb": client("more") });
    team.write({
      ".bebug/passes/other.md": "---\ncatches: [no-deadline]\ncharter: REVIEW.md\n---\n",
    });
    assert.equal((await inject(options)).cases.length, 1);
    assert.match(author.asked[1].results[0].text, /no such file/);
  });

  test("is written without a charter's companions or a link's target, but with the project's rules for project-rule", async () => {
    const skill = ".claude/skills/review";
    const paths = [`${skill}/references/list.md`, "docs/linked.md", "CLAUDE.md", "docs/other.md"];
    const read = { uses: paths.map((path) => ({ name: "read_file", input: { path } })) };
    const { team, author, options } = await writingTeam({
      answers: { draft: ({ turn, file }) => (turn === 0 ? read : draftFor(file)) },
    });
    team.commit("Say how to review", {
      ...Object.fromEntries(paths.map((path) => [path, "WORDS\n"])),
      [`${skill}/SKILL.md`]: "Follow references/list.md.\n",
    });
    team.commit("Load more", { "lib/more.rb": client("more") });
    symlinkSync("docs/linked.md", join(team.root, "REVIEW.md"));
    for (const [id, charter] of [`${skill}/SKILL.md`, "REVIEW.md", "CLAUDE.md"].entries())
      team.write({ [`.bebug/passes/p${id}.md`]: `---\ncatches: []\ncharter: ${charter}\n---\n` });
    const seenFor = async (probe) => {
      await inject({ ...options, probe, commit: "HEAD" });
      const { results } = author.asked.findLast(({ topic }) => topic === "draft");
      return paths.filter((_, at) => results[at].text.includes("WORDS"));
    };
    assert.deepEqual(await seenFor("no-deadline"), ["docs/other.md"]);
    assert.deepEqual(await seenFor("project-rule"), ["CLAUDE.md", "docs/other.md"]);
  });

  test("is written once an outage of a command author is over", async () => {
    const { team, options } = await writingTeam({ sites: 1 });
    const answer = join(tempFolder(), "answer.json");
    const script = `cat ${answer} 2>/dev/null || { echo 503 busy >&2; exit 1; }`;
    team.config(`author: { runner: command, command: [sh, -c, "${script}"] }\n`);
    const events = [];
    const down = await inject({ ...options, onEvent: ({ message }) => events.push(message) });
    assert.deepEqual(down.cases, []);
    assert.match(events.join("\n"), /crash.*exit code 1: 503 busy/);
    writeFileSync(answer, JSON.stringify({ ...draftFor("lib/part0.rb"), ...CONFIRMED }));
    assert.equal((await inject(options)).cases.length, 1);
  });

  test("comes from a second choice among the other commits when the first is used up, and from no third", async () => {
    const listed = (task) => task.match(/^[\da-f]{10}(?= )/gm);
    const { author, options } = await writingTeam({
      sites: 7,
      answers: { commits: ({ task }) => ({ commits: listed(task).slice(0, 1) }) },
    });
    await inject(options);
    assert.equal(author.topics(), "commits draft check");
    const more = { ...options, count: 3 };
    assert.equal((await inject(more)).cases.length, 2);
    assert.deepEqual(listed(author.asked[3].task), listed(author.asked[0].task).slice(1));
    await inject(more);
    assert.equal(author.topics(), "commits draft check commits draft check");
  });

  test("is sought again after a choice of commits that could not be read", async () => {
    let commits = () => "I would rather not.";
    const { options } = await writingTeam({
      sites: 7,
      answers: { commits: (call) => commits(call) },
    });
    assert.equal((await inject(options)).cases.length, 0);
    commits = ({ task }) => ({ commits: task.match(/^[\da-f]{10}(?= )/gm) });
    assert.equal((await inject(options)).cases.length, 1);
  });

  test("is not sought again after an empty choice, and a dry run counts both choices", async () => {
    const { author, options } = await writingTeam({
      sites: 7,
      answers: { commits: () => ({ commits: [] }) },
    });
    assert.equal((await inject({ ...options, dryRun: true })).mostCalls, 3 * (2 + 2 * 4));
    await inject(options);
    assert.equal(author.topics(), "commits");
  });

  test("may call a method that is named like a marker", async () => {
    const replace = ").inject([]) { |all, one| all << one }";
    const draft = ({ file }) =>
      draftFor(file, { edits: [{ file, search: ", timeout: 7)", replace }] });
    const { options } = await writingTeam({ answers: { draft } });
    assert.equal((await inject(options)).cases.length, 1);
  });

  test("is paid for once by two injects at the same time", async () => {
    const { author, options } = await writingTeam();
    await Promise.allSettled([inject(options), inject(options)]);
    assert.equal(author.topics(), "draft check");
  });

  test("may keep a generated file in step with its defect, but not lie in one", async () => {
    const header = "# This file is auto-generated. Do not edit.\n";
    const cases = async (first, second) => {
      const edits = [first, second].flatMap((file) => draftFor(file).edits);
      const { team, options, said } = await writingTeam({
        answers: { draft: () => ({ ...draftFor(first), edits }) },
      });
      team.commit("Load more", { "lib/a.rb": client("a"), "db/schema.rb": header + client("b") });
      return [(await inject({ ...options, commit: "HEAD" })).cases.length, said()];
    };
    assert.equal((await cases("lib/a.rb", "db/schema.rb"))[0], 1);
    assert.match((await cases("db/schema.rb", "lib/a.rb")).join(), /^0,.*schema\.rb is generated/);
  });

  test("goes through packets where the author is the manual runner", async () => {
    const { team, options } = await writingTeam();
    team.config("judge: { runner: manual }\n");
    for (const answer of [draftFor("lib/part1.rb"), CONFIRMED]) {
      const { waiting, passes } = await calibrate(options);
      assert.deepEqual([waiting.length, passes[0].verdict, team.reviews()], [1, "undecided", 0]);
      writeFileSync(waiting[0].review, `Here it is:\n${JSON.stringify(answer)}`);
    }
    assert.equal((await calibrate(options)).passes[0].cases[0].runs, 3);
  });

  test("makes up what templates cannot supply, so that a pass can be onboarded", async () => {
    const probe = PROBE.replace("**/*.rb", "lib/part2.rb") + GUIDE;
    const { options } = await writingTeam({ sites: 3, probe });
    const { admitted, passes } = await onboard({ ...options, pass: "net" });
    assert.deepEqual(
      [admitted, passes[0].cases.map(({ origin }) => origin)],
      [true, ["template", "guide", "guide"]],
    );
  });

  test("comes first where no template reaches the main language, which is said before any call", async () => {
    const probe = PROBE.replace("**/*.rb", "**/*.js") + GUIDE;
    const { team, options, said } = await writingTeam({
      probe,
      answers: { draft: () => draftFor("lib/part1.rb") },
    });
    team.commit("Load in the browser", { "app.js": "http.get(url, timeout: 7)\n" });
    await dryRun(options);
    assert.match(said(), /Most of the code here is \*\.rb, for which no-deadline has no template/);
    assert.equal((await inject(options)).cases[0].origin, "guide");
    team.config("");
    assert.equal((await inject(options)).cases[0].origin, "template");
  });

  test("is counted by a dry run, by beforeCalls and by --max-calls", async () => {
    const { team, author, options } = await writingTeam({ sites: 7 });
    const { calls, mostCalls, noSite, passes } = await dryRun({ ...options, cases: 2 });
    assert.deepEqual(
      [calls, noSite, passes[0].toWrite],
      [13, false, [{ class: "no-deadline", count: 2 }]],
    );
    const beforeCalls = (most) => Promise.reject(new Error(`${most} calls`));
    await assert.rejects(calibrate({ ...options, cases: 2, beforeCalls }), /^Error: 12 calls/);
    assert.deepEqual([author.topics(), team.records()], ["", []]);

    const stopped = await calibrate({ ...options, cases: 2, maxCalls: 2 });
    assert.deepEqual(
      [stopped.calls, author.topics(), stopped.passes[0].verdict],
      [2, "commits draft", "undecided"],
    );
    const rest = await calibrate({ ...options, cases: 2 });
    assert.deepEqual([rest.passes[0].verdict, stopped.calls + rest.calls], ["keep", calls]);
    assert.ok(mostCalls > 3 * calls);
  });
});

const edit = (file, search, replace) =>
  draftFor("lib/part1.rb", { edits: [{ file, search, replace }] });
const OUTSIDE = join(tempFolder(), "outside.rb");
const REFUSED = {
  "no edit": [{ edits: [], defect: "No request." }, /saw no place for it\. No request/],
  "text that is there twice": [edit("lib/part1.rb", "attr_reader", "attr_writer"), /exactly once/],
  "a file of another commit": [
    edit("lib/part0.rb", ", timeout: 7", ""),
    /no source file that the commit added to/,
  ],
  "a path outside the tree": [edit(OUTSIDE, "", "x"), /outside\.rb is no source file/],
  "a hidden file": [edit(".bebug/passes/net.md", "hits=3", "x"), /net\.md is no source file/],
  "a marker": [edit("lib/part1.rb", ", timeout: 7)", ") # BUG"), /marks the defect/],
  "an edit that the tests catch": [
    edit("lib/part1.rb", ", timeout: 7", ", broken"),
    /checks\.test fails/,
  ],
  "a proof that is nowhere": [
    draftFor("lib/part1.rb", { proof: "../x.rb:1" }),
    /"proof" is no path:line/,
  ],
  "no JSON": ["I would rather not.", /holds no JSON/],
};

describe("a draft makes no case, and the next commit is tried, if it has", {
  concurrency: 3,
}, () => {
  for (const [name, [draft, why]] of Object.entries(REFUSED)) {
    test(name, async () => {
      const { team, author, options, said } = await writingTeam({
        answers: { draft: ({ file }) => (file === "lib/part1.rb" ? draft : draftFor(file)) },
        config: 'checks: { test: [sh, -c, "! grep -rq broken lib"] }\n',
      });
      assert.deepEqual(
        (await inject(options)).cases.map(({ commit }) => commit),
        [team.commits[0]],
      );
      assert.match(said(), why);
      assert.ok(author.asked.length <= 5 && !existsSync(OUTSIDE));
      assert.equal((await inject(options)).calls, 0);
    });
  }
});

test("a case that the checker turns down is never reviewed, its reasons are shown, and the tries are bounded", async () => {
  const check = () => ({ ...CONFIRMED, real: false, why: "The client sets a deadline." });
  const { team, author, options, said } = await writingTeam({ sites: 9, answers: { check } });
  const { passes } = await calibrate(options);
  assert.deepEqual([passes[0].cases, team.reviews(), author.asked.length], [[], 0, 9]);
  assert.match(said(), /the checker finds it no real defect\. The client sets a deadline/);
  assert.equal((await calibrate(options)).calls, 0);
});

test("with no model, the note says which class has no site and how to go on", async () => {
  const { team, options, said } = await writingTeam();
  team.config("");
  assert.deepEqual((await inject(options)).cases, []);
  assert.match(said(), /No site for no-deadline.*--patch.*`author`/s);
});

test("a draft outside the pass's files makes no case", async () => {
  const { team, options, said } = await writingTeam({
    answers: { draft: () => draftFor("lib/part9.rb") },
  });
  team.commit("Load two", { "lib/part8.rb": client("eight"), "lib/part9.rb": client("nine") });
  team.pass("hits=3", "files: [lib/part8.rb]");
  assert.deepEqual((await calibrate(options)).passes[0].cases, []);
  assert.match(said(), /part9\.rb is not among the pass's files/);
});
