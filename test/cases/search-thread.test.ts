import assert from "node:assert/strict";
import { once } from "node:events";
import { describe, test } from "node:test";
import { withSession } from "../../src/calls/session.ts";
import { scan } from "../../src/cases/template/scan.ts";
import { search } from "../../src/cases/template/search.ts";
import { InputError } from "../../src/model/errors.ts";
import { pathTest } from "../../src/system/globs.ts";
import { bebug } from "../support/cli.ts";
import { makeRepo, tempFolder, writeFiles } from "../support/repo.ts";

const variant = {
  language: "python",
  rule: { pattern: "wait($NAME, 30)" },
  replace: "wait({{NAME}}, 0)",
};
const probe = { class: "no-wait", defect: "{{NAME}} no longer waits.", variants: [variant] };
const broken = { ...variant, with: [{ find: "{{#unless NAME}}a{{/unless}}+" }] };
const dir = tempFolder();
writeFiles(dir, {
  "bebug.yaml": "hide: [private/**]\n",
  "probes/own.yaml": JSON.stringify(probe),
  "probes/broken.yaml": `class: broken\ndefect: x\nvariants: ${JSON.stringify([broken])}\n`,
});

// So many files make a history long enough for a thread.
const repo = makeRepo();
repo.commit("Start", Object.fromEntries(Array.from({ length: 200 }, (_, n) => [`${n}.txt`, "a"])));
for (const name of ["a", "b", "private/c", "d"])
  repo.commit("Add", { [`${name}.py`]: `wait(${name.at(-1)}, 30)\n` });

const inSearch = (use, options = {}) =>
  withSession({ repo: repo.root, dir, ...options }, ({ history, hidden, signal, probes }) => {
    const checks = { check: async () => ({ passed: true, checked: [] }) };
    return use({ history, hidden: pathTest(hidden), vars: {}, checks, signal }, probes.named);
  });
const sitesOf = (cases) => cases.map(({ anchors }) => anchors[0].file);

/** Says whether the next thread that this process starts has ended. */
function watchThread() {
  let ended = false;
  once(process, "worker").then(([worker]) => worker.once("exit", () => (ended = true)));
  return () => ended;
}

describe("a search on a thread", () => {
  test("finds what the main thread would, and hands each case over once it has passed the checks", () =>
    inSearch(async (context, named) => {
      const steps = [];
      const checks = {
        async check(_, [{ path }]) {
          steps.push(`check ${path}`);
          return path === "b.py"
            ? { passed: false, check: "test", output: "1 failed" }
            : { passed: true, checked: ["test"] };
        },
      };
      const onCase = (_, kase) => steps.push(`case ${sitesOf([kase])}`);
      const requests = [{ probes: named("own"), count: 9 }];
      const ended = watchThread();
      const found = await search({ ...context, checks }, requests, onCase);
      assert.ok(ended());
      assert.deepEqual(steps, ["check d.py", "case d.py", "check b.py", "check a.py", "case a.py"]);
      assert.deepEqual(found, await scan({ ...context, checks }, requests));
    }));

  test("ends with the reason of an abort, and hands over no further case", async () => {
    const stop = new AbortController();
    const cases = [];
    const onCase = (_, kase) => stop.abort(cases.push(kase) && "enough");
    const ended = watchThread();
    const searching = inSearch(
      (context, named) => search(context, [{ probes: named("own"), count: 9 }], onCase),
      { signal: stop.signal },
    );
    await assert.rejects(searching, (reason) => reason === "enough");
    assert.deepEqual([sitesOf(cases), ended()], [["d.py"], true]);
  });

  test("refuses a bad probe with its place and advice", async () => {
    const ended = watchThread();
    const searching = inSearch((context, named) =>
      search(context, [{ probes: named("broken"), count: 1 }]),
    );
    await assert.rejects(searching, (error) => {
      assert.ok(error instanceof InputError && ended());
      assert.match(error.message, /broken\.yaml:3: once its template is filled in/);
      assert.match(error.advice, /has to compile for every branch/);
      return true;
    });
  });

  const skip = process.env.npm_lifecycle_event !== "test" && "needs the build of `npm test`";
  test("starts from the built command line and the built library", { skip }, async () => {
    const { inject } = await import("bebug");
    const [library, { json }] = await Promise.all([
      inject({ repo: repo.root, dir, probe: "own", count: 3 }),
      bebug(repo.root, ["inject", "own", "--count", "3", "--dir", dir, "--json"]),
    ]);
    assert.deepEqual(sitesOf(library.cases), ["d.py", "b.py", "a.py"]);
    assert.deepEqual(json.cases, library.cases);
  });
});
