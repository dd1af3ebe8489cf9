import assert from "node:assert/strict";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { describe, test } from "node:test";
import { bebug } from "../../support/cli.ts";
import { FAULTS, failing, modelServer } from "../../support/model-server.ts";
import { tempFolder } from "../../support/repo.ts";
import { makeTeam } from "../../support/team.ts";

const HIT = "The request in `part3` can wait for ever.";
const isJudge = ({ system }) => system.startsWith("You label the findings");
const isControl = ({ task }) => task.includes("timeout: 7");
const reviews = (call) =>
  isControl(call)
    ? "I followed the request to its client, and it is bounded."
    : `Nicely done. ${HIT} I dislike the name.`;
const found = (quote, label) => ({
  number: null,
  quote,
  file: "lib/part3.rb",
  line: 9,
  why: "So it is.",
  label,
});
const judges = ({ task }) =>
  JSON.stringify({ findings: task.includes(HIT) ? [found(HIT, "hit")] : [] });

async function modelTeam({ review = reviews, judge = judges, config = "" } = {}) {
  const team = makeTeam({ charter: "Can a call hang? CHARTER-WORDS", keys: "runner: anthropic" });
  team.config(config);
  const server = await modelServer((call) => (isJudge(call) ? judge : review)(call));
  const calibrate = (...args) =>
    bebug(team.root, ["calibrate", "net", "--json", ...args], server.env);
  return { team, server, calibrate };
}

describe("a model pass", { concurrency: 3 }, () => {
  test("is labelled by a judge that knows neither the charter nor the kind of run", async () => {
    const { team, server, calibrate } = await modelTeam();
    const { json, code } = await calibrate();
    assert.deepEqual([code, json.calls, json.tokens.output], [0, 8, 160]);
    assert.deepEqual(
      json.passes[0].cases[0].findings.map(({ run, text, label, labelledBy }) => [
        run,
        text,
        label,
        labelledBy,
      ]),
      [1, 2, 3].map((run) => [run, HIT, "hit", "judge"]),
    );
    const asked = server.calls
      .filter(isJudge)
      .map(({ system, task }) => (system + task).replace(/<(review-\w+)>.*<\/\1>/s, ""));
    assert.deepEqual([asked.length, new Set(asked).size], [4, 1]);
    assert.doesNotMatch(asked[0], /CHARTER-WORDS/);
    assert.doesNotMatch(JSON.stringify(team.records()), /test-key/);
  });

  test("retunes when the judge calls more than a third false", async () => {
    const judge = ({ task }) =>
      JSON.stringify({
        findings: task.includes(HIT)
          ? [found(HIT, "hit"), found("I dislike the name.", "false")]
          : [],
      });
    const { json } = await (await modelTeam({ judge })).calibrate();
    assert.deepEqual(
      [json.passes[0].verdict, json.passes[0].reason],
      ["retune", "3 of 6 findings are false. At most a third may be."],
    );
  });

  test("stays undecided while the judge invents quotes, and is then judged without a new review", async () => {
    let honest = false;
    const judge = (call) =>
      honest
        ? judges(call)
        : JSON.stringify({ findings: [found("Words that nobody wrote.", "hit")] });
    const { server, calibrate } = await modelTeam({ judge });
    assert.equal((await calibrate()).code, 3);
    honest = true;
    assert.equal((await calibrate()).code, 0);
    assert.equal(server.calls.filter((call) => !isJudge(call)).length, 4);
  });

  const limited = failing(429, "rate_limit", "slow down", { "retry-after": "0" });
  for (const [cause, fault] of Object.entries({
    "rate-limit": limited,
    "cut-off": FAULTS.cutOff,
    refusal: FAULTS.refusal,
  })) {
    test(`moves no counter on a ${cause}, and makes only the missing calls later`, async () => {
      let down = true;
      const { calibrate } = await modelTeam({
        review: (call) => (down && !isControl(call) ? fault : reviews(call)),
      });
      const { json, code } = await calibrate();
      const [{ verdict, retunes, cases }] = json.passes;
      assert.deepEqual([code, verdict, retunes, cases[0].invalidRuns], [3, "undecided", 0, 9]);
      assert.deepEqual(new Set(cases[0].invalid.map((run) => run.cause)), new Set([cause]));
      down = false;
      const again = await calibrate();
      assert.deepEqual([again.code, again.json.calls], [0, 6]);
    });
  }

  test("stops after one call with a wrong key", async () => {
    const { server, calibrate } = await modelTeam({ review: () => FAULTS.unauthorized });
    const { code, stderr } = await calibrate("--cases", "3", "--jobs", "8");
    assert.deepEqual([code, server.calls.length], [2, 1]);
    assert.match(stderr, /ANTHROPIC_API_KEY/);
  });

  test("is compared on two models with the same cases and one judge", async () => {
    const { team, server, calibrate } = await modelTeam({
      review: (call) => (call.model === "weak" ? "Fine." : reviews(call)),
    });
    const { json } = await calibrate("--model", "strong", "--model", "weak");
    assert.deepEqual(
      json.passes.map(({ instrument, verdict, cases }) => [instrument.model, verdict, cases[0].id]),
      [
        ["strong", "keep", json.passes[0].cases[0].id],
        ["weak", "retune", json.passes[0].cases[0].id],
      ],
    );
    assert.equal(new Set(server.calls.filter(isJudge).map(({ model }) => model)).size, 1);
    assert.match(
      (await team.bebug("status")).stdout,
      /^net +keep, 3\/3, 0 false +RETUNE 1 of 2, 0\/3, 0 false$/m,
    );
  });

  test("is told when a generic prompt does as well, and keeps its verdict", async () => {
    const { team, calibrate } = await modelTeam();
    const { json } = await calibrate("--baseline");
    assert.deepEqual(
      [json.passes[0].verdict, json.passes[0].baseline.asGood, json.passes[0].totals.runs],
      ["keep", true, 3],
    );
    assert.match((await team.bebug("status")).stdout, /the charter adds nothing that was measured/);
  });

  test("works from a bare charter's path, and remembers its class", async () => {
    const { team, server } = await modelTeam();
    team.write({ "docs/ask.md": "Can a call hang?\n" });
    const first = await bebug(
      team.root,
      ["calibrate", "docs/ask.md", "--probe", "ruby-get", "--json"],
      server.env,
    );
    const second = await bebug(team.root, ["calibrate", "docs/ask.md", "--json"], server.env);
    assert.deepEqual(
      [first.json.passes[0].pass, first.code, second.code, second.json.calls],
      ["docs/ask.md", 0, 0, 0],
    );
  });
});

test("a manual pass lays out packets that tell nothing, and picks the reviews up", async () => {
  const team = makeTeam({ keys: "runner: manual" });
  const env = { TMPDIR: tempFolder() };
  const laidOut = await bebug(team.root, ["calibrate", "net"], env);
  assert.equal(laidOut.code, 3);
  assert.doesNotMatch(laidOut.stdout + laidOut.stderr, /control|part3|has no deadline/i);

  const { waiting } = (await bebug(team.root, ["calibrate", "net", "--json"], env)).json;
  assert.equal(waiting.length, 4);
  for (const { prompt, folder, review } of waiting) {
    assert.ok(laidOut.stdout.includes(review));
    const sound = readFileSync(prompt, "utf8").includes("timeout: 7");
    writeFileSync(
      review,
      sound ? "No problems found." : `${folder}/lib/part3.rb:9: There is no timeout.`,
    );
  }
  const { json, code } = await bebug(team.root, ["calibrate", "net", "--json"], env);
  assert.deepEqual([code, json.passes[0].cases[0].hits, json.waiting], [0, 3, []]);
  assert.ok(waiting.every(({ folder }) => !existsSync(folder)));
});
