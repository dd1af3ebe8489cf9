import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import fc from "fast-check";
import { readReview } from "../../../src/findings/read.ts";
import { read, seeded, someFindings, spot } from "../support.ts";

const rows = (output) => read(output).findings.map((finding) => `${spot(finding)} ${finding.text}`);

test("each style of line gives back the file, the line and exactly the message", () => {
  const styles = [
    ["lines", ({ file, line, text }) => `${file}:${line}: ${text}`],
    ["lines", ({ file, line, text }) => `./${file}:${line}:7: ${text}\r`],
    ["lines", ({ file, line, text }) => `  /work/shop/${file}(${line},7): ${text}`],
    [
      "lines",
      ({ file, line, text }) => `\x1b[96m${file}\x1b[0m:\x1b[93m${line}\x1b[0m:7 - ${text}`,
    ],
    [
      "frames",
      ({ file, line, text }) => `${text}\n --> ${file}:${line}:7\n  |\n1 | x\n  |\nhelp: no\n`,
    ],
    ["stylish", ({ file, line, text }) => `${file}\n  ${line}:7  error  ${text}\n`],
    ["annotations", ({ file, line, text }) => `::error file=${file},line=${line}::${text}`],
  ];
  const check = (findings, [format, style]) =>
    assert.deepEqual(read(findings.map(style).join("\n")), {
      readable: true,
      format,
      prose: false,
      doubtful: false,
      findings,
    });
  fc.assert(fc.property(someFindings, fc.constantFrom(...styles), check), {
    ...seeded,
    numRuns: 300,
  });
});

test("a tool's headers and tallies are no findings", () => {
  assert.deepEqual(
    rows("# shop/cmd\n# [shop/cmd]\nvet: cmd/main.go:9:2: unreachable code\nexit status 1"),
    ["cmd/main.go:9 unreachable code"],
  );
  assert.deepEqual(
    rows(
      "app/views.py:1:8: F401 [*] `os` unused\nFound 1 error.\n[*] 1 fixable with the `--fix` option.",
    ),
    ["app/views.py:1 F401 [*] `os` unused"],
  );
});

test("a message goes on over indented lines, without the source that it quotes", () => {
  assert.deepEqual(
    rows(
      "index.ts(3,1): error TS1: Bad type.\n  Not a string.\n\n3 wait()\n  ~~~~\n\nFound 1 error in index.ts:3",
    ),
    ["index.ts:3 error TS1: Bad type.\nNot a string."],
  );
  assert.deepEqual(rows("cmd/main.go:3:1: unused\n    3 | timeout := 1\n      | ^"), [
    "cmd/main.go:3 unused",
  ]);
});

test("a message is a finding whatever it says", () => {
  assert.deepEqual(
    rows('index.ts:3: looks good\nindex.ts:4: use {"findings": []}\ngone.ts:0: panic: no'),
    ["index.ts:3 looks good", 'index.ts:4 use {"findings": []}', "gone.ts panic: no"],
  );
});

test("oxlint's findings are read in each of its formats", (t) => {
  const root = realpathSync(mkdtempSync(join(tmpdir(), "bebug-")));
  t.after(() => rmSync(root, { recursive: true }));
  writeFileSync(
    join(root, "my app.js"),
    "export function f(a) {\n  try { a(); } catch {}\n  debugger;\n}\n",
  );
  const oxlint = fileURLToPath(new URL("../../../node_modules/oxlint/bin/oxlint", import.meta.url));
  const tree = { root, files: ["my app.js"], changed: [] };
  for (const format of ["default", "unix", "stylish", "github", "json", "gitlab", "sarif"]) {
    const { stdout } = spawnSync(process.execPath, [oxlint, "-D", "no-empty", "-f", format], {
      cwd: root,
      encoding: "utf8",
      env: { ...process.env, FORCE_COLOR: "1" },
    });
    const { findings, prose } = readReview(stdout, tree);
    assert.equal(prose, false, stdout);
    const found = findings.map(
      (each) => `${spot(each)} ${/no-(empty|debugger)/.exec(each.text)?.[0]}`,
    );
    assert.deepEqual(found.sort(), ["my app.js:2 no-empty", "my app.js:3 no-debugger"], stdout);
  }
});
