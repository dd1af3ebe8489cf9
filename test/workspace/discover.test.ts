import assert from "node:assert/strict";
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { readCharterSource } from "../../src/workspace/charters/charter.ts";
import { chartersIn, discoverCharters } from "../../src/workspace/charters/discover.ts";
import { loadPass } from "../../src/workspace/passes.ts";
import { tempFolder, writeFiles } from "../support/repo.ts";

/** Says nothing of a review, so only its place or another file can make it a charter. */
const PLAIN = "Every call needs a deadline.\n";
const described = (description, text = PLAIN) => `---\ndescription: ${description}\n---\n${text}`;
const skills = (...entries) => entries.map((entry) => `[[skills]]\n${entry}\n`).join("");

function folderWith(files) {
  const root = tempFolder();
  writeFiles(root, files);
  return root;
}

function discover(files, root = folderWith(files)) {
  const { found, leftOut } = discoverCharters(root, Object.keys(files));
  const why = Object.fromEntries(leftOut.map(({ path, why }) => [path, why]));
  return { found, taken: found.map(({ charter }) => charter), why };
}

/** Where defects may go for the first of the files. */
function filesFor(files) {
  const root = folderWith(files);
  const dir = join(root, ".bebug");
  const workspace = { dir, repository: { root }, configPath: join(dir, "bebug.yaml"), config: {} };
  return loadPass(workspace, Object.keys(files)[0]).revision.files;
}

test("the skills that warden.toml names are found where Warden looks first", () => {
  const { found, why } = discover({
    "warden.toml": `${skills('name = "a"', 'name = "b"', "name = './checks/c'", 'name = "a"')}
# skill = "idle"
[[triggers]]
name = "nightly"
skill = "d"`,
    ".agents/skills/a/SKILL.md": PLAIN,
    ".claude/skills/a/SKILL.md": PLAIN,
    ".warden/skills/b.md": PLAIN,
    "checks/c/SKILL.md": PLAIN,
    ".claude/skills/d/SKILL.md": PLAIN,
    ".claude/skills/idle/SKILL.md": PLAIN,
  });
  assert.deepEqual(
    found.map(({ charter, tool }) => `${tool} ${charter}`),
    [
      "Warden .agents/skills/a/SKILL.md",
      "Warden .claude/skills/d/SKILL.md",
      "Warden .warden/skills/b.md",
      "Warden checks/c/SKILL.md",
    ],
  );
  assert.deepEqual(Object.keys(why), [".claude/skills/a/SKILL.md", ".claude/skills/idle/SKILL.md"]);
});

test("a Warden skill that is remote, missing or outside is named with its reason", () => {
  const { taken, why } = discover({
    "warden.toml": skills('name = "a"\nremote = "acme/skills"', 'name = "b"', 'name = "../c"'),
    ".agents/skills/a/SKILL.md": PLAIN,
  });
  assert.deepEqual(taken, []);
  assert.match(why["warden.toml#a"], /remote skill of acme\/skills/);
  assert.match(why["warden.toml#b"], /in none of .*\.agents\/skills/);
  assert.match(why["warden.toml#../c"], /outside the repository/);
});

test("a broken warden.toml is named with its line or key, and stops no other charter", () => {
  const reasons = {
    'version = 1\n[[skills]]\nname = "a': /warden\.toml:3: this is not valid TOML/,
    '[[skills]]\nskill = "a"': /`skills\[0\]\.name`: expected string, found none/,
  };
  for (const [text, reason] of Object.entries(reasons)) {
    const files = { "REVIEW.md": PLAIN, "warden.toml": text };
    assert.deepEqual(discover(files).taken, ["REVIEW.md"]);
    assert.match(discover(files).why["warden.toml"], reason);
    assert.equal(filesFor(files), undefined);
  }
});

test("defects go into the files on which Warden runs a skill", () => {
  const under = (toml) => filesFor({ ".agents/skills/a/SKILL.md": PLAIN, "warden.toml": toml });
  const [api, web] = ["api", "web"].map((folder) => `name = "a"\npaths = ["${folder}/**"]`);
  assert.deepEqual(under(skills(api, web)), ["api/**", "web/**"]);
  assert.equal(under(skills(api, 'name = "a"')), undefined);
  assert.equal(under(skills('name = "b"\npaths = ["api/**"]')), undefined);
  assert.deepEqual(under('defaults.filters.paths = ["*.go"]\n[[triggers]]\nskill = "a"'), ["*.go"]);
});

test("a named warden.toml stands for its skills, and any other named file for itself", () => {
  const root = folderWith({
    "warden.toml": skills('name = "a"'),
    "far/warden.toml": skills('name = "a"\nremote = "acme/skills"'),
    ".agents/skills/a/SKILL.md": PLAIN,
    "notes.md": PLAIN,
  });
  const named = (path) =>
    chartersIn(root, { path, tool: "charter", forReview: true }).map(({ charter }) => charter);
  assert.deepEqual(named("warden.toml"), [".agents/skills/a/SKILL.md"]);
  assert.deepEqual(named("notes.md"), ["notes.md"]);
  assert.throws(() => named("far/warden.toml"), /a: It is a remote skill/);
  assert.throws(() => readCharterSource(join(root, "warden.toml")), /lists skills/);
});

test("a file with two names is found once, and is not also left out", () => {
  const files = {
    "warden.toml": skills('name = "a"'),
    "shared/a/SKILL.md": PLAIN,
    ".claude/x": "",
  };
  const root = folderWith(files);
  symlinkSync("../shared", join(root, ".claude/skills"));
  const { taken, why } = discover(files, root);
  assert.deepEqual([taken, why], [[".claude/skills/a/SKILL.md"], {}]);
});

test("the personas of a code review are found, and those of other skills are not", () => {
  const { taken, why } = discover({
    "skills/team-review/SKILL.md": described("Reviews a pull request from several sides."),
    "skills/team-review/references/personas/clock.md": PLAIN,
    "skills/team-review/references/output.md": PLAIN,
    "skills/plan-review/SKILL.md": described("Review a roadmap."),
    "skills/plan-review/personas/budget-reviewer.md": PLAIN,
    "docs/personas/customer.md": PLAIN,
  });
  assert.deepEqual(
    taken.filter((path) => !path.endsWith("SKILL.md")),
    ["skills/team-review/references/personas/clock.md"],
  );
  assert.deepEqual(Object.keys(why), ["skills/plan-review/personas/budget-reviewer.md"]);
  assert.match(Object.values(why)[0], /persona of plan-review/);
});

test("an agent is found if its own plugin's review starts it, or it lies in agents/review", () => {
  const agents = ["clock-watcher", "clock", "designer", "oracle", "release-writer", "review/owl"];
  const { taken } = discover({
    "a/.claude-plugin/plugin.json": "{}",
    "a/commands/review.md":
      "Start clock-watcher and `oracle`. Think like a designer. See docs/clock.",
    "a/commands/ship.md": "Start release-writer.",
    ...Object.fromEntries(agents.map((name) => [`a/agents/${name}.md`, PLAIN])),
    "b/.claude-plugin/plugin.json": "{}",
    "b/agents/clock-watcher.md": PLAIN,
  });
  assert.deepEqual(taken, [
    "a/agents/clock-watcher.md",
    "a/agents/oracle.md",
    "a/agents/review/owl.md",
    "a/commands/review.md",
  ]);
});

test("a skill that speaks of review to disclaim it or to follow it up is no reviewer", () => {
  const expected = {
    "Brainstorm a feature. Not for debugging or code review.": false,
    "Tidies the wiki; avoid it for code review.": false,
    "Sketches ideas (do not use to review code).": false,
    "Plans work, then hands over to team-code-review.": false,
    "Answers PR review comments.": false,
    "Not for brainstorming. Use it to review code.": true,
    "Never shy; reviews each diff.": true,
  };
  for (const [description, isTaken] of Object.entries(expected)) {
    const { taken } = discover({ "skills/x/SKILL.md": described(description) });
    assert.equal(taken.length === 1, isTaken, description);
  }
});

test("every rule in .claude/rules is found, committed or not", () => {
  const root = folderWith({
    ".claude/rules/net/calls.md": PLAIN,
    ".claude/rules/README.md": PLAIN,
  });
  assert.deepEqual(discover({}, root).taken, [".claude/rules/net/calls.md"]);
});

test("a rule's paths limit the defects, however the list is written", () => {
  const rule = (paths, folder = "") =>
    filesFor({ [`${folder}.claude/rules/calls.md`]: `---\npaths:${paths}\n---\n${PLAIN}` });
  for (const paths of [
    '\n  - "**/*.{ts,tsx}"\n  - "api/**"',
    '\n  - **/*.{ts,tsx}\n  - "api/**"',
    " **/*.{ts,tsx}, api/**",
    " [**/*.{ts,tsx}, api/**]",
  ]) {
    assert.deepEqual(rule(paths), ["**/*.{ts,tsx}", "api/**"], paths);
  }
  assert.equal(rule(""), undefined);
  assert.deepEqual(rule("", "web/"), ["web"]);
  assert.deepEqual(rule(" src/**, *.css", "web/"), ["web/src/**", "web/**/*.css"]);
});

test("an empty or unreadable charter is left out with the reason, and its neighbours are not", () => {
  const entry = (path, text) => `    - path: ${path}\n      instructions: "${text}"\n`;
  const { taken, why } = discover({
    "REVIEW.md": "\n",
    ".gemini/commands/review.toml": 'description = "d"\n',
    ".coderabbit.yaml": `reviews:\n  path_instructions:\n${entry("a", "")}${entry("b", "Look.")}`,
    "web/.coderabbit.yaml": "language: en\n",
  });
  assert.deepEqual(taken, [".coderabbit.yaml#b"]);
  assert.match(why["REVIEW.md"], /holds no charter/);
  assert.match(why[".coderabbit.yaml#a"], /holds no charter/);
  assert.match(why[".gemini/commands/review.toml"], /`prompt`: expected string/);
  assert.match(why["web/.coderabbit.yaml"], /no `path_instructions`/);
});

test("a Gemini prompt has its text and its line in each of TOML's strings", () => {
  const lines = { '"""\nA \\U0001F50D"""': 4, "'''\nA 🔍\n'''": 4, '"A 🔍"': 3, '"""A 🔍"""': 3 };
  for (const [value, expected] of Object.entries(lines)) {
    const root = folderWith({ "r.toml": `# prompt = "old"\n\nprompt = ${value}\n` });
    const { text, line } = readCharterSource(join(root, "r.toml"));
    assert.deepEqual([text, line], ["A 🔍", expected]);
  }
});
