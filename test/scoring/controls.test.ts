import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { assess, poolsOf } from "../../src/scoring/assess.ts";
import { counter, shellTeam } from "../support/script.ts";

/** A reviewer that always finds the defect, and also "finds" it in the controls of these parts. */
const alsoIn = (parts) =>
  shellTeam(`case $file in lib/part[${parts}].rb) hit;; *) if bad; then hit; fi;; esac`, {
    sites: 9,
  });
const gist = (pass) => [counter(pass), pass.cases.map(({ control }) => control[0]).join("")];

test("one control that finds the defect takes two clean ones to outweigh", async () => {
  assert.deepEqual(gist(await alsoIn("8").run()), ["keep 0", "fcc"]);
  assert.deepEqual(gist(await alsoIn("86").run()), ["retune 1", "fcf"]);
  assert.deepEqual(gist(await alsoIn("8").run({ cases: 2 })), ["keep 0", "fcc"]);
});

test("a guesser whose control is silent once is not kept", async () => {
  const pass = await alsoIn("0-7").run({ cases: 3 });
  assert.deepEqual(gist(pass), ["retune 1", "cffffff"]);
  assert.match(pass.reason, /"found" it in 6 of 7 cases/);
});

/** What a case shows of a reviewer that reports the defect in so many runs, and perhaps in the control. */
function evidence(planned, hits, finds) {
  const run = (hit) => ({ hit: hit ? "yes" : "no", findings: [], record: { outcome: {} } });
  return {
    ...{ case: { id: planned.id, origin: "template", class: "leak" }, planned, hits },
    ...{ runs: [0, 1, 2].map((index) => run(index < hits)), missingRuns: 0 },
    ...{ control: finds ? "finds" : "clean", provesNothing: finds && hits >= 2 },
  };
}

/** The chance of a keep for each rate of guessing, summed over every way that a calibration can go. */
function keepChances(cases, rates) {
  const outcomes = [0, 1, 2, 3].flatMap((hits) => [true, false].map((finds) => ({ hits, finds })));
  const odds = ({ hits, finds }, p) =>
    [1, 3, 3, 1][hits] * p ** (hits + finds) * (1 - p) ** (4 - hits - finds);
  const known = new Map();
  function from(pool, waiting) {
    if (waiting.length === 0) {
      const { outcome } = assess(pool, ["leak"]);
      if (outcome !== "undecided") return rates.map(() => Number(outcome === "passes"));
      const { due } = poolsOf(pool, ["leak"])[0].controls;
      assert.ok(due.length > 0);
      return from(
        pool,
        due.map(({ planned }) => planned),
      );
    }
    // Only the sum of the hits and the shape of each family of replacements matter to what follows.
    const shape = (root) =>
      pool
        .filter(({ planned }) => planned.root === root)
        .map((one) => one.control[0] + Number(one.provesNothing))
        .join("") + waiting.filter((one) => one.root === root).length;
    const hits = pool.reduce((sum, one) => sum + (one.provesNothing ? 0 : one.hits), 0);
    const key = `${hits} ${Array.from({ length: cases }, (_, root) => shape(root)).sort()}`;
    if (!known.has(key)) {
      const [{ id, root }, ...rest] = waiting;
      const planned = { id: `c${pool.length}`, root, replaces: id, chosenBy: "bebug", batch: 1 };
      const next = outcomes.map((one) =>
        from([...pool, evidence(planned, one.hits, one.finds)], rest),
      );
      known.set(
        key,
        rates.map((p, at) =>
          outcomes.reduce((sum, one, index) => sum + odds(one, p) * next[index][at], 0),
        ),
      );
    }
    return known.get(key);
  }
  return from(
    [],
    Array.from({ length: cases }, (_, root) => ({ root })),
  );
}

test("the manual gives the exact chance that a guesser is kept", () => {
  const page = readFileSync(new URL("../../docs/verdicts.md", import.meta.url), "utf8");
  const rates = [0.3, 0.5, 0.7, 0.9];
  const columns = [1, 3, 5].map((cases) => keepChances(cases, rates));
  const rows = rates.map(
    (p, at) =>
      `| ${p * 100}% | ${columns.map((one) => `${(100 * one[at]).toFixed(1)}%`).join(" | ")} |`,
  );
  assert.ok(page.includes(rows.join("\n")), rows.join("\n"));
});
