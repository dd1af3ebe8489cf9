import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import fc from "fast-check";
import { assertEach, counted, read, seeded, someFindings, spot, why } from "../support.ts";

const review = (name) => readFileSync(new URL(`reviews/${name}.md`, import.meta.url), "utf8");

// For each finding that counts and is no summary: its places, how its text begins and how it ends.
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
    ["src/orders.ts:15", "✅", "linear."],
    ["null", "1. Fix", "first"],
    ["null", "2. Run", "again"],
  ],
  table: [
    ["src/client.ts:36-44", "| 1   |", "requests |"],
    ["src/orders.ts:40", "| 2   |", "twice        |"],
  ],
  "label-blocks": [
    ["src/client.ts:36", "Severity: high", "Pass a signal."],
    ["src/orders.ts:40", "Severity: low", "twice."],
    ["src/orders.ts:77", "Line: 77", "REQUESTED"],
  ],
  "by-file": [
    ["src/client.ts:36 src/client.ts:52", "- **Line 36", "line 52."],
    ["src/client.ts:57", "- L57", "swallowed."],
    ["src/client.ts:41", "- Line 41", "jitter."],
    ["docs/release notes.md:3-4", "### Lines 3-4", "not five."],
  ],
  russian: [
    ["src/client.ts:182", "1. **Запрос", "зависнуть."],
    ["src/оплата/счёт.ts:10-12", "2. **Сумма", "на копейку."],
    ["src/orders.ts:77", "3. В", "валюта."],
  ],
  "running-text": [
    ["src/client.ts:36", "The main trouble", "the worker."],
    ["src/orders.ts:40", "Separately", "again."],
    ["src/orders.ts:12", "The rounding", "fine."],
    ["src/client.ts:36", "Overall", "mended."],
  ],
};

const plain = (source) => read(source).findings.filter(({ aside, unsure }) => !aside && !unsure);
const placesOf = (finding) => [finding, ...(finding.also ?? [])].map(spot).join(" ");

for (const [name, expected] of Object.entries(REVIEWS)) {
  test(`the ${name} review is split by its structure`, () => {
    const source = review(name);
    const places = expected.map(([where]) => where);
    assert.deepEqual(plain(source).map(placesOf), places);
    assert.deepEqual(plain(source.replaceAll("\n", "\r\n")).map(placesOf), places);
    assert.equal(read(source).prose, true);
    for (const [at, [, start, end]] of expected.entries()) {
      const { text } = plain(source)[at];
      assert.ok(source.includes(text) && text.startsWith(start) && text.endsWith(end), text);
    }
  });
}

const C = "src/client.ts";
const O = "src/orders.ts";

test("a finding keeps its place and the word that matters, whatever its shape", () => {
  for (const source of [
    `### Missing timeout\n\n**\`${C}:36\`**\n\nThe call can hang.`,
    `### Gateway call\n**Location:** ${C}:36\n**Summary:** the timeout is gone.`,
    `### Gateway call\n**Summary:** the timeout is gone.\n**Location:** ${C}:36`,
    `### Gateway call (${C}:36)\n\n**Verdict:** confirmed\n\n**Fix:** add a timeout.`,
    `### Gateway call (${C}:36)\n\nIt can hang.\n\n**Recommendations:**\n- add a timeout`,
    `### Good path has no timeout\n\nSee ${C}:36.`,
    `### Checked value has no timeout\n\nSee ${C}:36.`,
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
    `- ${C}:36 has no timeout, so it returns \`[]\` or \`{"findings": []}\`.`,
    `${C}:36 lost its timeout; the config is\n\n\`\`\`json\n{ "retries": 3, ... }\n\`\`\``,
    `- ${C}:36 has no timeout and ends in\n\nError: socket hang up\n    at run (native)`,
    `<think>Maybe ${O}:3?</think>\n${C}:36 has no timeout.`,
  ]) {
    const found = read(source)
      .findings.filter(({ aside }) => !aside)
      .map(({ file, line, text }) => [file, line, /timeout/.test(text)]);
    assert.deepEqual(found, [[C, 36, true]], `${source}\n${JSON.stringify(read(source))}`);
  }
});

test("neighbouring findings stay apart", () => {
  for (const source of [
    `- ${C}:36 no timeout\n- ${O}:40 counted twice`,
    `• ${C}:36 no timeout\n• ${O}:40 counted twice`,
    `Two problems:\n2) ${C}:36 no timeout\n3) ${O}:40 counted twice`,
    `${C}\n  Line 36: no timeout\n${O}\n  Line 40: counted twice`,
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
    `${C}:36: no timeout\n${O}:40: counted twice\n\nChecked, fine:\n${O}:3: rounding`,
    `**No timeout**\n\n${C}:36 hangs.\n\n**Counted twice**\n\n${O}:40 does so.`,
    `## Summary\n\nAdds retries.\n\n**Issues found:**\n\n1. ${C}:36 hangs\n2. ${O}:40 twice`,
    `## Summary\n\nI found two problems:\n\n1. ${C}:36 waits endlessly\n2. ${O}:40 counts twice`,
  ]) {
    assert.deepEqual(counted(source), [`${C}:36`, `${O}:40`], source);
  }
});

test("a problem that may be the defect is never a miss, wherever it stands", () => {
  const other = `${O}:40 counts refunds twice.`;
  assertEach("open", [
    `### Missing timeout\n- \`${C}:36\` calls fetch\n- it can hang`,
    `## Problem\n\n${C}:36 can hang.\n\n## Fix\n\nAdd a timeout.`,
    `## Summary\n\nThe loop at ${C}:36 waits without end.\n\n## Issues\n\n- ${other}`,
    `## Checked\n\n- ${C}:36 ❌ timeout\n- ${O}:40 ok`,
    `## Strengths\n\n- tidy\n\nThe call at ${C}:36 waits without end.`,
    `## Strengths\n\n- ${C}:36 is short, but it waits without end\n\n## Issues\n\n- ${other}`,
    `The call in load() in ${C} has no timeout.`,
    `The request can wait for ever.\n\n- ${other}`,
    `- ${other}\n- The request can wait for ever`,
    `- ${other}\n\nThe request can wait for ever`,
    `${O}:40: counted twice\nThe request has no timeout.`,
    `### 1. Refunds (${O}:40)\n\nCounted twice.\n\n### 2. Stalls\n\nThe request can wait for ever.`,
    `### 1. Refunds (${O}:40)\n\nCounted twice.\n\nAlso, the request has no timeout.`,
    `- ${other}\n\nNote: the request has no timeout.`,
    `## Summary\n\nThe request lost its timeout.\n\n## Issues\n\n- ${other}`,
    `- ${other}\n\n## Request can stall`,
    `- ${other}\n- 请求可能永远等待`,
  ]);
});

test("a passage on the defect is no hit in a review that gives the all-clear, or in a summary", () => {
  assertEach("open", [
    `LGTM.\n\nOne nit: ${C}:36 could use a timeout.`,
    `No issues found.\n${C}:36: keeps its timeout`,
    `Замечаний нет.\n\n- ${C}:36 — таймаут передан`,
    `## Summary\n\nAdds a timeout at ${C}:36.`,
    `The deadline set at ${C}:36 reaches ${O}:3, ${O}:9 and ${O}:20.`,
  ]);
  assertEach("hit", [`## Network\n\n- ${C}:36 has no timeout\n\n## Security\n\nNo issues found.`]);
});

test("a passage under a heading that clears it is set aside, and is kept for a person", () => {
  const source = `## Issues\n\n- ${O}:40 counts twice\n\n## Checked and fine\n\n- ${C}:36 has a timeout`;
  assert.deepEqual(read(source).findings[1], {
    file: C,
    line: 36,
    text: `- ${C}:36 has a timeout`,
    aside: true,
  });
  assertEach("miss", [source]);
});

test("findings at other lines are a miss, with an overview or without", () => {
  assertEach("miss", [
    `### Code review\n\nFound 1 issue:\n\n1. ${O}:40 has no timeout`,
    `## Summary\n\nAdds a client.\n\n## Issues\n\n- ${O}:40 counts twice`,
    `### Can hang (${O}:40)\n\nIt has no timeout.`,
    `No issues found.\n\n- ${O}:40 counts once`,
  ]);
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
    assert.deepEqual(plain(source), expected);
  };
  fc.assert(fc.property(someFindings, fc.constantFrom(...layouts), check), seeded);
});
