import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import { calibrate, status } from "../../src/index.ts";
import { renderJunit } from "../../src/report/junit.ts";
import { renderMarkdown } from "../../src/report/markdown.ts";
import { claims } from "../../src/workflows/claims/claims.ts";
import { init } from "../../src/workflows/init/init.ts";
import { loadProbes } from "../../src/workspace/probes.ts";
import { scriptedAuthor } from "../support/author.ts";
import { makeTeam } from "../support/team.ts";

const CHARTER = `You look after the shop, and are known for the care with which you read every single line of it.

- Does **every request**
  have a deadline?
- Is money kept in floats?
- Be kind.
- Find slow loops. Find lost locks.`;
const MONEY = {
  class: "float-money",
  defect: "Money is {{in}} a float.",
  guide: "Keep an amount in a float.",
  mentions: ["round(ing"],
};
const READING = {
  claims: [
    { says: "Does every request have a deadline?", class: "no-deadline" },
    { says: "Is money kept in floats?", class: "float-money" },
    { says: "Be kind.", class: null, why: "tone" },
    { says: "Find slow loops.", class: "n-plus-one" },
    { says: "Find lost locks.", class: "dropped-lock" },
  ],
  newClasses: [MONEY],
};

async function readingTeam(answer = () => READING) {
  const team = makeTeam({ sites: 1, charter: CHARTER });
  const author = await scriptedAuthor({ claims: answer });
  team.config(author.config);
  const read = (path) => readFileSync(join(team.root, ".bebug", path), "utf8");
  return { team, author, read };
}
const gist = (all) => all.map((claim) => `${claim.line} ${claim.class}`);

describe("claims", { concurrency: 3 }, () => {
  test("gives a bare charter a pass, a class or a reason for each claim, and a probe for each new class", async () => {
    const { team, author, read } = await readingTeam();
    team.write({ "REVIEW.md": CHARTER });
    assert.equal((await claims({ ...team.at, pass: "REVIEW.md", dryRun: true })).calls, 1);
    const { code, stdout } = await team.bebug("claims", "REVIEW.md");
    assert.equal(code, 0);
    assert.match(
      stdout,
      /^✓ REVIEW\.md:3 {2}no-deadline\n.*REVIEW\.md:6 {2}no defect can test this\n +"Be kind\." \(tone\).*3 of 5 claims/s,
    );
    assert.match(read("passes/review.md"), /^catches: \[no-deadline, float-money, n-plus-one\]$/m);
    assert.match(read("bebug.yaml"), /candidates:.*review/s);
    const [probe] = loadProbes({ dir: join(team.root, ".bebug") }).named("float-money");
    assert.deepEqual(
      [probe.defect, probe.mentions],
      ["Money is { {in}} a float.", ["round\\(ing"]],
    );
    assert.equal(author.topics(), "claims");
  });

  test("keeps a person's edits and line endings, follows the charter's lines, and makes no second call", async () => {
    const { team, author, read } = await readingTeam();
    team.write({
      ".bebug/passes/net.md": read("passes/net.md")
        .replace("]\n", "] # mine\n")
        .replaceAll("\n", "\r\n"),
    });
    const first = await claims({ ...team.at, pass: "net" });
    const lines = read("passes/net.md").split("\r\n");
    assert.deepEqual([first.catches, lines[1]], [["no-deadline"], "catches: [no-deadline] # mine"]);
    assert.equal(lines[first.claims[1].line - 1], "- Is money kept in floats?");

    const edited = lines
      .join("\r\n")
      .replace("class: n-plus-one", "class: unbounded-query")
      .replace("- Be kind.\r\n", "");
    team.write({ ".bebug/passes/net.md": edited });
    const again = await claims({ ...team.at, pass: "net" });
    assert.deepEqual(gist(again.claims).slice(2, 4), [
      "null null",
      `${first.claims[3].line - 1} unbounded-query`,
    ]);
    assert.deepEqual([read("passes/net.md"), author.topics()], [edited, "claims"]);
  });

  test("every verdict says how many of them it covers, and listing them is no new revision", async () => {
    const { team } = await readingTeam();
    await calibrate({ ...team.at, passes: ["net"] });
    await claims({ ...team.at, pass: "net" });
    const report = await status(team.at);
    assert.deepEqual(
      [report.passes[0].verdict, report.passes[0].claims.map(({ measured }) => measured)],
      ["keep", [true, false, false, false, false]],
    );
    for (const text of [
      (await team.bebug("status")).stdout,
      renderMarkdown(report),
      renderJunit(report),
    ])
      assert.match(
        text,
        /Measured on 1 of 5 claims\. Not on: line \d+, float-money; line \d+, untestable/,
      );
  });

  const FORMS = {
    "an empty claims key": ["catches: []\nclaims: # none yet", "# none yet"],
    tabs: ["catches: []\nfiles:\n\t- lib", "- lib"],
    braces: ["{ catches: [], cap: 3 }", "cap: 3"],
    "an empty list on several lines": ["# mine\ncatches:\n  [\n  ]\ncap: 3", "# mine"],
    "a key's name in a block": ["description: |\n  catches: none\ncatches: []", "  catches: none"],
    "a comment after the list": ["Catches: [] # mine\ncap: 3\n# end", "] # mine"],
    "numbers in a command": ["catches: []\nmodel:\ncommand: [lint, 007, 1.10]", "007, 1.10]"],
  };
  for (const [name, [frontmatter, kept]] of Object.entries(FORMS)) {
    test(`are saved in frontmatter with ${name}`, async () => {
      const { team, read } = await readingTeam();
      team.write({ ".bebug/passes/net.md": `---\n${frontmatter}\n---\n${CHARTER}` });
      const result = await claims({ ...team.at, pass: "net" });
      assert.deepEqual([result.claims.length, result.catches.length], [5, 3]);
      assert.ok(read("passes/net.md").includes(kept), read("passes/net.md"));
    });
  }

  test("a new class gets a probe though another class's file has its name", async () => {
    const { team, read } = await readingTeam();
    team.write({ ".bebug/probes/float-money.yaml": "class: other\ndefect: D.\nguide: G.\n" });
    await claims({ ...team.at, pass: "net" });
    const [probe] = loadProbes({ dir: join(team.root, ".bebug") }).ofClass("float-money");
    assert.equal(probe.guide, MONEY.guide);
    assert.match(read("probes/float-money.yaml"), /^class: other/);
  });

  test("are each listed once, and twelve at most", async () => {
    const all = Array.from({ length: 14 }, (_, n) => `Mind rule ${n}.`);
    const { team } = await readingTeam(() => ({
      claims: [all[0], ...all].map((says) => ({ says, class: null })),
    }));
    team.write({ "REVIEW.md": all.join("\n") });
    const result = await claims({ ...team.at, pass: "REVIEW.md" });
    assert.deepEqual(
      result.claims.map(({ says }) => says),
      all.slice(0, 12),
    );
  });

  test("init asks once for two charters with the same words", async () => {
    const { team } = await readingTeam();
    team.write({ "REVIEW.md": CHARTER, ".cursor/BUGBOT.md": CHARTER });
    assert.equal((await init({ ...team.at, dryRun: true })).calls, 1);
    const { passes, calls } = await init(team.at);
    assert.deepEqual([calls, ...passes.map((pass) => pass.claims.length)], [1, 5, 5]);
  });

  const BAD = {
    "no claim": [{ claims: [] }, /claims: it lists none/],
    "a claim that the charter does not make": [
      { claims: [{ says: "Find SQL injection.", class: null }] },
      /does not say "Find SQL/,
    ],
    "a path for a class": [
      { ...READING, newClasses: [{ ...MONEY, class: "../../x" }] },
      /is no name/,
    ],
    "a class that it does not describe": [
      { ...READING, newClasses: [] },
      /does not describe the class "float-money"/,
    ],
    "a guide copied from the charter": [
      { ...READING, newClasses: [{ ...MONEY, guide: CHARTER }] },
      /copies from the charter/,
    ],
  };
  for (const [name, [answer, why]] of Object.entries(BAD)) {
    test(`an answer with ${name} is tried three times, and writes nothing`, async () => {
      const { team, author, read } = await readingTeam(() => answer);
      const before = read("passes/net.md");
      const notes = [];
      const result = await claims({
        ...team.at,
        pass: "net",
        onEvent: ({ message }) => notes.push(message),
      });
      assert.deepEqual(
        [result.claims, author.asked.length, read("passes/net.md")],
        [null, 3, before],
      );
      assert.deepEqual(readdirSync(join(team.root, ".bebug/probes")), ["ruby-get.yaml"]);
      assert.match(notes.at(-1), why);
    });
  }

  test("init reads every new charter after saying how many calls that is, and a later one joins the candidates", async () => {
    const { team, author, read } = await readingTeam();
    team.write({ "REVIEW.md": CHARTER, ".cursor/BUGBOT.md": `${CHARTER}\nAnd more.` });
    const dry = await init({ ...team.at, dryRun: true });
    assert.deepEqual(
      [dry.calls, dry.passes.length, readdirSync(join(team.root, ".bebug/passes"))],
      [2, 2, ["net.md"]],
    );
    const events = [];
    const { passes, calls } = await init({ ...team.at, onEvent: (event) => events.push(event) });
    assert.match(events[0].message, /takes 2 calls to the author/);
    assert.deepEqual([calls, ...passes.map(({ catches }) => catches.length)], [2, 3, 3]);
    team.write({ ".gemini/styleguide.md": CHARTER });
    await init(team.at);
    assert.match(read("bebug.yaml"), /bugbot.*review.*styleguide/s);
    assert.equal(author.asked.length, 2);
  });

  test("with no author nothing is guessed: the pass is undecided, and the next step says how to choose", async () => {
    const team = makeTeam({ sites: 1 });
    team.write({ "REVIEW.md": "Does every call have a timeout?" });
    const { json } = await team.bebug("init", "--json");
    assert.deepEqual(
      [json.passes[0].catches, json.calls, json.next],
      [[], 0, "bebug claims review"],
    );
    const { code, stdout } = await team.bebug("calibrate", "review");
    assert.equal(code, 3);
    assert.match(stdout, /UNDECIDED.*claims no class.*bebug claims review.*`catches`/s);
    await assert.rejects(claims({ ...team.at, pass: "net" }), /no author/);
  });
});
