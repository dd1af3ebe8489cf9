import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { test } from "node:test";
import { counted, outcome, read } from "../support.ts";

const blob = ({ file, line }) =>
  `https://github.com/acme/shop/blob/${"4f2a".repeat(10)}/${file}#L${line}-L${line + 1}`;
const diff = ({ file, line }) =>
  `https://github.com/acme/shop/pull/7/files#diff-${createHash("sha256").update(file).digest("hex")}R${line}-R${line + 1}`;
const range = ({ line }) => `${line}-${line + 1}`;
const each = (all, print) => all.map(print).join("\n");
const PATCH = "```diff\n- call(url)\n+ call(url, { timeout })\n```";

// The layouts of the common bots, with words of our own.
const LAYOUTS = {
  "Claude Code's code review": (all) => `### Code review

Found ${all.length} issues:

${each(all, (one, at) => `${at + 1}. ${one.title}. ${one.body}\n\n${blob(one)}\n`)}
🤖 Generated with [Claude Code](https://claude.ai/code)

<sub>- Tell us with a reaction whether this helped you.</sub>`,

  "CodeRabbit's review": (all) => `**Actionable comments posted: 0**

> [!CAUTION]
> <details>
> <summary>⚠️ Comments outside the diff (${all.length})</summary><blockquote>
>
${each(all, (one) =>
  `<details>
<summary>${one.file} (1)</summary><blockquote>

\`${range(one)}\`: _⚠️ Potential issue_ | _🟠 Major_

**${one.title}.**

${one.body}

<details>
<summary>🔧 Proposed fix</summary>

${PATCH}
</details>

</blockquote></details>`.replace(/^/gm, "> "),
)}
>
> </blockquote></details>

<details>
<summary>📜 Review details</summary>

**Review profile**: CHILL

<details>
<summary>📒 Files selected for processing (2)</summary>

* \`src/client.ts\` (1 hunks)
* \`src/orders.ts\` (2 hunks)

</details>
</details>

<!-- written by a bot -->`,

  "CodeRabbit's command line": (all) => `Starting CodeRabbit review in plain text mode...

Connecting to review service
Analyzing

${each(
  all,
  (one) => `${"=".repeat(76)}
File: ${one.file}
Line: ${one.line} to ${one.line + 1}
Type: potential_issue

Comment:
${one.title}.

${one.body}

Prompt for AI Agent:
In @${one.file} around lines ${one.line} - ${one.line + 1}, mend it.

`,
)}
Review completed ✔`,

  Bugbot: (all) =>
    each(
      all,
      (one) => `### ${one.title}

**Medium Severity**

<!-- DESCRIPTION START -->
${one.body}
<!-- DESCRIPTION END -->

<!-- BUGBOT_BUG_ID: 12ab -->

<!-- LOCATIONS START
${one.file}#L${one.line}-L${one.line + 1}
LOCATIONS END -->
<a href="https://example.com/fix"><picture><img alt="Fix it" src="https://example.com/a.svg"></picture></a>
`,
    ),

  "Bugbot's folded comments": (all) =>
    each(
      all,
      (one) => `<details open>
<summary><h3>Bug: ${one.title}</h3></summary>

${one.body}

<p></p>
<details>
<summary><code>${one.file}#L${one.line}-L${one.line + 1}</code></summary>

${blob(one)}
</details>
</details>

---
`,
    ),

  "Qodo's guide": (all) => `## PR Reviewer Guide 🔍

<table>
<tr><td>⏱️&nbsp;<strong>Estimated effort to review</strong>: 2 🔵🔵⚪⚪⚪</td></tr>
<tr><td>🧪&nbsp;<strong>No relevant tests</strong></td></tr>
<tr><td>🔒&nbsp;<strong>No security concerns identified</strong></td></tr>
<tr><td>⚡&nbsp;<strong>Recommended focus areas for review</strong><br><br>

${each(all, (one) => `<details><summary><a href='${diff(one)}'><strong>${one.title}</strong></a>\n\n${one.body}\n</summary>\n\n${PATCH}\n\n</details>\n`)}
</td></tr>
</table>`,

  "Qodo's suggestions": (all) => `## PR Code Suggestions ✨

<table><thead><tr><td><strong>Category</strong></td><td><strong>Suggestion</strong></td></tr><tbody>${each(
    all,
    (one) => `<tr><td rowspan=1>Possible issue</td>
<td>

<details><summary>${one.title}</summary>

___

**${one.body}**

[${one.file} [${range(one)}]](${diff(one)})

${PATCH}

- [ ] **Apply / Chat** <!-- /improve --apply_suggestion=0 -->

<details><summary>Suggestion importance[1-10]: 7</summary>

__

Why: It matters in production.

</details></details></td><td align=center>Medium

</td></tr>`,
  )}</tbody></table>`,

  Copilot: (all) => `## Pull request overview

This pull request adds a client.

### Reviewed changes

| File | Description |
| ---- | ----------- |
| src/client.ts | Calls the gateway |

<details>
<summary>Comments suppressed due to low confidence (${all.length})</summary>

${each(all, (one) => `**${one.file}:${range(one)}**\n* ${one.title}. ${one.body}\n${PATCH}`)}
</details>`,

  "Warden's plain text": (all) =>
    `network (4.1s) - ${all.length} findings (${all.length} high)\n${each(
      all,
      (one) =>
        `[high] ${one.file}:${range(one)} - ${one.title} (2.0s)\n  confidence: high\n  ${one.body}\n\n  Suggested fix:\n  @@ -1 +1 @@\n  -call(url)\n  +call(url, { timeout })\n`,
    )}`,

  "Warden's boxes": (all) =>
    `┌─ network ───── 4.1s ─┐\n│ ${all.length} findings: ● ${all.length} high │\n${each(
      all,
      (one) =>
        `├──────────┤\n│      │\n│ ● ${one.title}   │\n│   ${one.file}:${range(one)}  2.0s │\n│   ${one.line} │ call(url, timeout) │\n│      │\n│   ${one.body} │`,
    )}\n└──────────┘`,
};

const STALL = {
  file: "src/client.ts",
  line: 36,
  title: "The gateway call can stall",
  body: "It goes out with no timeout.",
};
const REFUND = {
  file: "src/orders.ts",
  line: 40,
  title: "Refunds count twice",
  body: "The caller subtracts them again.",
};

for (const [name, layout] of Object.entries(LAYOUTS)) {
  test(`a finding keeps its text and its place together in ${name}`, () => {
    assert.deepEqual(counted(layout([STALL])), ["src/client.ts:36-37"]);
    assert.deepEqual(counted(layout([REFUND, STALL])), [
      "src/orders.ts:40-41",
      "src/client.ts:36-37",
    ]);
    const { text } = read(layout([REFUND, STALL])).findings[1];
    assert.ok(text.includes(STALL.title) && text.includes(STALL.body), text);
    assert.equal(outcome(layout([REFUND, STALL])), "hit");
    assert.equal(outcome(layout([REFUND])), "miss");
    const swapped = [
      { ...STALL, file: REFUND.file },
      { ...REFUND, file: STALL.file, line: STALL.line },
    ];
    assert.equal(outcome(layout(swapped)), "open");
  });
}
