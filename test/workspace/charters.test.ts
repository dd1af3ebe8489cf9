import assert from "node:assert/strict";
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { fileFilter } from "../../src/system/file-filter.ts";
import { discoverCharters } from "../../src/workspace/charters/discover.ts";
import { inferLayout } from "../../src/workspace/charters/layout.ts";
import { loadPass } from "../../src/workspace/passes.ts";
import { settingsOf } from "../../src/workspace/settings.ts";
import { useEnvironment } from "../runners/support.ts";
import { tempFolder, writeFiles } from "../support/repo.ts";

useEnvironment({ HOME: tempFolder() });

const AGENT = ".claude/agents/ops.md";
const SKILL = ".claude/skills/ops/SKILL.md";

/** Loading a pass asks git nothing, so a folder will do for a repository. */
function workspaceWith(files, config = {}) {
  const root = tempFolder();
  writeFiles(root, files);
  const dir = join(root, ".bebug");
  return { dir, repository: { root }, configPath: join(dir, "bebug.yaml"), config };
}

/** The pass for the first of the files. */
const load = (files, config) => loadPass(workspaceWith(files, config), Object.keys(files)[0]);
const agent = (frontmatter, text = "Review it.") =>
  load({ [AGENT]: `---\n${frontmatter}\n---\n${text}\n` });
const companions = (files, config) => Object.keys(load(files, config).revision.companions).sort();

test("a charter's text is kept as written, without its frontmatter", () => {
  const pass = agent(
    "name: ops\ntools: Read, Grep",
    "\nSay {{ nothing }} twice.\n\n---\nkey: value",
  );
  assert.equal(pass.revision.charter, "Say {{ nothing }} twice.\n\n---\nkey: value");
  assert.equal(pass.charterAt.line, 6);
  assert.deepEqual(pass.notes, []);
});

test("prose between two rules is no frontmatter", () => {
  const text = "---\nRead the diff first.\n---\nThen report.";
  assert.equal(load({ [AGENT]: text }).revision.charter, text);
});

for (const [name, frontmatter] of Object.entries({
  "a colon in a description": "description: Use when: code changed",
  "dialogue over several lines": 'description: Examples:\n<example>\nuser: "look"\nuser: "again"',
  "a hint that opens with a bracket": "argument-hint: [number] [--all]",
  "a key given twice": "name: a\nname: b",
})) {
  test(`frontmatter with ${name} is read leniently, with one note`, () => {
    const pass = agent(`${frontmatter}\nmodel: opus`);
    assert.deepEqual([pass.revision.charter, pass.charterModel], ["Review it.", "opus"]);
    assert.equal(pass.notes.length, 1);
    assert.match(pass.notes[0], /ops\.md: the frontmatter is not valid YAML/);
  });
}

test("a charter's model comes before the workspace's, however it is spelt", () => {
  const modelOf = (written) => settingsOf({ model: "usual" }, agent(`model: ${written}`)).model;
  const opus = settingsOf({ model: "opus" }, agent("name: ops")).model;
  assert.match(opus, /^claude-opus-\d/);
  assert.deepEqual(["Opus", "opus[1m]"].map(modelOf), [opus, opus]);
  assert.equal(modelOf("opusplan"), modelOf("sonnet"));
  assert.deepEqual(["Claude Sonnet 5", "Claude Sonnet 4", "fable"].map(modelOf), [
    "claude-sonnet-5",
    "claude-sonnet-4-0",
    "claude-fable-5-2",
  ]);
  assert.equal(modelOf("Claude Sonnet 4.5 (copilot)"), "claude-sonnet-4-5");
  assert.equal(modelOf("anthropic/claude-haiku-4-5"), "claude-haiku-4-5");
  assert.equal(modelOf("inherit"), "usual");
});

test("a model that the pass will not run on is named", () => {
  const pass = agent("model: GPT-5");
  assert.equal(settingsOf({ model: "usual" }, pass).model, "usual");
  assert.match(pass.notes.join(), /its model, GPT-5, is not used/);
  const elsewhere = load({ [AGENT]: "---\nmodel: opus\n---\nLook." }, { runner: "openai" });
  assert.match(elsewhere.notes.join(), /its model, opus, is not used/);
});

test("write tools are named whether tools is text, a list or a map", () => {
  for (const tools of [
    "Read, Write",
    "Read Write",
    "[Read, Write]",
    "{ Write: true, Edit: false }",
  ])
    assert.match(agent(`tools: ${tools}`).notes.join(), /goes without write tools \(Write\)\.$/);
});

test("all that cannot be honoured is named once, in one note", () => {
  const { notes } = agent(
    "allowed-tools: Bash(gh pr comment:*), Bash(git diff:*)\nhooks: { Stop: [x] }\nmcpServers: [db]",
    "Launch two agents. Use mcp__db__query, then `gh pr comment`.",
  );
  assert.equal(notes.length, 1);
  assert.match(
    notes[0],
    /without posting to a pull request \(gh pr comment\), hooks, MCP servers, helper agents\.$/,
  );
});

test("what a charter forbids is not named as missing", () => {
  assert.deepEqual(agent("name: ops", "Never use `gh pr comment`.").notes, []);
});

test("a shell line that will not be expanded is named", () => {
  const text = "Diff: !`git diff`\nTests: !`npm test`";
  assert.match(load({ [SKILL]: text }).notes.join(), /not run: `npm test`\.$/);
  assert.match(
    load({ [AGENT]: text }).notes.join(),
    /in an agent; not run: `git diff`, `npm test`/,
  );
});

test("a checklist is a companion, and a source file that is merely mentioned is none", () => {
  const files = {
    [AGENT]: "Follow docs/checklist.md. Mind src/db.ts, config.yaml, README.md and CLAUDE.md.",
    "docs/checklist.md": "Deadlines. See docs/more.md.",
    "docs/more.md": "x",
    "src/db.ts": "x",
    "config.yaml": "x",
    "README.md": "x",
    "CLAUDE.md": "x",
  };
  assert.deepEqual(companions(files), ["docs/checklist.md"]);
  const id = (changed) => load({ ...files, ...changed }).revision.id;
  assert.equal(id({ "src/db.ts": "y", "CLAUDE.md": "y" }), id({}));
  assert.notEqual(id({ "docs/checklist.md": "Locks." }), id({}));
});

test("a skill's own files are companions, under the names by which it calls them", () => {
  const files = {
    [SKILL]: "Read [this](references/a.md) and all of `rules/`. Run $CLAUDE_SKILL_DIR/scan.py.",
    ".claude/skills/ops/references/a.md": "Then b.md.",
    ".claude/skills/ops/references/b.md": "x",
    ".claude/skills/ops/references/unnamed.md": "x",
    ".claude/skills/ops/rules/go.md": "x",
    ".claude/skills/ops/scan.py": "x",
  };
  assert.deepEqual(companions(files), [
    "references/a.md",
    "references/b.md",
    "rules/go.md",
    "scan.py",
  ]);
});

test("a companion never replaces a file of the project", () => {
  const files = {
    [SKILL]: "See notes.md.",
    ".claude/skills/ops/notes.md": "mine",
    "notes.md": "theirs",
  };
  assert.deepEqual(load(files).revision.companions, { ".claude/skills/ops/notes.md": "mine" });
});

test("hidden files, other passes and links out of the repository are no companions", () => {
  const outside = tempFolder();
  writeFiles(outside, { "private.md": "x" });
  const workspace = workspaceWith(
    {
      [AGENT]: "See docs/escaped.md, .bebug/passes/other.md and link.md.",
      "docs/escaped.md": "x",
      ".bebug/passes/other.md": "---\ncatches: x\n---\nx",
    },
    { hide: ["docs/**"] },
  );
  symlinkSync(join(outside, "private.md"), join(workspace.repository.root, "link.md"));
  const { revision, notes } = loadPass(workspace, AGENT);
  assert.deepEqual(revision.companions, {});
  assert.match(notes.join(), /names docs\/escaped\.md, which is kept out of every sandbox/);
});

test("defects go only where the charter's own tool would apply it", () => {
  const filesOf = (files) => load(files).revision.files;
  const copilot = (glob) => ({ "a.instructions.md": `---\napplyTo: "${glob}"\n---\nLook.` });
  assert.deepEqual(filesOf(copilot("**/*.{ts,js}, api/**")), ["**/*.{ts,js}", "api/**"]);
  assert.equal(filesOf(copilot("**")), undefined);
  assert.deepEqual(filesOf({ "a.mdc": "---\nglobs: *.go\n---\nLook." }), ["*.go"]);
  assert.deepEqual(filesOf({ "api/.cursor/BUGBOT.md": "Look." }), ["api"]);
});

test("one CodeRabbit path instruction is a charter", () => {
  const workspace = workspaceWith({
    ".coderabbit.yaml":
      "reviews:\n  path_instructions:\n    - path: a/**\n      instructions: One.\n    - path: b/**\n      instructions: |\n        Two.\n",
  });
  const { revision, charterAt } = loadPass(workspace, ".coderabbit.yaml#b/**");
  assert.deepEqual([revision.charter, revision.files, charterAt.line], ["Two.", ["b/**"], 7]);
  assert.throws(() => loadPass(workspace, ".coderabbit.yaml#c/**"), /no path instructions for "c/);
});

test("a Gemini command's prompt is a charter", () => {
  const toml = 'description = "d"\nprompt = """\nReview \\"{{args}}\\":\n!{git diff}\n"""\n';
  const { revision } = load({ ".gemini/commands/r.toml": toml });
  assert.equal(revision.charter, 'Review "$ARGUMENTS":\n!`git diff`');
});

test("a charter's path stands for the pass that points at it", () => {
  const pass = load({
    [AGENT]: "Look.",
    ".bebug/passes/mine.md": `---\ncatches: x\ncharter: ${AGENT}\n---\n`,
  });
  assert.deepEqual([pass.id, pass.revision.charter], ["mine", "Look."]);
});

test("the layout is the one in which the charter's git commands show the change", () => {
  const expected = {
    "Look closely.": "committed",
    "You are given the git diff.": "committed",
    "Run `git diff main...HEAD`.": "committed",
    "Run `git diff --stat HEAD~1`.": "committed",
    "Run git diff origin/HEAD, then read.": "committed",
    "Run `git diff $(git merge-base main HEAD)`.": "committed",
    "Run `git diff`.": "unstaged",
    "Run git diff to see what changed.": "unstaged",
    "Run `git diff HEAD`.": "unstaged",
    "Run `git diff -- src`.": "unstaged",
    "Run `git diff $ARGUMENTS`.": "unstaged",
    "Run `git diff --cached`, or `git diff HEAD`.": "staged",
    "!`git diff --staged`\nOr `git diff main`, or `git diff HEAD~2`.": "staged",
  };
  const inferred = Object.keys(expected).map((text) => [text, inferLayout(text)]);
  assert.deepEqual(Object.fromEntries(inferred), expected);
});

const CLAUDE = { runner: "claude-code" };
const headed = (frontmatter, text = "Look.") => `---\n${frontmatter}\n---\n${text}\n`;
function runsOn(files, config = {}) {
  const { model, effort } = settingsOf(config, load(files, config));
  return `${model} ${effort}`;
}

test("Claude Code's charters, and all on its runner, get its default model and effort", () => {
  assert.equal(runsOn({ [AGENT]: headed("model: inherit") }), "claude-opus-5-6 medium");
  assert.equal(runsOn({ [SKILL]: headed("model: claude-opus-4-7") }), "claude-opus-4-7 xhigh");
  assert.equal(runsOn({ "look.md": "Look." }, CLAUDE), "claude-opus-5-6 medium");
  assert.equal(runsOn({ "look.md": "Look." }), "claude-sonnet-5-6 high");
});

test("effort comes from the pass, then the charter, then bebug.yaml", () => {
  const files = { [AGENT]: headed("effort: Low") };
  const pass = { ".bebug/passes/p.md": headed(`catches: x\ncharter: ${AGENT}\neffort: max`, "") };
  assert.match(runsOn({ ...files, ...pass }, { effort: "high" }), / max$/);
  assert.match(runsOn(files, { effort: "high" }), / low$/);
  assert.match(runsOn({ [AGENT]: "Look." }, { effort: "xhigh" }), / xhigh$/);
  assert.match(runsOn({ [AGENT]: headed("model: claude-haiku-4-5\neffort: low") }), / undefined$/);
  assert.match(agent("effort: utmost").notes.join(), /its effort, utmost, is not used/);
});

test("env in bebug.yaml reaches a bare charter", () => {
  assert.deepEqual(settingsOf({ env: ["AWS_PROFILE"] }, agent("name: a")).env, ["AWS_PROFILE"]);
});

test("an alias is pinned as Claude Code pins it, on its runner alone", (t) => {
  t.after(() => useEnvironment({}));
  useEnvironment({ ANTHROPIC_DEFAULT_SONNET_MODEL: "claude-sonnet-4-6" });
  const files = { [AGENT]: headed("model: sonnet") };
  assert.equal(runsOn(files, CLAUDE), "claude-sonnet-4-6 high");
  assert.equal(runsOn(files), "claude-sonnet-5-6 medium");
  const env = { ANTHROPIC_DEFAULT_SONNET_MODEL: "team-model" };
  const settings = `\ufeff${JSON.stringify({ model: "sonnet", effortLevel: "low", env })}`;
  const team = { [AGENT]: "Look.", ".claude/settings.json": settings };
  assert.equal(runsOn(team, CLAUDE), "team-model low");
});

test("a login in the repository's settings is named as unused", () => {
  const settings = { apiKeyHelper: "get-key", env: { ANTHROPIC_BASE_URL: "http://127.0.0.1:1" } };
  const files = { [AGENT]: "Look.", ".claude/settings.json": JSON.stringify(settings) };
  assert.match(load(files, CLAUDE).notes.join(), /not use apiKeyHelper, ANTHROPIC_BASE_URL from/);
});

test("an agent's skills, omitClaudeMd and maxTurns are part of its revision", () => {
  const files = { [AGENT]: headed("skills: [ops, gone]"), [SKILL]: "See list.md." };
  const { revision, notes } = load({ ...files, ".claude/skills/ops/list.md": "x" });
  assert.deepEqual(
    [revision.skills, Object.keys(revision.companions)],
    [[SKILL], [SKILL, "list.md"]],
  );
  assert.match(notes.join(), /^[^,]*names the skill gone/);
  const ids = [
    load(files),
    load({ ...files, [SKILL]: "Edited." }),
    ...["name: a", "omitClaudeMd: true", "maxTurns: 3"].map((keys) => agent(keys, "Look.")),
  ].map((pass) => pass.revision.id);
  assert.equal(new Set(ids).size, 5);
});

const PLUGIN = {
  "kit/commands/review.md": "Use the bug-hunter agent.",
  "kit/.claude-plugin/plugin.json": '{ "name": "kit" }',
  "kit/agents/hunter.md": headed(
    "name: bug-hunter\nmodel: haiku\nhooks: { Stop: [x] }",
    "Launch a `checker` agent for each. Launch the agents at once.",
  ),
  "kit/agents/checker.md": headed("tools: Read, Write", "Check it, as release-writer would."),
  "kit/agents/release-writer.md": "Write.",
};

test("the agents that a charter names, and those that they start, are part of its revision", () => {
  const { revision, notes } = load(PLUGIN, CLAUDE);
  assert.deepEqual(JSON.parse(JSON.stringify(revision.agents)), {
    "kit:bug-hunter": {
      file: "kit/agents/hunter.md",
      description: "kit:bug-hunter",
      model: "haiku",
    },
    "kit:checker": {
      file: "kit/agents/checker.md",
      description: "kit:checker",
      tools: ["Read", "Write"],
    },
  });
  assert.deepEqual(notes, []);
  const edited = (path) => load({ ...PLUGIN, [path]: `${PLUGIN[path]}More.` }, CLAUDE).revision.id;
  assert.notEqual(edited("kit/agents/checker.md"), revision.id);
  assert.equal(edited("kit/agents/release-writer.md"), revision.id);
});

test("no agent is started on another runner, or by an agent that lacks the tool", () => {
  assert.equal(load(PLUGIN).revision.agents, undefined);
  const agents = (keys) =>
    load({ [AGENT]: headed(keys, "Launch two agents.") }, CLAUDE).revision.agents;
  assert.deepEqual([agents("tools: Read"), agents("tools: Read, Agent")], [undefined, {}]);
});

test("an agent that is missing, hidden or linked from outside is named and left out", () => {
  const outside = tempFolder();
  writeFiles(outside, { "private.md": "x" });
  const workspace = workspaceWith(
    {
      [SKILL]: 'Start `linked`, `secluded` and subagent_type: "gone".',
      ".claude/agents/secluded.md": "x",
    },
    { ...CLAUDE, hide: [".claude/agents/secluded.md"] },
  );
  symlinkSync(
    join(outside, "private.md"),
    join(workspace.repository.root, ".claude/agents/linked.md"),
  );
  const { revision, notes } = loadPass(workspace, SKILL);
  assert.deepEqual([revision.agents, revision.companions], [{}, {}]);
  assert.match(notes.join(), /the agent gone.*lies outside.*kept out of every sandbox/);
});

test("a companion that is named in another letter case is left out, and named", () => {
  const { revision, notes } = load({ [AGENT]: "See Docs/List.md.", "docs/list.md": "x" });
  assert.deepEqual(revision.companions, {});
  assert.match(notes.join(), /names Docs\/List\.md, but the file is spelt .*docs\/list\.md/);
});

test("CodeRabbit's path_filters and ! patterns narrow the files", () => {
  const paths = ["src/a.ts", "src/a.py", "src/gen/b.ts", "lib/c.ts"];
  const reviewed = (path, path_filters) => {
    const reviews = { path_filters, path_instructions: [{ path, instructions: "Look." }] };
    const { files = [] } = load({ ".coderabbit.yaml": JSON.stringify({ reviews }) }).revision;
    return paths.filter(fileFilter(files)).join(" ");
  };
  assert.equal(reviewed("**/*.ts", ["!**/gen/**"]), "src/a.ts lib/c.ts");
  assert.equal(reviewed("**/*.ts", ["!**/gen/**", "src/**", "app/**"]), "src/a.ts");
  assert.equal(reviewed("**", ["lib/**"]), "lib/c.ts");
  assert.equal(reviewed("!src/**"), "lib/c.ts");
});

test("instructions that Copilot keeps out of code review are no review charter", () => {
  const path = ".github/instructions/review.instructions.md";
  const { root } = workspaceWith({ [path]: headed("excludeAgent: code-review") }).repository;
  const { found, leftOut } = discoverCharters(root, []);
  assert.deepEqual([found, leftOut.map((one) => one.path)], [[], [path]]);
});

test("a charter's place says which tool it was written for", () => {
  const tools = {
    [AGENT]: "claude-agent",
    [SKILL]: "claude",
    ".claude/commands/agents/a.md": "claude",
    ".github/instructions/a.instructions.md": "copilot",
    "api/.cursor/BUGBOT.md": "bugbot",
    ".gemini/agents/a.md": "gemini",
    ".cursor/rules/a.mdc": "other",
    "docs/a.md": "none",
  };
  for (const [path, tool] of Object.entries(tools))
    assert.deepEqual(load({ [path]: "Look." }).revision.origin, { tool, path });
});
