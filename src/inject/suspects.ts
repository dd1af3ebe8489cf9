import { compare } from "../model/hash.ts";
import { groupBy, sumOf } from "../model/lists.ts";
import { type Block, readPatch } from "../sandbox/patch.ts";
import { git } from "../system/git.ts";
import { type History, readCommit } from "../system/history.ts";
import { type Origin, originsOf } from "./blame.ts";
import { cosmeticLines, isCode } from "./cosmetic.ts";
import type { Fix, FixedFile } from "./fix.ts";

/** One line that ties a fix to an earlier commit. */
export interface Clue extends Origin {
  /** The fix `changed` it, added lines `beside` it, or `restored` it after that commit took it out. */
  kind: "changed" | "beside" | "restored";
  code: string;
  weight: number;
  /** No other code lies between it and what the fix adds. */
  adjacent?: boolean;
}

/** A commit that may have introduced the defect. */
export interface Suspect {
  commit: string;
  /** The weightiest first. */
  clues: Clue[];
  score: number;
}

type Lead = Pick<Clue, "kind" | "weight" | "adjacent"> & { line: number };

/** By distance in lines of code from the place where the fix adds something. */
const BESIDE = [0.5, 0.25, 0.1];
/** How many commits of a file are searched for the removal of what the fix puts back. */
const LOOK_BACK = 30;
/** A shorter line is written twice by chance. */
const TELLING_LENGTH = 12;
const DAY = 86_400;

/**
 * The commits that wrote what a fix mends, the likeliest first. No commit message is read. Many
 * lines count for little more than a few, and old code has had its time to show a defect.
 */
export async function suspectsOf(history: History, fix: Fix): Promise<Suspect[]> {
  const careful = fix.files.map(leadsIn);
  // A fix to indentation, a comment or an import is still a fix.
  const leads = careful.flat().length > 0 ? careful : fix.files.map(plainLeadsIn);
  const clues: Clue[] = [];
  for (const [index, file] of fix.files.entries()) {
    const found = await Promise.all([
      follow(history, fix, file, leads[index] ?? []),
      restoredIn(history, fix, file),
    ]);
    clues.push(...found.flat());
  }
  const fixedAt = await timeOf(history, fix.id);
  const suspects: Suspect[] = [];
  for (const [commit, own] of groupBy(clues, (clue) => clue.commit)) {
    const days = Math.max(0, fixedAt - (await timeOf(history, commit))) / DAY;
    suspects.push({
      commit,
      clues: own.sort((a, b) => b.weight - a.weight),
      score: sumOf(own, ({ weight }) => weight) / Math.sqrt(days + 30),
    });
  }
  return suspects.sort((a, b) => b.score - a.score || compare(a.commit, b.commit));
}

async function timeOf(history: History, commit: string): Promise<number> {
  return Number((await readCommit(history, commit))?.committer.split(" ").at(-2) ?? 0);
}

const numbers = (start: number, count: number): number[] =>
  Array.from({ length: count }, (_, index) => start + index);

function leadsIn({ before, after, blocks }: FixedFile): Lead[] {
  if (before === null) return [];
  const [old, now] = [before.split("\n"), (after ?? "").split("\n")];
  const cosmetic = cosmeticLines(before, after ?? "", blocks);
  const unchanged = new Set(cosmetic.values());
  const code = numbers(1, old.length).filter((line) => isCode(old[line - 1] ?? ""));
  return blocks.flatMap(({ oldStart, oldCount, newStart, newCount }): Lead[] => {
    const added = numbers(newStart, newCount).filter((line) => isCode(now[line - 1] ?? ""));
    const kept = new Set(added.map((line) => now[line - 1]?.trim()));
    const changed = numbers(oldStart, oldCount).filter((line) => {
      const text = old[line - 1] ?? "";
      return isCode(text) && !unchanged.has(line) && !kept.has(text.trim());
    });
    if (changed.length > 0)
      return changed.map((line) => ({ line, kind: "changed", weight: changed.length ** -0.5 }));
    if (added.every((line) => cosmetic.has(line))) return [];
    const above = code.filter((line) => line < oldStart).reverse();
    const below = code.filter((line) => line >= oldStart);
    return [below, above].flatMap((side) =>
      side
        .slice(0, BESIDE.length)
        .map(
          (line, index): Lead => ({
            line,
            kind: "beside",
            weight: BESIDE[index] ?? 0,
            adjacent: index === 0,
          }),
        ),
    );
  });
}

function plainLeadsIn({ before, blocks }: FixedFile): Lead[] {
  if (!before) return [];
  const last = before.replace(/\n$/, "").split("\n").length;
  return blocks.flatMap(({ oldStart, oldCount }: Block): Lead[] =>
    oldCount > 0
      ? numbers(oldStart, oldCount).map((line) => ({ line, kind: "changed", weight: 1 }))
      : [{ line: Math.min(oldStart, last), kind: "beside", weight: 1 }],
  );
}

async function follow(
  history: History,
  { parent }: Fix,
  { oldPath, before }: FixedFile,
  leads: readonly Lead[],
): Promise<Clue[]> {
  const lines = leads.map(({ line }) => line);
  const origins = await originsOf(history, parent, oldPath ?? "", lines);
  const old = (before ?? "").split("\n");
  return leads.map(({ line, ...lead }) => ({
    ...(origins.get(line) as Origin),
    ...lead,
    code: old[line - 1]?.trim() ?? "",
  }));
}

/** Blame cannot see a line that is gone, so the file's log is searched for its removal. */
async function restoredIn(history: History, { parent }: Fix, file: FixedFile): Promise<Clue[]> {
  const { oldPath, before, after } = file;
  if (oldPath === null || before === null || after === null) return [];
  const linesOf = (text: string): string[] => text.split("\n").map((line) => line.trim());
  const present = new Set(linesOf(before));
  const wanted = new Set(
    linesOf(after).filter(
      (line) => !present.has(line) && line.length >= TELLING_LENGTH && isCode(line),
    ),
  );
  if (wanted.size === 0) return [];
  const options = ["--follow", "--no-merges", "-p", "-U0", `-${LOOK_BACK}`, "--format=%x00%H"];
  const log = await git(history, ["log", ...options, parent, "--", `:(literal)${oldPath}`]);
  const clues: Clue[] = [];
  for (const logged of log.split("\0").slice(1)) {
    const commit = logged.slice(0, logged.indexOf("\n"));
    for (const { path, blocks, text } of readPatch(logged)) {
      for (const [index, hunk] of text.split("\n@@").slice(1).entries()) {
        const removed = (hunk.match(/(?<=\n-)[^\n]*/g) ?? []).map((line) => line.trim());
        const back = removed.filter((code) => wanted.delete(code));
        const at = { commit, file: path, line: blocks[index]?.newStart ?? 1, past: [] };
        const weight = 2 * back.length ** -0.5;
        clues.push(...back.map((code): Clue => ({ ...at, kind: "restored", code, weight })));
      }
    }
  }
  return clues;
}
