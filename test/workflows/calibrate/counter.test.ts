import assert from "node:assert/strict";
import { readFileSync, renameSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import { calibrate, label, status } from "../../../src/index.ts";
import { check } from "../../../src/workflows/check/check.ts";
import { bebug } from "../../support/cli.ts";
import { modelServer } from "../../support/model-server.ts";
import { counter, shellTeam } from "../../support/script.ts";
import { client, makeTeam, PROBE } from "../../support/team.ts";

const CHARTER = "Does every request to another service have a deadline?";
const rename = ({ root }, from, to) =>
  renameSync(join(root, `.bebug/passes/${from}.md`), join(root, `.bebug/passes/${to}.md`));
const names = async (team) =>
  (await status(team.at)).passes.map((one) => `${one.pass} ${counter(one)}`);

async function failed(times, options) {
  const team = shellTeam("true", options);
  for (let edit = 1; edit <= times; edit++) {
    team.pass(`${CHARTER} ${edit}`);
    await team.run({ control: false });
  }
  return team;
}

describe("the counter", { concurrency: 3 }, () => {
  test("follows a pass through a rename, an edit and back, at no cost", async () => {
    const team = await failed(2);
    rename(team, "net", "network");
    assert.deepEqual(await names(team), ["network retune 2"]);
    await team.run({ passes: ["network"], control: false });
    assert.equal(team.reviews(), 6);
    team.pass("Something else entirely.", undefined, "network");
    assert.equal(counter(await team.run({ passes: ["network"] })), "drop 2");
    rename(team, "network", "net");
    assert.deepEqual(await names(team), ["net drop 2"]);
  });

  test("follows a pass that is renamed and edited at once, and not another that takes its place", async () => {
    const team = await failed(1);
    team.write({ ".bebug/passes/net.md": null });
    team.pass("Is any lock left held on an early return?", undefined, "locks");
    assert.equal(counter(await team.run({ passes: ["locks"] })), "retune 1");
    team.pass(`${CHARTER} Be thorough.`, undefined, "network");
    assert.equal(counter(await team.run({ passes: ["network"] })), "retune 2");
  });

  test("follows a bare charter through a move and through init", async () => {
    const team = makeTeam();
    const server = await modelServer(() => "No issues found.");
    const run = (...args) => bebug(team.root, [...args, "--json"], server.env);
    const [first, moved] = [".claude/agents/ops.md", ".claude/agents/ops-review.md"];
    team.write({ [first]: CHARTER });
    await run("calibrate", first, "--probe", "no-deadline");
    team.write({ [first]: null, [moved]: `${CHARTER} Look hard.` });
    const before = (await run("calibrate", moved)).json.passes[0];
    await run("init", "--yes");
    const { passes, calls } = (await run("calibrate", "ops-review")).json;
    assert.deepEqual([counter(before), counter(passes[0]), calls], ["retune 2", "retune 2", 0]);
  });

  test("is not reset by a key that the runner ignores", async () => {
    const team = await failed(1);
    const path = ".bebug/passes/net.md";
    const text = readFileSync(join(team.root, path), "utf8");
    team.write({
      [path]: text.replace("catches", "model: opus\neffort: low\ndiffOnly: true\ncatches"),
    });
    assert.deepEqual(
      [counter(await team.run({ control: false })), team.reviews()],
      ["retune 1", 3],
    );
  });
});

describe("a case that can no longer show its diff", { concurrency: 3 }, () => {
  const LOSSES = {
    "its commit was squashed": [
      (team) => {
        team.git("commit", "--amend", "--quiet", "--message", "Load part 3 (#12)");
        team.git("reflog", "expire", "--expire=now", "--all");
        team.git("prune");
      },
      /is not in this clone/,
    ],
    "a shallow clone ends at it": [
      (team) => {
        team.commit("Load more", { "lib/more.rb": client("more") });
        team.write({ ".git/shallow": `${team.commits[3]}\n` });
      },
      /lacks the parent/,
    ],
    "hide covers it": [
      (team) => team.config("hide: [lib/part3.rb]\n"),
      /`hide` has changed for lib\/part3.rb/,
    ],
  };
  for (const [name, [lose, why]] of Object.entries(LOSSES)) {
    test(`is replaced for a new revision only, and the counter stands: ${name}`, async () => {
      const team = await failed(1);
      lose(team);
      const notes = [];
      const options = { control: false, onEvent: ({ message }) => notes.push(message) };
      const old = await team.run(options);
      assert.deepEqual([counter(old), team.reviews()], ["retune 1", 3]);
      team.pass(`${CHARTER} 2`);
      const next = await team.run(options);
      assert.deepEqual([counter(next), next.cases.length], ["retune 2", 1]);
      assert.notEqual(next.cases[0].id, old.cases[0].id);
      assert.match(notes.join("\n"), why);
      assert.deepEqual([counter(await team.run(options)), team.reviews()], ["retune 2", 6]);
    });
  }
});

test("a corrected probe's mentions label the stored runs", async () => {
  const team = shellTeam('if bad; then echo "$file:9: This can wait without limit."; fi');
  assert.equal(counter(await team.run()), "undecided 0");
  team.write({ ".bebug/probes/ruby-get.yaml": PROBE.replace("[timeout]", "[without limit]") });
  assert.deepEqual([await names(team), team.reviews()], [["net keep 0"], 4]);
});

test("a script is today's, however it is named, and an edit of its indentation is a new revision", async () => {
  const team = makeTeam({ keys: 'command: [sh, tools/review.sh, "{files}"]' });
  const script = 'grep -q timeout "$1" || echo "$1:9: No timeout."\n';
  team.write({ "tools/review.sh": script, ".bebug/bebug.yaml": "profiles: { default: [net] }\n" });
  assert.equal(counter((await calibrate(team.at)).passes[0]), "keep 0");
  assert.deepEqual((await check(team.at)).problems, []);
  team.write({ "tools/review.sh": `  ${script}` });
  assert.deepEqual(
    (await check(team.at)).problems.map(({ kind }) => kind),
    ["no-keep"],
  );
});

test("a new judge labels the stored runs again, of failed revisions too, and keeps a person's label", async () => {
  const team = shellTeam('if bad; then hit; echo "$file:2: Call $n is odd."; fi');
  const server = await modelServer(({ model, task }) => {
    const [odd] = /Call \d+ is odd/.exec(task);
    const findings = [
      { number: 1, quote: "no timeout", label: model === "weak" ? "valid" : "hit" },
      { number: 2, quote: odd, label: "valid" },
    ];
    return JSON.stringify({ review: true, findings });
  });
  const run = async (model) => {
    team.config(`judge: { model: ${model} }\n`);
    return (await bebug(team.root, ["calibrate", "net", "--json"], server.env)).json;
  };
  for (const edit of [1, 2, 3]) {
    team.pass(`${CHARTER} ${edit}`);
    await run("weak");
  }
  const [last] = (await status(team.at)).passes;
  assert.equal(counter(last), "drop 2");
  await label({ ...team.at, ids: [last.cases[0].findings[1].id], as: "false" });
  const { passes, calls } = await run("better");
  assert.deepEqual([counter(passes[0]), passes[0].totals.falseFindings, calls], ["keep 0", 1, 9]);
  assert.equal((await run("better")).calls, 0);
});

test("a model that answers as two versions is named", async () => {
  const team = makeTeam({ keys: "runner: anthropic\nmodel: m1" });
  const server = await modelServer(() => "No issues found.");
  await bebug(team.root, ["calibrate", "net"], server.env);
  assert.equal((await status(team.at)).passes[0].caveat, null);
  const { path, ...run } = team.records().find(({ kind }) => kind === "run");
  team.write({ [`.bebug/reports/${path}`]: JSON.stringify({ ...run, answeredBy: "m1-2026-09" }) });
  assert.match((await status(team.at)).passes[0].caveat, /m1 answered as m1 and as m1-2026-09/);
});
