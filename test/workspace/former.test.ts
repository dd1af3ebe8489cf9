// Each JSON file in test/fixtures/former-defaults holds the records that the release of that name wrote
// for the four passes of repo.ts, against a scripted model. Neither may be made again with a later release.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { calibrate } from "../../src/workflows/calibrate/calibrate.ts";
import { dryRun } from "../../src/workflows/calibrate/dry-run.ts";
import { check } from "../../src/workflows/check/check.ts";
import { formerRepo } from "../fixtures/former-defaults/repo.ts";
import { scripted } from "../runners/calibration.ts";
import { useEnvironment } from "../runners/support.ts";
import { modelServer } from "../support/model-server.ts";
import { tempFolder } from "../support/repo.ts";

const server = await modelServer(({ task }) => scripted(task));
// The releases passed over this pin, which would now give the judge another model.
useEnvironment({ ...server.env, HOME: tempFolder(), ANTHROPIC_DEFAULT_HAIKU_MODEL: "pinned" });
const template = formerRepo();

function opened(release) {
  const repo = template.copy();
  const stored = readFileSync(
    new URL(`../fixtures/former-defaults/${release}.json`, import.meta.url),
  );
  for (const [path, record] of Object.entries(JSON.parse(stored)))
    repo.write({ [`.bebug/reports/${path}`]: JSON.stringify(record) });
  const edit = (path, from, to) =>
    repo.write({ [path]: readFileSync(join(repo.root, path), "utf8").replace(from, to) });
  const failing = async () => (await check({ repo: repo.root })).problems.map((one) => one.subject);
  return { place: { repo: repo.root }, edit, failing };
}

const instruments = ({ passes }) =>
  Object.fromEntries(
    passes.map(({ pass, instrument: { model, effort } }) => [pass, `${model} ${effort}`]),
  );

for (const release of ["c914e20", "4e8464a"]) {
  test(`what ${release} kept is still kept, costs no call, and says how to move`, async () => {
    const { place } = opened(release);
    const { problems, warnings } = await check(place);
    assert.deepEqual([problems, warnings], [[], []]);
    const events = [];
    const planned = await dryRun({ ...place, onEvent: (event) => events.push(event.message) });
    assert.equal(planned.calls, 0);
    const notes = events.join("\n");
    assert.match(
      notes,
      /agent stays on anthropic, claude-sonnet-5-6, high.*opus-5-6, low effort\. To move, set `upgrade: true` in .*agent\.md/,
    );
    assert.match(notes, /agent keeps the revision.*without its skills, omitClaudeMd, maxTurns\./);
    assert.match(notes, /team keeps the revision.*without its agents\./);
    assert.match(notes, /rabbit keeps the revision.*without its path filters\./);
    assert.match(notes, /rabbit keeps its judge, claude-haiku-5-5; the default is now pinned/);
  });
}

test("upgrade moves each pass to today's defaults", async () => {
  const { place, edit, failing } = opened("4e8464a");
  edit(".bebug/bebug.yaml", "judge:", "upgrade: true\njudge:");
  assert.deepEqual(await failing(), ["agent", "team", "rabbit", "copilot"]);
  assert.deepEqual(instruments(await dryRun(place)), {
    agent: "claude-opus-5-6 low",
    team: "claude-fable-5-2 medium",
    rabbit: "claude-sonnet-5-6 high",
    copilot: "claude-sonnet-5 high",
  });
});

test("an edit stays in its series, and from then on an edit to a skill counts", async () => {
  const { place, edit, failing } = opened("4e8464a");
  const agent = { ...place, passes: ["agent"] };
  edit(".bebug/bebug.yaml", /judge:.*/, "judge: { runner: anthropic }");
  edit(".claude/agents/hang-hunter.md", "any call", "a call");
  assert.deepEqual(instruments(await calibrate(agent)), { agent: "claude-sonnet-5-6 high" });
  assert.deepEqual(await failing(), []);
  edit(".claude/agents/hang-hunter.md", "a call", "any call");
  edit(".claude/skills/lore/SKILL.md", "need", "may need");
  assert.deepEqual(await failing(), ["agent"]);
});

test("a series that begins today follows its charter's frontmatter", async () => {
  const repo = template.copy();
  const path = ".claude/agents/hang-hunter.md";
  const withEffort = (effort) => ({ [path]: `---\nmodel: sonnet\neffort: ${effort}\n---\nHang?` });
  const agent = { repo: repo.root, passes: ["agent"] };
  repo.write({ ...withEffort("high"), ".bebug/bebug.yaml": "judge: none" });
  await calibrate(agent);
  repo.write(withEffort("low"));
  assert.deepEqual(instruments(await dryRun(agent)), { agent: "claude-sonnet-5-6 low" });
});

test("a new pass gets no case in a file that its tool's filters exclude", async () => {
  const repo = template.copy();
  const site = "import requests\n\n\ndef f(url):\n    return requests.get(url, timeout=9)\n";
  const filtered = readFileSync(join(repo.root, ".coderabbit.yaml"), "utf8").replace(
    "gen/",
    "clients/",
  );
  repo.commit("Add the clients", { "clients/client.py": site });
  repo.write({ ".coderabbit.yaml": filtered });
  const { passes } = await dryRun({ repo: repo.root, passes: ["rabbit"], cases: 3 });
  const files = passes[0].cases.map(({ patch }) => /^\+\+\+ b\/(.*)/m.exec(patch)[1]);
  assert.deepEqual(files, ["rates.py"]);
});
