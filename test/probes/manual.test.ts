import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { z } from "zod";
import { sourceOf } from "../../src/code/source.ts";
import { ProbeFile } from "../../src/model/probe.ts";
import { runExamples } from "../../src/probes/examples.ts";
import { SURROUNDINGS } from "../../src/probes/lookups.ts";
import { BUILT_IN_DATA, HELPERS, render } from "../../src/probes/template.ts";
import { validateProbe } from "../../src/probes/validate.ts";
import { loadProbes } from "../../src/workspace/probes.ts";
import { tempFolder, writeFiles } from "../support/repo.ts";

const guide = readFileSync(new URL("../../docs/probes.md", import.meta.url), "utf8");

const codeIn = (text) => [...text.matchAll(/`([^`]*)`/g)].map(([, code]) => code);

function rowsUnder(...headings) {
  const sections = guide.split(/^#{2,3} /m).filter((s) => headings.includes(s.split("\n")[0]));
  return sections.flatMap((section) => section.match(/^\| `.*/gm));
}
const namesUnder = (...headings) =>
  new Set(rowsUnder(...headings).flatMap((row) => codeIn(row.split("|")[1])));

test("every probe in the guide is valid and gives the results that it shows", async () => {
  const blocks = [...guide.matchAll(/^```yaml\n([\s\S]*?)^```/gm)].map(([, text]) => text);
  assert.ok(blocks.length > 0);
  for (const text of blocks) {
    const [, path, id] = /^# (probes\/(.*)\.yaml)$/m.exec(text);
    const dir = tempFolder();
    writeFiles(dir, { [path]: text });
    const [probe] = loadProbes({ dir }).named(id);
    validateProbe(probe, {});
    const results = await runExamples(probe);
    assert.ok(results.length > 0, path);
    for (const { place, expected, actual } of results) assert.deepEqual(actual, expected, place);
  }
});

test("the reference lists exactly the keys of the format", () => {
  const keysOf = (shape) => new Set(Object.keys(shape.properties));
  const probe = z.toJSONSchema(ProbeFile);
  const variant = probe.properties.variants.items;
  assert.deepEqual(namesUnder("Probe"), keysOf(probe));
  assert.deepEqual(namesUnder("Variant", "Matcher", "Edit"), keysOf(variant));
  assert.deepEqual(namesUnder("Edit"), keysOf(variant.properties.edits.items));
  assert.deepEqual(namesUnder("Lookup", "Matcher"), keysOf(variant.properties.with.items));
  assert.deepEqual(namesUnder("Example"), keysOf(variant.properties.examples.items));
});

test("the reference lists exactly the names and helpers that a template has", () => {
  const data = new Set([...SURROUNDINGS, ...BUILT_IN_DATA, "all", "fileOf"]);
  assert.deepEqual(namesUnder("Template data"), data);
  assert.deepEqual(namesUnder("Helpers"), new Set(Object.keys(HELPERS)));
});

test("each helper gives the result that the reference shows", () => {
  const source = sourceOf("a.ts", "parseHttpDate");
  const captures = { NAME: [{ source, start: 0, end: source.text.length }] };
  for (const [, template, result] of rowsUnder("Helpers").map(codeIn))
    assert.equal(render(template, { probe: { builtIn: true }, captures, vars: {} }), result);
});
