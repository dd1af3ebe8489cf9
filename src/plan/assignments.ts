// Decides from plain data which reviews the plans call for, and what they cost.

import type { Due } from "../calls/due.ts";
import { type Assignment, callsOf, owedBy, reviewsDue } from "../calls/missing.ts";
import type { Shard } from "../calls/session.ts";
import type { CaseRequest } from "../cases/source.ts";
import { NOISE } from "../model/case.ts";
import { RUNNER_KINDS } from "../model/instrument.ts";
import { type PlannedCase, RUNS_PER_CASE } from "../model/records.ts";
import { BASELINE, baselineRuns, isPlainPrompt } from "../scoring/baseline.ts";
import { type Ledger, withCases } from "../scoring/ledger.ts";
import { lineageOf } from "../scoring/series.ts";
import { isClaimed, standingOf } from "../scoring/verdict.ts";
import type { Facts } from "./decide.ts";
import type { PlanOptions } from "./options.ts";
import { type Plan, plannedOf } from "./plan.ts";
import { frozenRecord } from "./records.ts";

/** The reviews of the plans' cases, or this shard's part of them. */
export function assignmentsOf(
  ledger: Ledger,
  plans: readonly Plan[],
  options: PlanOptions,
): Assignment[] {
  const mine = shareOf(plans, options.shard);
  return plans.flatMap((plan) =>
    plan.targets.flatMap((target): Assignment[] => {
      const { pass, settings, instrument, judge } = target;
      const frozen = frozenRecord(ledger, plan, target);
      const { classes, control } = frozen ?? plan;
      const cases = plan.cases
        .filter(
          (one) =>
            !one.void && !one.unfit && isClaimed(one.case, classes) && mine(plan, one.planned),
        )
        .map(({ planned }) => planned)
        .filter(({ id }) => !frozen || frozen.cases.some((one) => one.id === id));
      const of = {
        pass: pass.id,
        instrument,
        revision: pass.revision.id,
        purpose: "verdict" as const,
      };
      const own = { of, revision: pass.revision, settings, judge, control, cases };
      const all = [own, ...rejudged(ledger, own), ...(options.beside?.(own, ledger, plan) ?? [])];
      const comparable = RUNNER_KINDS[settings.runner].hasModel && !isPlainPrompt(pass.revision);
      if (!options.baseline || !comparable) return all;
      return [...all, { ...own, of: baselineRuns(of), revision: BASELINE, control: false }];
    }),
  );
}

/** A new judge also reads the runs of the failed revisions that the counter rests on. */
function rejudged(ledger: Ledger, own: Assignment): Assignment[] {
  const { of, judge, revision, cases } = own;
  if (!judge || cases.length === 0) return [];
  return standingOf(ledger, of.pass, of.instrument, revision)
    .failed.filter((past) => past.revision.id !== revision.id)
    .map((past) => ({
      ...own,
      of: { ...of, revision: past.revision.id },
      revision: past.revision,
      cases: cases.filter(({ id }) => past.cases.some((one) => one.case.id === id)),
      noNewRuns: true,
    }));
}

/** The ledger as it will be once the plans' cases are saved. */
export function ledgerWith(ledger: Ledger, plans: readonly Plan[]): Ledger {
  return withCases(
    ledger,
    plans.flatMap(({ cases }) => cases.map((one) => one.case)),
  );
}

/** The calls that the plans' cases lack. */
export function callsLacking({ ledger: before, options }: Facts, plans: readonly Plan[]): Due[] {
  const ledger = ledgerWith(before, plans);
  return owedBy(ledger, assignmentsOf(ledger, plans, options)).flatMap(callsOf);
}

/** The calls that it takes to review the cases of a request. */
export function reviewsFor({ ledger, options }: Facts, plan: Plan, request: CaseRequest): Due[] {
  const injected = request.class !== NOISE;
  return assignmentsOf(ledger, [{ ...plan, cases: [] }], options).flatMap((assignment) => {
    const reviews = request.count * (RUNS_PER_CASE + Number(assignment.control && injected));
    return reviewsDue({ ...assignment, pass: plan.pass.id }, reviews, injected ? reviews : 0);
  });
}

/** Shards take the cases in turn, and a replacement stays with the case that it replaces. */
export function shareOf(
  plans: readonly Plan[],
  shard?: Shard,
): (plan: Plan, one: PlannedCase) => boolean {
  if (!shard) return () => true;
  const keyOf = (plan: Plan, one: PlannedCase): string =>
    `${plan.pass.id} ${lineageOf(one, plannedOf(plan)).at(-1)?.id}`;
  const keys = [
    ...new Set(plans.flatMap((plan) => plannedOf(plan).map((one) => keyOf(plan, one)))),
  ].sort();
  return (plan, one) => keys.indexOf(keyOf(plan, one)) % shard.of === shard.index - 1;
}
