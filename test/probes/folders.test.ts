import assert from "node:assert/strict";
import { cpSync, readdirSync, readFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { test } from "node:test";
import { parse } from "yaml";
import { z } from "zod";
import { validateProbe } from "../../src/probes/validate.ts";
import { loadProbes } from "../../src/workspace/probes.ts";
import { PACKAGE_ROOT } from "../../src/workspace/workspace.ts";
import { tempFolder, writeFiles } from "../support/repo.ts";

const BUILT_IN = join(PACKAGE_ROOT, "probes");
const HEAD = "class: own\ndefect: It is gone.\n";

/** A file of variants that each take three lines and are told apart by `find`. */
const variants = (language, ...finds) =>
  `variants:\n${finds.map((find) => `  - language: ${language}\n    find: ${find}\n    replace: x\n`).join("")}`;
const FILES = {
  "own/go.yaml": variants("go", "g1", "g2", "g3"),
  "own/python.yaml": variants("python", "p1", "p2"),
};

function library(files) {
  const dir = tempFolder();
  writeFiles(join(dir, "probes"), files);
  return loadProbes({ dir });
}
const own = (files) => library({ ...FILES, ...files }).named("own")[0];
const orderUnder = (list) =>
  own({ "own/probe.yaml": HEAD + list })
    .variants.map(({ find }) => find)
    .join(" ");

test("files that probe.yaml does not name follow in the order of their names", () => {
  assert.equal(orderUnder(""), "g1 g2 g3 p1 p2");
  assert.equal(orderUnder("variants: [python]"), "p1 p2 g1 g2 g3");
});

test("a name takes a file's next variant, and its last mention takes the rest", () => {
  assert.equal(orderUnder("variants: [go, python, go, python]"), "g1 p1 g2 g3 p2");
  assert.equal(orderUnder("variants: [python, python, python, go]"), "p1 p2 g1 g2 g3");
});

test("a variant written in probe.yaml keeps its place among the names", () => {
  const list = 'variants: [go, { files: "*.rb", find: any, replace: x }, python, go]';
  assert.equal(orderUnder(list), "g1 any p1 p2 g2 g3");
});

test("a name may be typed as the file's, and a language's file may be deleted", () => {
  assert.equal(orderUnder("Variants: [rust, Python.yaml]"), "p1 p2 g1 g2 g3");
  assert.equal(orderUnder("variants: python"), "p1 p2 g1 g2 g3");
});

test("a key is located in the file in which it is written", () => {
  const list = "variants:\n  - go\n  - python\n  - { files: a, find: b, replace: c }\n  - go\n";
  const { locate } = own({ "own/probe.yaml": HEAD + list });
  const places = [["defect"], ["variants", 2, "replace"], ["variants", 3], ["variants", 5, "find"]];
  assert.deepEqual(
    places.map((path) => basename(locate(...path))),
    ["probe.yaml:2", "python.yaml:7", "probe.yaml:6", "go.yaml:9"],
  );
});

const FAULTS = {
  "a misspelt name": [
    { "own/probe.yaml": `${HEAD}variants:\n  - go\n  - pyhton` },
    /probe\.yaml:5: this folder has no pyhton\.yaml/,
  ],
  "a misspelt key in a variant of probe.yaml": [
    { "own/probe.yaml": `${HEAD}variants:\n  - go\n  - { files: a, fnid: b, replace: c }` },
    /probe\.yaml:5: unknown key "fnid"/,
  ],
  "a variant of probe.yaml with no edit": [
    { "own/probe.yaml": `${HEAD}variants:\n  - go\n  - { files: a, find: b }` },
    /probe\.yaml:5: .*needs `replace`/,
  ],
  "a key of the probe in a language's file": [
    { "own/go.yaml": `${variants("go", "a")}mentions: [a]` },
    /go\.yaml:5: unknown key "mentions"/,
  ],
  "a template that names no capture": [
    { "own/python.yaml": variants("python", "a").replace("x", '"{{NOPE}}"') },
    /python\.yaml:4: .*NOPE/,
  ],
  "a folder with no variant and no guide": [
    { "own/go.yaml": "variants: []", "own/python.yaml": "variants: []" },
    /probe\.yaml:1: .*needs `variants` or `guide`/,
  ],
  "a file and a folder of one id": [{ "Own.yml": `${HEAD}guide: Do it.` }, /have the same id/],
};
for (const [fault, [files, message]] of Object.entries(FAULTS)) {
  test(`the error gives the place of ${fault}`, () => {
    assert.throws(() => validateProbe(own({ "own/probe.yaml": HEAD, ...files }), {}), message);
  });
}

test("a folder with no probe.yaml is not read", () => {
  const drafts = { "drafts/a.yaml": "[", "drafts/a.yml": "[" };
  assert.deepEqual(library(drafts).classes, library({}).classes);
});

test("a probe keeps its turn in its class when it becomes a folder", () => {
  const text = `${HEAD}guide: Do it.`;
  const ids = (name) =>
    library({ [name]: text, "a-b.yaml": text, "b.yaml": text })
      .ofClass("own")
      .map(({ id }) => id);
  assert.deepEqual(ids("a/probe.yaml"), ids("a.yaml"));
});

test("a workspace's file or folder replaces the whole built-in probe of its id", () => {
  const text = `class: off-by-one\ndefect: Mine.\n${variants("go", "mine")}`;
  for (const name of ["off-by-one.yaml", "Off-By-One/Probe.yml"]) {
    const probes = library({ [name]: text }).named("off-by-one");
    assert.deepEqual(
      probes.map(({ builtIn, variants }) => [builtIn, variants.length]),
      [[false, 1]],
    );
  }
});

test("a copy of a built-in folder is the same probe, and is plain data but for `locate`", () => {
  const dir = tempFolder();
  cpSync(join(BUILT_IN, "off-by-one"), join(dir, "probes/off-by-one"), { recursive: true });
  const [{ locate: _, ...copy }] = loadProbes({ dir }).named("off-by-one");
  const [{ locate: __, ...shipped }] = library({}).named("off-by-one");
  assert.deepEqual(structuredClone(copy), { ...shipped, builtIn: false });
});

test("every file of a built-in probe fits its shipped schema", () => {
  const read = (...path) => readFileSync(join(PACKAGE_ROOT, ...path), "utf8");
  const [probe, language] = ["probe.json", "variants.json"].map((name) =>
    z.fromJSONSchema(JSON.parse(read("schemas", name))),
  );
  const files = readdirSync(BUILT_IN, { recursive: true }).filter((path) => path.endsWith(".yaml"));
  for (const path of files) {
    const value = parse(read("probes", path), { merge: true, maxAliasCount: -1 });
    const whole = dirname(path) === "." || basename(path) === "probe.yaml";
    assert.equal((whole ? probe : language).safeParse(value).error?.message, undefined, path);
  }
});
