import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { FAULTS, failing } from "../support/model-server.ts";
import { found, isControl, isJudge, judges, modelTeam, reviews } from "../support/model-team.ts";

describe("a model pass", { concurrency: 3 }, () => {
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
      // Three like reviews, judged once.
      assert.deepEqual([again.code, again.json.calls], [0, 4]);
    });
  }

  test("stops after one call with a wrong key", async () => {
    const { server, calibrate } = await modelTeam({ review: () => FAULTS.unauthorized });
    const { code, stderr } = await calibrate("--cases", "3", "--jobs", "8");
    assert.deepEqual([code, server.calls.length], [2, 1]);
    assert.match(stderr, /ANTHROPIC_API_KEY/);
  });
});
