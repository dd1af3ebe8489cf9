// The commits before a change, as they would be had the hidden files never been committed.

import pLimit from "p-limit";
import { git, unquotePath } from "../git/git.ts";
import { type Commit, type History, lacksObjects, readCommit } from "../git/history.ts";
import { commitCommand, IMPORT } from "../git/import.ts";
import type { Case } from "../model/case.ts";
import { type PathTest, pathTest } from "../system/globs.ts";
import { type Listed, marked } from "./hiding.ts";

/** What a change stands on. */
export interface Footing {
  /** The commit whose author and message the base takes, if there is one to show. */
  below?: Commit;
  /** The base's parents; null if it stands for all of the history. */
  past: string[] | null;
  notes: string[];
}

/** The work on one repository's past, which its cases share. */
interface Past {
  patterns: readonly string[];
  /** Commits that are done, with all before them. */
  tips: string[];
  /** What stands for each commit that cannot be shown as it is; null if nothing does. */
  standIns: Map<string, string | null>;
  inTurn: ReturnType<typeof pLimit>;
}

const pasts = new WeakMap<History, Past>();

const LOG = [
  ...["-c", "core.quotepath=true", "log", "--stdin", "--topo-order", "--reverse", "--root"],
  ...["--raw", "--no-abbrev", "--no-renames", "--diff-merges=first-parent"],
  "--format=%x00%H %P%x00%B%x00",
];
const NAMES_BEBUG = /bebug/i;

/** Every sandbox gets a copy of the history. */
const MOST_COMMITS = 100_000;
const SHALLOW =
  "This clone is shallow, so git log and git blame in the sandbox stop where it does. `git fetch --unshallow` gets the rest of the history.";

type Shown = Pick<Case, "id" | "commit" | "onTop">;

export async function footingOf(
  history: History,
  spec: { case: Shown; hidden: readonly string[]; history?: boolean },
  parent: Commit | null,
): Promise<Footing> {
  const why = spec.history && (await whyNoPast(history, spec.case));
  if (spec.history && !why) {
    const below = (parent && (await visiblePast(history, parent.id, spec.hidden))) ?? undefined;
    return { below, past: below?.parents ?? [], notes: history.shallow.size > 0 ? [SHALLOW] : [] };
  }
  return {
    // A case that reverses a fix has that fix for its parent, whose message would tell the reviewer
    // what the defect is.
    below: parent && !spec.case.onTop ? discreet(parent) : undefined,
    past: null,
    notes: why
      ? [
          `${why}, so the sandbox has no history: git log and git blame credit every older line to one commit.`,
        ]
      : [],
  };
}

async function whyNoPast(history: History, { id, commit, onTop }: Shown): Promise<string | null> {
  if (onTop) return `Case ${id} undoes a fix, which would give it away`;
  if (await lacksObjects(history, commit))
    return "This partial clone (made with --filter) lacks the files of earlier commits";
  const count = await git(history, ["rev-list", "--count", `-${MOST_COMMITS + 1}`, commit]);
  return Number(count) > MOST_COMMITS
    ? `More than ${MOST_COMMITS.toLocaleString("en")} commits are too many to copy`
    : null;
}

/** An earlier commit as a reviewer sees it. A message that names bebug would tell of the test. */
function discreet(commit: Commit): Commit {
  return NAMES_BEBUG.test(commit.message) ? { ...commit, message: "Update files\n" } : commit;
}

/**
 * The commit that stands for `id`; null if all up to it is hidden. Commits keep their hashes as far
 * as the first that has something to hide, and one that changed only hidden files is left out.
 */
function visiblePast(
  history: History,
  id: string,
  patterns: readonly string[],
): Promise<Commit | null> {
  const known = pasts.get(history);
  const past: Past =
    known?.patterns === patterns
      ? known
      : { patterns, tips: [], standIns: new Map(), inTurn: pLimit(1) };
  pasts.set(history, past);
  return past.inTurn(async () => {
    await rewrite(history, past, id);
    const standIn = past.standIns.get(id);
    return standIn === null ? null : readCommit(history, standIn ?? id);
  });
}

async function rewrite(history: History, past: Past, tip: string): Promise<void> {
  const range = [tip, ...past.tips.map((done) => `^${done}`)];
  const fields = (await git(history, LOG, `${range.join("\n")}\n`)).split("\0");
  const matches = pathTest(past.patterns);
  /** Until the import, a new commit is known by its mark. */
  const standIns = new Map(past.standIns);
  const commands: string[] = [];
  for (let at = 1; at < fields.length; at += 3) {
    const [ids = "", message = "", raw = ""] = fields.slice(at, at + 3);
    const [id = "", ...parents] = ids.trim().split(" ");
    const { edits, hides } = await visibleEdits(history, raw, matches);
    const tells = hides || NAMES_BEBUG.test(message);
    if (!tells && !history.shallow.has(id) && !parents.some((one) => standIns.has(one))) continue;
    const visible = parents.map((one) => (standIns.has(one) ? (standIns.get(one) ?? null) : one));
    if (tells && edits.length === 0 && (hides || parents.length < 2)) {
      standIns.set(id, visible[0] ?? null);
      continue;
    }
    const mark = commands.length + 1;
    const commit = discreet((await readCommit(history, id)) as Commit);
    commands.push(`${commitCommand(mark, commit, visible)}${edits.join("")}\nget-mark :${mark}\n`);
    standIns.set(id, `:${mark}`);
  }
  const stream = `${commands.join("")}reset refs/heads/staging\n`;
  const made = commands.length > 0 ? (await git(history, IMPORT, stream)).split("\n") : [];
  for (const [id, name] of standIns)
    past.standIns.set(id, name?.startsWith(":") ? (made[Number(name.slice(1)) - 1] ?? null) : name);
  past.tips.push(tip);
}

/** The import commands for what a commit did to visible files, and whether it touched others. */
async function visibleEdits(
  history: History,
  raw: string,
  matches: PathTest,
): Promise<{ edits: string[]; hides: boolean }> {
  const rows = [...raw.matchAll(/^:(\d+) (\d+) (\w+) (\w+) \w\t(.+)$/gm)];
  const side = (index: number): Promise<(Listed & { printed?: string })[]> =>
    marked(
      history,
      rows
        .map((row) => ({
          mode: row[index] ?? "",
          id: row[index + 2] ?? "",
          path: unquotePath(row[5] ?? ""),
          // As git printed it, which also carries a name that is not UTF-8.
          printed: row[5],
        }))
        .filter(({ mode }) => mode !== "000000"),
      matches,
    );
  const [before, after] = await Promise.all([side(1), side(2)]);
  const edits = [
    ...before.flatMap(({ hidden, printed }) => (hidden ? [] : `D ${printed}\n`)),
    ...after.flatMap(({ hidden, mode, id, printed }) =>
      hidden ? [] : `M ${mode} ${id} ${printed}\n`,
    ),
  ];
  return { edits, hides: edits.length < before.length + after.length };
}
