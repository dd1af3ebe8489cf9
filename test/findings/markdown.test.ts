import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import fc from "fast-check";
import { read, seeded, someFindings, spots, why } from "./support.ts";

const review = (name) => readFileSync(new URL(`reviews/${name}.md`, import.meta.url), "utf8");

// For each finding: its places, how its text begins and how it ends.
const REVIEWS = {
  "numbered-headings": [
    ["src/client.ts:36-44 src/client.ts:52", "### 1. The payment", "```"],
    ["src/orders.ts:40-44", "### 2. Summary endpoint", "subtract them once."],
    ["src/client.ts:57", "### 3.", "as `cause`."],
  ],
  "bold-led": [
    ["src/client.ts:36-44", "**1.", "Put the signal back."],
    ["src/client.ts:31 src/orders.ts:88", "**2.", "the last one."],
    ["src/cart/index.ts:182", "**3.", "is applied."],
  ],
  "severity-lists": [
    ["src/client.ts:36", "1. **[timeouts]**", "`AbortSignal.timeout`"],
    ["src/orders.ts:40", "- Refunds", ":40`"],
    ["null", "- The new branch", "no test."],
  ],
  table: [
    ["src/client.ts:36-44", "| 1   |", "requests |"],
    ["src/orders.ts:40", "| 2   |", "twice        |"],
  ],
  "label-blocks": [
    ["src/client.ts:36", "Severity: high", "Pass a signal."],
    ["src/orders.ts:40", "Severity: low", "twice."],
    ["src/orders.ts:77", "Line: 77", "ignored."],
  ],
  "by-file": [
    ["src/client.ts:36 src/client.ts:52", "- **Line 36", "line 52."],
    ["src/client.ts:57", "- L57", "swallowed."],
    ["docs/release notes.md:3-4", "### Lines 3-4", "not five."],
  ],
  russian: [
    ["src/client.ts:182", "1. **Запрос", "зависнуть."],
    ["src/оплата/счёт.ts:10-12", "2. **Сумма", "на копейку."],
    ["src/orders.ts:77", "3. В", "валюта."],
  ],
  "running-text": [
    ["src/client.ts:36", "The main trouble", "seconds back."],
    ["src/orders.ts:40", "Separately", "again."],
  ],
};

for (const [name, expected] of Object.entries(REVIEWS)) {
  test(`the ${name} review is split into its findings and nothing else`, () => {
    const source = review(name);
    const places = expected.map(([where]) => where);
    assert.deepEqual(spots(source), places);
    assert.deepEqual(spots(source.replaceAll("\n", "\r\n")), places);
    const { findings, prose } = read(source);
    assert.equal(prose, true);
    for (const [at, [, start, end]] of expected.entries()) {
      const { text } = findings[at];
      assert.ok(source.includes(text) && text.startsWith(start) && text.endsWith(end), text);
    }
  });
}

const C = "src/client.ts";
const O = "src/orders.ts";

test("a finding keeps its place and the word that matters, whatever its shape", () => {
  for (const source of [
    `### Missing timeout\n- \`${C}:36\` calls fetch\n- it can hang`,
    `### Missing timeout\n\n**\`${C}:36\`**\n\nThe call can hang.`,
    `### Gateway call\n**Location:** ${C}:36\n**Summary:** the timeout is gone.`,
    `### Gateway call\n**Summary:** the timeout is gone.\n**Location:** ${C}:36`,
    `### Gateway call (${C}:36)\n\n**Verdict:** confirmed\n\n**Fix:** add a timeout.`,
    `### Gateway call (${C}:36)\n\nIt can hang.\n\n**Recommendations:**\n- add a timeout`,
    `### Good path has no timeout\n\nSee ${C}:36.`,
    `### Checked value has no timeout\n\nSee ${C}:36.`,
    `## Problem\n\n${C}:36 can hang.\n\n## Fix\n\nAdd a timeout.`,
    `## Summary\n\nThe timeout was removed at ${C}:36.`,
    `# Review summary\n\n- ${C}:36 lost its timeout.`,
    `# Review summary\n\n## Missing timeout\n\n${C}:36`,
    `Overall the change is tidy, but ${C}:36 has no timeout.`,
    `Looks good, but ${C}:36 has no timeout.`,
    `LGTM.\n\nOne nit: ${C}:36 could use a timeout.`,
    `No security issues found. The timeout at ${C}:36 is gone.`,
    `The retry is correct. The call at ${C}:36 waits with an infinite timeout.`,
    `- ${C}:36: no error handling and no timeout`,
    `- ${C}:36 returns OK on a timeout`,
    `1. **Missing timeout**\n\n${C}:36 can hang.`,
    `1. Missing timeout\n- File: ${C}\n- Line: 36`,
    `- **File:** ${C}\n- **Line:** 36\n- **Issue:** no timeout`,
    `**${C}**\n- line 36: no timeout`,
    `- \`${C}\`\n  - line 36: no timeout`,
    `**Missing timeout**\n${C}:36`,
    `Missing timeout\n${C}:36`,
    `The timeout is gone.\n\nSee ${C}:36.`,
    `[P1] Restore the timeout — /work/shop/${C}:36\n  The call can hang.`,
    `### Missing timeout\n\n\`\`\`ts\n// ${C}:36\nfetch(url)\n\`\`\``,
    `### Call\n\n| Field | Value |\n|---|---|\n| File | ${C} |\n| Line | 36 |\n| Issue | no timeout |`,
    `<details>\n<summary>Missing timeout</summary>\n\n${C}:36 can hang.\n\n</details>`,
    `Here is my review:\n\n\`\`\`markdown\n## Issues\n- ${C}:36 no timeout\n\n## Strengths\n- ${O}:3\n\`\`\``,
    `## Findings\n\n\`\`\`\n${C}:36: no timeout\n\`\`\`\n\n## Verdict\n\nNo.`,
    `> **Warning**\n> ${C}:36 has no timeout`,
    `issue (blocking): no timeout in ${C}:36\n\npraise: neat loop in ${O}:3`,
    `- ${C}:36 has no timeout, so it returns \`[]\` or \`{"findings": []}\`.`,
    `${C}:36 lost its timeout; the config is\n\n\`\`\`json\n{ "retries": 3, ... }\n\`\`\``,
    `- ${C}:36 has no timeout and ends in\n\nError: socket hang up\n    at run (native)`,
    `<think>Maybe ${O}:3?</think>\n${C}:36 has no timeout.`,
  ]) {
    const found = read(source).findings.map(({ file, line, text }) => [
      file,
      line,
      /timeout/.test(text),
    ]);
    assert.deepEqual(found, [[C, 36, true]], `${source}\n${JSON.stringify(read(source))}`);
  }
});

test("neighbouring findings stay apart", () => {
  for (const source of [
    `- ${C}:36 no timeout\n- ${O}:40 counted twice`,
    `• ${C}:36 no timeout\n• ${O}:40 counted twice`,
    `Two problems:\n2) ${C}:36 no timeout\n3) ${O}:40 counted twice`,
    `[high] ${C}:36 no timeout\n[low] ${O}:40 counted twice`,
    `**${C}:36** no timeout\n**${O}:40** counted twice`,
    `- Bug: no timeout at ${C}:36\n- Issue: counted twice at ${O}:40`,
    `- Suggestion: add a timeout at ${C}:36\n- Suggestion: count once at ${O}:40`,
    `**Issue:** no timeout at ${C}:36\n\n**Suggestion:** add one.\n\n**Issue:** ${O}:40 counts twice`,
    `## Gateway calls\n\n- ${C}:36 has no timeout\n- ${O}:40 is counted twice`,
    `Issue 1: no timeout\nFile: ${C}:36\n\nIssue 2: counted twice\nFile: ${O}:40`,
    `1. **File:** ${C}:36\n   **Issue:** no timeout\n2. **File:** ${O}:40\n   **Issue:** twice`,
    `CRITICAL\n${C}:36 - no timeout\nMINOR\n${O}:40 - counted twice\nVERDICT: FAIL`,
    `- **Critical**\n  - ${C}:36 no timeout\n  - ${O}:40 twice\n- **Strengths**\n  - ${O}:3 short`,
    `No timeout at ${C}:36.\n---\nCounted twice at ${O}:40.`,
    `Issues\n======\n\n* ${C}:36 hangs\n* ${O}:40 twice\n\nWhat I checked\n---\n\n* ${O}:3`,
    `${C}:36: no timeout\n${O}:40: counted twice\n\nChecked, fine:\n${O}:3: rounding`,
    `**No timeout**\n\n${C}:36 hangs.\n\n**Counted twice**\n\n${O}:40 does so.`,
    `## Summary\n\nAdds retries.\n\n**Issues found:**\n\n1. ${C}:36 hangs\n2. ${O}:40 twice`,
    `## Summary\n\nI found two problems:\n\n1. ${C}:36 waits endlessly\n2. ${O}:40 counts twice`,
  ]) {
    assert.deepEqual(spots(source), [`${C}:36`, `${O}:40`], source);
  }
});

test("a review that finds nothing has no findings", () => {
  for (const source of [
    "No issues found. Checked for bugs and for the project's rules.",
    "I reviewed the diff and did not find any problems.",
    "I looked through the change. It does not touch any network call. No findings.",
    `The timeout at ${C}:36 is passed correctly. LGTM!`,
    `## Summary\n\nFixes a missing timeout at ${C}:36.\n\n## Issues\n\nNone.\n\n## Verdict\n\nApprove`,
    `No issues found.\n\nI checked:\n- ${C}:36 keeps its timeout\n- ${O}:40 counts once`,
    `### Code review\n\nNo issues found.\n\n- ${C}:36 keeps its timeout`,
    "- **Security:** no concerns\n- **Tests:** ✅\n- **Critical:** 0",
    `Замечаний нет.\n\nПроверено:\n- ${C}:36 — таймаут на месте`,
    "Серьёзных проблем не нашёл, можно мержить.",
    "**Verdict:** approve",
  ]) {
    assert.deepEqual(spots(source), [], source);
  }
});

test("a complaint with no place is one finding", () => {
  for (const text of [
    "The request can wait for ever.",
    "The request can wait for ever.\n\nGive it a deadline.",
    "Looks good, but the request has no deadline.",
    "Запрос может зависнуть.",
  ]) {
    assert.deepEqual(read(text).findings, [{ file: null, line: null, text }]);
  }
});

test("prose far longer than any review is unreadable", () => {
  assert.match(why("- a\n".repeat(20_000)), /too long/);
});

test("findings come back from every Markdown layout, with praise around them", () => {
  const layouts = [
    ({ file, line, text }, n) => `### ${n}. ${text}\n\n**File:** \`${file}:${line}\`\n`,
    ({ file, line, text }, n) => `${n}. ${text} (${file}, line ${line})`,
    ({ file, line, text }) => `- \`${file}:${line}\` ${text}`,
    ({ file, line, text }) => `**${text}** See ${file}#L${line}.\n`,
    ({ file, line, text }) => `File: ${file}\nLine: ${line}\nIssue: ${text}\n`,
  ];
  const check = (findings, layout) => {
    const parts = findings.map((finding, at) => layout(finding, at + 1));
    const source = `## Strengths\n\n- ${C}:1\n\n## Issues\n\n${parts.join("\n")}\n\n## Summary\n\n${C}:2`;
    const expected = findings.map((finding, at) => ({ ...finding, text: parts[at].trim() }));
    assert.deepEqual(read(source).findings, expected);
  };
  fc.assert(fc.property(someFindings, fc.constantFrom(...layouts), check), seeded);
});
