import pLimit from "p-limit";
import { compare } from "../model/hash.ts";
import type { ClueKind } from "../model/journal.ts";
import { groupBy, sumOf } from "../model/lists.ts";
import { type History, readCommit } from "../system/history.ts";
import { type Origin, originsOf } from "./blame.ts";
import { cosmeticLines, isCode } from "./cosmetic.ts";
import { type Touch, touchesOf } from "./file-log.ts";
import type { Fix, FixedFile } from "./fix.ts";

/** One line that ties a fix to an earlier commit. */
export interface Clue extends Origin {
  kind: ClueKind;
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
/** Fitted to real regressions; docs/triage.md has the method. */
const WEIGHTS = { lines: 1.1, names: 0.7, age: -0.8 };
const DAY = 86_400;
const FILES_AT_ONCE = 4;

/**
 * The commits that wrote what a fix mends, the likeliest first. No commit message is read. A commit
 * is likelier the more lines lead to it, the more rare names it shares with the fix, and the less
 * time it has had to show a defect.
 */
export async function suspectsOf(history: History, fix: Fix): Promise<Suspect[]> {
  const careful = fix.files.map(leadsIn);
  // A fix to indentation, a comment or an import is still a fix.
  const leads = careful.flat().length > 0 ? careful : fix.files.map(plainLeadsIn);
  const perFile = await pLimit(FILES_AT_ONCE).map(fix.files, (file, index) =>
    Promise.all([
      follow(history, fix, file, leads[index] ?? []),
      touchesOf(history, fix.parent, file),
    ]),
  );
  const touches = perFile.flatMap(([, own]) => own);
  const clues = [...perFile.flatMap(([own]) => own), ...touches.flatMap(restoredBy)];
  const blamed = new Set(clues.map(({ commit }) => commit));
  for (const touch of touches)
    if (!blamed.has(touch.commit)) clues.push(...(await closeTo(history, touch)));

  const uses = touches.flatMap(({ commit, names }) => names.map((name) => ({ commit, name })));
  const users = [...groupBy(uses, ({ name }) => name).values()].map(
    (group) => new Set(group.map(({ commit }) => commit)),
  );
  const fixedAt = await timeOf(history, fix.id);
  const suspects: Suspect[] = [];
  for (const [commit, own] of groupBy(clues, (clue) => clue.commit)) {
    const days = Math.max(0, fixedAt - (await timeOf(history, commit))) / DAY;
    const names = sumOf(users, (commits) => (commits.has(commit) ? 1 / commits.size : 0));
    const score =
      WEIGHTS.lines * Math.log1p(sumOf(own, ({ weight }) => weight)) +
      WEIGHTS.names * Math.log1p(names) +
      WEIGHTS.age * Math.log(days + 3);
    suspects.push({ commit, clues: own.sort((a, b) => b.weight - a.weight), score });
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

function restoredBy({ commit, file, restored }: Touch): Clue[] {
  const weight = 2 * restored.length ** -0.5;
  return restored.map((one) => ({ ...one, commit, file, past: [], kind: "restored", weight }));
}

/** An edit close to the fix, unless it only moved or formatted the code. */
async function closeTo(history: History, { commit, file, close }: Touch): Promise<Clue[]> {
  const lines = close.flatMap(({ written }) => written);
  const origins = await originsOf(history, commit, file, lines);
  const isOwn = (line: number): boolean => origins.get(line)?.commit === commit;
  return close
    .filter(({ written }) => written.length === 0 || written.some(isOwn))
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
