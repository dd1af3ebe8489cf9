import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { assertEach, listed, read, seeded, someFindings, spots, why } from "../support.ts";

const C = "src/client.ts";
const diagnostic = ({ file, line, text }) => ({
  message: text,
  location: { path: file, range: { start: { line } } },
});
const result = ({ file, line, text }) => ({
  message: { text },
  locations: [
    {
      physicalLocation: { artifactLocation: { uri: encodeURI(file) }, region: { startLine: line } },
    },
  ],
});
const WRITERS = {
  sarif: (all) => ({ version: "2.1.0", runs: [{ results: all.map(result) }] }),
  rdjson: (all) => ({ source: { name: "lint" }, diagnostics: all.map(diagnostic) }),
  eslint: (all) =>
    all.map(({ file, line, text }) => ({
      filePath: `/work/shop/${file}`,
      messages: [{ line, message: text }],
    })),
  ruff: (all) =>
    all.map(({ file, line, text }) => ({ filename: file, location: { row: line }, message: text })),
  github: (all) =>
    all.map(({ file, line, text }) => ({ path: file, line, side: "RIGHT", body: text })),
  codex: (all) => ({
    findings: all.map(({ file, line, text }) => ({
      body: text,
      code_location: {
        absolute_file_path: `/work/shop/${file}`,
        line_range: { start: line, end: line },
      },
    })),
  }),
  json: (all) => ({ summary: `See ${C}:1`, issues: all }),
};

for (const [format, write] of Object.entries(WRITERS)) {
  test(`${format} gives back its findings, bare or fenced in prose`, () => {
    const check = (findings, fenced) => {
      const json = JSON.stringify(write(findings), null, 2);
      const output = fenced
        ? `I read ${C}:2 [1].\n\n\`\`\`json\n${json}\n\`\`\`\nThat is all.`
        : `\ufeff${json}`;
      assert.deepEqual(
        read(output),
        listed(["rdjson", "ruff", "codex"].includes(format) ? "json" : format, findings),
      );
    };
    fc.assert(fc.property(someFindings, fc.boolean(), check), seeded);
  });

  test(`${format} that is cut off anywhere is unreadable`, () => {
    const check = (findings, cut) => {
      const json = JSON.stringify(write(findings), null, 1);
      assert.match(why(json.slice(0, 1 + (cut % (json.length - 1)))), /cut off/);
    };
    fc.assert(fc.property(someFindings, fc.nat(), check), seeded);
  });
}

test("rdjsonl gives back its findings, unless its last line is cut off", () => {
  const check = (findings, cut) => {
    const output = findings.map((each) => JSON.stringify(diagnostic(each))).join("\n");
    assert.deepEqual(read(output), listed("json", findings));
    assert.match(why(`${output}\n${output.slice(0, 1 + cut)}`), /cut off/);
  };
  fc.assert(fc.property(someFindings, fc.nat(30), check), seeded);
});

test("a linter's rule follows its message, and ranges are kept", () => {
  const expected = [{ file: C, line: 3, endLine: 5, text: "Hangs (T1)", rule: "T1" }];
  const range = { start: { line: 3 }, end: { line: 6, column: 1 } };
  for (const output of [
    [{ filePath: C, messages: [{ ruleId: "T1", message: "Hangs", line: 3, endLine: 5 }] }],
    [{ filename: C, code: "T1", message: "Hangs", location: { row: 3 }, end_location: { row: 5 } }],
    { diagnostics: [{ message: "Hangs", code: { value: "T1" }, location: { path: C, range } }] },
    {
      results: [
        {
          check_id: "T1",
          path: C,
          start: { line: 3 },
          end: { line: 5 },
          extra: { message: "Hangs" },
        },
      ],
      errors: [],
    },
    [
      {
        check_name: "T1",
        description: "Hangs",
        location: { path: C, lines: { begin: 3, end: 5 } },
      },
    ],
  ]) {
    assert.deepEqual(read(output).findings, expected);
  }
});

test("a GitHub comment is placed by its lines or its hunk, and a reply is none", () => {
  const comment = { path: C, body: "Hangs" };
  assert.deepEqual(
    spots([
      { ...comment, start_line: 3, line: 5 },
      { ...comment, line: null, original_line: 8 },
      { ...comment, position: 3, diff_hunk: "@@ -9,2 +10,2 @@\n a\n-b\n+c" },
      { ...comment, line: 5, in_reply_to_id: 1 },
    ]),
    [`${C}:3-5`, `${C}:8`, `${C}:11`],
  );
  assert.match(why({ comments: [{ ...comment, position: 3 }] }), /position/);
});

test("JSON of a charter's own shape is read by its keys", () => {
  const issue = { line: 36, message: "No timeout" };
  for (const output of [
    { file: C, ...issue },
    [{ file_path: "client.ts", line_number: "36", description: "No timeout" }],
    [{ fileName: C, startLine: 36, title: "Hangs", details: "No timeout" }],
    [{ location: `${C}:36`, issue: "No timeout" }],
    [{ file: `${C}:36`, problem: "Hangs", fix: "Add a timeout" }],
    [{ file: C, lines: "L36", what_goes_wrong: "No timeout" }],
    [{ file: C, lines: [36], title: "Hangs", what_goes_wrong: "There is no timeout" }],
    [{ file: C, comment: "Line 36 has no timeout" }],
    { findings: [`${C}:36 has no timeout`] },
    {
      critical: [{ file: C, ...issue }],
      minor: [],
      strengths: [{ file: C, line: 1, note: "Tidy" }],
    },
    { review: { issues: { error: [{ file: C, ...issue }], low: [] } } },
    { [C]: [issue], "src/orders.ts": [] },
    {
      files: [
        { path: C, summary: "Adds retries", comments: [issue] },
        { path: "src/orders.ts", comments: [] },
      ],
    },
    {
      comments: [
        { file: C, ...issue },
        { file: C, line: 2, type: "praise", message: "Tidy" },
      ],
    },
    { Issues: [{ Text: "No timeout", Pos: { Filename: C, Line: 36 } }] },
    { summary: { issues: [{ file: C, ...issue }] } },
    { event: "REQUEST_CHANGES", body: `${C}:36 has no timeout`, comments: [] },
    `The result is ${JSON.stringify([{ file: C, ...issue }])}, as asked.`,
  ]) {
    const found = read(output)
      .findings.filter(({ aside }) => !aside)
      .map(({ file, line, text }) => [file, line, /timeout/.test(text)]);
    assert.deepEqual(found, [[C, 36, true]], JSON.stringify(output));
  }
});

test("a listed finding needs no place", () => {
  assert.deepEqual(read({ findings: [{ title: "Hangs", file: null }] }).findings, [
    { file: null, line: null, text: "Hangs" },
  ]);
});

test("an empty list is a clean review", () => {
  for (const output of [
    "[]",
    "```json\n[]\n```",
    "No issues found.\n\n[]",
    { findings: [], overall_correctness: "patch is correct", error: null },
    { verdict: "approve", issues: [], files_reviewed: [C] },
    { Issues: null },
    { source: { name: "lint" } },
    [{ filePath: C, messages: [], suppressedMessages: [{ line: 1, message: "Hangs" }] }],
  ]) {
    assert.deepEqual(spots(output), [], JSON.stringify(output));
  }
});

test("JSON that is not understood is never taken for a clean review", () => {
  for (const output of [
    {},
    [1, 2],
    { name: "shop", version: "1.0.0" },
    { message: "Not Found" },
    { findings: [{ a: 1 }] },
    { warnings: [], other: [{ f: C, l: 3 }] },
    { findings: [{ file: C, line: 3, message: "Hangs" }, { a: 1 }] },
    'Result:\n```json\n{"gripes": {"first": "the request can wait for ever"}}\n```',
  ]) {
    assertEach("doubtful", [output]);
  }
});

test("an error object is doubtful, also beside an empty list", () => {
  for (const output of [
    { error: "Overloaded", findings: [] },
    { type: "error", error: { type: "overloaded_error", message: "Overloaded" } },
    { errors: [{ message: "Overloaded" }] },
    { results: [], errors: [{ level: "error", message: "Overloaded" }] },
    { is_error: true, result: "Overloaded" },
    "null",
    { findings: [], status: "rate_limited" },
    { findings: [], success: false },
    { findings: [], skipped: true },
    { findings: [], cause: "Das Kontingent ist aufgebraucht" },
    { results: [], errors: [{ level: "error", path: C, message: `Syntax error at line ${C}:1` }] },
    'The service is down.\n\n{"findings": []}',
  ]) {
    assertEach("doubtful", [output]);
  }
});

test("an empty list does not take back the words beside it", () => {
  assertEach("hit", [
    { findings: [], summary: `The timeout at ${C}:36 is missing.` },
    `${C}:36 has no timeout.\n\n\`\`\`json\n{"findings": []}\n\`\`\``,
  ]);
  assertEach("open", [{ findings: [], summary: `A call in ${C} can stall.` }]);
});

test("a model's JSON is no tool's, although it names a rule", () => {
  assertEach("open", [[{ file: C, line: 36, rule: "network-calls", message: "It can stall" }]]);
});

test("a path in JSON means the file of that very name first", () => {
  assert.deepEqual(spots([{ file: "index.ts", line: 3, message: "Hangs" }]), ["index.ts:3"]);
});

test("broken findings in prose are unreadable", () => {
  for (const output of [
    `See ${C}:3.\n\`\`\`json\n{"findings": [{"file": "${C}", "line": 3, "message": "Hangs"}, {"fi`,
    `Here: {"findings": [{"file": "${C}", "line": 3, "mess`,
    `Here it is:\n\`\`\`json\n[{"file": "${C}", "line": 3, "message": "a "b" c"}]\n\`\`\`\nDone.`,
    'Here it is:\n```json\n{\n  "summary": "The change',
    "Here it is:\n```json\n[\n  {",
    `[{'file': '${C}', 'line': 3}]`,
  ]) {
    assert.match(why(output), /cut off or broken/, output);
  }
});
