import assert from "node:assert/strict";
import { mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { loadPass } from "../../src/workspace/passes.ts";
import { makeRepo, tempFolder, writeFiles } from "../support/repo.ts";

// What a charter may not take with it. charters.test.ts has what it does take.

const AGENT = ".claude/agents/ops.md";

function load(root, charter, config = {}) {
  const { revision, notes } = loadPass(
    { dir: join(root, ".bebug"), repository: { root }, config },
    charter,
  );
  return { places: Object.keys(revision.companions).sort(), notes: notes.join("\n") };
}

function folderWith(files) {
  const folder = tempFolder();
  writeFiles(folder, files);
  return folder;
}

for (const [root, charter, named] of [
  ["repo", "repo/REVIEW.md", "../other/notes.md"],
  ["repo", "repo/REVIEW.md", "link.md"],
  ["agents/repo", "agents/repo/docs/review.md", "../../other/notes.md"],
  ["skills", "skills/REVIEW.md", "../other/notes.md"],
  ["repo", "charters/review.md", "../other/notes.md"],
  ["repo", "agents/review.md", "../other/notes.md"],
  ["repo", "review.md", "other/notes.md"],
]) {
  test(`${charter} does not reach a neighbour of the repository as ${named}`, () => {
    const top = folderWith({ [charter]: `See ${named}.`, "other/notes.md": "x" });
    mkdirSync(join(top, root), { recursive: true });
    symlinkSync(join(top, "other/notes.md"), join(top, root, "link.md"));
    const { places, notes } = load(join(top, root), join(top, charter));
    assert.deepEqual(places, []);
    assert.match(notes, /which lies outside the repository/);
  });
}

test("a charter outside the repository keeps the documents of its folder and its plugin", () => {
  const plugin = folderWith({
    "agents/ops.md": "See near.md and $CLAUDE_PLUGIN_ROOT/references/far.md.",
    "agents/near.md": "x",
    "references/far.md": "x",
  });
  const { places } = load(tempFolder(), join(plugin, "agents/ops.md"));
  assert.deepEqual(places, ["near.md", "references/far.md"]);
});

test("a file that git ignores is no companion, unless it is tracked", () => {
  const repo = makeRepo();
  repo.commit("Start", { [AGENT]: "See a.txt, b.txt, c.md and .claude/d.txt.", "a.txt": "x" });
  writeFiles(repo.root, { ".gitignore": "*.txt", "b.txt": "x", "c.md": "x", ".claude/d.txt": "x" });
  const { places, notes } = load(repo.root, AGENT);
  assert.deepEqual(places, ["a.txt", "c.md"]);
  assert.match(notes, /names b\.txt, which git ignores/);
});

test("a charter that git ignores keeps its own files, and no other ignored one", () => {
  const { root } = makeRepo();
  writeFiles(root, {
    ".gitignore": ".claude\nprivate.md",
    [AGENT]: "See .claude/list.md and private.md.",
    ".claude/list.md": "x",
    "private.md": "x",
  });
  assert.deepEqual(load(root, AGENT).places, [".claude/list.md"]);
});

test("a file named like a secret is no companion, but a checklist about secrets is", () => {
  const about = [".claude/scan-secrets.py", "docs/secrets.md"];
  const names = [
    ...about,
    "secrets.txt",
    "docs/db_passwords.txt",
    ".claude/credentials.csv",
    ".claude/oauth_creds.json",
    ".claude/id_rsa",
    ".continue/config.yaml",
  ];
  const files = Object.fromEntries(names.map((name) => [name, "x"]));
  const { places, notes } = load(folderWith({ ...files, [AGENT]: names.join(" ") }), AGENT);
  assert.deepEqual(places, about);
  assert.match(notes, /names secrets\.txt, which may hold a secret/);
});

test("a file in git's own folder is no companion, by its name or by a link", () => {
  const root = folderWith({ [AGENT]: ".git/a.md link.md", ".git/a.md": "x", ".git/b.md": "x" });
  symlinkSync(join(root, ".git/b.md"), join(root, "link.md"));
  const { places, notes } = load(root, AGENT);
  assert.deepEqual(places, []);
  assert.match(notes, /names \.git\/a\.md, which lies in git's own folder/);
});

test("the fallback place is used only if it is free", () => {
  const charter = join(folderWith({ "SKILL.md": "See a.md.", "a.md": "x" }), "SKILL.md");
  const beside = (files, config) => load(folderWith({ "a.md": "y", ...files }), charter, config);
  assert.deepEqual(beside({}).places, [".review/a.md"]);
  for (const { places, notes } of [
    beside({ ".review/a.md": "y" }),
    beside({ ".review": "y" }),
    beside({}, { hide: [".review/**"] }),
  ]) {
    assert.deepEqual(places, []);
    assert.match(notes, /names a\.md, which has no free place/);
  }
});

test("a pass's own document is a companion, also when named from the root", () => {
  const root = folderWith({
    ".bebug/passes/a.md": "---\ncatches: x\n---\nSee .bebug/passes/lists/b.md.",
    ".bebug/passes/lists/b.md": "x",
  });
  assert.equal(load(root, "a").places.length, 1);
});

test("another pass is no companion, however it spells its claims and wherever it lies", () => {
  const root = folderWith({
    ".bebug/passes/a.md": "---\ncatches: x\n---\nSee b.md, c.md and docs/d.md.",
    ".bebug/passes/b.md": '---\n"catches": [x]\n---\nLook.',
    ".bebug/passes/c.md": "---\n{ catches: [x] }\n---\nLook.",
    "docs/d.md": "---\ncatches: x\n---\nLook.",
  });
  assert.deepEqual(load(root, "a").places, []);
});
