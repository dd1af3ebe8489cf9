import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { runExamples } from "../../src/probes/examples.ts";
import { validateProbe } from "../../src/probes/validate.ts";
import { loadProbes } from "../../src/workspace/probes.ts";
import { tempFolder } from "../support/repo.ts";

const library = loadProbes({ dir: tempFolder() });

for (const probe of library.classes.flatMap(library.ofClass)) {
  describe(`the probe ${probe.id}`, () => {
    test("has rules and templates that compile", () => {
      assert.doesNotThrow(() => validateProbe(probe, {}));
    });

    test("shows, for each variant, a place where it applies and one where it must not", () => {
      for (const [index, { examples = [] }] of (probe.variants ?? []).entries()) {
        const kinds = new Set(examples.map(({ result }) => result === undefined));
        assert.equal(kinds.size, 2, probe.locate("variants", index));
      }
    });

    test("gives exactly the results of its examples", async () => {
      for (const { place, expected, actual } of await runExamples(probe)) {
        assert.deepEqual({ place, results: actual }, { place, results: expected });
      }
    });
  });
}
