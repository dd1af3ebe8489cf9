import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { withHistory } from "../../src/git/history.ts";
import { makePatch } from "../../src/git/patch.ts";
import { findRepository } from "../../src/git/repository.ts";
import { readGitLine } from "../../src/sandbox/git-line.ts";
import { promptOf } from "../../src/sandbox/prompt.ts";
import { stage } from "../../src/sandbox/stage.ts";
import { makeRepo, tempFolder } from "../support/repo.ts";

const repo = makeRepo();
repo.commit("Start", {
  "CLAUDE.md": "Root rule. @docs/style.md and @secret/log.md",
  "AGENTS.md": "Rule for agents.",
  "docs/style.md": "Imported rule.",
  "docs/extra.md": "Attached text.",
  "secret/log.md": "Hidden text.",
  "api/CLAUDE.md": "Rule for the api.",
  "web/CLAUDE.md": "Rule for the web.",
});
const commit = repo.commit("Add the call", { "api/a.js": "call(original);\n" });
repo.commit("A later commit", { "CLAUDE.md": "Later rule." });
const patch = makePatch([{ path: "api/a.js", before: "call(original);\n", after: "call();\n" }]);

async function prompt(charter, { companions = {}, ...instrument } = {}) {
  return withHistory(await findRepository(repo.root), async (history) => {
    const spec = { case: { id: "c", commit, patch }, control: false, hidden: ["secret"] };
    return promptOf(history, {
      revision: { charter, companions },
      instrument: { layout: "committed", ...instrument },
      staged: await stage(history, { ...spec, overlay: companions }),
    });
  });
}

const attached = ({ task }) => [...task.matchAll(/<file path="(.*)">/g)].map(([, path]) => path);

test("the reviewer gets the rules that the case's own tree has for the changed files", async () => {
  const result = await prompt("Look.");
  assert.equal(result.system, "Look.");
  assert.deepEqual(attached(result), ["CLAUDE.md", "docs/style.md", "AGENTS.md", "api/CLAUDE.md"]);
  assert.match(result.task, /Root rule/);
  assert.doesNotMatch(result.task, /Later rule|Hidden text/);
});

test("a file that the charter imports with @ is attached", async () => {
  assert.equal(attached(await prompt("Follow @docs/extra.md.")).at(-1), "docs/extra.md");
});

test("companions are put into the prompt only for a reviewer that cannot read files", async () => {
  const companions = { "list.md": "A checklist." };
  assert.doesNotMatch((await prompt("See list.md.", { companions })).task, /A checklist/);
  assert.match((await prompt("See list.md.", { companions, diffOnly: true })).task, /A checklist/);
});

test("placeholders read as in a call with no arguments, and code samples stay", async () => {
  const { system } = await prompt(
    "Focus: [$ARGUMENTS]. See $CLAUDE_PLUGIN_ROOT/a.md, `echo $1`, {{x}}.",
  );
  assert.equal(system, "Focus: []. See ./a.md, `echo $1`, {{x}}.");
});

for (const [layout, command] of [
  ["committed", "git diff $(git merge-base origin/master HEAD)..HEAD"],
  ["unstaged", "git diff"],
  ["staged", "git diff nowhere 2>/dev/null || git diff --cached | head -50"],
]) {
  test(`a git command is answered from the blind ${layout} sandbox`, async () => {
    const { system } = await prompt(`Diff: !\`${command}\`\nLog: !\`git log --all -p\``, {
      layout,
    });
    assert.match(system, /^Diff: diff --git a\/api\/a\.js[\s\S]*\n\+call\(\);\nLog: commit /);
    assert.doesNotMatch(system, /original|later commit|Hidden text/);
  });
}

test("any other command stays as text and is not run", async () => {
  const marker = join(tempFolder(), "ran");
  const charter = `!\`touch ${marker}\` !\`git diff --output=${marker}\` !\`git log > ${marker}\``;
  assert.equal((await prompt(charter)).system, charter);
  assert.equal(existsSync(marker), false);
});

test("git commands that write, reach out or leave the sandbox are refused", () => {
  const lines = [
    "git fetch",
    "git branch new",
    "git -c core.pager=less log",
    "git diff --ext-diff",
    "git diff ../a ../b",
    "git status && npm test",
    "git log | sh",
    "git diff $(cat base)",
  ];
  assert.deepEqual(lines.filter(readGitLine), []);
});

test("a charter that ends by posting is told to reply instead", async () => {
  assert.match((await prompt("Finish with `gh pr comment`.")).task, /whole review in your reply/);
  assert.doesNotMatch((await prompt("Look.")).task, /whole review in your reply/);
});
