// Puts an escaped defect before a reviewer: the commit that brought it, or else its fix undone.

import { posix } from "node:path";
import { changesBetween, changesIn } from "../../git/diff-commits.ts";
import { git } from "../../git/git.ts";
import { type Commit, type History, readCommit } from "../../git/history.ts";
import { changedSpans, makePatch, originalSpan, readPatch } from "../../git/patch.ts";
import type { Case } from "../../model/case.ts";
import { InputError } from "../../model/errors.ts";
import type { Span } from "../../model/finding.ts";
import { CLEAR_LEAD, isDirect } from "../../model/journal.ts";
import { groupBy, sumOf } from "../../model/lists.ts";
import { near } from "../../model/near.ts";
import { count } from "../../model/wording.ts";
import type { PathTest } from "../../system/globs.ts";
import { subjectOf } from "../freeze.ts";
import { rangesOf } from "./blame/blame.ts";
import { type Clue, isDistant } from "./blame/clues.ts";
import { type Suspect, suspectsOf } from "./blame/rank.ts";
import { commitNamed } from "./commits.ts";
import { diffOf, type Fix } from "./fix.ts";
import { culpritNamedIn } from "./fix-log.ts";

/** How an escaped defect is put before a reviewer, and why so. */
export interface Trace {
  /** Null where no commit is known. */
  introduced: Commit | null;
  foundBy: "person" | "message" | "blame";
  /** Blame alone chose the commit that is replayed, and on little evidence. */
  closeCall: boolean;
  suspects: Suspect[];
  /** Why the fix is reversed; null where the commit is replayed. */
  reversedBecause: string | null;
  shown: Pick<Case, "commit" | "subject" | "message" | "onTop" | "patch" | "anchors" | "fix">;
}

/** What is known of a defect beyond its fix. */
export interface Known {
  /** The hash of the commit that introduced it; null if none is to be replayed. */
  introduced?: string | null;
  places?: readonly Span[];
}

/** More changed lines than this are an import or a rewrite, which nobody reviewed line by line. */
const LARGEST_REPLAY = 3000;
/** The context lines of a diff, and one more for a place between two lines. */
export const SLACK = 4;

/** Finds the commit that introduced what `fix` mends, unless it is known, and makes a change of it. */
export async function traceFix(
  history: History,
  fix: Fix,
  hidden: PathTest,
  known: Known = {},
): Promise<Trace> {
  if (known.introduced) await refuseLater(history, fix, known.introduced);
  const suspects = await suspectsOf(history, fix);
  const given = known.introduced !== undefined;
  const said = given ? null : await blamedByMessage(history, fix);
  // Lines from before a shallow clone's end cannot be weighed against weaker clues.
  const direct = suspects.find(({ clues }) => clues.some(isDirect));
  const best = direct && history.shallow.has(direct.commit) ? direct : suspects[0];
  const id = given ? known.introduced : (said ?? best?.commit);
  const introduced = id ? await readCommit(history, id) : null;
  const foundBy = given ? "person" : said ? "message" : "blame";
  const found = { introduced, foundBy, suspects } as const;
  const reversed = (because: string): Trace => ({
    ...found,
    closeCall: false,
    reversedBecause: because,
    shown: reversal(fix),
  });
  if (!introduced && given) return reversed("the commit that introduced the defect is unknown");
  if (!introduced) return reversed("the fix only adds files, so there is no line to blame");
  const name = introduced.id.slice(0, 7);
  if (history.shallow.has(introduced.id)) {
    throw new InputError(
      `This shallow clone ends at ${name}, and the defect that ${fix.id.slice(0, 7)} fixes is at least that old.`,
      "Run `git fetch --unshallow`, then the same command again.",
    );
  }
  const own = (await changesIn(history, introduced)).filter(({ path }) => !hidden(path));
  const size = sumOf(
    own.flatMap(({ blocks }) => blocks),
    ({ oldCount, newCount }) => oldCount + newCount,
  );
  if (size > LARGEST_REPLAY)
    return reversed(`${name} changed ${count(size, "line")}, too many for one review`);

  const { clues = [], share = 0 } = suspects.find(({ commit }) => commit === introduced.id) ?? {};
  const changed = changedSpans(own.filter(({ deleted }) => !deleted));
  const inDiff = (place: Span): boolean => changed.some((span) => near(span, place, SLACK));
  const blamed = isDistant(clues) ? await placesIn(history, fix, introduced.id) : spansOf(clues);
  // The harm may show in lines that the commit left alone, but the first anchor is in its diff.
  const { places = [] } = known;
  const anchors = places.some(inDiff)
    ? [...places.filter(inDiff), ...places.filter((place) => !inDiff(place))]
    : blamed.filter(inDiff);
  if (anchors.length === 0) return reversed(`the fix touches no line near those of ${name}`);
  const subject = subjectOf(introduced.message);
  return {
    ...found,
    closeCall: foundBy === "blame" && (share < CLEAR_LEAD || !clues.some(isDirect)),
    reversedBecause: null,
    shown: { commit: introduced.id, subject, patch: "", anchors, fix: diffOf(fix) },
  };
}

/** The earlier commit that the fix's message blames, if there is one. */
export async function blamedByMessage(history: History, fix: Fix): Promise<string | null> {
  const name = culpritNamedIn(fix.message);
  const said = name && (await commitNamed(history, name));
  return said && (await precedes(history, said, fix)) ? said : null;
}

export async function precedes(history: History, earlier: string, fix: Fix): Promise<boolean> {
  return (await git(history, ["rev-list", "-1", earlier, `^${fix.parent}`])) === "";
}

async function refuseLater(history: History, fix: Fix, named: string): Promise<void> {
  if (await precedes(history, named, fix)) return;
  throw new InputError(
    `${named.slice(0, 7)} cannot have introduced the defect: it is not among the commits before the fix ${fix.id.slice(0, 7)}.`,
    "If it was rebased or squashed, name the commit that it became. Or name none, and blame finds it.",
  );
}

/** The best evidence alone: a finding on a line that is merely close by is no hit. */
function spansOf(clues: readonly Clue[]): Span[] {
  const direct = clues.filter(isDirect);
  const adjacent = clues.filter((clue) => clue.adjacent);
  const best = direct.length + adjacent.length > 0 ? [...direct, ...adjacent] : clues;
  return [...groupBy(best, ({ file }) => file)].flatMap(([file, own]) => {
    const rank = ({ start, end }: Omit<Span, "file">): number =>
      own.findIndex(({ line }) => start <= line && line <= end);
    return rangesOf(own.map(({ line }) => line))
      .sort((a, b) => rank(a) - rank(b))
      .map((range) => ({ file, ...range }));
  });
}

/** Where the lines of the fix stood in a commit that blame does not lead to. */
async function placesIn(history: History, fix: Fix, commit: string): Promise<Span[]> {
  const since = await changesBetween(history, commit, fix.parent);
  return fix.files.flatMap(({ oldPath, blocks }) => {
    const later = since.find(({ path }) => path === oldPath);
    const file = later ? later.oldPath : oldPath;
    if (oldPath === null || file === null) return [];
    return blocks.map(({ oldStart, oldCount }) => {
      const span = { file: oldPath, start: oldStart, end: oldStart + Math.max(oldCount, 1) - 1 };
      return { ...originalSpan(since, span), file };
    });
  });
}

/** The fix undone as a change of its own, under a message that says nothing of a fix. */
function reversal({ id, files }: Fix): Trace["shown"] {
  const patch = makePatch(
    files.map(({ path, before, after }) => ({ path, before: after, after: before })),
  );
  const undone = readPatch(patch);
  const kept = undone.filter(({ deleted }) => !deleted);
  const anchors = changedSpans(kept.length > 0 ? kept : undone);
  const subject = `Update ${posix.basename(anchors[0]?.file ?? "")}`;
  return { commit: id, subject, message: `${subject}\n`, onTop: true, patch, anchors };
}
