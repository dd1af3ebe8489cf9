// Finds the lines that tie a fix to earlier commits, and gives each a weight.

import type { History } from "../../../git/history.ts";
import type { ClueKind } from "../../../model/journal.ts";
import type { Fix, FixedFile } from "../fix.ts";
import { type Origin, originsOf } from "./blame.ts";
import { cosmeticLines, isCode } from "./cosmetic.ts";
import type { Touch } from "./file-log.ts";

/** One line that ties a fix to an earlier commit. */
export interface Clue extends Origin {
  kind: ClueKind;
  code: string;
  weight: number;
  /** No other code lies between it and what the fix adds. */
  adjacent?: boolean;
}

type Lead = Pick<Clue, "kind" | "weight" | "adjacent"> & { line: number };

/** The weights of the first, second and third line of code from where the fix adds something. */
const BESIDE = [0.5, 0.25, 0.1];
const CLOSE = 3;

/** The lines to blame in each file of a fix. */
export function leadsOf({ files }: Fix): Lead[][] {
  const careful = files.map(leadsIn);
  // A fix to indentation, a comment or an import is still a fix.
  return careful.flat().length > 0 ? careful : files.map(plainLeadsIn);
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
      side.slice(0, BESIDE.length).map(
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
  return blocks.flatMap(({ oldStart, oldCount }): Lead[] =>
    oldCount > 0
      ? numbers(oldStart, oldCount).map((line) => ({ line, kind: "changed", weight: 1 }))
      : [{ line: Math.min(oldStart, last), kind: "beside", weight: 1 }],
  );
}

export async function follow(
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

export function restoredBy({ commit, file, restored }: Touch): Clue[] {
  const weight = 2 * restored.length ** -0.5;
  return restored.map((one) => ({ ...one, commit, file, past: [], kind: "restored", weight }));
}

/** The edits close to the fix, unless they only moved or formatted the code. */
export async function closeTo(history: History, { commit, file, changes }: Touch): Promise<Clue[]> {
  const close = changes
    .filter(({ gap }) => gap <= CLOSE)
    .map((change) => ({
      ...change,
      lines: change.written.filter((line) => Math.abs(line - change.spot) <= CLOSE + 1),
    }));
  const origins = await originsOf(
    history,
    commit,
    file,
    close.flatMap(({ lines }) => lines),
  );
  const isOwn = (line: number): boolean => origins.get(line)?.commit === commit;
  return close
    .filter(({ written, lines }) => written.length === 0 || lines.some(isOwn))
    .map(({ spot, code }) => ({
      commit,
      file,
      line: spot,
      code,
      past: [],
      kind: "close",
      weight: 0,
    }));
}

/** The nearest edit of a commit that changed nothing close to the fix: a cause can lie far away. */
export function elsewhere({ commit, file, changes: [change] }: Touch): Clue[] {
  if (!change || change.gap <= CLOSE) return [];
  return [
    { commit, file, line: change.spot, code: change.code, past: [], kind: "elsewhere", weight: 0 },
  ];
}

/** Whether none of a commit's clues is a line at the fix. */
export function isDistant(clues: readonly Clue[]): boolean {
  return clues.every(({ kind }) => kind === "elsewhere");
}
