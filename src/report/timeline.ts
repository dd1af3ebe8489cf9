// Lists a pass's revisions on one instrument, each with its verdict.

import { compare } from "../model/hash.ts";
import { instrumentKey } from "../model/instrument.ts";
import type { Revision } from "../model/pass.ts";
import type { PlanRecord } from "../model/records.ts";
import { type Tally, tallyOf } from "../scoring/evidence.ts";
import type { Ledger } from "../scoring/ledger.ts";
import { plansBefore, seriesFrom } from "../scoring/series.ts";
import { type Standing, standingOf, type Verdict } from "../scoring/verdict.ts";
import { reasonFor } from "./reasons.ts";

/** A revision, with the verdict that the cases of its time and today's labels give it. */
export interface Step {
  revision: Revision;
  /** When its first run was made; null if none was. */
  at: string | null;
  verdict: Verdict;
  retunes: number;
  reason: string;
  totals: Tally;
  /** Why a new series starts here. */
  reopenedBecause: string | null;
}

/** The revisions that led to a standing, through every reopening, and last its own. */
export function timelineOf(ledger: Ledger, current: Standing): Step[] {
  const { pass, instrument } = current;
  const all = seriesFrom(
    ledger
      .plans(pass)
      .filter((plan) => instrumentKey(plan.instrument) === instrumentKey(instrument)),
  );
  const groups = groupedByRevision(all.plans);
  const [latest] = groups.at(-1) ?? [];
  const own = current.planned && latest?.revision.id === current.revision.id ? groups.pop() : [];
  const earlier = groups.map((plans) => {
    const last = plans.at(-1) as PlanRecord;
    const before = plansBefore(all, [last]);
    const then = seriesFrom(all.plans.filter((plan) => plan === last || before.has(plan.id)));
    return stepOf(standingOf(ledger, pass, instrument, last.revision, then), plans);
  });
  return [...earlier, stepOf(current, own)];
}

/** Groups consecutive plans of the same revision: the later ones only add cases to it. */
function groupedByRevision(plans: readonly PlanRecord[]): PlanRecord[][] {
  const groups: PlanRecord[][] = [];
  for (const plan of plans) {
    const group = groups.at(-1) ?? [];
    const [first] = group;
    if (first?.revision.id === plan.revision.id && first.reopenings === plan.reopenings)
      group.push(plan);
    else groups.push([plan]);
  }
  return groups;
}

function stepOf(standing: Standing, plans: readonly PlanRecord[] = []): Step {
  const { revision, verdict, retunes, cases } = standing;
  const times = cases.flatMap(({ runs }) => runs.map(({ record }) => record.at));
  return {
    revision,
    at: times.sort(compare)[0] ?? null,
    verdict,
    retunes,
    reason: reasonFor(standing),
    totals: tallyOf(cases),
    reopenedBecause: plans[0]?.reopenedBecause ?? null,
  };
}
