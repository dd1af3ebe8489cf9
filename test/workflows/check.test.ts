import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { describe, test } from "node:test";
import { fileURLToPath } from "node:url";
import { status } from "../../src/index.ts";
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
    assert.deepEqual(await team.problems(), []);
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
    assert.deepEqual([await team.problems(), await team.problems({ against: "HEAD~1" })], [[], []]);
    assert.deepEqual(await team.problems(against), ["vanished: bebug calibrate net"]);
    await team.calibrate();
    assert.deepEqual(await team.problems(against), ["vanished: bebug retire net"]);
    await team.retire({ reason: "too slow" });
    assert.deepEqual(await team.problems(against), []);
    await assert.rejects(team.problems({ against: "origin/main" }), { advice: /fetch-depth/ });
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
      /^(inject|runners|findings)/.test(relative(src, path)),
    );
    assert.deepEqual(
      [heavy, [...packages].sort()],
      [[], ["commander", "p-limit", "picomatch", "simple-git", "yaml", "zod"]],
    );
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
