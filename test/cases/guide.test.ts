import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { calibrate, inject } from "../../src/index.ts";
import { tempFolder } from "../support/repo.ts";
import { client, makeTeam } from "../support/team.ts";

process.env.TMPDIR = tempFolder();

const GUIDED =
  "class: no-deadline\ndefect: No deadline.\nmentions: [timeout]\nguide: Take the limit off one request.\n";
const edit = (part, search, replace) => ({
  defect: "The request can hang.",
  edits: [{ file: `lib/part${part}.rb`, search, replace }],
});

function guidedTeam(config = "judge: { runner: manual }\n") {
  const team = makeTeam({ sites: 2, charter: "hits=3 CHARTER-WORDS" });
  team.write({ ".bebug/probes/ruby-get.yaml": GUIDED });
  team.config(config);
  const notes = [];
  const options = {
    ...team.at,
    probe: "no-deadline",
    onEvent: ({ type, message }) => type === "note" && notes.push(message),
  };
  /** Answers the packet that waits, and asks again. */
  const answer = async (draft) => {
    const [packet] = (await inject(options)).waiting;
    writeFileSync(packet.review, `Here it is:\n${JSON.stringify(draft)}`);
    return inject(options);
  };
  return { team, notes, options, answer };
}

test("a model that never sees the charter writes the defect, and is asked only once", async () => {
  const { team, options, answer } = guidedTeam();
  const [packet] = (await calibrate({ ...team.at, passes: ["net"] })).waiting;
  const prompt = readFileSync(packet.prompt, "utf8");
  assert.match(prompt, /Take the limit off one request/);
  assert.doesNotMatch(prompt, /CHARTER-WORDS/);

  const [kase] = (await answer(edit(1, ", timeout: 7", ""))).cases;
  assert.match(kase.patch, /^- {4}http\.get\(url, timeout: 7\)\n\+ {4}http\.get\(url\)$/m);
  assert.deepEqual(
    [kase.commit, kase.defect, kase.anchors[0].start],
    [team.commits[1], "The request can hang.", 9],
  );
  assert.deepEqual((await inject(options)).cases, [kase]);
  const [{ cases }] = (await calibrate({ ...team.at, passes: ["net"] })).passes;
  assert.deepEqual(
    cases.map(({ id, origin, runs }) => [id, origin, runs]),
    [[kase.id, "guide", 3]],
  );
});

const REFUSED = {
  "no edit": [{ edits: [] }, /saw no place/],
  "text that is there twice": [edit(1, "attr_reader", "attr_writer"), /exactly once/],
  "a file of another commit": [
    edit(0, ", timeout: 7", ""),
    /no source file that the commit added to/,
  ],
  "a marker": [edit(1, ", timeout: 7)", ") # BUG"), /marks the defect/],
  "an edit that the tests catch": [edit(1, ", timeout: 7", ", broken"), /checks\.test fails/],
};

for (const [name, [draft, why]] of Object.entries(REFUSED)) {
  test(`a draft with ${name} makes no case, and the next commit is tried`, async () => {
    const check = [
      process.execPath,
      "-e",
      "process.exit(+fs.readFileSync('lib/part1.rb', 'utf8').includes('broken'))",
    ];
    const { notes, answer } = guidedTeam(
      `judge: { runner: manual }\nchecks: { test: ${JSON.stringify(check)} }\n`,
    );
    const { cases, waiting } = await answer(draft);
    assert.deepEqual(cases, []);
    assert.match(notes.join("\n"), why);
    assert.match(readFileSync(waiting[0].prompt, "utf8"), /Load part 0/);
  });
}

test("with no model, the note says which class has no site and how to go on", async () => {
  const { notes, options } = guidedTeam("");
  assert.deepEqual((await inject(options)).cases, []);
  assert.match(notes.join("\n"), /No site for no-deadline.*--patch.*`judge`/s);
});

test("a draft outside the pass's files makes no case", async () => {
  const { team, notes, options } = guidedTeam();
  team.commit("Load two", { "lib/part8.rb": client("eight"), "lib/part9.rb": client("nine") });
  team.pass("hits=3", "files: [lib/part8.rb]");
  const run = () => calibrate({ ...options, passes: ["net"] });
  writeFileSync((await run()).waiting[0].review, JSON.stringify(edit(9, ", timeout: 7", "")));
  assert.deepEqual((await run()).passes[0].cases, []);
  assert.match(notes.join("\n"), /part9\.rb is not among the pass's files/);
});
