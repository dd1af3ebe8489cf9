import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { readReview } from "../../src/findings/read.ts";
import { Finding } from "../../src/model/finding.ts";
import { listed, read, seeded, someFindings, spots, tree, why } from "./support.ts";

const rows = (print) => (findings) => findings.map(print).join("\n");
const json = (wrap, print) => (findings) => JSON.stringify(wrap(findings.map(print)));
const diagnostic = ({ file, line, text }) => ({
  message: text,
  location: { path: file, range: { start: { line } } },
});

const PRINTERS = {
  sarif: json(
    (results) => ({ version: "2.1.0", runs: [{ results }] }),
    ({ file, line, text }) => ({
      message: { text },
      locations: [
        {
          physicalLocation: {
            artifactLocation: { uri: encodeURI(file) },
            region: { startLine: line },
          },
        },
      ],
    }),
  ),
  rdjson: json((diagnostics) => ({ diagnostics }), diagnostic),
  rdjsonl: rows((finding) => JSON.stringify(diagnostic(finding))),
  eslint: json(Array.from, ({ file, line, text }) => ({
    filePath: file,
    messages: [{ line, message: text }],
  })),
  ruff: json(Array.from, ({ file, line, text }) => ({
    filename: file,
    location: { row: line },
    message: text,
  })),
  github: json(Array.from, ({ file, line, text }) => ({ path: file, line, body: text })),
  codex: json(
    (findings) => ({ findings }),
    ({ file, line, text }) => ({
      body: text,
      code_location: { absolute_file_path: file, line_range: { start: line } },
    }),
  ),
  json: json(
    (issues) => ({ issues }),
    (finding) => finding,
  ),
  lines: rows(({ file, line, text }) => `${file}:${line}:1: ${text}`),
  frames: rows(({ file, line, text }) => `${text}\n --> ${file}:${line}:1\n  |\n`),
  stylish: rows(({ file, line, text }) => `${file}\n  ${line}:1  error  ${text}\n`),
  annotations: rows(({ file, line, text }) => `::error file=${file},line=${line}::${text}`),
};

const quick = { ...seeded, numRuns: 30 };

for (const [format, print] of Object.entries(PRINTERS)) {
  test(`${format} gives back its findings, with any line ending and a byte order mark`, () => {
    fc.assert(
      fc.property(someFindings, fc.constantFrom("\n", "\r\n"), (findings, ending) => {
        const output = `\ufeff${print(findings)}\n`.replaceAll("\n", ending);
        assert.deepEqual(
          read(output),
          listed(/^(rd|ruff|codex)/.test(format) ? "json" : format, findings),
        );
      }),
      quick,
    );
  });

  test(`${format} with one character changed gives findings or a reason, and is never clean`, () => {
    const stray = fc.constantFrom("", '"', "\n", "{", "]", ":", "0", "\\", "\0");
    fc.assert(
      fc.property(someFindings, fc.nat(), stray, (findings, place, character) => {
        const whole = print(findings);
        const at = place % whole.length;
        const output = whole.slice(0, at) + character + whole.slice(at + 1);
        const reading = readReview(output, tree);
        if (reading.readable) Finding.array().min(1).parse(reading.findings);
        else assert.match(reading.why, /^.{10,400}$/);
      }),
      quick,
    );
  });
}

test("rdjsonl keeps every row when other text follows", () => {
  const outside = [1, 2].map((line) => ({ file: "gen/a.ts", line, text: "unused" }));
  assert.deepEqual(read(`${PRINTERS.rdjsonl(outside)}\ndone`).findings, outside);
});

test("a long path or rule is not copied whole into every finding", () => {
  const long = "a".repeat(5000);
  const [finding] = read([
    { filePath: long, messages: [{ line: 1, message: "b", ruleId: long }] },
  ]).findings;
  assert.deepEqual([finding.file.length, finding.text.length], [1024, 204]);
});

test("a flood of JSON values is unreadable", () => {
  assert.match(why("[]".repeat(100_001)), /100000 JSON values/);
});

test("grouped rows and GitLab's positions keep their lines", () => {
  const grouped = "app/views.py:\n  1:8 F401 unused\n  5:1 E722 bare\n\nFound 2 errors.";
  assert.deepEqual(spots(grouped), ["app/views.py:1", "app/views.py:5"]);
  const location = { path: "app/views.py", positions: { begin: { line: 5 }, end: { line: 6 } } };
  assert.deepEqual(spots([{ description: "bare except", location }]), ["app/views.py:5-6"]);
});
