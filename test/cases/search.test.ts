import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { InputError } from "../../src/model/errors.ts";
import { LIMITS } from "../../src/model/limits.ts";
import { injectInto, NO_WAIT } from "../support/inject.ts";
import { makeRepo, tempFolder } from "../support/repo.ts";

const site = (name) => `${name} wait 30\n`;
const SITE = site("mail");
const filler = (lines) => Array.from({ length: lines }, (_, line) => `line ${line}\n`).join("");
const withVariant = (variant) => ({
  ...NO_WAIT,
  variants: [{ ...NO_WAIT.variants[0], ...variant }],
});
const filesOf = ({ cases }) => cases.map(({ anchors }) => anchors[0].file);

function started() {
  const repo = makeRepo();
  repo.commit("Start", { "README.md": "A shop.\n" });
  return repo;
}

function cloneOf(repo, ...flags) {
  const root = tempFolder();
  repo.git("clone", "--quiet", ...flags, `file://${repo.root}`, root);
  return { root };
}

describe("the commit of a case", () => {
  test("is recent and reviewable; then come larger ones, the smaller first, and the root last", async () => {
    const repo = makeRepo();
    const root = repo.commit("Start", { "root.conf": site("root") });
    const older = repo.commit("Older", { "a.conf": site("a") });
    const newer = repo.commit("Newer", { "b.conf": site("b") + filler(399) });
    const large = repo.commit("Large", { "c.conf": site("c") + filler(400) });
    const huge = repo.commit("Huge", { "d.conf": site("d") + filler(4000) });
    repo.commit("Empty");
    const { commits } = await injectInto(repo, { count: 9 });
    assert.deepEqual(commits, [newer, older, large, huge, root]);
  });

  test("is as large as all that the reviewer is shown, in any kind of file", async () => {
    const repo = started();
    const small = repo.commit("Small", { "a.conf": site("a") });
    const hidden = repo.commit("Hidden bulk", { "b.conf": site("b"), "private/x": filler(900) });
    const large = repo.commit("Large", { "c.conf": site("c"), "c.md": filler(900) });
    const huge = repo.commit("Huge", { "d.conf": site("d") + filler(410), "d.md": filler(9000) });
    const probe = withVariant({ files: ["*.conf"] });
    const { commits } = await injectInto(repo, {
      probe,
      count: 9,
      config: { hide: ["private/**"] },
    });
    assert.deepEqual(commits, [hidden, small, large, huge]);
  });

  test("has only a fallback site after the usual ones, and then too is reviewable first", async () => {
    const repo = started();
    const usual = repo.commit("Usual", { "a.conf": site("a") });
    const small = repo.commit("Small", { "b.conf": "mail retry 3\n" });
    const large = repo.commit("Large", { "c.conf": "post retry 3\n", "c.md": filler(900) });
    const [first] = withVariant({ files: ["*.conf"] }).variants;
    const second = { ...first, find: "^(?<NAME>\\w+) retry 3", fallback: true };
    const probe = { ...NO_WAIT, variants: [first, second] };
    assert.deepEqual((await injectInto(repo, { probe, count: 9 })).commits, [usual, small, large]);
  });

  test("is at a shallow clone's boundary only when nothing else is left", async () => {
    const repo = started();
    const boundary = repo.commit("Boundary", { "a.conf": site("a") });
    const large = repo.commit("Large", { "b.conf": site("b") + filler(900) });
    const { commits } = await injectInto(cloneOf(repo, "--depth=2"), { count: 9 });
    assert.deepEqual(commits, [large, boundary]);
  });

  test("is in the history of HEAD and is no merge, though a merge brought it in", async () => {
    const repo = started();
    repo.git("switch", "--quiet", "--create", "unmerged");
    repo.commit("Elsewhere", { "elsewhere.conf": site("elsewhere") });
    repo.git("switch", "--quiet", "--create", "topic", "main");
    const merged = repo.commit("Topic", { "topic.conf": site("topic") });
    repo.git("switch", "--quiet", "main");
    repo.git("merge", "--quiet", "--no-ff", "--no-commit", "topic");
    repo.commit("Merge", { "merge.conf": site("merge") });
    repo.write({ "uncommitted.conf": site("uncommitted") });
    assert.deepEqual((await injectInto(repo, { count: 9 })).commits, [merged]);
    await assert.rejects(injectInto(repo, { commit: "HEAD" }), /HEAD is a merge/);
  });

  test("gives a second case only when no other commit has one", async () => {
    const repo = started();
    const older = repo.commit("One", { "a.conf": site("a") });
    const newer = repo.commit("Two", { "b.conf": site("b"), "c.conf": site("c") });
    const { commits, notes } = await injectInto(repo, { count: 9 });
    assert.deepEqual(commits, [newer, older, newer]);
    assert.match(notes, /only 3 new sites/);
  });

  test("repeats the defect of another case only when commits up to four times the size have no other", async () => {
    const repo = started();
    const huge = repo.commit("Huge", { "a.conf": site("a") + filler(4000) });
    const large = repo.commit("Large", { "b.conf": site("b") + filler(500) });
    const first = repo.commit("Add", { "c.conf": SITE });
    const copy = repo.commit("Copy", { "d.conf": SITE });
    assert.deepEqual((await injectInto(repo, { count: 9 })).commits, [copy, large, first, huge]);
  });

  test("does not name the defect in its message, unless the user chose it", async () => {
    const repo = started();
    const telling = repo.commit("Be patient with mail", { "a.conf": site("a") });
    const probe = { ...NO_WAIT, tells: ["patient"] };
    const { cases, rejected } = await injectInto(repo, { probe });
    assert.deepEqual({ cases, rejected }, { cases: [], rejected: { tell: { sites: 1 } } });
    assert.deepEqual((await injectInto(repo, { probe, commit: "HEAD" })).commits, [telling]);
  });

  test("is no revert, unless the user chose it", async () => {
    const repo = started();
    const plain = repo.commit("Let users revert a draft", { "a.conf": site("a") });
    repo.commit('Revert "Drop b"', { "b.conf": site("b") });
    repo.commit("fix(c): revert the new limit", { "c.conf": site("c") });
    const last = repo.commit("Bring d back\n\nThis reverts commit 1a2b3c4.", {
      "d.conf": site("d"),
    });
    assert.deepEqual((await injectInto(repo, { count: 9 })).commits, [plain]);
    assert.deepEqual((await injectInto(repo, { commit: "HEAD" })).commits, [last]);
  });
});

describe("a site", () => {
  test("is never in a generated, vendored, lock or hidden file", async () => {
    const paths = [
      ...["vendor/a/a.go", "web/node_modules/a/a.js", "third_party/a.c", "dist/a.js", "a.min.js"],
      ...["api.pb.go", "api_pb2.py", "zz_generated.deepcopy.go", "private/a.conf", "web_dist/a.js"],
      ...["package-lock.json", "pnpm-lock.yaml", "Cargo.lock", "go.sum", "packages.lock.json"],
    ];
    const authored = ["distance/a.conf", "lock.conf", "vendors.conf"];
    const repo = started();
    repo.commit("Add", {
      ...Object.fromEntries([...paths, ...authored].map((path) => [path, SITE])),
      "banner.conf": `# Code generated by conf-gen. DO NOT EDIT.\n${SITE}`,
      "licensed.conf": `${"# The terms of the licence.\n".repeat(50)}# @generated\n${SITE}`,
    });
    const found = await injectInto(repo, { count: 99, config: { hide: ["private/**"] } });
    assert.deepEqual(filesOf(found).toSorted(), authored);
  });

  test("lies in a line that the commit added, and its anchor is that line", async () => {
    const repo = makeRepo();
    repo.commit("Start", { "a.conf": "first wait 30\nlast wait 30\n" });
    repo.commit("Add", { "a.conf": "first wait 30\nnew wait 30\nlast wait 30\n" });
    const { cases } = await injectInto(repo, { count: 9, commit: "HEAD" });
    assert.deepEqual(
      cases.map(({ defect, anchors }) => ({ defect, anchors })),
      [{ defect: "new no longer waits.", anchors: [{ file: "a.conf", start: 2, end: 2 }] }],
    );
  });

  test("is not one whose edit only undoes the commit, and the user is told what was searched", async () => {
    const repo = makeRepo();
    repo.commit("Start", { "a.conf": "mail wait 0\n" });
    repo.commit("Change", { "a.conf": SITE });
    const { cases, notes } = await injectInto(repo);
    assert.deepEqual(cases, []);
    assert.match(notes, /No site for no-wait.*whole history of HEAD.*2 commits.*--patch/s);
  });

  test("is found though its tree lookup failed in many newer commits", async () => {
    const repo = makeRepo();
    repo.commit("Start", { "queue.txt": "queue on\n" });
    const withQueue = repo.commit("Add", { "old.conf": site("old") });
    repo.commit("Switch off", { "queue.txt": "queue off\n" });
    for (const name of "abcdefghi") repo.commit(name, { [`${name}.conf`]: site(name) });
    const probe = withVariant({ with: [{ in: "tree", files: ["*.txt"], find: "queue on" }] });
    assert.deepEqual((await injectInto(repo, { probe })).commits, [withQueue]);
  });

  test("is found where a lookup's rule fits a file that a later commit only gave another ending", async () => {
    const repo = makeRepo();
    const typed = "interface Queue {}\n";
    repo.commit("Start", { "queue.ts": typed });
    const before = repo.commit("Add", { "a.ts": "wait(30);\n" });
    repo.git("mv", "queue.ts", "queue.js");
    repo.commit("Rename", { "b.ts": "wait(31);\n" });
    const variant = {
      language: "typescript",
      find: "wait\\(3\\d\\)",
      with: [{ in: "tree", rule: { kind: "interface_declaration" } }],
      replace: "wait(0)",
    };
    const probe = { ...NO_WAIT, defect: "x", variants: [variant] };
    assert.deepEqual((await injectInto(repo, { probe })).commits, [before]);
  });

  test("is refused if the edit does not parse", async () => {
    const repo = started();
    repo.commit("Add", { "a.ts": "send(mail);\n" });
    const variants = [{ language: "typescript", find: "\\);", replace: ";" }];
    const { cases, rejected } = await injectInto(repo, {
      probe: { ...NO_WAIT, defect: "x", variants },
    });
    assert.deepEqual({ cases, rejected }, { cases: [], rejected: { parse: { sites: 1 } } });
  });
});

test("a seed gives the same cases in any clone and for any count, and another seed gives others", async () => {
  const repo = started();
  for (const name of "abcdef") repo.commit(name, { [name]: `${name} wait 30\n${SITE}` });
  const [three, again, one, other] = await Promise.all([
    injectInto(repo, { seed: "1", count: 3 }),
    injectInto(cloneOf(repo), { seed: "1", count: 3 }),
    injectInto(repo, { seed: "1" }),
    injectInto(repo, { seed: "2", count: 3 }),
  ]);
  assert.equal(three.cases.length, 3);
  assert.deepEqual(again.cases, three.cases);
  assert.deepEqual(one.cases, three.cases.slice(0, 1));
  assert.notDeepEqual(other.commits, three.commits);
});

describe("a regular expression", () => {
  test("applies to any text that its globs name, with or without an ending", async () => {
    const repo = started();
    const named = ["Makefile", "lib/mail.rb", "views/mail.erb"];
    repo.commit("Add", Object.fromEntries([...named, "mail.txt"].map((path) => [path, SITE])));
    const probe = withVariant({ files: ["**/*.{rb,erb}", "Makefile"] });
    assert.deepEqual(filesOf(await injectInto(repo, { probe, count: 9 })).toSorted(), named);
  });

  test("may reach into lines that the commit left alone, if it edits only added ones", async () => {
    const repo = makeRepo();
    repo.commit("Start", { "a.conf": "[mail]\n" });
    repo.commit("Add", { "a.conf": "[mail]\nwait 30\n" });
    const find = "\\[(?<NAME>\\w+)\\]\\nwait 30";
    const probe = withVariant({ find, replace: "[{{NAME}}]\nwait 0" });
    const { cases } = await injectInto(repo, { probe });
    assert.match(cases[0].patch, /\n \[mail\]\n-wait 30\n\+wait 0\n$/);
  });

  const HANGS = "(a+)+$";
  const places = {
    find: withVariant({ find: `(?<NAME>${HANGS})` }),
    hint: withVariant({ hint: HANGS }),
    unless: withVariant({ unless: [{ find: HANGS }] }),
    tells: { ...NO_WAIT, tells: [HANGS] },
  };
  for (const [key, probe] of Object.entries(places)) {
    test(`that would hang in \`${key}\` is refused, with the probe's file`, async (t) => {
      const { patternMs } = LIMITS;
      t.after(() => Object.assign(LIMITS, { patternMs }));
      Object.assign(LIMITS, { patternMs: 200 });
      const repo = started();
      const line = `${"a".repeat(60)}!`;
      repo.commit(line, { "a.conf": `${line}\n${SITE}` });
      await assert.rejects(injectInto(repo, { probe }), (error) => {
        assert.ok(error instanceof InputError);
        assert.match(error.message, /own\.yaml:1.*regular expression/);
        return true;
      });
    });
  }
});
