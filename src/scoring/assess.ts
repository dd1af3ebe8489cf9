// Whether one revision passes, fails or cannot be told yet.

import { caseKindOf } from "../model/case.ts";
import { groupBy, sumOf } from "../model/lists.ts";
import { RUNS_PER_CASE, type Sought } from "../model/records.ts";
import { type Evidence, margin, type Tally, tallyOf } from "./evidence.ts";
import { lineageOf } from "./series.ts";

/** A rule that the revision breaks whatever is still unknown. */
export type Failure =
  | { rule: "hits"; class: string; journal?: string; tally: Tally; unlifted: boolean }
  | { rule: "control"; class: string; cases: number }
  | { rule: "false"; tally: Tally; unlifted: boolean };

/** Something unknown that stands in the way of a verdict. */
export type Gap =
  | { lacks: "case"; class: string }
  /** The calibration set out to find so many more. */
  | { lacks: "search"; class: string; count: number }
  /** Every case of the class proved nothing, and there are too few to call that a miss. */
  | { lacks: "site"; class: string }
  | { lacks: "runs" | "control" | "replacement" | "judge"; cases: Evidence[] }
  | { lacks: "labels" };

export type Assessment =
  | { outcome: "passes" }
  | { outcome: "fails"; failures: Failure[] }
  | { outcome: "undecided"; gaps: Gap[] };

/** How often another case is picked in the place of one that proves nothing. */
export const REPLACEMENTS = 2;

const PERFECT = margin(RUNS_PER_CASE, RUNS_PER_CASE);

/** Cases whose runs count together: those of a class, or one escaped defect. */
interface Pool {
  name: string;
  pool: Evidence[];
  /** How many more the search is to find. */
  toCome: number;
  /** The escaped defect's entry in the journal. */
  entry?: string;
}

/**
 * Applies the two rules to one revision. It fails only if it would fail with every unknown going
 * its way, and passes only if nothing is missing and it would pass with every unknown against it.
 */
export function assess(
  cases: readonly Evidence[],
  classes: readonly string[],
  seeks: readonly Sought[] = [],
): Assessment {
  const alone = cases.filter((one) => caseKindOf(one.case).alone);
  const pools = classes.map(
    (name): Pool => ({
      name,
      pool: cases.filter((one) => one.case.class === name && !caseKindOf(one.case).alone),
      toCome: sumOf(seeks, (sought) => (sought.class === name ? sought.count : 0)),
    }),
  );
  const groups = [
    ...pools,
    ...alone.map(
      (one): Pool => ({ name: one.case.class, pool: [one], toCome: 0, entry: one.case.probe }),
    ),
  ];
  const replaceable = (one: Evidence): boolean => isReplaceable(one, cases);
  const gaps = [...classGaps(pools, alone, replaceable), ...caseGaps(cases, replaceable)];

  const failures = groups.flatMap(({ name, pool, toCome, entry }): Failure[] => {
    if (toCome === 0 && pool.length > REPLACEMENTS && isExhausted(pool, replaceable)) {
      return [{ rule: "control", class: name, cases: pool.length }];
    }
    const best = (one: Evidence): number => bestMargin(one, replaceable(one));
    if (pooled(pool, best) + toCome * PERFECT >= 0) return [];
    const unlifted = sumOf(pool, best) >= 0;
    return [{ rule: "hits", class: name, journal: entry, tally: tallyOf(pool), unlifted }];
  });
  // A review that is still to come could bring any number of good findings.
  const moreToCome =
    gaps.some(({ lacks }) => lacks !== "site" && lacks !== "control") ||
    cases.some((one) => mayProveNothing(one) && replaceable(one));
  if (!moreToCome && pooled(cases, (one) => falseMargin(one, false)) < 0) {
    const unlifted = sumOf(cases, (one) => falseMargin(one, false)) >= 0;
    failures.push({ rule: "false", tally: tallyOf(cases), unlifted });
  }
  if (failures.length > 0) return { outcome: "fails", failures };
  if (gaps.length > 0) return { outcome: "undecided", gaps };

  const safe =
    !cases.some((one) => !one.provesNothing && mayProveNothing(one)) &&
    groups.every(({ pool }) => pooled(pool, worstMargin) >= 0) &&
    pooled(cases, (one) => falseMargin(one, true)) >= 0;
  return safe ? { outcome: "passes" } : { outcome: "undecided", gaps: [{ lacks: "labels" }] };
}

/** Whether another case would be picked if this one proved nothing. */
export function isReplaceable(one: Evidence, cases: readonly Evidence[]): boolean {
  const all = cases.map(({ planned }) => planned);
  return (
    !one.planned.irreplaceable &&
    !all.some(({ replaces }) => replaces === one.planned.id) &&
    lineageOf(one.planned, all).length <= REPLACEMENTS
  );
}

type Replaceable = (one: Evidence) => boolean;

function isExhausted(pool: readonly Evidence[], replaceable: Replaceable): boolean {
  return pool.length > 0 && pool.every((one) => one.provesNothing && !replaceable(one));
}

function classGaps(
  pools: readonly Pool[],
  alone: readonly Evidence[],
  replaceable: Replaceable,
): Gap[] {
  if (pools.length === 0 && alone.length === 0) return [{ lacks: "case", class: "" }];
  return pools.flatMap(({ name, pool, toCome }): Gap[] => {
    if (toCome > 0 && pool.length > 0) return [{ lacks: "search", class: name, count: toCome }];
    if (isExhausted(pool, replaceable)) return [{ lacks: "site", class: name }];
    const covered = pool.length > 0 || alone.some((one) => one.case.class === name);
    return covered ? [] : [{ lacks: "case", class: name }];
  });
}

function caseGaps(cases: readonly Evidence[], replaceable: Replaceable): Gap[] {
  const gaps = [
    { lacks: "runs", cases: cases.filter(({ missingRuns }) => missingRuns > 0) },
    { lacks: "control", cases: cases.filter(({ control }) => control === "missing") },
    { lacks: "replacement", cases: cases.filter((one) => one.provesNothing && replaceable(one)) },
    // Until prose is judged, even the number of its findings is unknown.
    {
      lacks: "judge",
      cases: cases.filter(({ runs }) =>
        runs.some((run) => run.awaitsJudge && run.record.outcome.prose),
      ),
    },
  ] as const;
  return gaps.filter((gap) => gap.cases.length > 0);
}

/**
 * The sum of the cases' margins, in the order in which they joined. While the sum is negative, the
 * cases that a user chose can lower it but not raise it.
 */
function pooled(cases: readonly Evidence[], marginOf: (one: Evidence) => number): number {
  const batches = [...groupBy(cases, ({ planned }) => planned.batch)].sort(([a], [b]) => a - b);
  let sum = 0;
  for (const [, batch] of batches) {
    const by = (who: string): number =>
      sumOf(
        batch.filter(({ planned }) => planned.chosenBy === who),
        marginOf,
      );
    sum += by("bebug");
    sum += sum < 0 ? Math.min(by("user"), 0) : by("user");
  }
  return sum;
}

/** The margin if every missing run, and every run that could be, were a hit. */
function hopedMargin({ runs, missingRuns }: Evidence): number {
  return margin(
    runs.filter(({ hit }) => hit !== "no").length + missingRuns,
    runs.length + missingRuns,
  );
}

function mayProveNothing(one: Evidence): boolean {
  return one.control !== "clean" && one.control !== "none" && hopedMargin(one) >= 0;
}

function bestMargin(one: Evidence, replaceable: boolean): number {
  if (!mayProveNothing(one)) return hopedMargin(one);
  const ifVoid = replaceable ? PERFECT : 0;
  return one.control === "finds" ? ifVoid : Math.max(ifVoid, hopedMargin(one));
}

function worstMargin({ provesNothing, hits, runs }: Evidence): number {
  return provesNothing ? 0 : margin(hits, runs.length);
}

/** How far the false findings stay below a third of all, in thirds of a finding. */
function falseMargin(one: Evidence, unjudgedAreFalse: boolean): number {
  const { findings, falseFindings, unjudged } = tallyOf([one]);
  return findings - 3 * (falseFindings + (unjudgedAreFalse ? unjudged : 0));
}
