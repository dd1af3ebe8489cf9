import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { parse } from "yaml";
import { withHistory } from "../../src/git/history.ts";
import { mainFiles } from "../../src/git/main-language.ts";
import { bannerOf } from "../../src/git/path-kinds.ts";
import { findRepository } from "../../src/git/repository.ts";
import { scriptedAuthor } from "../support/author.ts";
import { injectInto, NO_WAIT } from "../support/inject.ts";
import { makeRepo } from "../support/repo.ts";

const site = (name) => `${name} wait 30\n`;
const filler = (lines) => "line\n".repeat(lines);
const many = (count, path, text = "code\n") =>
  Object.fromEntries(Array.from({ length: count }, (_, n) => [path.replace("#", n), text]));
const filesOf = ({ cases }) => cases.map(({ anchors }) => anchors[0].file);
const BANNER = "/*!\n * Pickerino v2.4.1\n * Released under the MIT licence\n */\n";

function started(files = many(6, "src/part#.js")) {
  const repo = makeRepo();
  repo.commit("Start", files);
  return repo;
}

describe("a site comes after the product's, with a note, in", () => {
  const kinds = [
    ["scripts/release.js", /script or build tooling/],
    [".github/actions/label.js", /script or build tooling/],
    ["vite.config.js", /script or build tooling/],
    [
      "packages/web/scripts/bump.js",
      /script or build tooling/,
      { "packages/web/package.json": "{}" },
    ],
    ["src/picker.js", /another project/, {}, BANNER],
    [
      "src/ext/a.js",
      /another project/,
      { ".gitattributes": "\ufeff/src/ext/** linguist-vendored\r\n" },
    ],
    [
      "src/deep/api.js",
      /generated/,
      { "src/.gitattributes": "api.js text linguist-generated=true\n" },
    ],
    ["src/helper.py", /main language/],
  ];
  for (const [path, why, others = {}, banner = ""] of kinds) {
    test(path, async () => {
      const repo = started({ ...many(6, "src/part#.js"), ...others });
      repo.commit("Product", { "src/mail.js": site("mail") + filler(900) });
      repo.commit("Other", { [path]: banner + site("other") });
      const one = await injectInto(repo);
      assert.deepEqual([filesOf(one), one.notes], [["src/mail.js"], ""]);
      const two = await injectInto(repo, { count: 2 });
      assert.deepEqual(filesOf(two), ["src/mail.js", path]);
      assert.ok(two.notes.includes(path));
      assert.match(two.notes, why);
    });
  }
});

describe("a site is the product's in", () => {
  const kinds = [
    ["a folder of tools inside the source", "src/tools/a.js", many(6, "src/#.js")],
    ["a repository of scripts", "scripts/a.js", many(3, "scripts/#.js")],
    ["another ending of the main language", "src/a.tsx", many(9, "src/#.ts")],
    ["a second large language", "web/a.js", { ...many(6, "app/#.rb"), ...many(3, "web/#.js") }],
    [
      "a file whose mark a later line takes back",
      "src/a.js",
      { ".gitattributes": "*.js linguist-vendored\nsrc/a.js -linguist-vendored\n" },
    ],
    [
      "a file with the banner that most have",
      "src/a.js",
      many(3, "src/#.js", BANNER.replace("2.4", "1.0")),
      BANNER,
    ],
    [
      "a file whose banner names the package",
      "src/a.js",
      { ...many(3, "src/#.js"), "package.json": '{"name":"pickerino"}' },
      BANNER,
    ],
  ];
  for (const [name, path, files, banner = ""] of kinds) {
    test(name, async () => {
      const repo = started(files);
      repo.commit("Add", { [path]: banner + site("mail") });
      const found = await injectInto(repo);
      assert.deepEqual([filesOf(found), found.notes], [[path], ""]);
    });
  }
});

test("a licence's own version makes no banner", () => {
  for (const licence of [
    "Licensed under the Apache License, Version 2.0 (the License)",
    "SPDX-License-Identifier: GPL-3.0-or-later",
    "the Mozilla Public License, v. 2.0. See https://example.org/MPL/2.0.1/",
  ])
    assert.equal(bannerOf(`// Copyright 2020 A Shop\n// ${licence}\ncode\n`), null, licence);
});

test("within one commit the product's site is taken, also in a root commit or a named one", async () => {
  const files = { ...many(8, "scripts/#.js", site("release")), "src/mail.js": site("mail") };
  const [later, root] = [started(), started(files)];
  later.commit("Add", files);
  assert.deepEqual(filesOf(await injectInto(later)), ["src/mail.js"]);
  assert.deepEqual(filesOf(await injectInto(root)), ["src/mail.js"]);
  const named = await injectInto(later, { commit: "HEAD", count: 2 });
  assert.deepEqual([filesOf(named)[0], named.cases.length, named.notes], ["src/mail.js", 2, ""]);
});

test("where templates reach only a minor language, its own code comes before a copy", async () => {
  const repo = started(many(12, "app/#.rb"));
  repo.commit("Own", { "assets/form.js": site("form") });
  repo.commit("Copy", { "assets/picker.js": BANNER + site("picker") });
  const probe = { ...NO_WAIT, variants: [{ ...NO_WAIT.variants[0], files: ["*.js"] }] };
  const found = await injectInto(repo, { probe });
  assert.deepEqual(filesOf(found), ["assets/form.js"]);
  assert.match(found.notes, /form\.js .* second best: .* main language/);
});

test("a case in a very large commit comes with a note on its cost", async () => {
  const repo = started();
  repo.commit("Add much", { "src/mail.js": site("mail") + filler(2000) });
  assert.match((await injectInto(repo)).notes, /changes 2,001 lines: .* costs far more/);
});

describe("the default branch", () => {
  function onTopic() {
    const repo = started();
    const held = repo.commit("Held", { "src/a.js": site("a") });
    repo.git("switch", "--quiet", "--create", "topic");
    return { repo, held, own: repo.commit("Own", { "src/b.js": site("b") }) };
  }

  test("has its commits taken first, unless the user names another", async () => {
    const { repo, held, own } = onTopic();
    const { commits, notes } = await injectInto(repo, { count: 2 });
    assert.deepEqual(commits, [held, own]);
    assert.match(notes, /^[^\n]*src\/b\.js[^\n]*squash merge[^\n]*$/);
    const named = await injectInto(repo, { commit: "HEAD" });
    assert.deepEqual([named.commits, named.notes], [[own], ""]);
  });

  test("alone is offered to the author, where it has enough commits", async () => {
    const repo = started();
    const held = [..."abcdef"].map((name) => repo.commit(name, { [`src/${name}.js`]: "code\n" }));
    repo.git("switch", "--quiet", "--create", "topic");
    const own = repo.commit("Own", { "src/own.js": "code\n" });
    const author = await scriptedAuthor({ commits: () => ({ commits: [] }) });
    const probe = { class: "no-wait", defect: "No wait.", guide: "Remove a wait." };
    await injectInto(repo, { probe, config: parse(author.config) });
    const offered = (id) => author.asked[0].task.includes(id.slice(0, 10));
    assert.deepEqual([...held, own].filter(offered), held);
  });

  test("is origin/HEAD before main", async () => {
    const { repo, own } = onTopic();
    repo.git("update-ref", "refs/remotes/origin/trunk", own);
    repo.git("symbolic-ref", "refs/remotes/origin/HEAD", "refs/remotes/origin/trunk");
    assert.deepEqual((await injectInto(repo)).commits, [own]);
  });

  test("may be missing, and then the newest commit is taken", async () => {
    const { repo, own } = onTopic();
    repo.git("branch", "--quiet", "--move", "main", "trunk");
    const { commits, notes } = await injectInto(repo);
    assert.deepEqual([commits, notes], [[own], ""]);
  });
});

test("the main files are those of the largest language, whatever its endings, without copies and tooling", async () => {
  const mainOf = async (files) => withHistory(await findRepository(started(files).root), mainFiles);
  const web = { ...many(3, "web/#.tsx"), ...many(2, "web/#.ts") };
  assert.deepEqual(await mainOf({ ...many(4, "api/#.py"), ...web }), Object.keys(web));
  const rails = { ...many(3, "app/#.rb"), ...many(2, "app/#.html.erb") };
  const scripts = { ...many(4, "app/#.js"), ...many(9, "public/#.js"), ...many(9, "script/#.js") };
  const marks = { ".gitattributes": "public/** linguist-vendored\n" };
  assert.deepEqual(await mainOf({ ...rails, ...scripts, ...marks }), Object.keys(rails));
});
