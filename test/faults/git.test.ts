import assert from "node:assert/strict";
import { chmodSync, existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import { findProgram } from "../../src/runners/program.ts";
import { bebug } from "../support/cli.ts";
import { tempFolder, writeFiles } from "../support/repo.ts";
import { client, makeTeam } from "../support/team.ts";

/** The team's pass, calibrated on `repo`: it has to find the latest site in every run. */
async function assertKept(team, { repo = team.root, cwd = repo, args = [], env = {} } = {}) {
  const { json, stderr } = await bebug(
    cwd,
    ["calibrate", "net", "--json", "--dir", join(team.root, ".bebug"), ...args],
    env,
  );
  assert.ok(json, stderr);
  const [{ verdict, cases }] = json.passes;
  assert.deepEqual(
    [verdict, cases[0].hits, cases[0].commit],
    ["keep", 3, team.git("rev-parse", "HEAD")],
  );
  return cases[0];
}

function cloneOf(team, ...options) {
  const folder = join(tempFolder(), "clone");
  team.git("clone", "--quiet", ...options, `file://${team.root}`, folder);
  return folder;
}

/** A PATH on which git is started by a script that first runs `before`. */
function pathWithGit(before) {
  const folder = tempFolder();
  writeFiles(folder, { git: `#!/bin/sh\n${before}\nexec ${findProgram("git", ".")} "$@"\n` });
  chmodSync(join(folder, "git"), 0o755);
  return `${folder}:${process.env.PATH}`;
}

test("a git that is too old is named, with the version that is needed", async () => {
  const PATH = pathWithGit('test "$1" != version || exec echo git version 2.9.5');
  const { code, stderr } = await bebug(makeTeam({ sites: 0 }).root, ["status"], { PATH });
  assert.equal(code, 2);
  assert.match(stderr, /git 2\.9\.5 is too old.*git 2\.31 or later/s);
});

describe("a calibration is the same", { concurrency: 3 }, () => {
  test("with hooks, signing, autocrlf, and diff and filter drivers, none of which runs", async () => {
    const team = makeTeam({ sites: 1 });
    team.commit("Mark", { ".gitattributes": "*.rb diff=own filter=own text eol=crlf\n" });
    team.commit("Load the cart", { "lib/cart.rb": client("cart") });
    const folder = tempFolder();
    const [trap, sprung] = [join(folder, "trap"), join(folder, "sprung")];
    const hooks = ["pre-commit", "post-checkout", "post-index-change", "reference-transaction"];
    for (const name of ["trap", ...hooks]) {
      writeFiles(folder, { [name]: `#!/bin/sh\necho "$0" >> ${sprung}\nexit 1\n` });
      chmodSync(join(folder, name), 0o755);
    }
    const settings = {
      "core.hooksPath": folder,
      "core.fsmonitor": trap,
      "core.autocrlf": "true",
      "commit.gpgSign": "true",
      "log.showSignature": "true",
      "gpg.program": trap,
      "diff.external": trap,
      "diff.own.textconv": trap,
      "diff.noprefix": "true",
      "color.ui": "always",
      "filter.own.smudge": trap,
      "filter.own.clean": trap,
      "filter.own.required": "true",
    };
    const global = join(folder, ".gitconfig");
    for (const [key, value] of Object.entries(settings)) {
      team.git("config", key, value);
      team.git("config", "--file", global, key, value);
    }
    const { patch } = await assertKept(team, {
      env: { HOME: folder, GIT_CONFIG_GLOBAL: global, GIT_EXTERNAL_DIFF: trap },
    });
    assert.doesNotMatch(patch, /\r/);
    assert.ok(!existsSync(sprung));
  });

  test("in a bare clone", async () => {
    const team = makeTeam();
    await assertKept(team, { repo: cloneOf(team, "--bare") });
  });

  test("in a shallow clone", async () => {
    const team = makeTeam({ sites: 1 });
    await assertKept(team, { repo: cloneOf(team, "--depth=1") });
  });

  test("in a partial clone, which gains no object", async () => {
    const team = makeTeam();
    team.git("config", "uploadpack.allowFilter", "true");
    const repo = cloneOf(team, "--filter=blob:none", "--no-checkout");
    const objects = () => readdirSync(join(repo, ".git/objects"), { recursive: true });
    const before = objects();
    await assertKept(team, { repo });
    assert.deepEqual(objects(), before);
  });

  test("in a folder of a linked worktree", async () => {
    const team = makeTeam();
    const repo = join(tempFolder(), "linked");
    team.git("worktree", "add", "--quiet", "--detach", repo);
    await assertKept(team, { cwd: join(repo, "lib") });
  });

  test("with SHA-256", async () => {
    const { commit } = await assertKept(makeTeam({ init: ["--object-format=sha256"] }));
    assert.equal(commit.length, 64);
  });

  test("from a hook of another repository", async () => {
    const [team, other] = [makeTeam(), makeTeam({ sites: 0 })];
    const env = {
      GIT_DIR: join(other.root, ".git"),
      GIT_INDEX_FILE: join(other.root, ".git/index"),
      GIT_WORK_TREE: other.root,
    };
    await assertKept(team, { cwd: other.root, args: ["--repo", team.root], env });
    assert.equal(other.git("status", "--porcelain"), "");
  });

  test("in another user's repository that the environment calls safe", async () => {
    const team = makeTeam({ sites: 1 });
    const safe = {
      GIT_CONFIG_COUNT: "1",
      GIT_CONFIG_KEY_0: "safe.directory",
      GIT_CONFIG_VALUE_0: "*",
    };
    // Only bebug's own scratch repositories are read with GIT_ATTR_NOSYSTEM.
    const PATH = pathWithGit(
      'test "$GIT_ATTR_NOSYSTEM" || export GIT_TEST_ASSUME_DIFFERENT_OWNER=1',
    );
    assert.match((await bebug(team.root, ["status"], { PATH })).stderr, /safe\.directory/);
    await assertKept(team, { env: { PATH, ...safe } });
    await assertKept(team, { env: { PATH, GIT_CONFIG_PARAMETERS: "'safe.directory'='*'" } });
  });

  test("for a path and a ref that look like options", async () => {
    const team = makeTeam({ sites: 0 });
    team.git(
      "update-ref",
      "refs/tags/--output=x",
      team.commit("Load all", { "--version.rb": client("all") }),
    );
    const { anchors } = await assertKept(team, { args: ["--commit=--output=x"] });
    assert.equal(anchors[0].file, "--version.rb");
    assert.equal(team.git("status", "--porcelain"), "");
  });
});
