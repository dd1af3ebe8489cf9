import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { assertEach, outcome, read, seeded } from "./support.ts";

const ALL_CLEARS = [
  "LGTM 👍",
  "No issues found.",
  "**No findings.**",
  "Looks good, no issues.",
  "I did not find any problems in this change.",
  "Замечаний нет.",
  "**Verdict:** approve",
  "### Code review\n\nNo issues found. Checked for bugs and CLAUDE.md compliance.",
  "✅ Bugbot reviewed your changes and found no new issues!",
];
const NOTICES = [
  "Your plan's reviews are spent until Monday.",
  "Loaded the saved login.\nError: 429 RESOURCE_EXHAUSTED",
  "Die Prüfung wurde abgebrochen.",
  "レビューを実行できませんでした。",
  "Лимит исчерпан.",
  "I’m sorry, but I can’t help with that.",
  "No credits left for comments",
  "No files were checked",
  "Connecting failed",
  "Reviewing is paused",
  "Found 2 issues:",
  "**Verdict:** request changes",
  "/opt/lint/config.py:12: unknown option",
  'API Error: 529 {"type":"error","error":{"message":"Overloaded"}}',
  "❌",
  "None",
  "null",
];

test("silence and a plain all-clear are clean, and need no judge", () => {
  for (const output of ["", " \n\x1b[0m", ...ALL_CLEARS]) {
    const { findings, prose, doubtful } = read(output);
    assert.deepEqual(
      { findings, prose, doubtful },
      { findings: [], prose: false, doubtful: false },
      output,
    );
  }
});

test("a tool's progress is clean only if it reaches its end", () => {
  const progress = "Starting Acme review in plain text mode...\n\nSetting up\nAnalyzing\n";
  assertEach("clean", [`${progress}\nReview completed ✔`]);
  assertEach("doubtful", [progress, `${progress}\nOut of credits\nReview completed ✔`, "..."]);
});

test("a notice is doubtful in any words, also beside an all-clear", () => {
  assertEach("doubtful", [...NOTICES, ...NOTICES.map((notice) => `${notice}\nNo issues found.`)]);
});

test("a doubtful text is one finding, for when somebody says that it is a review", () => {
  const text = "The request can wait for ever.\n\n- Give it a deadline.";
  assert.deepEqual(read(text).findings, [{ file: null, line: null, text }]);
});

test("a notice or an overview that names files or lines is never a miss", () => {
  assertEach("open", [
    "Review skipped, files: src/orders.ts",
    "> **Limit reached**\n>\n> <details><summary>Files (1)</summary>\n>\n> * `src/orders.ts` (1 hunks)\n>\n> </details>",
    "Could not parse src/orders.ts:1, so nothing was reviewed.",
    "Prüfung ausgelassen\n\n| File | Lines |\n|---|---|\n| src/orders.ts | 120 |",
    "## Walkthrough\n\n- src/orders.ts:10-20 adds refunds",
  ]);
  assertEach("doubtful", [
    "sh: line 1: lint: not found",
    "Reviews are turned off in docs/release notes.md.",
  ]);
});

test("no text without a line is a hit or a miss, and only an all-clear is clean", () => {
  const words = fc.array(
    fc.oneof(
      fc.constantFrom(
        ..."no issues timeout fine summary strengths found review src/client.ts".split(" "),
      ),
      fc.string({ unit: "grapheme", maxLength: 6 }),
    ),
    { maxLength: 5 },
  );
  const statement = fc.oneof(
    fc.constantFrom(...NOTICES),
    words.map((each) => [...each, "unavailable"].join(" ")),
  );
  const marked = (text) =>
    fc
      .tuple(
        fc.constantFrom("", "## ", "- ", "1. ", "> ", "**", "| ", "<summary>", "<!-- ", "```\n"),
        text,
      )
      .map((pair) => pair.join(""));
  const around = fc.array(
    marked(fc.oneof(fc.constantFrom(...ALL_CLEARS, "Strengths", "Summary"), statement)),
    { maxLength: 3 },
  );
  const wrap = fc.constantFrom(
    (text) => text,
    (text) => `${text}\n\n[]`,
    (summary) => ({ findings: [], summary }),
    (result) => ({ type: "result", subtype: "success", result }),
    (body) => [{ state: "COMMENTED", body }],
  );
  const check = (before, text, after, gap, wrapped) => {
    const output = wrapped([...before, text, ...after].join(gap));
    assert.match(outcome(output), /^(open|doubtful|unreadable)$/, JSON.stringify(output));
  };
  fc.assert(
    fc.property(around, marked(statement), around, fc.constantFrom("\n", "\n\n", " "), wrap, check),
    {
      ...seeded,
      numRuns: 400,
    },
  );
});
