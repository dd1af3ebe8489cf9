// Whether one revision passes, fails or cannot be told yet.

import { caseKindOf } from "../model/case.ts";
import { groupBy, sumOf } from "../model/lists.ts";
import { RUNS_PER_CASE, type Sought } from "../model/records.ts";
import { type Controls, controlsOf, isReplaceable } from "./controls.ts";
import {
  type Evidence,
  hopedMargin,
  margin,
  mayLackDefect,
  type Tally,
  tallyOf,
} from "./evidence.ts";

/** A rule that the revision breaks whatever is still unknown. */
export type Failure =
  | { rule: "hits"; class: string; journal?: string; tally: Tally; unlifted: boolean }
  | { rule: "control"; class: string; finds: number; of: number }
  | { rule: "false"; tally: Tally; unlifted: boolean };

/** Something unknown that stands in the way of a verdict. */
export type Gap =
  | { lacks: "case"; class: string }
  /** The calibration set out to find so many more. */
  | { lacks: "search"; class: string; count: number }
  /** Too few controls are clean, and the history has no other site to settle it. */
  | { lacks: "site"; class: string }
  | { lacks: "runs" | "control" | "replacement" | "judge"; cases: Evidence[] }
  /** It missed a replay of a commit that may not hold the defect. */
  | { lacks: "culprit"; cases: Evidence[] }
  | { lacks: "labels" };

export type Assessment =
  | { outcome: "passes" }
  | { outcome: "fails"; failures: Failure[] }
  | { outcome: "undecided"; gaps: Gap[] };

const PERFECT = margin(RUNS_PER_CASE, RUNS_PER_CASE);

/** Cases whose runs count together: those of a class, or one escaped defect. */
interface Pool {
  name: string;
  pool: Evidence[];
  /** How many more the search is to find. */
  toCome: number;
  /** The escaped defect's entry in the journal. */
  entry?: string;
  controls: Controls;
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
  const pools = poolsOf(cases, classes, seeks);
  const gaps = [...classGaps(pools), ...caseGaps(cases, pools)];
  const failures = pools.filter(({ pool }) => !pool.some(mayLackDefect)).flatMap(failuresOf);
  // A review that is still to come could bring any number of good findings.
  const moreToCome =
    gaps.some(({ lacks }) => lacks !== "site" && lacks !== "control" && lacks !== "culprit") ||
    pools.some(({ pool }) => pool.some((one) => mayProveNothing(one) && isReplaceable(one, pool)));
  if (!moreToCome && pooled(cases, (one) => falseMargin(one, false)) < 0) {
    const unlifted = sumOf(cases, (one) => falseMargin(one, false)) >= 0;
    failures.push({ rule: "false", tally: tallyOf(cases), unlifted });
  }
  if (failures.length > 0) return { outcome: "fails", failures };
  if (gaps.length > 0) return { outcome: "undecided", gaps };

  const safe =
    !cases.some((one) => !one.provesNothing && mayProveNothing(one)) &&
    pools.every(({ pool, controls }) => controls.holds && pooled(pool, worstMargin) >= 0) &&
    pooled(cases, (one) => falseMargin(one, true)) >= 0;
  return safe ? { outcome: "passes" } : { outcome: "undecided", gaps: [{ lacks: "labels" }] };
}

/** One for each class, and then one for each escaped defect. */
export function poolsOf(
  cases: readonly Evidence[],
  classes: readonly string[],
  seeks: readonly Sought[] = [],
): Pool[] {
  const isAlone = (one: Evidence): boolean => caseKindOf(one.case).alone;
  const ofClasses = classes.map((name) => ({
    name,
    pool: cases.filter((one) => one.case.class === name && !isAlone(one)),
    toCome: sumOf(seeks, (sought) => (sought.class === name ? sought.count : 0)),
  }));
  const alone = cases
    .filter(isAlone)
    .map((one) => ({ name: one.case.class, pool: [one], toCome: 0, entry: one.case.probe }));
  return [...ofClasses, ...alone].map((one) => ({
    ...one,
    controls: controlsOf(one.pool, one.toCome),
  }));
}

function failuresOf({ name, pool, toCome, entry, controls }: Pool): Failure[] {
  const best = (one: Evidence): number => bestMargin(one, isReplaceable(one, pool));
  // A case that is picked only for the controls' sake brings runs too.
  const further = controls.due.filter(
    (one) => !one.planned.irreplaceable && !isReplaceable(one, pool),
  );
  if (pooled(pool, best) + (toCome + further.length) * PERFECT < 0) {
    const unlifted = sumOf(pool, best) >= 0;
    return [{ rule: "hits", class: name, journal: entry, tally: tallyOf(pool), unlifted }];
  }
  return controls.fails
    ? [{ rule: "control", class: name, finds: controls.finds, of: controls.of }]
    : [];
}

function classGaps(pools: readonly Pool[]): Gap[] {
  if (pools.length === 0) return [{ lacks: "case", class: "" }];
  return pools.flatMap(({ name, toCome, controls: { due, holds } }): Gap[] => {
    if (!pools.some((other) => other.name === name && other.pool.length > 0))
      return [{ lacks: "case", class: name }];
    if (toCome > 0) return [{ lacks: "search", class: name, count: toCome }];
    const stuck = !holds && due.length > 0 && due.every(({ planned }) => planned.irreplaceable);
    return stuck ? [{ lacks: "site", class: name }] : [];
  });
}

function caseGaps(cases: readonly Evidence[], pools: readonly Pool[]): Gap[] {
  const due = pools.flatMap(({ controls }) => controls.due);
  const gaps = [
    { lacks: "runs", cases: cases.filter(({ missingRuns }) => missingRuns > 0) },
    { lacks: "control", cases: cases.filter(({ control }) => control === "missing") },
    { lacks: "replacement", cases: due.filter(({ planned }) => !planned.irreplaceable) },
    { lacks: "culprit", cases: cases.filter((one) => mayLackDefect(one) && hopedMargin(one) < 0) },
    // Until prose is judged, even the number of its findings is unknown.
    {
      lacks: "judge",
      cases: cases.filter(({ runs }) =>
        runs.some(
          ({ awaitsJudge, record: { outcome } }) =>
            awaitsJudge && (outcome.prose || outcome.doubtful),
        ),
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
