import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join, sep } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";

const SRC = fileURLToPath(new URL("../src", import.meta.url));
const LAYERS = [
  "index.ts",
  "cli",
  "workflows",
  "plan",
  "cases",
  "calls",
  "report",
  "workspace",
  "probes",
  "code",
  "sandbox",
  "runners",
  "findings",
  "scoring",
  "diagnostics",
  "git",
  "system",
  "model",
];

const layerOf = (path) => path.split(sep)[0];
const sources = readdirSync(SRC, { recursive: true })
  .filter((path) => path.endsWith(".ts"))
  .map((path) => {
    const text = readFileSync(join(SRC, path), "utf8");
    const imports = [
      ...text.matchAll(/(?:^import |^} |^export .*|\b)from "([^"]+)";$|import\("([^"]+)"\)/gm),
    ]
      .map((match) => match[1] ?? match[2])
      .map((name) => (name.startsWith(".") ? join(dirname(path), name) : name));
    return { path, text, imports, layer: layerOf(path) };
  });

/** Every `file -> import` of the given layers that the test objects to. */
const offences = (layers, objects) =>
  sources
    .filter(({ layer }) => layers.includes(layer))
    .flatMap(({ path, layer, imports }) =>
      imports.filter((name) => objects(name, layer)).map((name) => `${path} -> ${name}`),
    );

test("every source file is in a layer", () => {
  assert.deepEqual(
    sources.filter(({ layer }) => !LAYERS.includes(layer)),
    [],
  );
});

test("imports point down the list of layers", () => {
  const above = (name, layer) => LAYERS.slice(0, LAYERS.indexOf(layer)).includes(layerOf(name));
  assert.deepEqual(offences(LAYERS, above), []);
});

test("no file imports itself through others, not even for a type", () => {
  const importsOf = new Map(sources.map(({ path, imports }) => [path, imports]));
  const visited = new Set();
  const circlesFrom = (path, trail) => {
    if (trail.includes(path)) return [[...trail.slice(trail.indexOf(path)), path].join(" -> ")];
    if (visited.has(path)) return [];
    visited.add(path);
    return (importsOf.get(path) ?? []).flatMap((name) => circlesFrom(name, [...trail, path]));
  };
  assert.deepEqual(
    sources.flatMap(({ path }) => circlesFrom(path, [])),
    [],
  );
});

test("every source file opens with a line on its job", () => {
  const silent = sources.filter(({ text }) => !/^(#!.*\n)?\/\/ \S/.test(text));
  assert.deepEqual(
    silent.map(({ path }) => path),
    [],
  );
});

test("runners import nothing that knows the answer", () => {
  const knows = (name) => /^scoring|^model.(case|probe|records)/.test(name);
  assert.deepEqual(offences(["runners"], knows), []);
});

test("the pure layers touch neither the disk nor a process", () => {
  const impure = (name) => /^git|^system|^node:(fs|child_process|os|net|http)/.test(name);
  assert.deepEqual(offences(["findings", "scoring", "diagnostics", "model"], impure), []);
});

test("only the command line prints or sets an exit code", () => {
  const printing = /^(?!.*["`]).*(\bconsole\.\w+\(|process\.(stdout|stderr|exit\(|exitCode))/m;
  const loud = sources.filter(({ layer, text }) => layer !== "cli" && printing.test(text));
  assert.deepEqual(
    loud.map(({ path }) => path),
    [],
  );
});
