// Keep, retune or drop: the verdict and its counter.

import { type Case, caseKindOf } from "../model/case.ts";
import type { Instrument } from "../model/instrument.ts";
import { groupBy, uniqueBy } from "../model/lists.ts";
import type { Revision } from "../model/pass.ts";
import type { PlanRecord } from "../model/records.ts";
import { type Assessment, assess } from "./assess.ts";
import { type Evidence, evidenceOf, lacksRuns } from "./evidence.ts";
import { type Ledger, voidReason } from "./ledger.ts";
import {
  casesOf,
  instrumentsOf,
  plansBefore,
  type Series,
  seriesFrom,
  seriesOf,
} from "./series.ts";
import type { Labellers } from "./validity.ts";

export type Verdict = "keep" | "retune" | "drop" | "undecided";

/** How many edits a failing pass gets. */
export const RETUNES = 2;

/** One revision, measured. */
export interface Measured {
  revision: Revision;
  /** Whether any calibration has planned it. */
  planned: boolean;
  classes: string[];
  cases: Evidence[];
  /** The cases that a person took out. */
  voidCases: Evidence[];
  assessment: Assessment;
}

export interface Standing extends Measured {
  pass: string;
  instrument: Instrument;
  series: Series;
  verdict: Verdict;
  retunes: number;
  /** The distinct revisions that have failed since the last keep, oldest first. */
  failed: Measured[];
}

/** The verdict on a revision of a pass: a function of the records and of nothing else. */
export function standingOf(
  ledger: Ledger,
  pass: string,
  instrument: Instrument,
  revision: Revision,
  series: Series = seriesOf(ledger, pass, instrument),
): Standing {
  const plansOf = groupBy(series.plans, (plan) => plan.revision.id);
  const measureOn = (of: Revision, plans: readonly PlanRecord[]): Measured =>
    measure(ledger, { pass, instrument, revision: of }, plans, plansOf.get(of.id)?.at(-1), series);
  // The current revision answers for every case; an earlier one only for those of its time.
  const current = measureOn(revision, series.plans);
  const past = new Map(
    [...plansOf].map(([id, plans]) => {
      const same = id === revision.id && plans.length === series.plans.length;
      return [id, same ? current : measureOn((plans[0] as PlanRecord).revision, plans)];
    }),
  );
  const outcomeAt = (plan: PlanRecord): string | undefined =>
    past.get(plan.revision.id)?.assessment.outcome;

  const reset = plansBefore(
    series,
    series.plans.filter((plan) => ledger.wasKept(plan.id) || outcomeAt(plan) === "passes"),
  );
  const since = series.plans.filter((plan) => !reset.has(plan.id) && outcomeAt(plan) === "fails");
  const failed = new Map(since.map(({ revision: { id } }) => [id, past.get(id) as Measured]));
  const { outcome } = current.assessment;
  if (outcome === "fails") failed.set(revision.id, current);

  // A merge can bring three failures to stand beside a branch that was kept.
  const keptBeside =
    outcome !== "fails" && series.heads.some((plan) => outcomeAt(plan) === "passes");
  const dropped = failed.size > RETUNES && !keptBeside;
  const verdict = dropped
    ? "drop"
    : ({ passes: "keep", fails: "retune", undecided: "undecided" } as const)[outcome];
  const retunes = verdict === "keep" ? 0 : Math.min(failed.size, RETUNES);
  return { ...current, pass, instrument, series, verdict, retunes, failed: [...failed.values()] };
}

/** The standing of the revisions that the series ends in, whatever the pass's file says now. */
function headStandings(ledger: Ledger, pass: string, instrument: Instrument): Standing[] {
  const series = seriesOf(ledger, pass, instrument);
  const revisions = uniqueBy(
    series.heads.map((plan) => plan.revision),
    ({ id }) => id,
  );
  return revisions.map((revision) => standingOf(ledger, pass, instrument, revision, series));
}

/** The latest standings of a pass, on every instrument that it has a series on. */
export function latestStandings(ledger: Ledger, pass: string): Standing[] {
  return instrumentsOf(ledger, pass).flatMap((instrument) =>
    headStandings(ledger, pass, instrument),
  );
}

/** The series in which the pass was dropped, if there is one. */
export function dropOf(ledger: Ledger, pass: string): Standing | undefined {
  return latestStandings(ledger, pass).find(({ verdict }) => verdict === "drop");
}

function measure(
  ledger: Ledger,
  { pass, instrument, revision }: Pick<Standing, "pass" | "instrument" | "revision">,
  answersFor: readonly PlanRecord[],
  plan: PlanRecord | undefined,
  { plans }: Series,
): Measured {
  const classes =
    revision.catches.length > 0 ? revision.catches : ((plan ?? plans.at(-1))?.classes ?? []);
  const of = { pass, instrument, revision: revision.id, purpose: "verdict" as const };
  const how: Labellers & { control: boolean } = plan ?? { control: true, judge: null, revision };
  // Where no calibration will ask the latest judge, or none has been able to, older labels stand in.
  const lenient = { ...how, prefers: plans.at(-1)?.judge ?? null };
  const latest = plan !== undefined && plan.formatVersion > 1 && answersFor === plans;
  const seeks = seriesFrom(answersFor).heads.flatMap((head) => head.seeks ?? []);
  const all = casesOf(answersFor)
    .filter(({ id }) => isClaimed(ledger.case(id), classes))
    .map((one) => evidenceOf(ledger, of, one, latest && !one.lost ? how : lenient))
    .filter((one) => !one.planned.lost || !lacksRuns(one));
  const cases = all.filter((one) => voidReason(ledger, one.case.id, pass) === null);
  const voidCases = all.filter((one) => voidReason(ledger, one.case.id, pass) !== null);
  return {
    revision,
    planned: plan !== undefined,
    classes,
    cases,
    voidCases,
    assessment: assess(cases, classes, seeks),
  };
}

/** An escaped defect stays with its pass; any other case only while its class is claimed. */
export function isClaimed(kase: Case, classes: readonly string[]): boolean {
  return caseKindOf(kase).alone || classes.includes(kase.class);
}
