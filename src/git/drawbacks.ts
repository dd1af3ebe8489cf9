// What makes a place second best for a case: a commit off the default branch, or code that is not the product's.

import type { PathTest } from "../system/globs.ts";
import { git } from "./git.ts";
import { type History, readText } from "./history.ts";
import { codeMapOf } from "./main-language.ts";
import { bannerOf } from "./path-kinds.ts";
import { findCommit } from "./repository.ts";

export type Drawback = "branch" | "copy" | "tooling" | "language";

export interface Drawbacks {
  ofCommit(id: string): Drawback[];
  /** Those that show without reading the file. */
  ofPath(path: string): Drawback[];
  ofFile(path: string, text: string): Promise<Drawback[]>;
  /** Those of every file at HEAD that a search reaches, so that it cannot do better. */
  sharedBy(reachesAny: (paths: string[]) => boolean): Drawback[];
}

/** A checkout in CI often has only the last two. */
const DEFAULT_BRANCH = [
  "remotes/origin/HEAD",
  "heads/main",
  "heads/master",
  "remotes/origin/main",
  "remotes/origin/master",
];

/** So many files show whether a banner is the project's own habit. */
const SAMPLE = 9;

/** The commits of HEAD that a squash merge would lose. None, if there is no default branch. */
export async function offDefaultBranch(history: History): Promise<Set<string>> {
  for (const name of DEFAULT_BRANCH) {
    const tip = await findCommit(history.repository, `refs/${name}`);
    if (tip === history.head) break;
    if (tip)
      return new Set((await git(history, ["rev-list", history.head, `^${tip}`])).split("\n"));
  }
  return new Set();
}

export async function readDrawbacks(history: History): Promise<Drawbacks> {
  const [off, code] = await Promise.all([offDefaultBranch(history), codeMapOf(history)]);
  const tests: [Drawback, PathTest][] = [
    ["copy", code.isMarked],
    ["tooling", code.isTooling],
    ["language", code.inMinorLanguage],
  ];
  const ofPath = (path: string): Drawback[] =>
    tests.flatMap(([drawback, has]) => (has(path) ? [drawback] : []));
  let isOwn: Promise<(banner: string) => boolean> | undefined;
  return {
    ofCommit: (id) => (off.has(id) ? ["branch"] : []),
    ofPath,
    async ofFile(path, text) {
      const banner = bannerOf(text);
      if (banner === null || code.isMarked(path)) return ofPath(path);
      isOwn ??= ownBannerTest(history, code.main);
      return (await isOwn)(banner) ? ofPath(path) : ["copy", ...ofPath(path)];
    },
    sharedBy: (reachesAny) =>
      // A file's banner can make it a copy too, so paths alone cannot tell that all are copies.
      tests.flatMap(([drawback, has]) =>
        drawback === "copy" || reachesAny(code.paths.filter((path) => !has(path)))
          ? []
          : [drawback],
      ),
  };
}

/** A banner is the project's own if it names its package, or begins as most of its files do. */
async function ownBannerTest(
  history: History,
  main: readonly string[],
): Promise<(banner: string) => boolean> {
  const step = Math.ceil(main.length / SAMPLE);
  const sample = main.filter((_, index) => index % step === 0);
  const [manifest, ...texts] = await Promise.all(
    ["package.json", ...sample].map((path) => readText(history, `${history.head}:${path}`)),
  );
  const name = /"name"\s*:\s*"(?:@.*?\/)?(.+?)"/.exec(manifest ?? "")?.[1]?.toLowerCase();
  // Years and versions change from one commit to the next.
  const opening = (banner: string): string | undefined =>
    /[a-z].*/i.exec(banner)?.[0].replace(/[^a-z]/gi, "");
  const usual = texts.map((text) => opening(bannerOf(text ?? "") ?? ""));
  return (banner) =>
    banner
      .toLowerCase()
      .split(/[^\w.-]+/)
      .some((word) => word === name || word === `${name}.js`) ||
    usual.filter((line) => line === opening(banner)).length > sample.length / 2;
}
