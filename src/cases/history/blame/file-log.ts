// Reads what the earlier commits of a fixed file did to it, and how near to the fix.

import { git } from "../../../git/git.ts";
import type { History } from "../../../git/history.ts";
import { type Block, originalLine, readPatch } from "../../../git/patch.ts";
import { editOf, type FixedFile } from "../fix.ts";
import { isCode } from "./cosmetic.ts";
import { balanceOf, type Edit, editsIn, together, undone } from "./likeness.ts";

/** What an earlier commit did to a file that a fix changed. Blame sees none of what it removed. */
export interface Touch {
  commit: string;
  /** The file's path in that commit. */
  file: string;
  /** Its changes to code, the nearest to one of the fix first. */
  changes: Change[];
  /** How much of its work around the fix the fix takes back, in pairs of tokens. */
  undone: number;
  /** The lines that it took out and the fix puts back, each at the line that took its place. */
  restored: { line: number; code: string }[];
}

export interface Change {
  /** Where the nearest change of the fix falls in that commit's file. */
  spot: number;
  /** The lines between the two. */
  gap: number;
  /** The lines of code that it wrote, the nearest to the spot first; none if it only removed some. */
  written: number[];
  code: string;
}

const AROUND = 10;
const LOOK_BACK = 40;
/** A removed line counts as put back only from this length: shorter ones recur by chance. */
const SHORTEST_RESTORED = 12;

/** The latest commits of a fixed file, newest first. */
export async function touchesOf(
  history: History,
  parent: string,
  file: FixedFile,
): Promise<Touch[]> {
  const { oldPath, before, blocks } = file;
  if (oldPath === null || before === null) return [];
  const mending = editOf(file);
  const balance = balanceOf(mending);
  const present = new Set(before.split("\n").map((line) => line.trim()));
  const wanted = new Set(
    mending.added.filter(
      (line) => !present.has(line) && line.length >= SHORTEST_RESTORED && isCode(line),
    ),
  );
  let spots = blocks.flatMap(({ oldStart, oldCount }) => [oldStart, oldStart + oldCount]);
  if (spots.length === 0) return [];

  // No --follow: it reads every file of a tree in search of copies, and found no more culprits.
  const options = ["--no-merges", "-p", "-U0", `-${LOOK_BACK}`, "--format=%x00%H"];
  const log = await git(history, ["log", ...options, parent, "--", `:(literal)${oldPath}`]);
  const touches: Touch[] = [];
  for (const logged of log.split("\0").slice(1)) {
    const [patch] = readPatch(logged);
    // Without its old name, a renamed file looks as if all of it had been written here.
    if (!patch || patch.oldPath === null || patch.deleted) continue;
    const hunks = editsIn(patch).map((edit) => ({ ...edit, ...nearest(edit.block, spots) }));
    touches.push({
      commit: logged.slice(0, logged.indexOf("\n")),
      file: patch.path,
      changes: hunks.flatMap(changeIn).sort((a, b) => a.gap - b.gap),
      undone: undone(balanceOf(together(hunks.filter(({ gap }) => gap <= AROUND))), balance),
      restored: hunks.flatMap(({ block, removed }) =>
        removed
          .filter((code) => wanted.delete(code))
          .map((code) => ({ code, line: block.newStart })),
      ),
    });
    spots = spots.map((spot) => originalLine(patch.blocks, spot));
  }
  return touches;
}

type Distance = Pick<Change, "spot" | "gap">;

function nearest({ newStart, newCount }: Block, spots: readonly number[]): Distance {
  const gapTo = (spot: number): number => Math.max(newStart - spot, spot - newStart - newCount, 0);
  const spot = spots.reduce((a, b) => (gapTo(b) < gapTo(a) ? b : a));
  return { spot, gap: gapTo(spot) };
}

function changeIn({
  block,
  added,
  removed,
  spot,
  gap,
}: Edit & Distance & { block: Block }): Change[] {
  const written = added
    .flatMap((code, at) => (isCode(code) ? [block.newStart + at] : []))
    .sort((a, b) => Math.abs(a - spot) - Math.abs(b - spot));
  const [first] = written;
  const code = first === undefined ? removed.find(isCode) : added[first - block.newStart];
  return code === undefined ? [] : [{ spot, gap, written, code }];
}
