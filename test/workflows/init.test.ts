import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { chmodSync, existsSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { beforeEach, test } from "node:test";
import { init } from "../../src/workflows/init/init.ts";
import { selectPasses } from "../../src/workspace/passes.ts";
import { openWorkspace } from "../../src/workspace/workspace.ts";
import { PROGRAM } from "../support/cli.ts";
import { makeRepo, tempFolder, writeFiles } from "../support/repo.ts";

const GIT = join(execFileSync("git", ["--exec-path"], { encoding: "utf8" }).trim(), "git");
const ASKS = "Review the diff. Does every call have a timeout?\n";

// What is installed decides the runner, so each test starts with git alone and a key.
beforeEach(() => {
  process.env.PATH = tempFolder();
  process.env.ANTHROPIC_API_KEY = "unused";
  delete process.env.ANTHROPIC_AUTH_TOKEN;
  symlinkSync(GIT, join(process.env.PATH, "git"));
  symlinkSync("/bin/sh", join(process.env.PATH, "sh"));
});

function repoWith(files) {
  const repo = makeRepo();
  repo.commit("Start", files);
  return repo;
}

async function initIn({ root }, options = {}) {
  const notes = [];
  const result = await init({
    repo: root,
    maxCalls: 0,
    onEvent: (e) => notes.push(e.message),
    ...options,
  });
  return { ...result, notes, ids: result.passes.map(({ pass }) => pass) };
}

test("each tool's review file gets a pass that loads its text", async () => {
  const tools = {
    ".claude/agents/network.md": "Claude Code",
    ".claude/commands/team/look.md": "Claude Code",
    ".claude/skills/deadlines/SKILL.md": "Claude Code",
    ".continue/checks/calls.md": "Continue",
    ".cursor/BUGBOT.md": "Cursor",
    ".cursor/rules/net.mdc": "Cursor",
    ".gemini/styleguide.md": "Gemini",
    ".github/agents/slow.agent.md": "Copilot",
    ".github/copilot-instructions.md": "Copilot",
    ".github/instructions/api.instructions.md": "Copilot",
    ".github/prompts/hang.prompt.md": "Copilot",
    ".opencode/agent/wait.md": "opencode",
    "REVIEW.md": "Claude Code",
    "plugins/net/agents/stall.md": "Claude Code",
  };
  const repo = repoWith({
    ...Object.fromEntries(Object.keys(tools).map((path) => [path, ASKS])),
    "plugins/net/.claude-plugin/plugin.json": "{}",
    ".gemini/commands/ask.toml": `prompt = """\n${ASKS}"""\n`,
    ".coderabbit.yaml": `reviews:\n  path_instructions:\n    - path: "src/**"\n      instructions: ${ASKS}`,
  });
  const { passes } = await initIn(repo);
  assert.deepEqual(Object.fromEntries(passes.map(({ charter, tool }) => [charter, tool])), {
    ...tools,
    ".gemini/commands/ask.toml": "Gemini",
    ".coderabbit.yaml#src/**": "CodeRabbit",
  });
  const loaded = selectPasses(await openWorkspace({ repo: repo.root }), [], "candidates");
  assert.deepEqual(
    loaded.map(({ revision }) => [revision.charter, revision.catches]),
    passes.map(() => [ASKS.trim(), []]),
  );
});

test("instructions for other work and other people's files get no pass", async () => {
  const { ids, notes, next, dir } = await initIn(
    repoWith({
      ".claude/commands/preview.md": "Deploy the branch to a preview address.",
      ".github/copilot-instructions.md": "Indent with tabs.",
      "docs/review.md": ASKS,
      "vendor/lib/REVIEW.md": ASKS,
    }),
  );
  assert.deepEqual(ids, []);
  assert.match(notes.join(), /Left out .*preview\.md.*copilot-instructions\.md/);
  assert.match(next, /^bebug calibrate --profile offline/);
  assert.equal(existsSync(dir), false);
});

test("a charter that git ignores is found", async () => {
  const repo = repoWith({ ".gitignore": ".claude\n", ".claude/agents/network.md": ASKS });
  assert.deepEqual((await initIn(repo)).ids, ["network"]);
});

test("a named file gets a pass wherever it is, and a wrong name writes nothing", async () => {
  const repo = repoWith({ "docs/a: b #1.md": "Look for races.", "REVIEW.md": ASKS });
  await assert.rejects(initIn(repo, { charters: ["REVIEW.md", "no.md"] }), /no file no\.md/);
  const { passes } = await initIn(repo, { charters: ["docs/a: b #1.md"] });
  assert.deepEqual(
    passes.map(({ pass, charter, written }) => [pass, charter, written]),
    [["a-b-1", "docs/a: b #1.md", true]],
  );
});

test("nothing is overwritten, and a second run writes nothing", async () => {
  const mine = {
    ".bebug/passes/network.md": "---\ncatches: x\n---\nMine.\n",
    ".bebug/bebug.yaml": "# mine\n",
  };
  const repo = repoWith({
    ...mine,
    ".claude/agents/network.md": ASKS,
    ".opencode/agent/network.md": ASKS,
  });
  assert.deepEqual((await initIn(repo)).ids, ["claude-network", "opencode-network"]);
  for (const [path, text] of Object.entries(mine))
    assert.ok(readFileSync(join(repo.root, path), "utf8").startsWith(text));

  repo.commit("Add the passes");
  const again = await initIn(repo);
  assert.deepEqual(
    again.passes.map(({ written }) => written),
    [false, false],
  );
  assert.equal(repo.git("status", "--short"), "");
});

test("a new pass does not replace a built-in one", async () => {
  const { ids } = await initIn(repoWith({ ".claude/agents/lint-errors.md": ASKS }));
  assert.deepEqual(ids, ["claude-lint-errors"]);
});

test("only the chosen charters get a pass", async () => {
  const repo = repoWith({ ".claude/agents/a.md": ASKS, ".claude/agents/b.md": ASKS });
  const { ids } = await initIn(repo, { choose: async (offered) => [offered[1].charter] });
  assert.deepEqual(ids, ["b"]);
});

test("an unreadable charter is named and the others are still taken", async () => {
  const { ids, notes } = await initIn(
    repoWith({ ".coderabbit.yaml": "reviews: [", ".cursor/BUGBOT.md": "", "REVIEW.md": ASKS }),
  );
  assert.deepEqual(ids, ["review"]);
  assert.match(notes[0], /\.coderabbit\.yaml:1: this is not valid YAML/);
  assert.match(notes[1], /BUGBOT\.md holds no charter/);
});

test("Claude Code runs its own charters where it is installed, unless the workspace names a runner", async () => {
  writeFiles(process.env.PATH, { claude: "" });
  chmodSync(join(process.env.PATH, "claude"), 0o755);
  const runners = async (files) =>
    (
      await initIn(repoWith({ ".claude/agents/a.md": ASKS, ".cursor/BUGBOT.md": ASKS, ...files }))
    ).passes.map(({ runner }) => runner);
  assert.deepEqual(await runners(), ["claude-code", "anthropic"]);
  assert.deepEqual(await runners({ "bebug.yaml": "runner: manual" }), ["manual", "manual"]);
  delete process.env.ANTHROPIC_API_KEY;
  assert.deepEqual(await runners(), ["claude-code", "claude-code"]);
});

test("in a pipe the command asks nothing, and shows what it inferred and what comes next", () => {
  const { root } = repoWith({
    ".claude/agents/network.md": `---\nmodel: opus\n---\n${ASKS}Run \`git diff --staged\`.`,
  });
  const args = [...PROGRAM, "init", "--max-calls", "0"];
  const { status, stdout } = spawnSync(process.execPath, args, { cwd: root, encoding: "utf8" });
  assert.equal(status, 0);
  assert.match(stdout, /^wrote \.bebug\/passes\/network\.md$/m);
  assert.match(stdout, /runs on +anthropic, claude-opus-[\d-]+, staged layout/);
  assert.match(stdout, /\nNext: bebug claims network\n$/);
});
