import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { read, seeded, spots, why } from "./support.ts";

const AT = "src/client.ts:36";

test("a review's only problem is found, wherever it stands and however mildly it is put", () => {
  for (const source of [
    `## Summary\n\nThe loop at ${AT} runs one step too far.`,
    `## Summary of findings\n\n- ${AT} runs one step too far`,
    `## Verdict\n\nRequest changes: ${AT} blocks the worker.`,
    `## Summary\n\nThe timeout at ${AT} was removed.\n\n## Security\n\nNo issues found.`,
    `Overall, the loop at ${AT} runs one step too far.`,
    `${AT} runs one step too far. The rest looks good.`,
    `- ${AT} runs one step too far; everything else is fine.`,
    `No warning, the call just blocks at ${AT}`,
    `No issues found.\n\nEdit: ${AT} lost its timeout.`,
    `## Checked\n\n- ${AT} ❌ timeout\n- src/orders.ts:40 ok`,
    `## What I checked\n\n- ${AT}: the timeout is missing`,
    `## Strengths\n\n- tidy\n\nHowever, ${AT} has no timeout.`,
    `## Strengths\n\n- tidy\n\n### Missing timeout\n\n${AT} hangs.`,
    `## To be verified\n\n- ${AT} runs one step too far`,
    `- [x] ${AT} timeout is missing`,
    `В ${AT} запрос ждёт бесконечно. Других проблем нет.`,
    `${AT} has no timeout.\n\n\`\`\`json\n{"findings": []}\n\`\`\``,
    { findings: [], summary: `The timeout at ${AT} is missing.` },
  ]) {
    assert.deepEqual(spots(source), [AT], JSON.stringify(source));
  }
});

test("a problem with no place outweighs kind words", () => {
  for (const source of [
    "LGTM.\n\nThe timeout was removed, so the call hangs.",
    "Thanks! The call runs twice.",
    "The call runs twice. No other issues found.",
    "2 files time out after the change",
    { findings: [], overall_correctness: "patch is incorrect", overall_explanation: "It hangs." },
  ]) {
    const { findings, prose } = read(source);
    assert.deepEqual([findings.length, prose], [1, true], JSON.stringify(source));
  }
});

test("a review that is against the change but states no problem is unreadable", () => {
  for (const source of [
    "**Verdict:** request changes",
    "Found 2 issues:",
    "Critical: 1\nMinor: 0",
    "❌ FAIL",
    "...",
    { findings: [], verdict: "request_changes" },
  ]) {
    assert.match(why(source), /states no problem/);
  }
  assert.match(why("I don't see any diff to review."), /not a review/);
});

test("harm that was ruled out or mended leaves a review clean", () => {
  for (const source of [
    "No issues found. I checked for leaks, and nothing is missing.",
    `## Summary\n\nAdds retries at ${AT}.\n\n**Verdict:** approve`,
    `## Summary\n\nAdds retries at ${AT}.\n\n## Security\n\nNo issues found.`,
    `## Issues\n\nNone.\n\n## Checked, fine\n\n- ${AT}: a missing timeout gets the default`,
    `## Failed\n\nNone.\n\n## Passed\n\n- ${AT}`,
    "Found 0 issues.",
    { findings: [], summary: "Fixes a leak. Nothing is missing.", verdict: "approve" },
  ]) {
    assert.deepEqual(spots(source), [], JSON.stringify(source));
  }
});

test("no mixture of headings and kind words hides a stated problem", () => {
  const title = fc.constantFrom(
    "",
    "## Summary",
    "## Verdict",
    "## Issues",
    "## Security",
    "# Итог",
  );
  const kindWords = fc.constantFrom("", "LGTM.", "Nice work!", "No other issues.", "Thanks.");
  const problem = fc.constantFrom(
    `${AT} has no timeout.`,
    `The call at ${AT} hangs.`,
    `В ${AT} отсутствует таймаут.`,
  );
  const parts = fc.tuple(
    title,
    kindWords,
    fc.constantFrom("", "- ", "1. "),
    problem,
    title,
    kindWords,
  );
  fc.assert(
    fc.property(parts, ([above, before, marker, text, below, after]) => {
      const source = [above, before, marker + text, below, after].join("\n\n");
      assert.deepEqual(spots(source), [AT], source);
    }),
    { ...seeded, numRuns: 200 },
  );
});
