import assert from "node:assert/strict";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { describe, test } from "node:test";
import { renderMarkdown } from "../../../src/report/markdown.ts";
import { headlineOf, summaryOf } from "../../../src/report/summary.ts";
import { report } from "../../../src/workflows/report.ts";
import { pageOf } from "../../report/support.ts";
import { bebug } from "../../support/cli.ts";
import { found, HIT, isJudge, modelTeam, reviews } from "../../support/model-team.ts";
import { tempFolder } from "../../support/repo.ts";
import { makeTeam } from "../../support/team.ts";

describe("a model pass", { concurrency: 3 }, () => {
  test("is labelled by a judge that knows neither the charter nor the kind of run", async () => {
    const { team, server, calibrate } = await modelTeam();
    const { json, code } = await calibrate();
    // The three runs say the same, so the judge reads one of them and the control.
    assert.deepEqual([code, json.calls, json.tokens.output], [0, 6, 120]);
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
    assert.deepEqual([asked.length, new Set(asked).size], [2, 1]);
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
      /^net +RETUNE 1 of 2 +0\/3 +0\/0 +on weak;.*\n {2}not in use +keep +3\/3 +0\/3 +on strong/m,
    );
  });

  test("that fails after a change of model says what the old one scored", async () => {
    const { team, calibrate } = await modelTeam({
      review: (call) => (call.model === "new" ? "Fine." : reviews(call)),
      config: "model: old\n",
    });
    await calibrate();
    team.config("model: new\nprofiles: { default: [net] }\n");
    const [failed] = (await calibrate()).json.passes;
    assert.deepEqual(
      [failed.inUse, failed.elsewhere.map((one) => [one.instrument.model, one.verdict])],
      [true, [["old", "keep"]]],
    );
    const said = /On old it scored 3\/3 hits and 0 false \(keep\)/;
    assert.match(failed.reason, said);
    assert.match((await team.bebug("check")).stdout, said);
    const full = await report(team.at);
    assert.match(pageOf(full, {}), said);
    assert.match(renderMarkdown(full), /On old it scored 3\/3 hits and 0 false/);
    assert.equal(
      summaryOf(full.passes),
      "1 retune (net on new). On an instrument not in use: 1 keep (net on old).",
    );

    team.pass("Can a call hang for ever?", "runner: anthropic");
    assert.match((await calibrate()).json.passes[0].reason, /On old another revision scored 3\/3/);
    team.pass("Can a call hang? CHARTER-WORDS", "runner: anthropic");
    team.config("model: old\n");
    assert.equal(headlineOf((await report(team.at)).passes), "The pass earns a keep");
  });

  test("is told when a generic prompt does as well, and keeps its verdict", async () => {
    const { team, calibrate } = await modelTeam();
    const { json } = await calibrate("--baseline");
    assert.deepEqual(
      [json.passes[0].verdict, json.passes[0].baseline.asGood, json.passes[0].totals.runs],
      ["keep", true, 3],
    );
    assert.match(
      (await team.bebug("status")).stdout,
      /keep +Adds nothing to the plain prompt on no-deadline/,
    );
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
