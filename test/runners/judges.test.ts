import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { FAULTS, modelServer } from "../support/model-server.ts";
import { tempFolder } from "../support/repo.ts";
import { calibrate, FINDING, passWith, ratesRepo, scripted } from "./calibration.ts";

function assertJudged({ report, kase, stderr }) {
  assert.equal(report?.verdict, "keep", stderr);
  assert.deepEqual(
    kase.findings.map(({ label, labelledBy }) => [label, labelledBy]),
    Array(3).fill(["hit", "judge"]),
  );
}

for (const runner of ["anthropic", "openai"]) {
  test(`${runner} reviews and judges`, async () => {
    const { env } = await modelServer(({ task }) => scripted(task));
    assertJudged(await calibrate(ratesRepo(), { pass: passWith({ runner, model: "m" }), env }));
  });
}

test("a wrong key stops a calibration, and is not tried again", async () => {
  const { env, calls } = await modelServer(() => FAULTS.unauthorized);
  const pass = passWith({ runner: "openai", model: "m" });
  const { code, stderr } = await calibrate(ratesRepo(), { pass, env, args: ["--jobs", "1"] });
  assert.deepEqual([code, calls.length], [2, 1]);
  assert.match(stderr, /OPENAI_API_KEY/);
});

test("command reviews and judges", async () => {
  const repo = ratesRepo();
  repo.write({
    "answer.cjs": `const FINDING = ${JSON.stringify(FINDING)};
      console.log((${scripted})(require("node:fs").readFileSync(0, "utf8")));`,
  });
  const keys = { runner: "command", command: [process.execPath, "{repo}/answer.cjs"] };
  assertJudged(await calibrate(repo, { pass: passWith(keys), config: { judge: keys } }));
});

test("manual reviews and judges, a round of packets at a time", async () => {
  const repo = ratesRepo();
  const keys = { runner: "manual" };
  const setUp = { pass: passWith(keys), config: { judge: keys }, env: { TMPDIR: tempFolder() } };
  for (const _round of ["reviews", "judgements"]) {
    const { code, json } = await calibrate(repo, setUp);
    assert.equal(code, 3);
    for (const { prompt, review } of json.waiting)
      writeFileSync(review, scripted(readFileSync(prompt, "utf8")));
  }
  assertJudged(await calibrate(repo, setUp));
});
