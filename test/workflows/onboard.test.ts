import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { describe, test } from "node:test";
import { builtInPasses, loadPass } from "../../src/workspace/passes.ts";
import { openWorkspace } from "../../src/workspace/workspace.ts";
import { bebug } from "../support/cli.ts";
import { modelServer } from "../support/model-server.ts";
import { makeRepo } from "../support/repo.ts";
import { client } from "../support/team.ts";
import { gateTeam } from "./support.ts";

const CONFIG = ".bebug/bebug.yaml";
const commitsOf = ({ passes: [pass] }) => new Set(pass.cases.map(({ commit }) => commit)).size;
const twoSites = (name) => ({
  [`lib/${name}1.rb`]: client(`${name}1`),
  [`lib/${name}2.rb`]: client(`${name}2`),
});

describe("onboard", { concurrency: 3 }, () => {
  test("admits a pass that is kept on three commits, once it has finished", async () => {
    const team = gateTeam();
    const stopped = await team.onboard({ maxCalls: 11 });
    assert.deepEqual([stopped.admitted, team.read(CONFIG)], [false, null]);
    assert.match(stopped.passes[0].next[0], /bebug onboard net/);
    const result = await team.onboard();
    assert.deepEqual([result.admitted, result.calls, commitsOf(result)], [true, 1, 3]);
    assert.equal(result.passes[0].baseline, null);
    const again = await team.onboard();
    assert.deepEqual([again.admitted, again.calls], [true, 0]);
    assert.equal(team.read(CONFIG), "profiles: { default: [net] }\n");
  });

  test("leaves a failing pass out, and makes no call for it a second time", async () => {
    const team = gateTeam({ charter: "hits=1" });
    const result = await team.onboard();
    assert.deepEqual(
      [result.passes[0].verdict, result.admitted, team.read(CONFIG)],
      ["retune", false, null],
    );
    assert.equal((await team.onboard()).calls, 0);
  });

  test("takes no second site of a commit for a third commit", async () => {
    const team = gateTeam({ sites: 1 });
    team.commit("Load two", twoSites("a"));
    const result = await team.onboard();
    assert.deepEqual(
      [result.passes[0].verdict, result.admitted, result.noSite],
      ["keep", false, true],
    );
    assert.match(result.decision, /no-deadline has 2 commits/);
    assert.deepEqual([result.calls, (await team.onboard()).calls], [8, 0]);
  });

  test("makes up for earlier cases that share a commit or lack a control", async () => {
    const team = gateTeam({ sites: 0 });
    team.commit("Load two", twoSites("a"));
    await team.calibrate({ cases: 2, control: false });
    for (const name of ["b", "c"]) team.commit("Load one", { [`lib/${name}.rb`]: client(name) });
    const result = await team.onboard();
    assert.deepEqual([result.admitted, commitsOf(result)], [true, 3]);
    assert.deepEqual(
      result.passes[0].cases.map(({ control }) => control),
      Array(4).fill("clean"),
    );
  });

  test("says so when a generic prompt does as well, and admits the pass all the same", async () => {
    const team = gateTeam({ charter: "Can a call hang?", keys: "runner: anthropic" });
    team.config("judge: none\n");
    const server = await modelServer(({ task }) =>
      task.includes("timeout: 7")
        ? "No problems found."
        : `${/lib\/part\d\.rb/.exec(task)}:9: There is no timeout.`,
    );
    const { code, stdout } = await bebug(team.root, ["onboard", "net"], server.env);
    assert.match(stdout, /keep +Adds nothing to the plain prompt on no-deadline/);
    assert.deepEqual([code, server.calls.length], [0, 21]);
    assert.equal(team.read(CONFIG), "judge: none\nprofiles: { default: [net] }\n");
  });

  test("copies a built-in pass into the workspace", async () => {
    const team = gateTeam({ sites: 0 });
    const result = await team.onboard({ pass: "lint-errors" });
    assert.equal(
      team.read(".bebug/passes/lint-errors.md"),
      readFileSync(builtInPasses().get("lint-errors"), "utf8"),
    );
    assert.equal(result.admitted, false);
    assert.equal((await team.onboard({ pass: "lint-errors" })).copiedTo, null);
  });

  test("measures the revision that the copy of a built-in pass will have", async () => {
    const repo = makeRepo();
    const workspace = await openWorkspace({ repo: repo.root });
    for (const [id, path] of builtInPasses()) {
      const { revision } = loadPass(workspace, id);
      repo.write({ [`.bebug/passes/${id}.md`]: readFileSync(path) });
      assert.equal(loadPass(workspace, id).revision.id, revision.id, id);
    }
  });
});
