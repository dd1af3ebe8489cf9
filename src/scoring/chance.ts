// How often luck alone would show a difference between two revisions.

import { sumOf } from "../model/lists.ts";

/** The scores of one case's runs under two revisions, as whole numbers. */
export interface Scores {
  before: readonly number[];
  after: readonly number[];
}

/** The probability of each sum. */
type Odds = Map<number, number>;

/**
 * How often an edit that changed nothing would score this high, and this low. It is an exact
 * permutation test in which runs trade places only within their case, since cases differ in ease.
 */
export function chanceOf(cases: readonly Scores[]): { asHigh: number; asLow: number } {
  const seen = sumOf(cases, ({ after }) => sumOf(after, (score) => score));
  const odds = cases
    .map(({ before, after }) => drawn([...before, ...after], after.length))
    .reduce(added, new Map([[0, 1]]));
  const share = (counts: (sum: number) => boolean): number =>
    // Rounded, because 1/20 has to equal 0.05.
    Number(sumOf([...odds], ([sum, odd]) => (counts(sum) ? odd : 0)).toFixed(10));
  return { asHigh: share((sum) => sum >= seen), asLow: share((sum) => sum <= seen) };
}

/** The sum of `size` of the scores, drawn at random. */
function drawn(scores: readonly number[], size: number): Odds {
  const bySize = Array.from({ length: size + 1 }, (_, n): Odds => new Map(n === 0 ? [[0, 1]] : []));
  for (const score of scores) {
    for (let n = size; n > 0; n--) {
      for (const [sum, ways] of bySize[n - 1] as Odds) raise(bySize[n] as Odds, sum + score, ways);
    }
  }
  const counts = [...(bySize[size] as Odds)];
  const total = sumOf(counts, ([, ways]) => ways);
  return new Map(counts.map(([sum, ways]) => [sum, ways / total]));
}

function added(one: Odds, other: Odds): Odds {
  const odds: Odds = new Map();
  for (const [a, p] of one) for (const [b, q] of other) raise(odds, a + b, p * q);
  return odds;
}

function raise(odds: Odds, sum: number, by: number): void {
  odds.set(sum, (odds.get(sum) ?? 0) + by);
}
