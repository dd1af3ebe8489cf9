import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { describe, test } from "node:test";
import { InputError } from "../../src/model/errors.ts";
import { runExamples } from "../../src/probes/examples.ts";
import { validateProbe } from "../../src/probes/validate.ts";
import { loadProbes } from "../../src/workspace/probes.ts";
import { PROGRAM } from "../support/cli.ts";
import { makeRepo, tempFolder, writeFiles } from "../support/repo.ts";

const RULE = "rule: { pattern: fetch($URL) }";

/** A probe whose one variant goes on with these lines, from line 5. */
function probeWith(...lines) {
  const head = ["class: slow", "defect: It is slow.", "variants:", "  - language: typescript"];
  return `${[...head, ...lines.map((line) => `    ${line}`)].join("\n")}\n`;
}

describe("bebug inject gives one message with the file and line, and exits 2, for", () => {
  const repo = makeRepo();
  repo.commit("Add rates", { "rates.ts": "fetch(url);\n" });
  const faults = {
    "broken YAML": [[RULE, "replace: a: b"], /:6: this is not valid YAML/],
    "a misspelt key": [[RULE, "replce: get()"], /:6: unknown key "replce"\.\s.*replace/],
    "a rule that does not compile": [
      ["rule: { kind: cal_expression }", "replace: get()"],
      /:5: the rule does not compile: .*cal_expression/,
    ],
    "a regular expression that does not compile": [
      ["find: fetch(", "replace: get("],
      /:5: .*Invalid regular expression/,
    ],
    "an unknown template variable": [
      [RULE, "replace: get({{URI}})"],
      /:6: the template uses \{\{URI\}\}, which nothing captures\.\s.*URL/,
    ],
  };
  for (const [fault, [lines, message]] of Object.entries(faults)) {
    test(fault, () => {
      repo.write({ ".bebug/probes/slow.yaml": probeWith(...lines) });
      const args = [...PROGRAM, "inject", "slow", "--repo", repo.root];
      const { status, stdout, stderr } = spawnSync(process.execPath, args, { encoding: "utf8" });
      assert.deepEqual({ status, stdout }, { status: 2, stdout: "" });
      assert.match(stderr, message);
      assert.equal(stderr.match(/probes[/\\]slow\.yaml:\d+/g).length, 1);
      assert.doesNotMatch(stderr, /^\s+at /m);
    });
  }
});

describe("a probe is refused at the line of", () => {
  const replace = (template) => [RULE, `replace: '${template}'`];
  const lookups = (key, ...items) => [
    ...replace("get()"),
    `${key}:`,
    ...items.map((item) => `  - ${item}`),
  ];
  const faults = {
    "an unclosed tag": [replace("{{URL"), /:6: the template does not compile/],
    "an unknown helper": [replace("{{kebab URL}}"), /:6: there is no helper "kebab"/],
    "an unknown block": [replace("{{#when URL}}a{{/when}}"), /:6: there is no block/],
    "a missing argument": [replace('{{sub URL "a"}}'), /:6: .* takes 3 arguments, found 2/],
    "a condition with no subject": [replace("{{#if}}a{{/if}}"), /:6: .* takes 1 argument/],
    "a helper's broken pattern": [replace('{{sub URL "(" ""}}'), /:6: Invalid regular/],
    "a misspelt capture in a condition": [replace("{{#if URI}}a{{/if}}"), /:6: .*\{\{URI\}\}/],
    "a name that `each` hides": [replace("{{#each all.URL}}{{q}}{{/each}}"), /:6: .* is empty/],
    "a pattern with a bracket missing": [
      ["rule: { pattern: fetch($URL }", "replace: get()"],
      /:5: .*brackets/,
    ],
    "a target that nothing captures": [[...replace("a"), "target: URI"], /:7: nothing captures/],
    "a template in the variant's own `find`": [
      ["find: fetch{{vars.name}}", "replace: get"],
      /:5: .* is not a template/,
    ],
    "a name used before its lookup": [
      lookups("with", "find: a{{later}}", "find: (?<later>a)"),
      /:8: the template uses \{\{later\}\}/,
    ],
    "`files` in a lookup within the file": [
      lookups("with", "{ find: a, files: [b.ts] }"),
      /:8: `files` has no effect/,
    ],
    "its variants, if a pattern breaks only once it is filled in": [
      [
        ...lookups("unless", "find: '({{#if URL}}a{{else}}){{/if}}'"),
        "examples: [{ file: a.ts, source: fetch(url) }]",
      ],
      /:3: .*Invalid regular expression/,
    ],
  };
  for (const [fault, [lines, message]] of Object.entries(faults)) {
    test(fault, async () => {
      const dir = tempFolder();
      writeFiles(dir, { "probes/slow.yaml": probeWith(...lines) });
      const [probe] = loadProbes({ dir }).named("slow");
      const use = async () => {
        validateProbe(probe, {});
        await runExamples(probe);
      };
      await assert.rejects(use, InputError);
      await assert.rejects(use, message);
    });
  }
});
