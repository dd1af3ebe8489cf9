import assert from "node:assert/strict";
import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { withSession } from "../../src/calls/session.ts";
import { listTree } from "../../src/git/history.ts";
import { calibrate, inject } from "../../src/index.ts";
import { renderHtml } from "../../src/report/html/page.ts";
import { renderJunit } from "../../src/report/junit.ts";
import { renderMarkdown } from "../../src/report/markdown.ts";
import { stage } from "../../src/sandbox/stage.ts";
import { report } from "../../src/workflows/report.ts";
import { makeRepo, tempFolder, writeFiles } from "../support/repo.ts";
import { client, makeTeam, PROBE } from "../support/team.ts";

const other = makeTeam();
other.config("profiles: { default: [net] }\n");
other.write({ ".bebug/journal/lost.md": "---\r\nclass: no-deadline\r\n---\r\n# No deadline\r\n" });
await calibrate(other.at);
const result = await report(other.at);
const copyWorkspace = (repo, folder) =>
  cpSync(join(other.root, ".bebug"), join(repo.root, folder), { recursive: true });

/** The files of the two trees that a reviewer gets. */
function trees(at, commit, patch = "") {
  return withSession(at, async ({ history, hidden }) => {
    const spec = { case: { id: "c", commit, patch }, control: false, hidden };
    const { base, head } = await stage(history, spec);
    const paths = async (id) => (await listTree(history, id)).map(({ path }) => path);
    return [await paths(base), await paths(head)];
  });
}

test("other workspaces, and reports under any name, are in neither tree of any commit", async () => {
  const repo = makeRepo();
  for (const folder of ["api/.bebug", "web", "tools/review", "old"]) copyWorkspace(repo, folder);
  const own = { "docs/tools.md": "## bebug: how we use it\n", "web/reports/sales.json": "{}" };
  repo.commit("Start", {
    ...own,
    "tools/review/bebug.yaml": null,
    "site/index.htm": [...renderHtml(result)].join(""),
    REVIEWERS: `# Ours\n\n${renderMarkdown(result)}`.replaceAll("\n", "\r\n"),
    "ci/out.txt": Buffer.from(`\ufeff${renderJunit(result)}`, "utf16le"),
    "ci/result.json": JSON.stringify(result),
  });
  repo.git("rm", "-r", "old", "site");
  const commit = repo.commit("Load", { "lib/a.rb": client("a"), "new.md": renderMarkdown(result) });
  repo.git("rm", "-r", ".");
  repo.commit("Clear");
  const [docs, sales] = Object.keys(own);
  assert.deepEqual(await trees({ repo: repo.root }, commit), [
    [docs, sales],
    [docs, "lib/a.rb", sales],
  ]);
});

test("a commit stages the same whichever was staged before it", async () => {
  const repo = makeRepo();
  const commits = [
    repo.commit("One", { "a/b.rb": "1", "notes.md": renderMarkdown(result), z: "1" }),
    repo.commit("Two", { z: null, "z/y.rb": "2", "notes.md": "Ours", "secret/x": "2" }),
    repo.commit("Three", { "a/b.rb": null, "a.rb": "3", "out.xml": renderJunit(result) }),
  ];
  const staged = (order) =>
    withSession({ repo: repo.root }, async ({ history }) => {
      const [all, hidden] = [{}, ["secret"]];
      for (const commit of order)
        all[commit] = await stage(history, { case: { commit, patch: "" }, control: true, hidden });
      return commits.map((commit) => all[commit]);
    });
  const forwards = await staged(commits);
  assert.deepEqual(await staged(commits.toReversed()), forwards);
  assert.deepEqual(
    forwards.map(({ files }) => files.join(" ")),
    ["a/b.rb z", "a/b.rb z/y.rb", "a.rb notes.md z/y.rb"],
  );
});

for (const folder of ["", "api"]) {
  test(`a workspace in the project's folder "${folder}" hides its own files and no others`, async () => {
    const repo = makeRepo();
    const at = { repo: repo.root, dir: join(repo.root, folder) };
    repo.commit("Start");
    copyWorkspace(repo, folder);
    const own = {
      "journal/2020.md": "# A year\n",
      "package.json": "{}",
      "passes/inlining.md": "# Inlining\n",
      "probes/alive.rb": "true\n",
      "reports/cases/list.rb": client("list"),
      "reports/layout.json": "{}",
    };
    writeFiles(at.dir, own);
    const paths = Object.keys(own).map((path) => join(folder, path));
    assert.deepEqual(await trees(at, repo.commit("Add reports")), [[], paths]);
    const { cases } = await inject({ ...at, probe: "no-deadline" });
    assert.equal(cases[0].anchors[0].file, join(folder, "reports/cases/list.rb"));
  });
}

test("no defect goes into a file that is hidden for its content", async () => {
  const team = makeTeam({ sites: 0 });
  team.write({ ".bebug/probes/ruby-get.yaml": PROBE.replace("*.rb", "*.{rb,md}") });
  team.commit("Load", { "lib/a.rb": client("a") });
  const path = "api/passes/net.md";
  const commit = team.commit("Add a pass", { [path]: `---\ncatches: [x]\n---\n${client("b")}` });
  const { cases } = await inject({ ...team.at, probe: "no-deadline", count: 2 });
  assert.deepEqual(
    cases.map(({ anchors }) => anchors[0].file),
    ["lib/a.rb"],
  );

  team.write({ [path]: readFileSync(join(team.root, path), "utf8").replace(", timeout: 7", "") });
  const [folder, diff] = [tempFolder(), `${team.git("diff")}\n`];
  writeFiles(folder, { "a.patch": diff });
  const patch = join(folder, "a.patch");
  await assert.rejects(calibrate({ ...team.at, passes: ["net"], patch }), /no reviewer sees/);
  await assert.rejects(trees(team.at, commit, diff), /no reviewer sees/);
});
