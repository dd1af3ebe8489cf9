import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { cpSync, readFileSync, realpathSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { before, describe, test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { parse } from "yaml";
import { calibrate } from "../src/workflows/calibrate/calibrate.ts";
import { cleanEnv } from "./support/cli.ts";
import { makeRepo, tempFolder, writeFiles } from "./support/repo.ts";

const ROOT = fileURLToPath(new URL("..", import.meta.url));
const read = (...path) => readFileSync(join(...path), "utf8");
const source = read(ROOT, "action.yml");
const action = parse(source);
const [BUILD, CHECK] = action.runs.steps;
const workflows = [...read(ROOT, "docs/ci.md").matchAll(/^```yaml\n([^`]*)```$/gm)].map(
  ([, block]) => block,
);
const missing = (program) => spawnSync(program, ["--version"]).error && `${program} is not on PATH`;

const actionPath = join(tempFolder(), "the action");

/** Runs a step of the action as GitHub's runner would. */
function runStep(step, workspace, inputs = {}, env = {}) {
  const context = { "github.action_path": actionPath };
  for (const [name, input] of Object.entries(action.inputs))
    context[`inputs.${name}`] = inputs[name] ?? input.default ?? "";
  const fill = (text) =>
    text.replace(/\$\{\{ (.+?) \}\}/g, (_, name) => context[name] ?? assert.fail(name));
  const summary = join(tempFolder(), "summary");
  writeFileSync(summary, "");
  const own = Object.entries(step.env).map(([name, value]) => [name, fill(value)]);
  const { status, stdout, stderr } = spawnSync(step.shell, ["-eo", "pipefail", "-c", step.run], {
    cwd: fill(step["working-directory"] ?? workspace),
    env: cleanEnv({ ...env, GITHUB_STEP_SUMMARY: summary, ...Object.fromEntries(own) }),
    encoding: "utf8",
  });
  return { status, log: stdout + stderr, summary: read(summary) };
}

const REVIEWER = `import { readFileSync } from "node:fs";
for (const file of process.argv.slice(2))
  for (const [index, line] of readFileSync(file, "utf8").split("\\n").entries())
    if (/requests.get\\(url\\)/.test(line)) console.log(\`\${file}:\${index + 1}: It has no timeout.\`);
`;
const PASS = `---
catches: [dropped-timeout]
command: [node, "{repo}/review.mjs", "{files}"]
---
Does each request have a deadline?
`;

describe("the action", { skip: missing("bash") }, () => {
  const kept = makeRepo();

  before(async () => {
    // With the dependencies that `npm ci` left here, the build needs no network.
    const parts = "node_modules src passes probes package.json setup.mjs bundle.mjs";
    for (const part of `${parts} tsconfig.json tsconfig.build.json`.split(" ")) {
      const from = realpathSync(join(ROOT, part));
      cpSync(from, join(actionPath, part), { recursive: true, verbatimSymlinks: true });
    }
    const built = runStep(BUILD, kept.root, {}, { npm_config_offline: "true" });
    assert.equal(built.status, 0, built.log);

    kept.commit("Start", {
      "pyproject.toml": '[project]\nname = "shop"\n',
      "review.mjs": REVIEWER,
    });
    kept.commit("Load prices", {
      "shop/prices.py":
        "import requests\n\n\ndef load(url):\n    return requests.get(url, timeout=7).json()\n",
    });
    kept.write({
      ".bebug/passes/net.md": PASS,
      ".bebug/bebug.yaml": "profiles: { default: [net] }\n",
    });
    await calibrate({ repo: kept.root });
    kept.commit("Review with net");
    kept.commit("Describe the shop", { "README.md": "A shop\n" });
  });

  /** Runs the check on a shallow checkout of a change, by default as the manual's workflow does. */
  function gate(files, { depth, ...inputs } = {}) {
    const [checkout, step] = parse(workflows[0]).jobs.check.steps;
    const repo = kept.copy();
    repo.commit("A pull request", files);
    const clone = tempFolder();
    const shallow = `--depth=${depth ?? checkout.with["fetch-depth"]}`;
    repo.git("clone", "--quiet", shallow, pathToFileURL(repo.root).href, clone);
    const result = runStep(CHECK, clone, { ...step.with, ...inputs }, { FORCE_COLOR: "1" });
    assert.equal(repo.git("-C", clone, "status", "--porcelain", "--ignored"), "");
    return result;
  }

  test("passes a Python repository whose pass is kept, and writes the verdicts", () => {
    for (const inputs of [{}, { depth: 1, against: "" }]) {
      const { status, summary, log } = gate({}, inputs);
      assert.equal(status, 0, log);
      assert.match(summary, /^## bebug: the gate passed\n/);
      assert.match(summary, /^\| net \| keep \| 1 \| 3\/3 \|/m);
    }
  });

  test("fails an edited charter, and says why in the log and the summary", () => {
    const { status, summary, log } = gate({ ".bebug/passes/net.md": `${PASS}And retries?\n` });
    assert.equal(status, 1);
    assert.match(summary, /^## bebug: the gate failed\n/);
    assert.match(summary, /^ {4}NO KEEP +net$/m);
    assert.match(summary, /^\| net \|/m);
    assert.match(log, /bebug verify net/);
  });

  test("fails a pull request that drops a pass from the profile", () => {
    const { status, summary } = gate({ ".bebug/bebug.yaml": "" });
    assert.equal(status, 1);
    assert.match(summary, /VANISHED +net/);
  });

  test("fails on a warning only if strict, and takes no other word for it", () => {
    const added = { ".bebug/passes/other.md": `${PASS}And retries?\n` };
    const codes = [undefined, "true", "yes"].map((strict) => gate(added, { strict }).status);
    assert.deepEqual(codes, [0, 1, 2]);
  });

  test("says so when the checkout is too shallow for `against`", () => {
    const { status, summary } = gate({}, { depth: 1 });
    assert.equal(status, 2);
    assert.match(summary, /the gate failed.*fetch-depth/s);
  });

  test("keeps inputs as text in the shell, the log and the summary", () => {
    const { status, summary, log } = gate({}, { dir: "a b; $(touch x) *\n::warning::c\n# d" });
    assert.equal(status, 2);
    assert.ok(summary.includes("a b; $(touch x) *"));
    assert.doesNotMatch(summary.replace(/.*/, ""), /^ {0,3}\S/m);
    assert.match(log, /^::stop-commands::(\S+)\n.*::warning::c.*\n::\1::\n$/s);
    for (const { run } of action.runs.steps) assert.doesNotMatch(run, /\$\{\{/);
  });

  test("says what to do when bebug cannot be built", () => {
    const bin = tempFolder();
    writeFileSync(join(bin, "npm"), "#!/bin/sh\nexit 1\n", { mode: 0o755 });
    const { status, log } = runStep(BUILD, bin, {}, { PATH: bin + delimiter + process.env.PATH });
    assert.equal(status, 2);
    assert.match(log, /^::error::.*setup-node/);
  });
});

test("the action and the manual's workflows pass actionlint", {
  skip: missing("actionlint"),
}, () => {
  const { root } = makeRepo();
  // actionlint reads only a local action, and not its scripts, so they are also given as a job's steps.
  const steps = action.runs.steps.map(({ shell, run }) => ({ shell, run }));
  const scripts = { on: "push", jobs: { scripts: { "runs-on": "ubuntu-latest", steps } } };
  const all = [...workflows, JSON.stringify(scripts)];
  writeFiles(root, { "action.yml": source });
  for (const [index, text] of all.entries())
    writeFiles(root, {
      [`.github/workflows/${index}.yml`]: text.replace("OWNER/bebug@main", "./"),
    });
  const { status, stdout, stderr } = spawnSync("actionlint", { cwd: root, encoding: "utf8" });
  assert.deepEqual([stdout + stderr, status, workflows.length], ["", 0, 2]);
});

test("a global install from a git URL, which npm would leave empty, says what to run", () => {
  const env = cleanEnv({
    _PACOTE_NO_PREPARE_: "git+file:///bebug",
    npm_config_global: "true",
  });
  const options = { cwd: tempFolder(), env, encoding: "utf8" };
  const { status, stderr } = spawnSync(process.execPath, [join(ROOT, "setup.mjs")], options);
  assert.equal(status, 1);
  assert.match(stderr, /add --install-links/);
});
