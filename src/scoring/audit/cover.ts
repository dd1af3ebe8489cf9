// The smallest set of passes that catches all that any of them catches, and what it takes to be sure.

import { compare } from "../../model/hash.ts";
import { sumOf } from "../../model/lists.ts";

export interface Row {
  pass: string;
  /** Between sets of one size, the lower sum wins, place by place. None is negative. */
  cost: readonly number[];
  /** For each case: whether the pass catches it, or null if that is not known. */
  catches: readonly (boolean | null)[];
  /** It has caught cases that it does not claim, and more of those than it has missed. */
  broad: boolean;
}

/** A pass and the index of a case. */
export type Spot = readonly [pass: string, kase: number];

/** It takes every unknown for a catch. So if it rests on none, no further run can better it. */
export function smallestCover(rows: readonly Row[]): Row[] {
  const may = (row: Row, kase: number): boolean => row.catches[kase] !== false;
  let best: Row[] | undefined;

  function extend(chosen: Row[], free: readonly Row[], open: readonly number[]): void {
    if (open.length === 0) {
      if (!best || compareSets(chosen, best) < 0) best = chosen;
      return;
    }
    const choices = open
      .map((kase) => free.filter((row) => may(row, kase)))
      .sort((a, b) => a.length - b.length);
    if (best && chosen.length + disjointAmong(choices) > best.length) return;
    let rest = free;
    for (const row of choices[0] as Row[]) {
      // The sets that hold this row are all tried here, so the later branches go without it.
      rest = rest.filter((other) => other !== row);
      extend(
        [...chosen, row],
        rest,
        open.filter((kase) => !may(row, kase)),
      );
    }
  }

  extend(
    [],
    rows,
    casesOf(rows).filter((kase) => rows.some((row) => may(row, kase))),
  );
  return (best as Row[]).toSorted((a, b) => compare(a.pass, b.pass));
}

/** Cases that share no pass each need one of their own. */
function disjointAmong(choices: readonly Row[][]): number {
  const taken = new Set<Row>();
  return choices.filter((rows) => {
    const apart = !rows.some((row) => taken.has(row));
    if (apart) for (const row of rows) taken.add(row);
    return apart;
  }).length;
}

function compareSets(a: readonly Row[], b: readonly Row[]): number {
  const sums = (rows: readonly Row[]): number[] => [
    rows.length,
    ...(rows[0]?.cost ?? []).map((_, place) => sumOf(rows, ({ cost }) => cost[place] ?? 0)),
  ];
  const names = (rows: readonly Row[]): string =>
    rows
      .map(({ pass }) => pass)
      .sort(compare)
      .join("\n");
  const theirs = sums(b);
  const gaps = sums(a).map((sum, place) => sum - (theirs[place] ?? 0));
  return gaps.find((gap) => Math.abs(gap) > 1e-9) ?? compare(names(a), names(b));
}

/**
 * The unknowns that the cover waits for, on the guess that each is a miss, as most are: a pass seldom
 * catches what it does not claim. Where one turns out a catch, ask again. None means that the cover
 * is that of the whole grid, and that its rows are known.
 */
export function unknownsFor(given: readonly Row[]): Spot[] {
  const rows = given.map((row) => ({ ...row, catches: [...row.catches] }));
  const asked: Spot[] = [];
  const catchers = (among: readonly Row[], kase: number): number =>
    among.filter(({ catches }) => catches[kase]).length;
  const ask = (among: readonly Row[], kase: number): void => {
    for (const row of rows.filter((one) => among.includes(one) && one.catches[kase] === null)) {
      asked.push([row.pass, kase]);
      row.catches[kase] = false;
    }
  };

  for (const kase of casesOf(rows)) if (catchers(rows, kase) === 0) ask(rows, kase);
  for (;;) {
    const cover = smallestCover(rows);
    // A case that few catch rules out the most sets.
    const [doubt] = casesOf(rows)
      .filter((kase) => catchers(rows, kase) > 0 && catchers(cover, kase) === 0)
      .sort((a, b) => catchers(rows, a) - catchers(rows, b));
    const promising =
      asked.length === 0 && cover.every(({ broad, catches }) => broad || !catches.includes(null));
    if (doubt !== undefined && !promising) {
      ask(rows, doubt);
      continue;
    }
    // A cover that rests on no guessed miss is asked about every case.
    if (asked.length === 0) for (const kase of casesOf(rows)) ask(cover, kase);
    return asked;
  }
}

function casesOf(rows: readonly Row[]): number[] {
  return [...(rows[0]?.catches.keys() ?? [])];
}
