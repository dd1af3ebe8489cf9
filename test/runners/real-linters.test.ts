import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdirSync, readFileSync, realpathSync, symlinkSync } from "node:fs";
import { createRequire } from "node:module";
import { homedir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { findProgram } from "../../src/runners/program.ts";
import { makeRepo } from "../support/repo.ts";
import { calibrate, ratesRepo } from "./calibration.ts";

const MANUAL = readFileSync(new URL("../../docs/programs.md", import.meta.url), "utf8");
const recipe = (name, kind = "markdown") =>
  MANUAL.match(`\n### ${name}\n[^]*?\`\`\`${kind}\n([^]*?)\`\`\``)[1];
/** A version manager leaves a program's shim on PATH, whether it is installed or not. */
const needs = (name, flag = "--version") => ({
  skip: spawnSync(name, [flag]).status !== 0 && `${name} is not installed`,
});
const placesOf = ({ findings }) => findings.map(({ file, line, label }) => [file, line, label]);

test(
  "the ruff recipe catches a dropped timeout, and old code stays out",
  needs("ruff"),
  async () => {
    const repo = ratesRepo({ "old.py": 'import requests\n\nrequests.get("http://localhost")\n' });
    const { report, kase, stderr } = await calibrate(repo, { pass: recipe("ruff") });
    assert.equal(report?.verdict, "keep", stderr);
    assert.deepEqual(placesOf(kase), Array(3).fill(["rates.py", 5, "hit"]));
  },
);

/** Puts the program that is on PATH where a recipe looks for it, so that no test needs a registry. */
function lend(repo, folder, name) {
  mkdirSync(join(repo.root, folder), { recursive: true });
  symlinkSync(findProgram(name, "."), join(repo.root, folder, name));
}

/** The code gets its types from a package of the workspace, which only `npm ci` links in. */
function typedRepo(program, more = {}) {
  const repo = makeRepo();
  const root = { name: "shop", workspaces: ["store"] };
  const packages = {
    "": root,
    store: { version: "1.0.0" },
    "node_modules/store": { resolved: "store", link: true },
  };
  repo.commit("Start", {
    "package.json": JSON.stringify(root),
    "package-lock.json": JSON.stringify({ lockfileVersion: 3, packages }),
    "tsconfig.json": '{ "compilerOptions": { "strict": true, "module": "nodenext" } }',
    "store/package.json": '{ "name": "store", "version": "1.0.0" }',
    "store/index.d.ts":
      "export function save(): Promise<void>;\nexport const user: { name: string } | null;\n",
    ...more,
  });
  repo.commit("Place an order", {
    "order.ts":
      'import { save, user } from "store";\n\nexport async function place() {\n  await save();\n  return user?.name;\n}\n',
  });
  lend(repo, "node_modules/.bin", program);
  return repo;
}

const OFFLINE = {
  npm_config_offline: "true",
  npm_config_audit: "false",
  npm_config_update_notifier: "false",
  PIP_NO_INDEX: "1",
};

async function assertKept(repo, pass, place) {
  const { report, kase, stderr } = await calibrate(repo, {
    pass: pass.replace("scope:", `env: [${Object.keys(OFFLINE)}]\nscope:`),
    env: OFFLINE,
  });
  assert.equal(report?.verdict, "keep", stderr);
  assert.deepEqual(placesOf(kase), Array(3).fill([...place, "hit"]));
}

test(
  "the ESLint recipe catches a floating promise, which takes its setup",
  needs("eslint"),
  async (t) => {
    let plugin = "";
    try {
      plugin = createRequire(realpathSync(findProgram("eslint", "."))).resolve("typescript-eslint");
    } catch {
      return t.skip("typescript-eslint is not installed beside eslint");
    }
    const repo = typedRepo("eslint", {
      "eslint.config.cjs": `module.exports = [{
      ...require(${JSON.stringify(plugin)}).configs.base, files: ["**/*.ts"] }, {
      languageOptions: { parserOptions: { projectService: true } },
      rules: { "@typescript-eslint/no-floating-promises": "error" } }];`,
    });
    const without = await calibrate(repo, { pass: recipe("ESLint").replace(/setup:.*\n/, "") });
    assert.equal(without.report?.verdict, "retune", without.stderr);
    assert.match(without.stderr, /has no node_modules/);
    await assertKept(repo, recipe("ESLint"), ["order.ts", 4]);
  },
);

test("the tsc recipe catches a missing null check", needs("tsc"), async () => {
  const repo = typedRepo("tsc");
  repo.write({ ".bebug/probes/unguarded-access.yaml": recipe("tsc", "yaml") });
  await assertKept(repo, recipe("tsc"), ["order.ts", 5]);
});

test("the pylint recipe catches a dropped timeout", needs("pylint"), async () => {
  const repo = ratesRepo({
    "requirements.txt": "",
    "requests/__init__.py": "from .api import get\n",
    "requests/api.py": "def get(url, **options):\n    return url, options\n",
  });
  lend(repo, ".venv/bin", "pylint");
  await assertKept(repo, recipe("pylint"), ["rates.py", 5]);
});

for (const call of ["send().await?", "let _ = send().await"]) {
  test(
    `the clippy recipe catches \`${call}\` without its await`,
    needs("cargo-clippy"),
    async () => {
      const repo = makeRepo();
      const send = "pub async fn send() -> Result<(), u8> {\n    Ok(())\n}\n";
      repo.commit("Start", {
        "Cargo.toml": '[package]\nname = "shop"\nversion = "0.1.0"\nedition = "2021"\n',
        "src/lib.rs": send,
      });
      repo.commit("Finish a job", {
        "src/lib.rs": `${send}pub async fn finish() -> Result<(), u8> {\n    ${call};\n    Ok(())\n}\n`,
      });
      const env = { RUSTUP_HOME: process.env.RUSTUP_HOME ?? join(homedir(), ".rustup") };
      const { report, kase, stderr } = await calibrate(repo, { pass: recipe("clippy"), env });
      assert.equal(report?.verdict, "keep", stderr);
      assert.deepEqual(placesOf(kase), Array(3).fill(["src/lib.rs", 5, "hit"]));
    },
  );
}

const LOST_CANCEL = {
  class: "leaked-resource",
  defect: "The context is never cancelled.",
  mentions: ["leak"],
  variants: [
    {
      files: "**/*.go",
      find: "ctx, cancel := (?<call>.*)\\n\\s*defer cancel\\(\\)",
      replace: "ctx, _ := {{call}}",
    },
  ],
};

const WORK = `package shop

import "context"

func Work(parent context.Context, step func(context.Context) error) error {
\tctx, cancel := context.WithCancel(parent)
\tdefer cancel()
\treturn step(ctx)
}
`;

function vet(before = {}) {
  const repo = makeRepo();
  repo.commit("Start", { "go.mod": "module shop\n\ngo 1.18\n", ...before });
  repo.commit("Run a step", { "work.go": WORK });
  repo.write({ ".bebug/probes/lost-cancel.yaml": JSON.stringify(LOST_CANCEL) });
  const args = ["--probe", "lost-cancel", "--jobs", "1"];
  return calibrate(repo, { pass: recipe("go vet"), args, env: { GOPROXY: "off" } });
}

test("the go vet recipe catches a lost cancel function", needs("go", "version"), async () => {
  const { report, kase, stderr } = await vet();
  assert.equal(report?.verdict, "keep", stderr);
  assert.deepEqual(placesOf(kase), Array(3).fill(["work.go", 6, "hit"]));
});

test("a missing module is no miss for the go vet recipe", needs("go", "version"), async () => {
  const { report, kase, stderr } = await vet({
    "old.go": 'package shop\n\nimport _ "example.com/absent"\n',
  });
  assert.deepEqual([report?.verdict, kase.runs], ["undecided", 0], stderr);
  assert.match(stderr, /example\.com\/absent/);
});
