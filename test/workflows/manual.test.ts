import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import { parse } from "yaml";
import { cleanEnv, PROGRAM } from "../support/cli.ts";
import { tempFolder } from "../support/repo.ts";
import { gateTeam } from "./support.ts";

const BEBUG = [process.execPath, ...PROGRAM].map((word) => `"${word}"`).join(" ");
const FUNCTIONS = `bebug() { ${BEBUG} "$@"; }; npx() { shift 2; bebug "$@"; }`;

function blocks(page, language) {
  const text = readFileSync(new URL(`../../docs/${page}.md`, import.meta.url), "utf8");
  return [...text.matchAll(new RegExp(`^\`\`\`${language}\n([^\`]*)\`\`\`$`, "gm"))].map(
    ([, block]) => block,
  );
}

/** Runs the lines one after another in a shell, and returns their exit codes. */
async function run(cwd, lines, more = {}) {
  const env = cleanEnv(more);
  const codes = [];
  for (const line of lines) {
    const ended = (resolve) =>
      execFile("sh", ["-ec", `${FUNCTIONS}\n${line}`], { cwd, env }, resolve);
    codes.push((await new Promise(ended))?.code ?? 0);
  }
  return codes;
}

const linesOf = (page) => blocks(page, "sh").join("").trim().split("\n");
const commandsOf = (name) =>
  linesOf("commands").filter((line) => line.startsWith(`bebug ${name} `));
/** The action itself is tested in action.test.ts. */
const stepsOf = (job) =>
  job.steps.flatMap(({ run, uses }) => run ?? (uses.includes("/bebug@") ? "bebug check" : []));
const workflows = blocks("ci", "yaml");

/** A team whose default profile lists `ops`, committed. */
function listed(charter) {
  const team = gateTeam();
  team.pass(charter, "", "ops");
  team.config("profiles: { default: [ops] }\n");
  team.commit("Review with ops");
  return team;
}

describe("the manual", { concurrency: 2 }, () => {
  test("onboards a pass in two steps, and retires it", async () => {
    const team = gateTeam();
    team.pass("hits=3", "", "ops");
    const lines = [...commandsOf("onboard"), "bebug check", ...commandsOf("retire")];
    assert.deepEqual(await run(team.root, lines), [3, 0, 0, 0]);
    assert.equal(team.read(".bebug/bebug.yaml"), "profiles: { default: [] }\n");
  });

  test("verifies an edit", async () => {
    const team = listed("hits=0");
    await team.calibrate({ passes: ["ops"] });
    team.pass("hits=3", "", "ops");
    assert.deepEqual(await run(team.root, [...commandsOf("verify"), "bebug check"]), [0, 0, 0, 0]);
  });

  test("has a gate that fails a pull request which drops a pass from the profile", async () => {
    const team = listed("hits=3");
    team.commit("Review with nothing", { ".bebug/bebug.yaml": "" });
    assert.deepEqual(await run(team.root, linesOf("ci")), [1]);
  });

  test("has shards that join into a keep, and fail the gate while one is lost", async () => {
    const team = listed("hits=3");
    const { shard, join: joining } = parse(workflows[1]).jobs;
    const { part: parts } = shard.strategy.matrix;
    const download = joining.steps.find(({ uses }) => uses?.includes("download-artifact")).with;
    // Otherwise each artifact gets a subfolder, unless it is the only one.
    assert.equal(download["merge-multiple"], true);
    for (const part of parts) {
      const clone = tempFolder();
      team.git("clone", "--quiet", ".", clone);
      assert.deepEqual(await run(clone, stepsOf(shard), { PART: `${part}` }), [0]);
      if (part === parts.at(-1)) assert.deepEqual(await run(team.root, stepsOf(joining)), [1]);
      cpSync(join(clone, ".bebug/reports"), join(team.root, download.path), {
        recursive: true,
      });
    }
    assert.deepEqual(await run(team.root, stepsOf(joining)), [0]);
    assert.equal(team.reviews(), 12);
  });
});
