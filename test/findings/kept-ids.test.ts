import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { survivorsIn } from "../../src/findings/kept-ids.ts";

const IDS = ["faaaa1", "fbbbb2", "fcccc3", "fdddd4"];
const [A, B, C, D] = IDS;

const KEEPS_A_AND_B = {
  "the given lines": `[${A}] src/a.ts:3: The timeout is dropped.\n[${B}] src/b.ts:9: Duplicate keys are lost.`,
  "a bare list": `${A}, ${B.toUpperCase()}`,
  "a sentence": `Keep [${A}] and [${B}].`,
  "numbered items that name their duplicates": `1. **${A}** (same as ${C}) \`a.ts:3\`: lost.\n2. \`b.ts:9\`: an error is ignored [${B}]\n   Duplicate of it: ${D}`,
  "kept and dropped sections": `## Kept\n- ${A}: lost\n- ${B}: wrong\n\n## Dropped\nTaste:\n- ${C}\n- ${D}`,
  "a dropped section first": `**Discarded**\n- ${C}\n\n**Findings to keep**\n- ${A}\n- ${B}`,
  "a closing line of the rest": `- ${A} a.ts:3 lost\n- ${B} b.ts:9 wrong\n\nDropped as nits: ${C}, ${D}`,
  "a table of decisions": `| id | decision |\n|---|---|\n| ${A} | keep |\n| ${C} | drop |\n| ${B} | keep |\n| ${D} | duplicate of ${A} |`,
  "a verdict after each id": `${A}: keep\n${C} is a duplicate of ${A}\n${B}: keep\n${D} - taste`,
  Russian: `Оставить:\n- ${A} — теряется ошибка\n- ${B}\n\nОтброшено:\n- ${C}\n- ${D}`,
  "JSON lists": JSON.stringify({ kept: [A, B], dropped: [C], summary: `${D} is taste` }),
  "JSON objects": `\`\`\`json\n${JSON.stringify([
    { id: A, duplicates: [C] },
    { id: B, keep: true },
    { id: D, keep: false },
  ])}\n\`\`\``,
  "a list that is named for its filtering": `## Filtered findings\n- ${A}\nFindings after merging duplicates:\n- ${B}`,
  "a dropped section with headings of its own": `## Dropped\n### Style\n- ${C}\n## Bugs\n- ${A}\n- ${B}`,
  "JSON flags": JSON.stringify([{ findingId: A }, { findingId: B }, { id: C, isDuplicate: true }]),
  "an answer after reasoning": `<think>\n${C} looks plausible\n</think>\n${A}\n${B}`,
  "titles that hold a word for throwing out": `1. **Dropped timeout** [${A}]\n2. **Error ignored** [${B}]\n\nI dropped these as nits: ${C}, ${D}`,
  "such titles as headings": `### Removed lock\n[${A}]\n\n### Duplicate key is lost\n[${B}]\n\n### Removed\n${C}`,
  "titles that hold a word for referring": `- Call with no timeout [${A}]\n- Loss of the error [${B}], same as ${C}`,
  "a JSON map": JSON.stringify({ [A]: "keep", [B]: true, [C]: "drop", [D]: false }),
};

for (const [name, output] of Object.entries(KEEPS_A_AND_B)) {
  test(`survivors are read from ${name}`, () => assert.deepEqual(survivorsIn(output, IDS), [A, B]));
}

test("an answer without an id is told apart from one that keeps nothing", () => {
  assert.equal(survivorsIn("The first two matter.", IDS), null);
  assert.deepEqual(survivorsIn(`Dropped: ${IDS.join(", ")}`, IDS), []);
});

test("any text gives only ids that it holds, once each", () => {
  const piece = fc.oneof(
    fc.constantFrom(...IDS, "\n", "## Dropped\n", '{"id":', "[", "]", '"', "}"),
    fc.string(),
  );
  const property = fc.property(fc.array(piece), (pieces) => {
    const text = pieces.join("");
    const kept = survivorsIn(text, IDS) ?? [];
    assert.deepEqual(
      kept,
      [...new Set(kept)].filter((id) => IDS.includes(id) && text.includes(id)),
    );
  });
  fc.assert(property, { seed: 7, numRuns: 300 });
});
