import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { calibrate } from "../../src/index.ts";
import { tempFolder } from "../support/repo.ts";
import { client, makeTeam } from "../support/team.ts";

const FIND = "grep -Hn 'get(url)' lib/* | sed 's/: .*/: no timeout/'";
const sh = (script) => JSON.stringify(["sh", "-ec", script]);

async function measure(team, keys, charter = "Can it hang?") {
  team.pass(charter, keys);
  const notes = [];
  const onEvent = ({ type, message }) => type === "note" && notes.push(message);
  const { passes } = await calibrate({ ...team.at, passes: ["net"], onEvent });
  return { ...passes[0], notes: notes.join("\n") };
}

test("a setup runs once for the defect and once for the control, and each run has its own copy", async () => {
  const [team, log] = [makeTeam({ sites: 1 }), join(tempFolder(), "log")];
  const setup = `echo setup >> ${log}; mkdir -p .venv/bin; ln -s "$PWD/lib" .venv/lib; echo edited >> README.md
    printf '#!/bin/sh\\ncd %s && exec sh -ec "$1"' "$PWD" > .venv/bin/lint; chmod +x .venv/bin/lint`;
  const review = `mkdir .venv/mine; test .venv/lib -ef lib; test -z "$(git status --short)"; ${FIND}`;
  const command = JSON.stringify([".venv/bin/lint", review]);
  const { verdict, cases, notes } = await measure(team, `command: ${command}\nsetup: ${sh(setup)}`);
  assert.deepEqual([verdict, cases[0].hits, cases[0].invalidRuns, notes], ["keep", 3, 0, ""]);
  assert.equal(readFileSync(log, "utf8"), "setup\nsetup\n");
  assert.ok(!existsSync(join(team.root, ".venv")));
});

for (const [what, setup, message] of [
  [
    "fails",
    sh("echo 'error: no lock file' >&2; exit 3"),
    /failed on commit \w+: exit code 3: error: no lock/,
  ],
  ["is not installed", "[no-such-installer]", /no-such-installer.* failed/],
  ["links to the checkout", '[ln, -s, "{repo}/lib", node_modules]', /made node_modules lead to/],
  [
    "links to a file in the checkout",
    sh("mkdir a; ln -s {repo}/README.md a/b"),
    /made a\/b lead to/,
  ],
  ["links to a shared folder", `[ln, -s, ${tempFolder()}, cache]`, /made cache lead to/],
  [
    "has Python import the checkout",
    sh("mkdir v; echo {repo}/lib > v/a.pth"),
    /made v\/a.pth lead to/,
  ],
]) {
  test(`a setup that ${what} is an error, and no run`, async () => {
    const team = makeTeam({ sites: 1 });
    await assert.rejects(measure(team, `setup: ${setup}`), { name: "InputError", message });
    assert.deepEqual(
      team.records().filter(({ kind }) => kind === "run"),
      [],
    );
  });
}

test("a program that finds nothing is told of the dependencies that it lacked, also later", async () => {
  const team = makeTeam({ sites: 0 });
  team.commit("Load the cart", { "web/lib/cart.rb": client("cart") });
  team.write({ "web/node_modules/a.js": "" });
  const first = await measure(team, "command: [sh, -c, exit]");
  assert.match(
    first.notes,
    /net found nothing in a sandbox that has no web\/node_modules.*`setup`/,
  );
  const again = await measure(team, "command: [sh, -c, exit]");
  assert.match(JSON.stringify(again), /Its sandbox had no web\/node_modules/);
});

test("history is inferred for a new series, and one that began without it keeps its keep", async () => {
  const keys = `command: ${sh(FIND)}`;
  const historyIn = (team) =>
    team.records().flatMap(({ kind, instrument }) => (kind === "plan" ? [instrument.history] : []));
  const fresh = makeTeam({ sites: 1 });
  await measure(fresh, keys, "Use git blame.");
  await measure(fresh, keys, "Read the diff.");
  assert.deepEqual(historyIn(fresh), [true, true]);

  const old = makeTeam({ sites: 1 });
  old.config("profiles: { default: [net] }\n");
  await measure(old, keys, "Read the diff.");
  assert.match((await measure(old, keys, "Use git blame.")).notes, /`history: true`/);
  assert.deepEqual(historyIn(old), [undefined, undefined]);
  assert.equal((await old.bebug("check")).code, 0);
});
