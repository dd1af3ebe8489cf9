import { originalLine, readPatch } from "../sandbox/patch.ts";
import { git } from "../system/git.ts";
import type { History } from "../system/history.ts";
import { isCode } from "./cosmetic.ts";
import type { FixedFile } from "./fix.ts";

/** What an earlier commit did to a file that a fix changed. Blame sees none of what it removed. */
export interface Touch {
  commit: string;
  /** The file's path in that commit. */
  file: string;
  /** Its changes to code within a few lines of one of the fix. */
  close: Close[];
  /** The names that both it and the fix write or remove. */
  names: string[];
  /** The lines that it took out and the fix puts back, each at the line that took its place. */
  restored: { line: number; code: string }[];
}

export interface Close {
  /** The lines that it wrote there; none if it only removed some. */
  written: number[];
  /** Where the fix's change falls in that commit's file. */
  spot: number;
  code: string;
}

const CLOSE = 3;
const LOOK_BACK = 40;
/** A shorter line is written twice by chance. */
const TELLING_LENGTH = 12;

const namesIn = (lines: readonly string[]): Set<string> =>
  new Set(lines.filter(isCode).flatMap((line) => line.match(/[A-Za-z_]\w{2,}/g) ?? []));

function linesIn(hunk: string | undefined, sign: "+" | "-"): string[] {
  const lines = (hunk ?? "").split("\n").filter((line) => line[0] === sign);
  return lines.map((line) => line.slice(1).trim());
}

/** The latest commits of a fixed file, newest first. */
export async function touchesOf(
  history: History,
  parent: string,
  { oldPath, before, after, blocks }: FixedFile,
): Promise<Touch[]> {
  if (oldPath === null || before === null) return [];
  const linesOf = (text: string): string[] => text.split("\n").map((line) => line.trim());
  const [old, now] = [linesOf(before), linesOf(after ?? "")];
  const present = new Set(old);
  const wanted = new Set(
    now.filter((line) => !present.has(line) && line.length >= TELLING_LENGTH && isCode(line)),
  );
  const names = namesIn(
    blocks.flatMap(({ oldStart, oldCount, newStart, newCount }) => [
      ...old.slice(oldStart - 1, oldStart - 1 + oldCount),
      ...now.slice(newStart - 1, newStart - 1 + newCount),
    ]),
  );
  let spots = blocks.flatMap(({ oldStart, oldCount }) => [oldStart, oldStart + oldCount]);

  const options = ["--no-merges", "-p", "-U0", `-${LOOK_BACK}`, "--format=%x00%H"];
  const log = await git(history, ["log", ...options, parent, "--", `:(literal)${oldPath}`]);
  const touches: Touch[] = [];
  for (const logged of log.split("\0").slice(1)) {
    const [patch] = readPatch(logged);
    // Without its old name, a renamed file looks as if all of it had been written here.
    if (!patch || patch.oldPath === null || patch.deleted) continue;
    const hunks = patch.text.split("\n@@").slice(1);
    const close = patch.blocks.flatMap(({ newStart, newCount }, index): Close[] => {
      const gapTo = (spot: number): number =>
        Math.max(newStart - spot, spot - newStart - newCount, 0);
      const spot = spots.reduce((a, b) => (gapTo(b) < gapTo(a) ? b : a));
      const added = linesIn(hunks[index], "+");
      const written = added.flatMap((code, at) =>
        isCode(code) && Math.abs(newStart + at - spot) <= CLOSE + 1 ? [newStart + at] : [],
      );
      const [first] = written;
      const gone = added.some(isCode) ? undefined : linesIn(hunks[index], "-").find(isCode);
      const code = first === undefined ? gone : added[first - newStart];
      return code !== undefined && gapTo(spot) <= CLOSE ? [{ written, spot, code }] : [];
    });
    const edited = hunks.flatMap((hunk) => [...linesIn(hunk, "-"), ...linesIn(hunk, "+")]);
    touches.push({
      commit: logged.slice(0, logged.indexOf("\n")),
      file: patch.path,
      close,
      names: [...namesIn(edited)].filter((name) => names.has(name)),
      restored: hunks.flatMap((hunk, index) =>
        linesIn(hunk, "-")
          .filter((code) => wanted.delete(code))
          .map((code) => ({ code, line: patch.blocks[index]?.newStart ?? 1 })),
      ),
    });
    spots = spots.map((spot) => originalLine(patch.blocks, spot));
  }
  return touches;
}
