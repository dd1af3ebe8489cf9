import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { InputError } from "../../src/model/errors.ts";
import { LIMITS } from "../../src/model/limits.ts";
import { runExamples } from "../../src/probes/examples.ts";
import { loadProbes } from "../../src/workspace/probes.ts";
import { tempFolder, writeFiles } from "../support/repo.ts";

// Unstopped, each of these would take centuries over LONG.
const LONG = "a".repeat(100);
const ENDLESS = "(a+)+b";
const ENDLESS_GLOB = `${"*a".repeat(20)}b.ts`;
const SUB = `{{sub URL "${ENDLESS}" ""}}`;

function probeWith({ comment = "", ...keys }) {
  const source = `fetch(${LONG});${comment}\n`;
  const example = {
    file: "rates.ts",
    source,
    message: LONG,
    changed: { [`x${LONG}.ts`]: `${LONG};\n` },
  };
  const variant = {
    language: "typescript",
    find: "fetch\\((?<URL>\\w+)\\)",
    replace: "get({{URL}})",
    examples: [example],
    ...keys,
  };
  const dir = tempFolder();
  const probe = { class: "slow", defect: "It is slow.", variants: [variant] };
  writeFiles(dir, { "probes/slow.yaml": JSON.stringify(probe) });
  return loadProbes({ dir }).named("slow")[0];
}

async function stops(t, keys) {
  const probe = probeWith(keys);
  const { patternMs } = LIMITS;
  t.after(() => Object.assign(LIMITS, { patternMs }));
  Object.assign(LIMITS, { patternMs: 150 });
  await assert.rejects(runExamples(probe), (error) => {
    assert.ok(error instanceof InputError);
    assert.match(error.message, /slow\.yaml:1: a regular expression or glob .* ran for over/);
    return true;
  });
}

describe("the search stops, and names the probe, at an endless pattern in", () => {
  const places = {
    find: { hint: "fetch", find: `(?<URL>${ENDLESS})` },
    hint: { hint: ENDLESS },
    files: { files: [ENDLESS_GLOB] },
    "a lookup in the file": { with: [{ find: ENDLESS }] },
    "a lookup in a capture": { unless: [{ in: "URL", find: ENDLESS }] },
    "a lookup in the ancestors": { with: [{ in: "ancestors", find: ENDLESS }] },
    "a lookup in the commit": { with: [{ in: "commit", find: ENDLESS }] },
    "a lookup in the tree": { with: [{ in: "tree", hint: "a", find: ENDLESS }] },
    "a tree lookup's hint": { with: [{ in: "tree", hint: ENDLESS, find: "a" }] },
    "a tree lookup's files": { with: [{ in: "tree", files: [ENDLESS_GLOB], find: "a" }] },
    "a commit lookup's files": { with: [{ in: "commit", files: [ENDLESS_GLOB], find: "a" }] },
    "a lookup's template": { with: [{ find: SUB }] },
    "an edit's template": { replace: SUB },
    "a condition": { replace: `{{#if (matches URL "${ENDLESS}")}}a{{/if}}` },
    let: { let: { name: SUB }, replace: "{{name}}" },
    imports: { imports: [SUB] },
    defect: { defect: `{{sub "${LONG}" "${ENDLESS}" ""}}` },
    "tells, over the message": { tells: [ENDLESS] },
    "tells, over a comment": { tells: [`// ${ENDLESS}`], comment: ` // ${LONG}` },
  };
  for (const [place, keys] of Object.entries(places)) test(place, (t) => stops(t, keys));
});

test("a probe whose patterns end has its site, also after another was stopped", async (t) => {
  await t.test("the other", (t) => stops(t, { hint: ENDLESS }));
  const [{ actual }] = await runExamples(probeWith({ replace: 'get({{sub URL "a+" "b"}})' }));
  assert.deepEqual(actual, ["get(b);\n"]);
});
