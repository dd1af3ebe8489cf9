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

async function prompt(charter, { companions = {}, revision, ...instrument } = {}) {
  return withHistory(await findRepository(repo.root), async (history) => {
    const spec = { case: { id: "c", commit, patch }, control: false, hidden: ["secret"] };
    return promptOf(history, {
      revision: { charter, companions, ...revision },
      instrument: { layout: "committed", ...instrument },
      staged: await stage(history, { ...spec, overlay: companions }),
    });
  });
}

const attached = ({ task }) => [...task.matchAll(/<file path="(.*)">/g)].map(([, path]) => path);

test("the reviewer gets the rules that the case's own tree has for the changed files", async () => {
  const result = await prompt("Look.");
  assert.equal(result.system, "Look.");
  assert.deepEqual(attached(result), ["CLAUDE.md", "docs/style.md", "api/CLAUDE.md"]);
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

/** The prompts of these revisions for a change to api/a.js, in a tree with these files. */
async function promptsAmid(files, ...revisions) {
  const own = makeRepo();
  own.commit("Start", files);
  const kase = { id: "c", commit: own.commit("Add", { "api/a.js": "call();\n" }), patch: "" };
  return withHistory(await findRepository(own.root), async (history) => {
    const staged = await stage(history, { case: kase, control: true, hidden: [] });
    const instrument = { layout: "committed" };
    const each = (one) =>
      promptOf(history, {
        revision: { charter: "Look.", companions: {}, ...one },
        instrument,
        staged,
      });
    return Promise.all(revisions.map(each));
  });
}

test("rules are read as Claude Code reads them", async () => {
  const [result] = await promptsAmid(
    {
      "AGENTS.md": "<!-- gone\n@5.md -->\nKept <!-- inline -->\n```\n<!-- code -->\n```\n@1.md",
      ...Object.fromEntries([1, 2, 3, 4, 5].map((hop) => [`${hop}.md`, `@${hop + 1}.md`])),
      ".claude/rules/all/any.md": "---\ndescription: gone\n---\nAny.",
      ".claude/rules/js.md":
        "\ufeff---\r\npaths:\r\n  - web/**\r\n  - **/*.{js,ts} # code\r\n---\r\nJS.",
      ".claude/rules/own.md": "An older text of the charter.",
      ".claude/rules/py.md": '---\npaths: ["**/*.py"]\n---\nPython.',
      "api/AGENTS.md": "Passed over.",
      "api/CLAUDE.md": "Api.",
      "api/.claude/rules/a.md": "---\npaths: a.js\n---\nNested.",
    },
    { origin: { tool: "claude", path: ".claude/rules/own.md" } },
  );
  assert.deepEqual(attached(result), [
    "AGENTS.md",
    "1.md",
    "2.md",
    "3.md",
    "4.md",
    ".claude/rules/all/any.md",
    ".claude/rules/js.md",
    "api/CLAUDE.md",
    "api/.claude/rules/a.md",
  ]);
  assert.match(result.task, /">\nKept <!-- inline -->\n```\n<!-- code -->/);
  assert.doesNotMatch(result.task, /gone/);
});

test("another tool's charter gets the files that its own tool adds", async () => {
  const copilot = (name, keys) => ({
    [`.github/instructions/${name}.instructions.md`]: `---\n${keys}\n---\n${name}`,
  });
  const prompts = await promptsAmid(
    {
      ".github/copilot-instructions.md": "All.",
      ...copilot("js", "applyTo: '**/*.py,**/*.js'"),
      ...copilot("py", "applyTo: '**/*.py'"),
      ...copilot("own", "applyTo: '**'"),
      ...copilot("manual", "description: x"),
      ...copilot("coding", "applyTo: '**'\nexcludeAgent: [\"code-review\"]"),
      ".cursor/BUGBOT.md": "Root.",
      "api/.cursor/BUGBOT.md": "Own.",
      "GEMINI.md": "Gemini.",
      "lib/a.js": "a",
      "lists/one.md": "One.",
    },
    { origin: { tool: "copilot", path: ".github/instructions/own.instructions.md" } },
    { origin: { tool: "bugbot", path: "api/.cursor/BUGBOT.md" } },
    { origin: { tool: "gemini" }, charter: "Mind @{lib/a.js} and @{./lists/}." },
  );
  assert.deepEqual(prompts.map(attached), [
    [".github/copilot-instructions.md", ".github/instructions/js.instructions.md"],
    [".cursor/BUGBOT.md"],
    ["GEMINI.md", "lib/a.js", "lists/one.md"],
  ]);
});

test("an agent's text stays text, its skills are preloaded, and it may omit the root's rules", async () => {
  const charter = "$ARGUMENTS !`git diff main` @docs/extra.md";
  const result = await prompt(charter, {
    companions: { "s.md": "---\nname: s\n---\nSkill[$ARGUMENTS]" },
    revision: { origin: { tool: "claude-agent" }, skills: ["s.md"], omitRules: true },
  });
  assert.deepEqual([result.system, attached(result)], [charter, ["api/CLAUDE.md", "s.md"]]);
  assert.match(result.task, /">\nSkill\[\]\n/);
});

test("each agent gets its definition, and the rules unless it omits them", async () => {
  const team = (omitRules) =>
    prompt("Launch two agents.", {
      runner: "claude-code",
      companions: { "a.md": "---\nname: a\n---\nHunt." },
      revision: { agents: { a: { file: "a.md", omitRules }, b: { file: "a.md" } } },
    });
  const { agents, task } = await team();
  assert.equal(agents.defined.a.prompt, "Hunt.");
  assert.match(agents.shared, /Root rule/);
  assert.doesNotMatch(task, /Do each step yourself/);
  const { defined, shared } = (await team(true)).agents;
  const ruled = [defined.a.prompt, defined.b.prompt, shared].map((text) => /Root rule/.test(text));
  assert.deepEqual(ruled, [false, true, false]);
});
