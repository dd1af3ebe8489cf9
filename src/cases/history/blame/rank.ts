// Ranks the commits that may have introduced the defect that a fix mends.

import pLimit from "p-limit";
import { changesIn } from "../../../git/diff-commits.ts";
import { type Commit, diffTree, type History, readCommit, timeIn } from "../../../git/history.ts";
import { compare } from "../../../model/hash.ts";
import { groupBy, sumOf } from "../../../model/lists.ts";
import { editOf, type Fix } from "../fix.ts";
import { type Clue, closeTo, elsewhere, follow, isDistant, leadsOf, restoredBy } from "./clues.ts";
import { type Touch, touchesOf } from "./file-log.ts";
import { editsIn, namesIn, together } from "./likeness.ts";

/** A commit that may have introduced the defect. */
export interface Suspect {
  commit: string;
  /** The weightiest first. */
  clues: Clue[];
  /** Its part of the evidence, from 0 to 1. */
  share: number;
}

/** Fitted to real regressions; docs/measurements.md has the method. */
const WEIGHTS = {
  blamed: 1,
  lines: 0.2,
  elsewhere: -2.2,
  names: 1.9,
  undone: 0.6,
  age: -1.15,
  late: -2.3,
};
/** How many of a file's latest commits are suspects wherever they edited it. */
const RECENT = 15;
/** A larger commit is not searched for names: it shares some with any fix, and is slow to read. */
const MOST_FILES = 100;
/** Below this share, an edit elsewhere in a file is not worth a mention. */
const LEAST_SHARE = 0.05;
const DAY = 86_400;
const AT_ONCE = 4;

/** Blame is slow, and a fix is traced again once the author has read it. */
const ranked = new WeakMap<Fix, Promise<Suspect[]>>();

/** The commits that wrote what a fix mends, the likeliest first. No commit message is read. */
export function suspectsOf(history: History, fix: Fix): Promise<Suspect[]> {
  const suspects = ranked.get(fix) ?? rank(history, fix);
  ranked.set(fix, suspects);
  return suspects;
}

async function rank(history: History, fix: Fix): Promise<Suspect[]> {
  const { clues, touches } = await gather(history, fix);
  const byCommit = groupBy(clues, ({ commit }) => commit);
  const touchesBy = groupBy(touches, ({ commit }) => commit);
  const commits = await Promise.all(
    [fix.id, ...byCommit.keys()].map((id) => readCommit(history, id)),
  );
  const [fixed, ...earlier] = commits as [Commit, ...Commit[]];
  const shared = await sharedNames(history, fix, earlier);

  const weighed = earlier.map(({ id, committer }, index) => {
    const own = (byCommit.get(id) ?? []).sort((a, b) => b.weight - a.weight);
    const lines = sumOf(own, ({ weight }) => weight);
    const odds = oddsOf({
      blamed: Number(lines > 0),
      lines: Math.log1p(lines),
      elsewhere: Number(isDistant(own)),
      names: Math.log1p(shared[index] ?? 0),
      undone: Math.log1p(sumOf(touchesBy.get(id) ?? [], ({ undone }) => undone)),
      // The longer code has been in use, the likelier that its defects have shown.
      age: Math.log(Math.max(0, timeIn(fixed.committer) - timeIn(committer)) / DAY + 30),
      // It landed when the fix had been written already.
      late: Number(timeIn(committer) > timeIn(fixed.author)),
    });
    return { commit: id, clues: own, odds };
  });
  const total = sumOf(weighed, ({ odds }) => odds);
  return weighed
    .map(({ odds, ...suspect }) => ({ ...suspect, share: odds / total }))
    .sort((a, b) => b.share - a.share || compare(a.commit, b.commit))
    .filter(({ clues, share }, rank) => rank === 0 || share >= LEAST_SHARE || !isDistant(clues));
}

function oddsOf(signs: typeof WEIGHTS): number {
  const keys = Object.keys(WEIGHTS) as (keyof typeof WEIGHTS)[];
  return Math.exp(sumOf(keys, (key) => WEIGHTS[key] * signs[key]));
}

/** A commit gets weaker clues only where it has none that is stronger. */
async function gather(history: History, fix: Fix): Promise<{ clues: Clue[]; touches: Touch[] }> {
  const leads = leadsOf(fix);
  const perFile = await pLimit(AT_ONCE).map(fix.files, (file, index) =>
    Promise.all([
      follow(history, fix, file, leads[index] ?? []),
      touchesOf(history, fix.parent, file),
    ]),
  );
  const touches = perFile.flatMap(([, own]) => own);
  const clues = [...perFile.flatMap(([own]) => own), ...touches.flatMap(restoredBy)];
  const unsuspected = (among: readonly Touch[]): Touch[] => {
    const known = new Set(clues.map(({ commit }) => commit));
    return among.filter(({ commit }) => !known.has(commit));
  };
  for (const touch of unsuspected(touches)) clues.push(...(await closeTo(history, touch)));
  const recent = perFile.flatMap(([, own]) => own.slice(0, RECENT));
  return { clues: [...clues, ...unsuspected(recent).flatMap(elsewhere)], touches };
}

/** For each commit, how many of the fix's names it uses; a name that n commits use counts 1/n. */
async function sharedNames(
  history: History,
  fix: Fix,
  commits: readonly Commit[],
): Promise<number[]> {
  const wanted = namesIn(together(fix.files.map(editOf)));
  const used = await pLimit(AT_ONCE).map(commits, async (commit) => {
    const paths = await diffTree(history, ["--name-only", "--root"], commit.id);
    if (paths.toString().split("\0").length > MOST_FILES) return [];
    const files = await changesIn(history, commit);
    const edit = together(files.flatMap(editsIn));
    return [...namesIn(edit)].filter((name) => wanted.has(name));
  });
  const users = groupBy(used.flat(), (name) => name);
  return used.map((names) => sumOf(names, (name) => 1 / (users.get(name)?.length ?? 1)));
}
