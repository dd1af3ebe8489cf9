import assert from "node:assert/strict";
import { test } from "node:test";
import { selectPasses } from "../../src/workspace/passes.ts";
import { loadProbes } from "../../src/workspace/probes.ts";
import { hiddenPaths, openWorkspace } from "../../src/workspace/workspace.ts";
import { makeRepo, tempFolder, writeFiles } from "../support/repo.ts";

const repo = makeRepo();
const CLEAN = {
  "bebug.yaml": `runner: manual
baseUrl: http://127.0.0.1:8080
judge: none
profiles:
  default:
    - ops
hide: [docs, notes/*.md]
checks:
  build: [make]
`,
  "passes/ops.md": `---
catches:
  - no-limit
scope: changed-lines
timeout: 30
---
Есть ли предел?
Say where.
`,
  "probes/limit.yaml": `class: no-limit
defect: Нет предела.
mentions: [limit]
variants:
  - language: typescript
    rule:
      pattern: take($N)
    replace: take()
`,
};

async function read(files) {
  const dir = tempFolder();
  writeFiles(dir, files);
  const workspace = await openWorkspace({ repo: repo.root, dir });
  const [{ id, revision, keys }] = selectPasses(workspace);
  const { locate: _, ...probe } = loadProbes(workspace).named("limit")[0];
  return { config: workspace.config, id, revision, keys, probe };
}

const utf16 = (text) => Buffer.from(text, "utf16le");
const SAVED = {
  "a byte order mark": (text) => `\ufeff${text}`,
  CRLF: (text) => text.replaceAll("\n", "\r\n"),
  "CR alone": (text) => text.replaceAll("\n", "\r"),
  "UTF-16 from PowerShell": (text) => utf16(`\ufeff${text.replaceAll("\n", "\r\n")}`),
  "big-endian UTF-16": (text) => utf16(`\ufeff${text}`).swap16(),
  "UTF-16 with no mark": utf16,
  "tabs for indentation": (text) =>
    text.replace(/^ +/gm, (indent) => "\t".repeat(indent.length / 2)),
  "tabs after colons": (text) => text.replaceAll(": ", ":\t"),
  "capital keys": (text) =>
    text.replace(/^[ -]*\b(?!default|pattern)\w+:/gm, (key) => key.toUpperCase()),
  "capital choices": (text) =>
    text.replace(/manual|none|changed-lines|typescript|no-limit|ops/g, (word) =>
      word === "ops" ? word : word.toUpperCase(),
    ),
  "snake_case keys": (text) => text.replace("baseUrl", "base_url"),
  "one value for a list": (text) =>
    text.replace(/\[(\w+)\]/g, "$1").replace(/:\n +- ([\w-]+)\n/g, ": $1\n"),
  "commas and no brackets": (text) => text.replace(/\[(.*)\]/g, "$1"),
  "curly quotes round a value": (text) => text.replace(/docs|manual/g, "“$&”"),
  "a number in quotes": (text) => text.replace(": 30", ': "30"'),
  "blank lines around": (text) => `\n\n${text}\n\n`,
  "no last line ending": (text) => text.trimEnd(),
};

for (const [name, save] of Object.entries(SAVED)) {
  test(`files with ${name} read like clean ones`, async () => {
    const saved = Object.entries(CLEAN).map(([path, text]) => [path, save(text)]);
    assert.notDeepEqual(Object.fromEntries(saved), CLEAN);
    assert.deepEqual(await read(Object.fromEntries(saved)), await read(CLEAN));
  });
}

test("file names in capitals or with the other ending read like clean ones", async () => {
  const [config, pass, probe] = Object.values(CLEAN);
  const files = { "Bebug.YML": config, "passes/Ops.MD": pass, "probes/Limit.yml": probe };
  assert.deepEqual(await read(files), await read(CLEAN));
});

test("a stray tab in the indentation leaves the tabs of a template alone", async () => {
  const probe = CLEAN["probes/limit.yaml"].replace(
    "    replace: take()",
    "\treplace: |\n      take(\n      \tall)",
  );
  const { variants } = (await read({ ...CLEAN, "probes/limit.yaml": probe })).probe;
  assert.equal(variants[0].replace, "take(\n\tall)\n");
});

const pass = (keys) => ({ "passes/ops.md": `---\ncatches: x\n${keys}\n---\nLook.\n` });
for (const [name, files, message, advice = /./] of [
  ["a misspelt key", { "bebug.yaml": "\nprofile: {}" }, /bebug\.yaml:2: unknown key/, /"profiles"/],
  ["a misspelt choice", pass("runner: manuel"), /ops\.md:3: `runner` cannot be/, /"manual"/],
  ["a code fence", { "bebug.yaml": "```yaml\nhide: a\n```" }, /bebug\.yaml:1: /, /code fence/],
  ["a no-break space", pass("runner:\u00a0manual\ncap: 3"), /ops\.md:3: /, /no-break space/],
  ["curly quotes", pass("description: “a: b”"), /ops\.md:3: /, /curly quotes/],
  ["a key given twice", pass("catches: y"), /ops\.md:3: .*unique/],
  ["two spellings of one key", pass("Catches: y"), /ops\.md:\d: .*"Catches"/],
  ["a unit after a number", pass("timeout: 5m"), /ops\.md:3: `timeout`: expected a number/],
  ["a charter that is not there", pass("charter: gone.md"), /ops\.md:3: there is no file/],
  ["no frontmatter", { "passes/ops.md": "Look." }, /ops\.md:1: a pass starts with frontmatter/],
  ["a second configuration", { "bebug.yml": "" }, /both bebug\.yaml and bebug\.yml/],
  [
    "a code page",
    { "bebug.yaml": Buffer.from("# caf\xe9", "latin1") },
    /neither UTF-8/,
    /as UTF-8/,
  ],
]) {
  test(`a file with ${name} is refused, with the cause`, () =>
    assert.rejects(read({ ...CLEAN, ...files }), { name: "InputError", message, advice }));
}

test("a number keeps its spelling as an argument, and an empty replacement removes", async () => {
  const dir = tempFolder();
  writeFiles(dir, {
    "bebug.yaml": "checks: { test: [uv, --python, 3.10, 0755, 8], timeout: 1.50 }\n",
    "probes/readme.yaml":
      "class: x\ndefect: y\nvariants:\n  - { files: '*', find: a, before: b, replace: }\n",
  });
  const workspace = await openWorkspace({ repo: repo.root, dir });
  assert.deepEqual(workspace.config.checks, {
    test: ["uv", "--python", "3.10", "0755", "8"],
    timeout: 1.5,
  });
  assert.equal(loadProbes(workspace).named("readme")[0].variants[0].replace, "");
});

test("UTF-16 that is cut off in a character is refused", async () => {
  const dir = tempFolder();
  writeFiles(dir, { "bebug.yaml": Buffer.from("\ufeffhide: docs", "utf16le").subarray(0, -1) });
  await assert.rejects(openWorkspace({ repo: repo.root, dir }), /neither UTF-8 nor UTF-16/);
});

test("an absolute path under hide hides that path of the repository", async () => {
  const dir = tempFolder();
  writeFiles(dir, { "bebug.yaml": `hide: [${repo.root}/docs/log.md]` });
  assert.ok(hiddenPaths(await openWorkspace({ repo: repo.root, dir })).includes("docs/log.md"));
});
