import { groupBy, sumOf } from "../model/lists.ts";
import { RUNS_PER_CASE } from "../model/records.ts";
import { type Evidence, margin, type Tally, tallyOf } from "./evidence.ts";

/** A rule that the revision breaks whatever is still unknown. */
export type Failure =
  | { rule: "hits"; class: string; journal?: string; tally: Tally; unlifted: boolean }
  | { rule: "control"; class: string; cases: number }
  | { rule: "false"; tally: Tally; unlifted: boolean };

/** Something unknown that stands in the way of a verdict. */
export type Gap =
  | { lacks: "case"; class: string }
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

/**
 * Applies the two rules to one revision. It fails only if it would fail with every unknown going
 * its way, and passes only if nothing is missing and it would pass with every unknown against it.
 */
export function assess(cases: readonly Evidence[], classes: readonly string[]): Assessment {
  const journal = cases.filter(({ case: kase }) => kase.origin === "journal");
  const pools = classes.map((name) => ({
    name,
    pool: cases.filter(({ case: kase }) => kase.class === name && kase.origin !== "journal"),
  }));
  const groups = [...pools, ...journal.map((one) => ({ name: one.case.class, pool: [one] }))];
  const replaceable = (one: Evidence): boolean => isReplaceable(one, cases);
  const gaps = [...classGaps(pools, journal, replaceable), ...caseGaps(cases, replaceable)];

  const failures = groups.flatMap(({ name, pool }): Failure[] => {
    if (pool.length > REPLACEMENTS && isExhausted(pool, replaceable)) {
      return [{ rule: "control", class: name, cases: pool.length }];
    }
    const best = (one: Evidence): number => bestMargin(one, replaceable(one));
    if (pooled(pool, best) >= 0) return [];
    const entry = pool[0]?.case.origin === "journal" ? pool[0].case.probe : undefined;
    return [
      {
        rule: "hits",
        class: name,
        journal: entry,
        tally: tallyOf(pool),
        unlifted: sumOf(pool, best) >= 0,
      },
    ];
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
  const { id, irreplaceable } = one.planned;
  return (
    !irreplaceable &&
    !cases.some(({ planned }) => planned.replaces === id) &&
    ancestry(one, cases).length <= REPLACEMENTS
  );
}

/** A case, the one that it replaces, and so on back to the first. */
export function ancestry(one: Evidence, cases: readonly Evidence[]): Evidence[] {
  const replaced = cases.find(({ planned }) => planned.id === one.planned.replaces);
  return replaced
    ? [
        one,
        ...ancestry(
          replaced,
          cases.filter((other) => other !== one),
        ),
      ]
    : [one];
}

type Replaceable = (one: Evidence) => boolean;

function isExhausted(pool: readonly Evidence[], replaceable: Replaceable): boolean {
  return pool.length > 0 && pool.every((one) => one.provesNothing && !replaceable(one));
}

function classGaps(
  pools: { name: string; pool: Evidence[] }[],
  journal: Evidence[],
  replaceable: Replaceable,
): Gap[] {
  if (pools.length === 0 && journal.length === 0) return [{ lacks: "case", class: "" }];
  return pools.flatMap(({ name, pool }): Gap[] => {
    if (isExhausted(pool, replaceable)) return [{ lacks: "site", class: name }];
    const covered = pool.length > 0 || journal.some((one) => one.case.class === name);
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
  const ifVoid = replaceable ? margin(RUNS_PER_CASE, RUNS_PER_CASE) : 0;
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
