import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { calibrate, label, status } from "../../src/index.ts";
import { injectInto, NO_WAIT } from "../support/inject.ts";
import { tempFolder, writeFiles } from "../support/repo.ts";
import { client, makeTeam } from "../support/team.ts";

const run = async (team, options = {}) =>
  (await calibrate({ ...team.at, passes: ["net"], ...options })).passes[0];
const idsOf = (pass) => pass.cases.map(({ id }) => id);

/** The path of a patch that makes this edit, saved as `save` has it. */
function patchOf(team, files, save = (text) => text) {
  team.write(files);
  const folder = tempFolder();
  writeFiles(folder, { "defect.patch": save(`${team.git("diff")}\n`) });
  team.git("checkout", ".");
  return join(folder, "defect.patch");
}
const unbounded = (index) => ({
  [`lib/part${index}.rb`]: client(`part${index}`).replace(", timeout: 7", ""),
});

test("cases stay with the pass through new commits and revisions, and --cases is a minimum", async () => {
  const team = makeTeam();
  const [first] = idsOf(await run(team));
  team.commit("Load more", { "lib/more.rb": client("more") });
  team.pass("hits=3, reworded");
  assert.deepEqual(idsOf(await run(team)), [first]);
  const three = await run(team, { cases: 3 });
  assert.equal(idsOf(three)[0], first);
  assert.equal(new Set(three.cases.map(({ commit }) => commit)).size, 3);
  assert.deepEqual(idsOf(await run(team, { cases: 2 })), idsOf(three));
});

test("a seed or a commit adds its case once", async () => {
  const team = makeTeam();
  await run(team, { commit: team.commits[0] });
  const counts = [];
  for (const wish of [{ commit: team.commits[0] }, { seed: "a" }, { seed: "a" }, { seed: "b" }]) {
    counts.push((await run(team, wish)).cases.length);
  }
  assert.deepEqual(counts, [1, 2, 2, 3]);
});

test("a commit without a site exits 3, even for a pass that is kept", async () => {
  const team = makeTeam();
  await run(team);
  const { code, stderr } = await team.bebug(
    "calibrate",
    "net",
    "--commit",
    team.commit("Explain", { "README.md": "More\n" }),
  );
  assert.equal(code, 3);
  assert.match(stderr, /No further site for no-deadline.*--patch/s);
});

test("a history without a site exits 3 and records nothing", async () => {
  const team = makeTeam({ sites: 0 });
  const { code, stderr } = await team.bebug("calibrate", "net");
  assert.equal(code, 3);
  assert.match(stderr, /No site for no-deadline/);
  assert.deepEqual(team.records(), []);
});

test("a patch goes into the commit that wrote its lines, with its class's mentions, once", async () => {
  const team = makeTeam();
  const patch = patchOf(team, unbounded(1), (text) => `The request can hang.\n\n${text}`);
  const pass = await run(team, { patch });
  assert.deepEqual(
    pass.cases.map(({ commit, probe, defect, hits }) => [commit, probe, defect, hits]),
    [[team.commits[1], "patch", "The request can hang.", 3]],
  );
  assert.deepEqual(idsOf(await run(team, { patch })), idsOf(pass));
});

test("a patch that PowerShell saved gives the same case", async () => {
  const [plain, saved] = [makeTeam(), makeTeam()];
  const utf16 = (text) => Buffer.from(`\ufeff${text.replaceAll("\n", "\r\n")}`, "utf16le");
  assert.deepEqual(
    idsOf(await run(saved, { patch: patchOf(saved, unbounded(1), utf16) })),
    idsOf(await run(plain, { patch: patchOf(plain, unbounded(1)) })),
  );
});

test("a patch that cannot be used says why, and nothing is spent", async () => {
  const team = makeTeam();
  team.commit("Add", { "add.js": "export const add = (a, b) => a + b;\n" });
  const refusals = [
    [patchOf(team, {}, () => "Not a diff\n"), {}, /is not a patch/],
    [patchOf(team, unbounded(3)), { commit: team.commits[0] }, /does not apply to commit/],
    [
      patchOf(team, { "add.js": "export const add = (a, b => a + b;\n" }),
      {},
      /add\.js does not parse/,
    ],
    ["no-such.patch", {}, /no such file/],
  ];
  for (const [patch, more, message] of refusals)
    await assert.rejects(run(team, { patch, ...more }), message);
  assert.deepEqual([team.reviews(), team.records()], [0, []]);
});

test("--max-calls stops, and the next calibration makes only the rest", async () => {
  const team = makeTeam();
  assert.equal((await run(team, { maxCalls: 3 })).verdict, "undecided");
  assert.equal(team.reviews(), 3);
  assert.equal((await run(team)).verdict, "keep");
  assert.equal(team.reviews(), 4);
});

for (const charter of ["hits=2", "always"]) {
  test(`shards copied together give one machine's verdict (${charter})`, async () => {
    const [whole, ...shards] = [0, 1, 2].map(() => makeTeam({ sites: 7, charter }));
    // One command for all, or each would be a revision of its own.
    for (const team of shards)
      cpSync(join(whole.root, ".bebug"), join(team.root, ".bebug"), { recursive: true });
    for (const [index, team] of shards.entries()) {
      assert.equal(
        (await run(team, { cases: 2, shard: { index: index + 1, of: 2 } })).verdict,
        "undecided",
      );
    }
    cpSync(join(shards[1].root, ".bebug"), join(shards[0].root, ".bebug"), { recursive: true });
    const gist = ({ verdict, retunes, cases }) => [
      verdict,
      retunes,
      cases.map(({ id, hits, runs }) => `${id} ${hits}/${runs}`).sort(),
    ];
    const fresh = makeTeam({ sites: 7, charter });
    assert.deepEqual(
      gist((await status(shards[0].at)).passes[0]),
      gist(await run(fresh, { cases: 2 })),
    );
  });
}

test("a dry run shows the case, the prompt and the calls, with no key, and writes nothing", async () => {
  const team = makeTeam({ charter: "Can {{it}} hang?", keys: "runner: anthropic" });
  team.config("hide: [docs/review/**]\n");
  const { code, stdout } = await team.bebug("calibrate", "net", "--dry-run");
  assert.equal(code, 0);
  for (const part of [
    /lib\/part3\.rb:9/,
    /Can \{\{it\}\} hang\?/,
    /\+ {4}http\.get\(url\)\n.*<\/diff>/s,
    /docs\/review/,
    /about 8 calls/,
  ]) {
    assert.match(stdout, part);
  }
  assert.deepEqual(team.records(), []);
});

/** A team whose pass also claims a second class, which has a site in the last commit alone. */
function twoClasses() {
  const team = makeTeam({ sites: 1 });
  const last = team.commit("Start slowly", { "start.cfg": "boot wait 30\n" });
  team.write({
    ".bebug/probes/wait.yaml": JSON.stringify(NO_WAIT),
    ".bebug/passes/net.md":
      '---\ncatches: [no-deadline, no-wait]\ncommand: [git, status, "-s"]\n---\n',
  });
  return { team, last };
}

test("--commit binds the class of --probe, and the others get their case from the history", async () => {
  const { team, last } = twoClasses();
  const pass = await run(team, { probes: ["no-wait"], commit: last });
  assert.deepEqual(pass.cases.map((one) => [one.class, one.commit, one.chosenBy]).sort(), [
    ["no-deadline", team.commits[0], "bebug"],
    ["no-wait", last, "user"],
  ]);
});

test("a void case, or one of another class, is not the site that --commit asked for", async () => {
  const { team, last } = twoClasses();
  const { id } = (await run(team)).cases.find(({ commit }) => commit === last);
  const noSite = async (probe) =>
    (await calibrate({ ...team.at, passes: ["net"], probes: [probe], commit: last })).noSite;
  assert.deepEqual([await noSite("no-wait"), await noSite("no-deadline")], [false, true]);
  await label({ ...team.at, ids: [id], as: "void", reason: "It never waited." });
  assert.equal(await noSite("no-wait"), true);
});

test("a dropped pass says why it takes no new case", async () => {
  const team = makeTeam();
  for (const edit of ["one", "two", "three"]) {
    team.pass(`hits=0 ${edit}`);
    await run(team, { control: false });
  }
  const { stderr, json } = await team.bebug("calibrate", "net", "--seed", "a", "--json");
  assert.deepEqual([json.passes[0].verdict, json.calls], ["drop", 0]);
  assert.match(stderr, /no new case without --reopen/);
});

test("a defect marks the place of a name that only another variant captures", async () => {
  const repo = makeTeam({ sites: 0 });
  repo.commit("Start slowly", { "start.cfg": "boot wait 30\n" });
  const variants = [...NO_WAIT.variants, { files: "*.rb", find: "(?<URL>get)", replace: "put" }];
  const defectOf = async (defect) =>
    (await injectInto(repo, { probe: { ...NO_WAIT, variants, defect } })).cases[0].defect;
  assert.equal(await defectOf("{{NAME}} asks {{URL}} at once."), "boot asks … at once.");
  assert.equal(await defectOf("{{NAME}} asks{{#if URL}} {{URL}}{{/if}}."), "boot asks.");
});
