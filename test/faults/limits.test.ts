import assert from "node:assert/strict";
import { test } from "node:test";
import { calibrate } from "../../src/index.ts";
import { LIMITS } from "../../src/model/limits.ts";
import { client, makeTeam } from "../support/team.ts";

const run = (team, options) => calibrate({ ...team.at, passes: ["net"], ...options });
const script = (code) => `command: ${JSON.stringify([process.execPath, "-e", code])}`;

test("a charter past the limit is refused", async () => {
  await assert.rejects(
    run(makeTeam({ charter: "word ".repeat(LIMITS.fileBytes / 4) })),
    /net\.md is 1\.3 MB; the limit is 1 MB/,
  );
});

test("a diff past the limit is refused before any review", async () => {
  const team = makeTeam({ sites: 0 });
  team.commit("Load all", {
    "all.rb": client("all"),
    "data.txt": `${"x".repeat(LIMITS.diffBytes)}\n`,
  });
  await assert.rejects(run(team), /diff of commit \w+ is 16 MB; the limit is 16 MB/);
  assert.equal(team.reviews(), 0);
  team.config("hide: [data.txt]\n");
  assert.equal((await run(team)).passes[0].verdict, "keep");
});

test("YAML that nests too deeply or multiplies its aliases is refused", async () => {
  const team = makeTeam();
  team.config(`hide: ${"[".repeat(5000)}${"]".repeat(5000)}\n`);
  await assert.rejects(run(team), /bebug\.yaml.*nest/);
  const levels = Array.from(
    { length: 12 },
    (_, at) => `  v${at + 1}: &v${at + 1} [${Array(9).fill(`*v${at}`)}]\n`,
  );
  team.config(`vars:\n  v0: &v0 [x]\n${levels.join("")}`);
  await assert.rejects(run(team), /bebug\.yaml.*alias/);
});

test("a reviewer that floods its output gives an invalid run with a small record", async () => {
  const team = makeTeam({
    keys: script("for (;;) try { fs.writeSync(1, 'a.rb:1: more\\n'.repeat(5000)) } catch {}"),
  });
  const [{ verdict, cases }] = (await run(team, { maxCalls: 1 })).passes;
  assert.deepEqual(
    [verdict, cases[0].invalid.map(({ cause }) => cause)],
    ["undecided", ["too-long"]],
  );
  assert.ok(JSON.stringify(team.records()).length < LIMITS.reviewBytes / 8);
});

test("a reviewer that wrecks its sandbox harms no other run", async () => {
  const wreck = `
    const text = fs.readFileSync("lib/part3.rb", "utf8");
    child_process.execFileSync("git", ["fsck"]);
    for (const name of fs.readdirSync(".git/objects/pack")) fs.chmodSync(".git/objects/pack/" + name, 0o644), fs.truncateSync(".git/objects/pack/" + name);
    fs.rmSync("lib", { recursive: true });
    fs.chmodSync(".git", 0);
    if (!text.includes("timeout")) console.log("lib/part3.rb:9: No timeout.");`;
  const team = makeTeam({ keys: script(wreck) });
  const [{ verdict, cases }] = (await run(team, { jobs: 1 })).passes;
  assert.deepEqual([verdict, cases[0].hits, cases[0].invalid], ["keep", 3, []]);
  assert.equal(team.git("status", "--porcelain") + team.git("fsck"), "");
});
