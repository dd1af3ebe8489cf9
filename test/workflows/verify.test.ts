import assert from "node:assert/strict";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, test } from "node:test";
import { bebug } from "../support/cli.ts";
import { modelServer } from "../support/model-server.ts";
import { gateTeam } from "./support.ts";

/** Each case as "fresh 0>3". */
const moves = ({ comparison }) =>
  comparison.cases.map(
    ({ fresh, before, after }) => `${fresh ? "fresh" : "known"} ${before.hits}>${after.hits}`,
  );

async function edited(from, to, options) {
  const team = gateTeam({ charter: from, ...options });
  await team.calibrate();
  team.pass(to);
  return team;
}

/** A reviewer in the repository, which needs a file that is never committed. */
const script = (finds) => `import { readFileSync } from "node:fs";
import { WORDS } from "./installed/words.mjs";
const file = process.argv[2];
if (${finds} && !readFileSync(file, "utf8").includes("timeout")) console.log(file + WORDS);
`;

function scripted(command = '[node, "{repo}/review.mjs", "{files}"]') {
  const team = gateTeam({ charter: "", keys: `command: ${command}` });
  team.write({
    ".gitignore": "installed\n",
    "installed/words.mjs": 'export const WORDS = ":9: It has no timeout.";',
    "review.mjs": script(false),
  });
  return team;
}

describe("verify", { concurrency: 3 }, () => {
  test("pays for the old revision only on the fresh case, which enters no verdict of its own", async () => {
    const team = await edited("hits=0", "hits=3");
    const result = await team.verify();
    assert.deepEqual(
      [result.comparison.outcome, result.passes[0].verdict, result.calls],
      ["better", "keep", 12],
    );
    assert.deepEqual(moves(result), ["known 0>3", "fresh 0>3"]);
    assert.match(result.comparison.diff, /^-hits=0\n\+hits=3$/m);
    const old = team
      .records()
      .filter(
        (run) =>
          run.revision === result.comparison.against && run.case === result.comparison.cases[1].id,
      );
    assert.deepEqual(
      old.map(({ purpose }) => purpose),
      Array(4).fill("comparison"),
    );
  });

  test("goes on after --max-calls, and picks no further case however often it runs", async () => {
    const team = await edited("hits=1", "hits=2");
    const first = await team.verify({ maxCalls: 9 });
    assert.equal(first.comparison.outcome, "undecided");
    assert.match(first.decision, /Run `bebug verify net.*` again/);
    const second = await team.verify();
    assert.deepEqual([second.calls, second.comparison.outcome], [3, "no clear change"]);
    const records = team.records().length;
    const third = await team.verify();
    assert.deepEqual(
      [third.calls, third.comparison, team.records().length],
      [0, second.comparison, records],
    );
    assert.deepEqual(moves(await team.verify({ fresh: 2 })), [
      "known 1>2",
      "fresh 1>2",
      "fresh 1>2",
    ]);
  });

  test("calls an edit fitted that helps on the known case alone", async () => {
    const team = gateTeam({ charter: "Look.", keys: "runner: manual" });
    const answer = ({ waiting }) => {
      for (const { prompt, review } of waiting) {
        const text = readFileSync(prompt, "utf8");
        const finds = text.includes("Look at part3") && /part3\(url\)\n.*get\(url\)/.test(text);
        writeFileSync(review, finds ? "lib/part3.rb:9: It has no timeout." : "No problems found.");
      }
      return waiting.length;
    };
    answer(await team.calibrate());
    await team.calibrate();
    team.pass("Look at part3.");
    const laidOut = await team.verify();
    assert.deepEqual((await team.verify()).waiting, laidOut.waiting);
    assert.equal(answer(laidOut), 12);
    const result = await team.verify();
    assert.deepEqual(
      [result.comparison.outcome, result.waiting],
      ["better only on the known cases", []],
    );
    assert.match(result.comparison.reason, /fitted to the probe/);
  });

  test("counts a worse edit as one failure, and its fresh case as known to the next edit", async () => {
    const team = await edited("hits=3", "hits=0");
    const { comparison, passes } = await team.verify();
    assert.deepEqual(
      [comparison.outcome, passes[0].verdict, passes[0].retunes],
      ["worse", "retune", 1],
    );
    team.pass("hits=3 again");
    assert.deepEqual(moves(await team.verify()), ["known 0>3", "known 0>3", "fresh 0>3"]);
  });

  test("compares with the last revision that has runs, not with one that was only planned", async () => {
    const team = await edited("hits=0", "hits=1");
    await team.verify({ maxCalls: 0 });
    team.pass("hits=3");
    assert.match((await team.verify({ maxCalls: 0 })).comparison.diff, /^-hits=0$/m);
  });

  test("claims no gain where the history has no fresh case", async () => {
    const result = await (await edited("hits=0", "hits=3", { sites: 1 })).verify();
    assert.deepEqual([result.comparison.outcome, result.noSite], ["undecided", true]);
    assert.match(result.decision, /no fresh case of no-deadline/);
  });

  test("runs a revision from a commit that was never measured", async () => {
    const team = gateTeam({ charter: "hits=0" });
    team.commit("Add a pass");
    await assert.rejects(team.verify(), {
      message: /no edit to verify/,
      advice: /bebug onboard net/,
    });
    await assert.rejects(team.verify({ against: "HEAD" }), /has not been edited since HEAD/);
    await assert.rejects(team.verify({ against: "HEAD~1" }), /HEAD~1 does not hold the pass net/);
    await assert.rejects(team.verify({ against: "nowhere" }), /no commit "nowhere"/);
    team.pass("hits=3");
    const result = await team.verify({ against: "HEAD" });
    assert.deepEqual([moves(result), result.passes[0].retunes], [["fresh 0>3"], 0]);
  });

  test("reads a bare charter and its companion from the commit, not from the working folder", async () => {
    const team = gateTeam();
    const charter = { pass: "agents/ops.md", against: "HEAD" };
    team.config("runner: manual\n");
    team.commit("Add an agent", {
      "agents/ops.md": "Follow docs/rules.md",
      "docs/rules.md": "Old.",
    });
    const { waiting } = await team.calibrate({ passes: [charter.pass], probes: ["no-deadline"] });
    team.write({ "docs/rules.md": "New." });
    const result = await team.verify(charter);
    assert.match(
      result.comparison.diff,
      /^--- before\/docs\/rules\.md\n.*\n.*\n-Old\.\n\+New\.\n$/,
    );
    const rules = result.waiting.map(({ folder }) =>
      readFileSync(join(folder, "docs/rules.md"), "utf8"),
    );
    assert.deepEqual(rules.sort(), [...Array(8).fill("New."), ...Array(8).fill("Old.")]);
    for (const { prompt } of [...waiting, ...result.waiting])
      rmSync(dirname(prompt), { recursive: true });
  });

  test("has the judge label both revisions", async () => {
    const team = gateTeam({ charter: "Be kind.", keys: "runner: anthropic" });
    const quote = "The request can hang.";
    const hit = { number: null, quote, file: null, line: null, why: "It can.", label: "hit" };
    const server = await modelServer(({ system, task }) => {
      if (system.startsWith("You label"))
        return JSON.stringify({ findings: task.includes(quote) ? [hit] : [] });
      return system.includes("Be strict.") && !task.includes("timeout: 7")
        ? quote
        : "Nice work, I think.";
    });
    await bebug(team.root, ["calibrate", "net"], server.env);
    team.pass("Be strict.");
    const { json, code } = await bebug(team.root, ["verify", "net", "--json"], server.env);
    // 12 reviews, of which the judge has not yet read one on the known case and two on the fresh one.
    assert.deepEqual([code, json.calls, moves(json)], [0, 15, ["known 0>3", "fresh 0>3"]]);
  });

  test("runs the old version of an edited script, from the commit that holds it", async () => {
    const team = scripted();
    team.commit("Add a reviewer");
    await team.calibrate();
    team.commit("Mend the reviewer", { "review.mjs": script(true) });
    assert.deepEqual(moves(await team.verify()), ["known 0>3", "fresh 0>3"]);
    assert.equal((await team.verify({ against: "HEAD~1" })).calls, 0);
  });

  test("runs the old version of a script that a shell's line names", async () => {
    const team = scripted('[sh, -c, "node {repo}/review.mjs {files}"]');
    team.commit("Add a reviewer");
    await team.calibrate();
    team.commit("Mend the reviewer", { "review.mjs": script(true) });
    assert.deepEqual(moves(await team.verify()), ["known 0>3", "fresh 0>3"]);
  });

  test("does not take an edited script for its lost old version", async () => {
    const team = scripted();
    await team.calibrate();
    team.write({ "review.mjs": script(true) });
    const { comparison, calls } = await team.verify();
    assert.deepEqual(
      [comparison.outcome, comparison.cases[1].before.runs, calls],
      ["undecided", 0, 8],
    );
  });
});
