// Compares two edits by their words: the names in them, and what one takes back of the other.

import type { Block, FilePatch } from "../../../git/patch.ts";
import { isCode } from "./cosmetic.ts";

/** The lines that a change writes and takes out, without their signs. */
export interface Edit {
  added: string[];
  removed: string[];
}

/** The edit of each block of a patch that has no context lines. */
export function editsIn({ text, blocks }: FilePatch): (Edit & { block: Block })[] {
  const hunks = text.split("\n@@").slice(1);
  return blocks.map((block, index) => {
    const lines = (hunks[index] ?? "").split("\n");
    const signed = (sign: string): string[] =>
      lines.filter((line) => line[0] === sign).map((line) => line.slice(1).trim());
    return { block, added: signed("+"), removed: signed("-") };
  });
}

export function together(edits: readonly Edit[]): Edit {
  return {
    added: edits.flatMap(({ added }) => added),
    removed: edits.flatMap(({ removed }) => removed),
  };
}

export function namesIn({ added, removed }: Edit): Set<string> {
  const code = [...removed, ...added].filter(isCode);
  return new Set(code.flatMap((line) => line.match(/[A-Za-z_]\w{2,}/g) ?? []));
}

/** How often an edit writes each pair of neighbouring tokens, less how often it takes it out. */
export type Balance = ReadonlyMap<string, number>;

export function balanceOf({ added, removed }: Edit): Balance {
  const balance = new Map<string, number>();
  const enter = (lines: readonly string[], by: number): void => {
    for (const line of lines) {
      const tokens = line.match(/\w+|\S/g) ?? [];
      for (let index = 1; index < tokens.length; index++) {
        const pair = `${tokens[index - 1]} ${tokens[index]}`;
        balance.set(pair, (balance.get(pair) ?? 0) + by);
      }
    }
  };
  enter(added, 1);
  enter(removed, -1);
  return balance;
}

/** The pairs that one edit writes and the other takes out. Code that was only moved has none. */
export function undone(one: Balance, other: Balance): number {
  return [...one].filter(([pair, count]) => count * (other.get(pair) ?? 0) < 0).length;
}
