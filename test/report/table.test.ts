import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { renderCalibration } from "../../src/cli/calibration.ts";
import { renderVerdicts } from "../../src/report/terminal/verdicts.ts";
import { bebug } from "../support/cli.ts";
import { SITE, scriptedCase, scriptedPass } from "../support/scripted-records.ts";
import { everyVerdict, reported } from "./support.ts";

const SCREEN = { width: 80, colour: false };
const mixed = await reported(everyVerdict());

describe("several verdicts", () => {
  test("are one table, problems first, with a next step for each verdict", async () => {
    const { stdout } = await bebug(mixed.root, ["status"]);
    assert.deepEqual(stdout.split("\n").slice(0, 5), [
      "pass     verdict        hits  false  notes",
      "silent   DROP           0/3   0/0    misses no-deadline",
      "fussy    RETUNE 1 of 2  3/3   3/6    too many false",
      "chatty   UNDECIDED      3/3   0/6    3 unjudged",
      "careful  keep           3/3   0/3    only one case",
    ]);
    assert.match(
      stdout,
      /status silent`.*retire silent`.*retune fussy`.*bebug label`.*--cases 3`/s,
    );
    assert.doesNotMatch(stdout, /src\/clients/);
  });

  test("are shown in full when they are named", async () => {
    const { stdout } = await bebug(mixed.root, ["status", "careful", "fussy"]);
    assert.match(stdout, /src\/clients\/careful.*One case proves little.*src\/clients\/fussy/s);
    assert.match(stdout, /^fussy +RETUNE.*\ncareful +keep/m);
  });

  test("keep what limits a keep in its row", () => {
    const [careful, ...rest] = mixed.report.passes;
    const claims = [true, false, false].map((measured) => ({ measured }));
    const limited = { ...careful, claims, baseline: { asGoodOn: ["no-deadline"] } };
    assert.match(
      renderVerdicts({ ...SCREEN, width: 200 }, [limited, ...rest]),
      /^careful .* PLAIN PROMPT DOES AS WELL; only one case; 1 of 3 claims$/m,
    );
  });

  test("say on which classes the plain prompt does as well, unless that is all of them", () => {
    const [careful, ...rest] = mixed.report.passes;
    const cases = [...careful.cases, { ...careful.cases[0], class: "leak" }];
    const partly = { ...careful, cases, baseline: { asGoodOn: ["leak"] } };
    const text = renderVerdicts({ ...SCREEN, width: 200 }, [partly, ...rest]);
    assert.match(text, /^careful .* plain prompt does as well on leak;/m);
  });

  test("fit one screen when eight passes miss three classes each on a new model", async () => {
    const [old, now] = ["claude-sonnet-4-5-20250929", "claude-sonnet-5-6"];
    const classes = ["dropped-timeout", "swallowed-error", "single-impl-interface"];
    const cases = classes.map((name) => scriptedCase({ name, class: name }));
    const hit = { line: SITE, text: "This request has no timeout." };
    const { report } = await reported(
      [..."abcdefgh"].flatMap((id) =>
        [old, now].flatMap((model) =>
          scriptedPass({
            ...{ pass: `security-review-${id}`, model, cases, charters: ["Look."], judged: true },
            review: (_, slot) => (model === old && slot > 0 ? [{ ...hit, label: "hit" }] : []),
          }),
        ),
      ),
    );
    const all = report.passes.map((one) => ({ ...one, inUse: one.instrument.model === now }));
    const spent = { waiting: [], calls: 96, tokens: { input: 1e6, cached: 1e6, output: 1e5 } };
    // `status` has a report for the old model too, and `calibrate` has not.
    for (const passes of [all, all.filter(({ inUse }) => inUse)]) {
      const text = renderCalibration(SCREEN, { ...spent, passes }, {});
      const lines = text.split("\n");
      assert.ok(lines.length <= 40 && lines.every(({ length }) => length <= 80), text);
      assert.equal(text.match(/^security-review-\w +RETUNE 1 of 2 +0\/9/gm).length, 8);
      assert.equal(
        text.match(/^ {2}not in use +keep +9\/9 +0\/9 +on claude-sonnet-4-5-20250929/gm).length,
        8,
      );
      assert.match(text, /`bebug retune security-review-a`/);
    }
  });
});
