import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { sceneOf } from "../../src/calls/scene.ts";
import { withSession } from "../../src/calls/session.ts";
import { endingsOf } from "../../src/code/syntax.ts";
import { makeRepo, tempFolder, writeFiles } from "../support/repo.ts";
import { timed, timedBebug } from "./timing.ts";

const NOWHERE = `class: nowhere
defect: The second argument is gone.
variants:
  - language: typescript
    rule: { pattern: "calledNowhere($A, spareArgument)" }
    replace: "calledNowhere({{A}})"
`;

/** A search of the whole history for a probe that has no site. */
export function fruitlessSearch(repo) {
  const dir = tempFolder();
  writeFiles(dir, { "probes/nowhere.yaml": NOWHERE });
  return timedBebug(["inject", "nowhere", "--repo", repo, "--dir", dir], { expected: [3] });
}

/**
 * A search that asks for more cases than a history has, so that it reads and parses all of it.
 * `inverted-condition` parses most; `second-way` looks through each commit's tree.
 */
export function wholeHistorySearch(repo, defectClass) {
  const args = ["inject", defectClass, "--count", "100000", "--repo", repo, "--dir", tempFolder()];
  return timedBebug(args, { expected: [0, 3] });
}

export function gitLog(repo) {
  const files = endingsOf("typescript").map((ending) => `*${ending}`);
  return timed("git", ["log", "-p", "-U0", "--", ...files], { cwd: repo });
}

/** The first sandbox of HEAD, from staging its two commits to the files on disk. */
export function sandbox(repo) {
  return withSession({ repo, dir: tempFolder() }, async (session) => {
    const started = performance.now();
    const kase = { id: "", commit: session.history.head, patch: "" };
    const scene = await sceneOf(session, { case: kase, control: true, layout: "committed" });
    await scene.layOut(join(tempFolder(), "repo"));
    return { seconds: (performance.now() - started) / 1000 };
  });
}

/** In a clone, since it writes to the repository. */
export function worktreeAdder(repo) {
  const cwd = tempFolder();
  execFileSync("git", ["clone", "--quiet", "--shared", "--no-checkout", repo, cwd]);
  return () =>
    timed("git", ["worktree", "add", "--quiet", "--detach", join(tempFolder(), "repo")], { cwd });
}

/** A repository whose every commit rewrites 20 lines of one of 50 files. */
export function historyOf(commits) {
  const { root } = makeRepo();
  const data = (text) => `data ${text.length}\n${text}\n`;
  const input = Array.from({ length: commits }, (_, at) => {
    const code = Array.from(
      { length: 20 },
      (_, line) => `export const v${line} = step(${at}, ${line});\n`,
    );
    const head = `commit refs/heads/main\ncommitter dev <dev@example.com> ${1_700_000_000 + at} +0000\n`;
    return `${head}${data(`Step ${at}`)}M 100644 inline src/f${at % 50}.ts\n${data(code.join(""))}`;
  });
  execFileSync("git", ["fast-import", "--quiet"], { cwd: root, input: input.join("") });
  return root;
}
