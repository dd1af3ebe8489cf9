import assert from "node:assert/strict";
import { readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import fc from "fast-check";
import { calibrate, status } from "../../src/index.ts";
import { report } from "../../src/workflows/report.ts";
import { openPrompts } from "../../src/workspace/records/prompts.ts";
import { tempFolder } from "../support/repo.ts";
import { client, makeTeam } from "../support/team.ts";

test("any text comes back as it was saved, wherever it is cut", async () => {
  const folder = tempFolder();
  const seams = ["<diff>", "</diff>", "<commit-message>", "diff --git a/x b/x", "\r", ""];
  const line = fc.oneof(
    fc.constantFrom(...seams, "é".repeat(1000), "+".repeat(16_000)),
    fc.string(),
  );
  const roundTrip = fc.asyncProperty(fc.array(line, { maxLength: 12 }), async (lines) => {
    const text = lines.join("\n");
    assert.equal(openPrompts(folder).read(await openPrompts(folder).save(text)), text);
  });
  await fc.assert(roundTrip, { seed: 4, numRuns: 60 });
});

test("a large file's diff is stored once for all runs, controls and revisions, and only the report reads it", async () => {
  const team = makeTeam({ sites: 0 });
  const rows = Array.from({ length: 2000 }, (_, index) => `row number ${index}\n`).join("");
  team.commit("Load the rows", { "lib/part0.rb": client("part0"), "rows.txt": rows });
  for (const charter of ["hits=3", "hits=3, reworded"]) {
    team.pass(charter);
    await calibrate({ ...team.at, passes: ["net"] });
  }
  assert.equal(JSON.stringify(team.records()).split("row number 1999").length - 1, 1);
  const [{ shown }] = (await report(team.at)).passes[0].cases;
  assert.match(shown.diff, /\+ {4}http\.get\(url\)\n.*\+row number 1999\n$/s);

  const folder = join(team.root, ".bebug/reports/prompts");
  for (const name of readdirSync(folder)) rmSync(join(folder, name));
  assert.equal((await status(team.at)).passes[0].verdict, "keep");
  await assert.rejects(report(team.at), /The prompt \S+ is missing/);
});
