import assert from "node:assert/strict";
import { test } from "node:test";
import { assertEach, counted, read, spot, why } from "../support.ts";

const C = "src/client.ts";
const jsonl = (...values) => values.map((value) => JSON.stringify(value)).join("\n");
const FINISHED = "    Finished `dev` profile [unoptimized + debuginfo] target(s) in 1.28s";
const CHECKING = "    Checking shop v0.1.0 (/work/shop)";
const RATED = `${"-".repeat(66)}\nYour code has been rated at`;
const linters = { Linters: [{ Name: "noctx", Enabled: true }, { Name: "dupl" }] };
const built = [
  { reason: "compiler-artifact", fresh: true },
  { reason: "build-finished", success: true },
];
const issue = {
  FromLinter: "noctx",
  Text: "No context",
  SourceLines: ["\tget(a, b)"],
  Pos: { Filename: C, Line: 3, Column: 1 },
};
const pylint = {
  type: "warning",
  symbol: "missing-timeout",
  message: "No limit",
  "message-id": "W3101",
  path: C,
  line: 3,
  column: 0,
  endLine: null,
};
const stylelint = (warnings) => [
  {
    source: `/work/shop/${C}`,
    deprecations: [],
    parseErrors: [],
    errored: warnings.length > 0,
    warnings,
  },
];

// For each: output with one finding at line 3, that finding's rule and text, and a clean run.
const TOOLS = {
  "golangci-lint's text": [
    `${C}:3:1: No context (noctx)\n\tget(timeout)\n\t^\n1 issues:\n* noctx: 1`,
    "noctx",
    "No context (noctx)",
    "0 issues.",
  ],
  "golangci-lint 1's JSON": [
    { Issues: [issue], Report: linters },
    "noctx",
    "No context (noctx)",
    { Issues: null, Report: linters },
  ],
  "golangci-lint 2's JSON": [
    `${jsonl({ Issues: [issue], Report: linters })}\n1 issues:\n* noctx: 1\n`,
    "noctx",
    "No context (noctx)",
    `${jsonl({ Issues: [], Report: linters })}\n0 issues.\n`,
  ],
  "clippy's text": [
    `${CHECKING}\nwarning: unneeded return\n --> ${C}:3:5\n  |\n3 |     return a;\n  |\n  = note: \`#[warn(clippy::needless_return)]\` on by default\n\nwarning: \`shop\` (lib) generated 1 warning\n${FINISHED}`,
    "clippy::needless_return",
    "warning: unneeded return",
    `${CHECKING}\n${FINISHED}`,
  ],
  "cargo's short text": [
    `${CHECKING}\n${C}:3:5: error[E0308]: mismatched types\n${CHECKING}\nerror: could not compile \`shop\` (lib) due to 1 previous error`,
    "E0308",
    "error[E0308]: mismatched types",
    FINISHED,
  ],
  "cargo's JSON": [
    jsonl(
      {
        reason: "compiler-message",
        message: {
          message: "unused",
          code: { code: "dead_code" },
          spans: [
            { file_name: C, line_start: 9 },
            { file_name: C, line_start: 3, line_end: 3, is_primary: true },
          ],
        },
      },
      {
        reason: "compiler-message",
        message: { message: "1 warning emitted", code: null, spans: [] },
      },
      ...built,
    ),
    "dead_code",
    "unused (dead_code)",
    jsonl(...built),
  ],
  "semgrep's text": [
    `┌────────────────┐\n│ 1 Code Finding │\n└────────────────┘\n   \n    ${C}\n   ❯❯❱ rules.no-eval\n          ❰❰ Blocking ❱❱\n          It runs what it is\n          given.   \n          Details: https://example.com/r\n   \n            3┆ eval(a)\n`,
    "rules.no-eval",
    "It runs what it is given. (rules.no-eval)",
    "✅ Scan completed successfully.\nRan 2 rules on 1 file: 0 findings.",
  ],
  "semgrep's JSON": [
    {
      results: [
        {
          check_id: "no-eval",
          path: C,
          start: { line: 3 },
          end: { line: 3 },
          extra: { message: "Runs it" },
        },
      ],
      errors: [],
    },
    "no-eval",
    "Runs it (no-eval)",
    {
      version: "1.190.0",
      results: [],
      errors: [],
      paths: { scanned: [C] },
      time: { rules: [] },
      skipped_rules: [],
    },
  ],
  "stylelint's text": [
    `\n${C}\n  3:3   ✖  Empty block   block-no-empty\n\n✖ 1 problem (1 error, 0 warnings)\n`,
    "block-no-empty",
    "Empty block (block-no-empty)",
    "",
  ],
  "stylelint's JSON": [
    stylelint([{ line: 3, column: 3, rule: "no-empty", severity: "error", text: "Empty" }]),
    "no-empty",
    "Empty (no-empty)",
    stylelint([]),
  ],
  tsc: [
    `${C}(3,1): error TS2554: Expected 2 arguments.`,
    "TS2554",
    "error TS2554: Expected 2 arguments.",
    "Found 0 errors.",
  ],
  "pylint's text": [
    `************* Module client\n${C}:3:0: W0611: Unused import os (unused-import)\n\n${RATED} 5.00/10\n`,
    "W0611",
    "W0611: Unused import os (unused-import)",
    `\n${RATED} 10.00/10 (previous run: 5.00/10, +5.00)\n`,
  ],
  "pylint's JSON": [
    [pylint],
    "missing-timeout",
    "No limit",
    { messages: [], statistics: { messageTypeCount: { fatal: 0, error: 0 }, score: 10 } },
  ],
};

for (const [name, [output, rule, text, clean]] of Object.entries(TOOLS)) {
  test(`${name} gives its finding with its rule, and a clean run gives none`, () => {
    const { findings, prose, doubtful } = read(output);
    assert.deepEqual(
      { findings, prose, doubtful },
      { findings: [{ file: C, line: 3, text, rule }], prose: false, doubtful: false },
    );
    assertEach("clean", [clean]);
  });
}

test("each match of a semgrep rule is a finding, over all its lines", () => {
  const output = `    ${C}\n     ❱ no-eval\n          Runs it\n\n            3┆ eval(\n            4┆   a)\n            ⋮┆------\n            9┆ eval(b)\n\n    index.ts\n       no-print\n          Prints\n\n            1┆ print(a)`;
  assert.deepEqual(
    read(output).findings.map((finding) => `${spot(finding)} ${finding.text}`),
    [`${C}:3-4 Runs it (no-eval)`, `${C}:9 Runs it (no-eval)`, "index.ts:1 Prints (no-print)"],
  );
});

test("a tool that failed has not given the all-clear", () => {
  assert.match(
    why(jsonl(built[0], { reason: "build-finished", success: false })),
    /cargo did not finish/,
  );
  assert.match(why(jsonl(built[0])), /cargo did not finish/);
  assertEach("doubtful", [
    { Issues: [], Report: { ...linters, Error: "cannot load packages" } },
    "error TS5058: The specified path does not exist.",
    "************* Module shop\nshop:1:0: F0001: No module named shop (fatal)",
    "Ran 2 rules on 0 files: 0 findings.",
  ]);
});

test("a reader's closing word in brackets is no rule id", () => {
  assertEach("open", [`${C}:36: it can stall (non-blocking)`]);
  assertEach("miss", [`${C}:36:1: it can stall (stalls)`]);
});

test("Warden's reports are read without their totals", () => {
  const finding = {
    id: "a1",
    severity: "high",
    title: "Stalls",
    description: "It has no timeout.",
    location: { path: C, startLine: 36 },
  };
  const report = (findings, more) => ({
    skill: "network",
    summary: findings.length > 0 ? "network: Found 1 issue" : "network: No issues found",
    findings,
    files: [{ filename: C, findings: findings.length }],
    ...more,
  });
  const totals = (totalFindings) => ({
    type: "summary",
    totalFindings,
    bySeverity: { high: totalFindings },
  });
  for (const output of [
    jsonl(report([finding]), report([]), totals(1)),
    { reports: [report([finding])], summary: totals(1) },
  ]) {
    assert.deepEqual(counted(output), [`${C}:36`]);
    assertEach("hit", [output]);
  }
  assertEach("clean", [
    jsonl(report([]), totals(0)),
    { reports: [report([])], summary: totals(0) },
    "network (4.1s) - No findings\n",
    "=== network (4.1s) ===\nNo findings\nNo issues found.",
  ]);
  assertEach("doubtful", [
    jsonl(report([], { failedHunks: 2 }), totals(0)),
    jsonl(report([]), totals(1)),
    "network (4.1s) - No findings\n  WARN: 2 chunks failed to analyze",
  ]);
});

test("GitHub's reviews are read by their bodies and their comments", () => {
  const review = (body, state = "COMMENTED") => ({ user: { login: "bot" }, state, body });
  const comment = { path: C, line: 36, body: "No timeout." };
  for (const output of [
    [review(`${C}:36: no timeout`), review("")],
    { reviews: [review(`- ${C}:36 has no timeout`)], comments: [{ author: {}, body: "Thanks!" }] },
    [review(`## Overview\n\nChanges ${C}.`), comment],
    { event: "COMMENT", body: "One remark below.", comments: [comment] },
    `${jsonl([review("")])}\n${jsonl([comment])}`,
  ]) {
    assert.deepEqual(counted(output), [`${C}:36`], JSON.stringify(output));
    assertEach("hit", [output]);
  }
  assertEach("clean", [[review("", "APPROVED")], [review("LGTM")]]);
  assertEach("doubtful", [[review("")], [review("Out of credits."), review("LGTM")]]);
});

test("the review is taken out of what `claude -p` prints", () => {
  const result = (text, more) => ({
    type: "result",
    subtype: "success",
    is_error: false,
    result: text,
    ...more,
  });
  const init = { type: "system", subtype: "init", session_id: "s" };
  const says = (text) => ({ type: "assistant", message: { content: [{ type: "text", text }] } });
  const toolResult = {
    type: "user",
    message: { content: [{ type: "tool_result", content: "src/orders.ts:1: import" }] },
  };
  const finding = `**No timeout** at \`${C}:36\``;
  for (const output of [
    result(finding),
    [init, says(finding), result(finding)],
    jsonl(init, says("Let me look."), toolResult, says(finding), result(finding)),
    jsonl(init, says(finding), toolResult, says("That is all."), result("That is all.")),
    result("", { structured_output: { findings: [{ file: C, line: 36, message: "No timeout" }] } }),
  ]) {
    assert.deepEqual(counted(output), [`${C}:36`], JSON.stringify(output));
    assertEach("hit", [output]);
  }
  assertEach("clean", [jsonl(init, says("Let me look."), result("No issues found."))]);
  assertEach("doubtful", [result("Your limit resets at 5pm.")]);
  assertEach("unreadable", [
    result("Overloaded", { is_error: true }),
    result(undefined, { subtype: "error_max_turns" }),
    result(""),
    jsonl(init, says(finding)),
  ]);
});

test("SARIF with an error notification and no results is no review", () => {
  const log = (level) => ({
    version: "2.1.0",
    runs: [
      {
        results: [],
        invocations: [
          {
            executionSuccessful: true,
            toolExecutionNotifications: [{ level, message: { text: "No parser" } }],
          },
        ],
      },
    ],
  });
  assert.match(why(log("error")), /failed.*No parser/);
  assertEach("clean", [log("note")]);
});
