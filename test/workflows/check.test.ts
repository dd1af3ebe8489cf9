import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { describe, test } from "node:test";
import { fileURLToPath } from "node:url";
import { status } from "../../src/index.ts";
import { check } from "../../src/workflows/check/check.ts";
import { bebug } from "../support/cli.ts";
import { makeRepo } from "../support/repo.ts";
import { gateTeam } from "./support.ts";

const LISTED = "profiles: { default: [net] }\n";

async function kept(options) {
  const team = gateTeam(options);
  team.config(LISTED);
  await team.calibrate();
  return team;
}

describe("check", { concurrency: 3 }, () => {
  test("wants a keep with a control for the current revision", async () => {
    const team = gateTeam();
    team.config(LISTED);
    assert.deepEqual(await team.problems(), ["no-keep: bebug onboard net"]);
    await team.calibrate({ control: false });
    assert.deepEqual(await team.problems(), ["no-control: bebug calibrate net"]);
    await team.calibrate();
    team.pass("\n  hits=3\r\n");
    assert.deepEqual(await team.problems(), []);
    team.pass("hits=3 and more");
    assert.deepEqual(await team.problems(), ["no-keep: bebug verify net"]);
  });

  test("takes no keep from another instrument", async () => {
    const team = await kept();
    team.pass("hits=3", "layout: staged");
    assert.equal((await status(team.at)).passes[0].verdict, "keep");
    assert.deepEqual(await team.problems(), ["no-keep: bebug calibrate net"]);
  });

  test("misses a measured pass whose file is gone, until it is retired", async () => {
    const team = await kept();
    team.write({ ".bebug/passes/net.md": null });
    assert.deepEqual(await team.problems(), ["vanished: bebug retire net"]);
    team.config("");
    assert.deepEqual(await team.problems(), ["vanished: bebug retire net"]);
    await team.retire({ reason: "a linter does it" });
    assert.deepEqual(await team.problems(), []);
  });

  test("misses a pass whose charter is gone, which can still be retired", async () => {
    const team = gateTeam({ charter: "", keys: "charter: agents/net.md" });
    team.write({ "agents/net.md": "hits=3" });
    await team.calibrate();
    team.write({ "agents/net.md": null });
    assert.deepEqual(await team.problems(), ["vanished: bebug retire net"]);
    await team.retire({ reason: "gone" });
    assert.deepEqual(await team.problems(), []);
  });

  test("misses a pass that has left the default profile since --against", async () => {
    const team = gateTeam();
    team.config(LISTED);
    team.commit("List a pass");
    team.config("");
    const against = { against: "HEAD" };
    assert.deepEqual(await team.problems({ against: "HEAD~1" }), ["no-pass: bebug onboard net"]);
    assert.deepEqual(await team.problems(against), ["vanished: bebug calibrate net"]);
    await team.calibrate();
    assert.deepEqual(await team.problems(against), ["vanished: bebug retire net"]);
    await team.retire({ reason: "too slow" });
    assert.deepEqual(await team.problems(against), []);
    await assert.rejects(team.problems({ against: "origin/main" }), { advice: /fetch-depth/ });
  });

  test("follows a pass that was renamed before its runs were complete", async () => {
    const team = gateTeam();
    team.config(LISTED);
    await team.calibrate({ maxCalls: 2 });
    team.commit("Half measured");
    team.write({ ".bebug/passes/wire.md": team.read(".bebug/passes/net.md") });
    team.write({ ".bebug/passes/net.md": null });
    team.config("profiles: { default: [wire] }");
    assert.equal((await team.calibrate({ passes: ["wire"] })).calls, 2);
    const { problems, warnings } = await check({ ...team.at, against: "HEAD" });
    assert.deepEqual([problems, warnings], [[], []]);
  });

  test("loads no parser, runner or model client", () => {
    const src = fileURLToPath(new URL("../../src", import.meta.url));
    const loaded = new Set([join(src, "cli/bin.ts"), join(src, "cli/commands/check.ts")]);
    const packages = new Set();
    for (const path of loaded) {
      for (const [, name] of readFileSync(path, "utf8").matchAll(
        /^import (?!type )[^;]*"(.+)";$/gm,
      )) {
        if (name.startsWith(".")) loaded.add(join(dirname(path), name));
        else if (!name.startsWith("node:")) packages.add(name.split("/")[0]);
      }
    }
    const heavy = [...loaded].filter((path) =>
      /^(cases|probes|code|runners|findings)/.test(relative(src, path)),
    );
    assert.deepEqual(
      [heavy, [...packages].sort()],
      [
        [],
        [
          "commander",
          "cross-spawn",
          "p-limit",
          "picomatch",
          "simple-git",
          "smol-toml",
          "yaml",
          "zod",
        ],
      ],
    );
  });
});

describe("check is not green on nothing", { concurrency: 3 }, () => {
  test("with no workspace, or with a --dir that is none", async () => {
    const repo = makeRepo();
    repo.commit("Start", { "lib/a.rb": "" });
    const kinds = async (dir) =>
      (await check({ repo: repo.root, dir })).problems.map(({ kind }) => kind);
    assert.deepEqual(
      [await kinds(), await kinds(join(repo.root, "lib"))],
      [["no-pass"], ["no-pass"]],
    );
    await assert.rejects(kinds(join(repo.root, ".bebgu")), /There is no folder/);
  });

  test("in a package that has a workspace of its own", async () => {
    const team = await kept();
    team.write({ "api/.bebug/bebug.yaml": LISTED, "web/bebug.yaml": LISTED, "web/src/a": "" });
    for (const [cwd, dir] of [
      ["api", "--dir .bebug"],
      ["web/src", "/web`"],
    ]) {
      const { code, stderr } = await bebug(join(team.root, cwd), ["check"]);
      assert.deepEqual([code, stderr.includes(dir)], [2, true], stderr);
    }
    for (const folder of ["lib", ".bebug/passes"])
      assert.deepEqual(await team.problems({ repo: join(team.root, folder) }), []);
  });

  test("with a default profile that is mistyped, absent or empty, until retire empties it", async () => {
    const team = await kept();
    for (const config of ["profiles: { defualt: [net] }", "", "profiles: { default: [] }"]) {
      team.config(config);
      assert.deepEqual(await team.problems(), ["no-pass: bebug onboard net"], config);
    }
    team.config(LISTED);
    team.pass("A candidate", "", "next");
    await team.retire({ reason: "a linter does it" });
    assert.deepEqual(await team.problems(), []);
    team.config("profiles: { defualt: [next] }");
    assert.match((await check(team.at)).problems[0].reason, /no default profile .it has defualt/);
  });
});

describe("check warns", { concurrency: 3 }, () => {
  const warnings = async (team, against) =>
    (await check({ ...team.at, against })).warnings.map(
      ({ kind, subject }) => `${kind} ${subject}`,
    );

  test("of a review charter that is new and not measured, and --strict fails on it", async () => {
    const team = await kept();
    const rabbit = (...globs) =>
      `reviews:\n  path_instructions:\n${globs.map((glob) => `    - { path: "${glob}", instructions: Look }\n`).join("")}`;
    const against = team.commit("Before", {
      ".claude/agents/old-reviewer.md": "Old",
      ".claude/agents/first-reviewer.md": "Moved",
      ".coderabbit.yaml": rabbit("lib/**"),
    });
    const charter = "api/.claude/agents/sql-reviewer.md";
    team.commit("After", {
      [charter]: "hits=3",
      ".claude/agents/first-reviewer.md": null,
      ".claude/agents/second-reviewer.md": "Moved",
      ".claude/agents/release.md": "Write the release notes.",
      ".claude/agents/my-reviewer.md": "Personal",
      ".gitignore": "my-*",
    });
    assert.deepEqual(
      [await warnings(team), await warnings(team, against)],
      [[], [`unmeasured ${charter}`]],
    );
    const args = ["check", "--against", against];
    const [lax, strict] = [await team.bebug(...args), await team.bebug(...args, "--strict")];
    assert.deepEqual([lax.code, strict.code], [0, 1]);
    assert.match(lax.stdout, /UNMEASURED +api.*Passed with 1 warning/s);

    team.pass("", `charter: ${charter}`, "sql");
    assert.deepEqual(await warnings(team, against), [`unmeasured ${charter}`]);
    await team.calibrate({ passes: ["sql"] });
    team.write({ ".coderabbit.yaml": rabbit("lib/**", "db/**") });
    team.pass("Inline", "", "inline");
    assert.deepEqual(await warnings(team, against), [
      "unmeasured .coderabbit.yaml#db/**",
      "unmeasured .bebug/passes/inline.md",
    ]);
  });

  test("of catches that were narrowed, since a commit or since they were measured", async () => {
    const team = gateTeam();
    team.config(LISTED);
    const path = ".bebug/passes/net.md";
    const narrow = team.read(path);
    const wide = narrow.replace("[no-deadline]", "[no-deadline, Off-By-One]");
    const against = team.commit("Claim two", { [path]: wide });
    await team.calibrate();
    assert.deepEqual(await warnings(team, against), []);
    team.commit("Claim one", { [path]: narrow });
    assert.deepEqual(
      [await warnings(team), await warnings(team, against), await warnings(team, "HEAD")],
      [["narrowed net"], ["narrowed net"], []],
    );
  });

  test("of an edit with no fresh case or half a comparison, until verify has finished", async () => {
    const team = await kept();
    const reasons = async () => (await check(team.at)).warnings.map(({ reason }) => reason).join();
    assert.equal(await reasons(), "");
    team.pass("hits=3, edited");
    await team.calibrate();
    assert.match(await reasons(), /no fresh case of no-deadline/);
    await team.verify({ maxCalls: 0 });
    await team.calibrate();
    assert.match(await reasons(), /comparison .* is incomplete/);
    await team.verify();
    assert.equal(await reasons(), "");
    await team.calibrate({ cases: 3 });
    assert.equal(await reasons(), "");
  });
});

describe("retire", { concurrency: 3 }, () => {
  test("refuses a pass that has had no valid run", async () => {
    const team = gateTeam();
    team.config(LISTED);
    await team.calibrate({ maxCalls: 0 });
    await assert.rejects(team.retire({ reason: "noisy" }), /net was never measured/);
    await assert.rejects(team.retire({ pass: "nett" }), { advice: /Did you mean "net"/ });
    assert.equal(team.read(".bebug/bebug.yaml"), LISTED);
  });

  test("wants a reason for a kept pass, records it once, and yields to onboard", async () => {
    const team = await kept();
    await assert.rejects(team.retire({ reason: " " }), /is keep, not drop/);
    const before = team.records();
    assert.deepEqual((await team.retire({ reason: "too slow" })).profiles, ["default"]);
    await team.retire();
    assert.deepEqual(
      team.records().filter(({ kind }) => kind !== "retirement"),
      before,
    );
    assert.equal(team.records().length, before.length + 1);
    const retired = async () => (await status(team.at)).passes[0].retired;
    assert.equal(await retired(), "too slow");

    team.config(LISTED);
    assert.deepEqual(await team.problems(), ["retired: bebug onboard net"]);
    await team.onboard();
    assert.deepEqual([await retired(), await team.problems()], [null, []]);
  });
});
