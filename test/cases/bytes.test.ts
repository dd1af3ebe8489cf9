import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { chmodSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import { listTree, withHistory } from "../../src/git/history.ts";
import { stage } from "../../src/sandbox/stage.ts";
import { openWorkspace } from "../../src/workspace/workspace.ts";
import { injectInto, NO_WAIT } from "../support/inject.ts";
import { makeRepo, tempFolder, writeFiles } from "../support/repo.ts";

/**
 * The case must turn the commit into exactly the commit with `files` written over it, both under
 * `git apply` and in what a reviewer is shown. Equal trees have equal bytes, names and modes.
 */
async function assertGives(repo, kase, files) {
  const treeAfter = (edit) => {
    edit();
    repo.git("add", "--update");
    const tree = repo.git("write-tree");
    repo.git("reset", "--quiet", "--hard");
    return tree;
  };
  const folder = tempFolder();
  writeFiles(folder, { patch: kase.patch });
  const expected = treeAfter(() => repo.write(files));
  const applied = treeAfter(() => repo.git("apply", join(folder, "patch")));
  assert.equal(repo.git("diff", "--text", expected, applied), "");

  const { repository } = await openWorkspace({ repo: repo.root, dir: folder });
  await withHistory(repository, async (history) => {
    const staged = (control) => stage(history, { case: kase, control, hidden: [] });
    const [run, control] = await Promise.all([staged(false), staged(true)]);
    const trees = await Promise.all(
      [run.head, control.head, run.base].map((commit) => history.read(`${commit}^{tree}`)),
    );
    const real = [expected, kase.commit, `${kase.commit}^`].map((name) =>
      execFileSync("git", ["cat-file", "tree", name], { cwd: repo.root }),
    );
    assert.deepEqual(trees, real);
    const paths = (await listTree(history, run.head)).map(({ path }) => path);
    assert.deepEqual(run.files.toSorted(), paths.toSorted());
  });
}

function repoWith(before, after) {
  const repo = makeRepo();
  repo.commit("Start", { "README.md": "A shop.\n", ...before });
  repo.commit("Добавить расчёт 🎉", after);
  return repo;
}

/** Ways to store the same lines. Each takes text with `\n` and a final newline. */
const FORMS = {
  plain: (text) => text,
  CRLF: (text) => text.replaceAll("\n", "\r\n"),
  BOM: (text) => `\ufeff${text}`,
  "no final newline": (text) => text.slice(0, -1),
  "BOM, CRLF, no final newline": (text) => `\ufeff${text.slice(0, -1).replaceAll("\n", "\r\n")}`,
  "mixed line endings": (text) => text.replace("\n", "\r\n"),
};

/** One commit holds a file for each entry, `[path, source, result]`; each must give its one case. */
async function assertEachGives(probe, entries) {
  const repo = repoWith({}, Object.fromEntries(entries));
  const { cases } = await injectInto(repo, { probe, count: 99 });
  const paths = cases.map(({ anchors }) => anchors[0].file);
  assert.deepEqual(paths.toSorted(), entries.map(([path]) => path).toSorted());
  // The cases are in different files, so their patches add up.
  const patch = cases.map((kase) => kase.patch).join("");
  const results = Object.fromEntries(entries.map(([path, , result]) => [path, result]));
  await assertGives(repo, { ...cases[0], patch }, results);
  return cases;
}

function inEveryForm(ending, source, result) {
  return Object.entries(FORMS).map(([name, form]) => [
    `src/${name}${ending}`,
    form(source),
    form(result),
  ]);
}

describe("with Cyrillic and emoji before it, in any line ending, with a BOM or no final newline", () => {
  const PYTHON = 'TITLE = "Счёт 👩‍💻"\n\n\ndef add(self):\n';
  const GO = 'package счёт\n\nconst title = "Счёт 👩‍💻"\n\nfunc (c *Counter) Add() {\n';
  const JAVA = 'class Counter {\n  String title = "Счёт 👩‍💻";\n\n  void add() {\n';

  test("a rule changes only its match, and anchors it on the right line", async () => {
    const line = (limit) => `const a = "я";\nconst b = ["ё😀", take("😀", ${limit}), "ж"];\n`;
    const rule = { pattern: "take($WHAT, 30)" };
    const variants = [{ language: "typescript", rule, replace: "take({{WHAT}}, 0)" }];
    const probe = { class: "no-limit", defect: "{{WHAT}} has no limit.", variants };
    for (const kase of await assertEachGives(probe, inEveryForm(".ts", line(30), line(0)))) {
      assert.equal(kase.defect, '"😀" has no limit.');
      assert.deepEqual([kase.anchors[0].start, kase.anchors[0].end], [2, 2]);
    }
  });

  test("a regular expression changes only its match, on the first line or the last", async () => {
    await assertEachGives(NO_WAIT, [
      ...inEveryForm(".first", "почта📮 wait 30\nконец\n", "почта📮 wait 0\nконец\n"),
      ...inEveryForm(".last", "начало\nпочта📮 wait 30\n", "начало\nпочта📮 wait 0\n"),
    ]);
  });

  test("lines that are removed or indented anew leave the others alone", async () => {
    // A lock that nothing else takes would be a tell.
    const holder = "\nfunc (c *Counter) Hold() {\n\tc.mu.Lock()\n}\n";
    await assertEachGives("dropped-lock", [
      ...inEveryForm(
        ".py",
        `${PYTHON}    with self.lock:\n        self.имя = "🙂"\n        self.count += 1\n`,
        `${PYTHON}    self.имя = "🙂"\n    self.count += 1\n`,
      ),
      ...inEveryForm(
        ".go",
        `${GO}\tc.mu.Lock()\n\tdefer c.mu.Unlock()\n\tc.счёт++\n}\n${holder}`,
        `${GO}\tc.счёт++\n}\n${holder}`,
      ),
      ...inEveryForm(
        ".java",
        `${JAVA}    synchronized (this) {\n      a++;\n      б++;\n    }\n  }\n}\n`,
        `${JAVA}    a++;\n    б++;\n  }\n}\n`,
      ),
    ]);
  });

  test("inserted lines and imports take the file's line ending and stay behind its BOM", async () => {
    const edit = { after: "sleep(1)\nlog()", imports: ["from time import sleep"] };
    const variants = [{ language: "python", rule: { pattern: "send($A)" }, ...edit }];
    const source = 'def notify():\n    send("привет 👋")\n';
    const result = `from time import sleep\n\n\n${source}    sleep(1)\n    log()\n`;
    const entries = inEveryForm(".py", source, result).filter(([path]) => !path.includes("mixed"));
    await assertEachGives({ class: "slow", defect: "It sleeps.", variants }, entries);
  });
});

test("characters that other tools take for line breaks or diff syntax are kept", async () => {
  const odd = ["a\rb", "a\fb", "a\u2028b", "a\u0085b", "a\ufffdb", "e\u0301 \t", "$& {{x}}"];
  const syntax = ["-- a/x", "++ b/x", "@@ -1 +1 @@", "diff --git a/x b/x", "\\ No newline"];
  const around = (line, wait) => `${line}\nmail wait ${wait} ${line}\n${line}\n`;
  await assertEachGives(
    NO_WAIT,
    [...odd, ...syntax].map((line, index) => [`${index}.txt`, around(line, 30), around(line, 0)]),
  );
});

test("a path may hold spaces, Cyrillic, emoji, quotes and what a shell or a glob would read", async () => {
  const paths = ["my docs/a b.txt", "папка/файл 🎉.txt", 'say "hi".txt', "tab\there", "a\\b"];
  const more = ["-rf", "[id]/*.txt", ":(top)x", "a b/c b/d", "ends in a space "];
  await assertEachGives(
    NO_WAIT,
    [...paths, ...more].map((path) => [path, "mail wait 30\n", "mail wait 0\n"]),
  );
});

describe("in a renamed file", () => {
  const OLD = `old wait 30\n${"an unchanged line\n".repeat(9)}`;
  const probe = { ...NO_WAIT, variants: [{ ...NO_WAIT.variants[0], files: ["**/*.conf"] }] };

  for (const from of ["старое имя.conf", "another ending.txt"]) {
    test(`only the added lines are sites, after a move from "${from}"`, async () => {
      const moved = { [from]: null, "new name.conf": `${OLD}new wait 30\n` };
      const repo = repoWith({ [from]: OLD }, moved);
      const { cases } = await injectInto(repo, { probe, count: 9, commit: "HEAD" });
      assert.equal(cases.length, 1);
      await assertGives(repo, cases[0], { "new name.conf": `${OLD}new wait 0\n` });
    });
  }
});

test("binary and non-UTF-8 files, links and submodules are no sites, and stay as they are", async () => {
  const SITE = "mail wait 30\n";
  const repo = makeRepo();
  const submodule = (path, digit) => {
    repo.write({ [`${path}/.keep`]: "" });
    repo.write({ [`${path}/.keep`]: null });
    repo.git("update-index", "--add", "--cacheinfo", `160000,${digit.repeat(40)},${path}`);
  };
  submodule("moved.module", "1");
  repo.commit("Start", { "becomes a link": "text\n", "gone.bin": Buffer.from([0, 1]) });

  submodule("moved.module", "2");
  submodule("new.module", "3");
  repo.write({
    "becomes a link": null,
    "gone.bin": null,
    empty: "",
    "image.bin": Buffer.from(`\0\n${SITE}`),
    "late zero.bin": `${SITE}${"x".repeat(9000)}\n\0\n`,
    "cp1251.txt": Buffer.from(`${SITE}\xef\xf0\xe8\n`, "latin1"),
    "utf16.txt": Buffer.from(`\ufeff${SITE}`, "utf16le"),
    "run.sh": SITE,
  });
  chmodSync(join(repo.root, "run.sh"), 0o755);
  symlinkSync("mail wait 30", join(repo.root, "dangling"));
  symlinkSync("run.sh", join(repo.root, "becomes a link"));
  repo.commit("Add one of everything");
  assert.equal(repo.git("ls-files", "--stage").match(/^1[26]0000/gm).length, 4);

  const subproject = { files: ["**"], find: "Subproject", replace: "x" };
  const probe = { ...NO_WAIT, defect: "Wrong.", variants: [...NO_WAIT.variants, subproject] };
  const config = { checks: { build: ["git", "status"] } };
  const { cases } = await injectInto(repo, { probe, config, count: 9 });
  assert.deepEqual(
    cases.map(({ anchors, checked }) => [anchors[0].file, checked]),
    [["run.sh", ["build"]]],
  );
  await assertGives(repo, cases[0], { "run.sh": "mail wait 0\n" });
});

describe("missing-test", () => {
  const price = (body) => `def price(total):\n    return ${body}\n`;
  const OLD = 'def test_small():\n    assert price(5) == 5, "мало 🪙"\n';
  const NEW = "def test_large():\n    assert price(200) == 190\n";
  const before = { "shop/price.py": price("total") };
  const after = { "shop/price.py": price("total - 10 if total > 100 else total") };

  test("gives each older test file its bytes back, removes new ones, and anchors on the source", async () => {
    const older = inEveryForm("_test.py", OLD, `${OLD}\n\n${NEW}`);
    const originals = Object.fromEntries(older);
    const extended = Object.fromEntries(older.map(([path, , text]) => [path, text]));
    const added = { "tests/цена 2/test_price.py": FORMS["BOM, CRLF, no final newline"](NEW) };
    const repo = repoWith({ ...before, ...originals }, { ...after, ...extended, ...added });
    const { cases } = await injectInto(repo, { probe: "missing-test" });
    assert.deepEqual(cases[0].anchors[0], { file: "shop/price.py", start: 2, end: 2 });
    await assertGives(repo, cases[0], { ...originals, "tests/цена 2/test_price.py": null });
  });

  test("has no site where one of the tests is in a file that it cannot edit", async () => {
    const legacy = Buffer.from(`# \xef\xf0\xe8\n${NEW}`, "latin1");
    const tests = { "tests/test_price.py": NEW, "tests/test_legacy.py": legacy };
    const repo = repoWith(before, { ...after, ...tests });
    assert.deepEqual((await injectInto(repo, { probe: "missing-test" })).cases, []);
  });
});
