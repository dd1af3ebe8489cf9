// The order of a pass's plans, and the cases that they name.

import { compare } from "../model/hash.ts";
import { type Instrument, instrumentKey } from "../model/instrument.ts";
import { uniqueBy } from "../model/lists.ts";
import type { Pass } from "../model/pass.ts";
import type { PlannedCase, PlanRecord } from "../model/records.ts";
import type { Ledger } from "./ledger.ts";

/** The plans of one pass on one instrument since it was last reopened. */
export interface Series {
  /** Each after the ones that it names. */
  plans: PlanRecord[];
  /** The plans that no other follows: more than one after a merge. */
  heads: PlanRecord[];
}

export function reopeningsOf(ledger: Ledger, pass: string): number {
  return ledger.plans(pass).reduce((most, plan) => Math.max(most, plan.reopenings), 0);
}

/** The instruments that the pass has a series on. */
export function instrumentsOf(ledger: Ledger, pass: string): Instrument[] {
  const reopenings = reopeningsOf(ledger, pass);
  const instruments = ledger
    .plans(pass)
    .filter((plan) => plan.reopenings === reopenings)
    .map((plan) => plan.instrument);
  return uniqueBy(instruments, instrumentKey).sort((a, b) =>
    compare(instrumentKey(a), instrumentKey(b)),
  );
}

export function seriesOf(
  ledger: Ledger,
  pass: string,
  instrument: Instrument,
  reopenings = reopeningsOf(ledger, pass),
): Series {
  const key = instrumentKey(instrument);
  return seriesFrom(
    ledger
      .plans(pass)
      .filter((plan) => plan.reopenings === reopenings && instrumentKey(plan.instrument) === key),
  );
}

export function seriesFrom(unordered: readonly PlanRecord[]): Series {
  const depths = depthsOf(unordered);
  const depth = ({ id }: PlanRecord): number => depths.get(id) ?? 0;
  const plans = unordered.toSorted(
    (a, b) => a.reopenings - b.reopenings || depth(a) - depth(b) || compare(a.id, b.id),
  );
  const followed = new Set(plans.flatMap(({ after }) => after));
  return { plans, heads: plans.filter(({ id }) => !followed.has(id)) };
}

function depthsOf(plans: readonly PlanRecord[]): Map<string, number> {
  const byId = new Map(plans.map((plan) => [plan.id, plan]));
  const depths = new Map<string, number>();
  const depth = (id: string): number => {
    if (!depths.has(id)) {
      // Set first, so that records edited into a loop cannot make this endless.
      depths.set(id, 0);
      depths.set(
        id,
        Math.max(0, ...(byId.get(id)?.after ?? []).map((earlier) => depth(earlier) + 1)),
      );
    }
    return depths.get(id) ?? 0;
  };
  for (const { id } of plans) depth(id);
  return depths;
}

/** The ids of all plans that came before any of the given ones. */
export function plansBefore({ plans }: Series, later: readonly PlanRecord[]): Set<string> {
  const before = new Set(later.flatMap(({ after }) => after));
  for (const plan of plans.toReversed()) {
    if (before.has(plan.id)) for (const id of plan.after) before.add(id);
  }
  return before;
}

/** Every case of the plans, in the order in which they joined. */
export function casesOf(plans: readonly PlanRecord[]): PlannedCase[] {
  const cases = new Map<string, PlannedCase>();
  for (const planned of plans.flatMap((plan) => plan.cases)) {
    const first = cases.get(planned.id) ?? planned;
    const irreplaceable = first.irreplaceable ?? planned.irreplaceable;
    cases.set(planned.id, {
      ...first,
      irreplaceable,
      lost: planned.lost,
      view: planned.view ?? first.view,
    });
  }
  return [...cases.values()].sort((a, b) => a.batch - b.batch);
}

/** A case, the one that it replaces, and so on back to the first. */
export function lineageOf(one: PlannedCase, all: readonly PlannedCase[]): PlannedCase[] {
  const replaced = all.find(({ id }) => id === one.replaces);
  if (!replaced) return [one];
  // Leaving it out ends the walk even where records were edited into a loop.
  return [
    one,
    ...lineageOf(
      replaced,
      all.filter(({ id }) => id !== one.id),
    ),
  ];
}

/** The classes that a pass claims. A bare charter claims those that it was calibrated on. */
export function classesOf(ledger: Ledger, { id, revision: { catches } }: Pass): string[] {
  if (catches.length > 0) return catches;
  return [...new Set(seriesFrom(ledger.plans(id)).plans.flatMap(({ classes }) => classes))];
}
