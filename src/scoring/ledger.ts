// The records, indexed for the questions that scoring asks.

import type { Case } from "../model/case.ts";
import { compare } from "../model/hash.ts";
import { type Instrument, instrumentKey } from "../model/instrument.ts";
import { groupBy, uniqueBy } from "../model/lists.ts";
import type {
  JudgementRecord,
  LabelRecord,
  PlanRecord,
  Purpose,
  Records,
  RetirementRecord,
  RulingRecord,
  RunRecord,
  VoidRecord,
} from "../model/records.ts";

/** Whose runs: one revision of a pass on one instrument, for one purpose. */
export interface RunsOf {
  pass: string;
  revision: string;
  instrument: Instrument;
  purpose: Purpose;
  framing?: string;
}

/** The records, indexed. Every list is ordered by content, so the order of files cannot matter. */
export interface Ledger {
  passes: string[];
  hasCase(id: string): boolean;
  case(id: string): Case;
  /** With the cases that were picked for them later. */
  plans(pass: string): PlanRecord[];
  /** Valid and invalid, the control included, by slot and then by time. */
  runs(of: RunsOf, caseId: string): RunRecord[];
  /** The names under which the runs of a pass are stored: its own, and any that it had before. */
  namesOf(pass: string): string[];
  judgements(runId: string): JudgementRecord[];
  /** A person's labels on the same finding, the one that holds last. */
  labels(sameAs: string): LabelRecord[];
  /** A person's decisions on a case, the one that holds last. */
  voids(caseId: string): VoidRecord[];
  /** A person's rulings on the run, or on any with the same doubtful words; the one that holds last. */
  rulings(run: RunRecord): RulingRecord[];
  wasKept(planId: string): boolean;
  /** A person's decisions on a pass, the one that holds last. */
  retirements(pass: string): RetirementRecord[];
}

type Timed = { at: string; id: string };

export const byTime = (a: Timed, b: Timed): number => compare(a.at, b.at) || compare(a.id, b.id);
export const bySequence = (
  a: Timed & { sequence: number },
  b: Timed & { sequence: number },
): number => a.sequence - b.sequence || byTime(a, b);

export const bySlot = (a: RunRecord, b: RunRecord): number => a.slot - b.slot || byTime(a, b);

function runsKey({ pass, revision, instrument, purpose, framing }: RunsOf, caseId: string): string {
  return [pass, revision, instrumentKey(instrument), purpose, framing, caseId].join("\n");
}

export function ledgerOf(records: Records): Ledger {
  const cases = new Map(records.case.map((kase) => [kase.id, kase]));
  for (const mark of records.mark) {
    const kase = cases.get(mark.case);
    const flag = mark.as === "confirmed" ? "unconfirmed" : "untriaged";
    if (kase) cases.set(kase.id, { ...kase, [flag]: undefined });
  }
  const plans = groupBy(
    withPicks(records, cases).sort((a, b) => compare(a.id, b.id)),
    ({ pass }) => pass,
  );
  const runs = groupBy(records.run.toSorted(bySlot), (run) => runsKey(run, run.case));
  const judgements = groupBy(records.judgement.toSorted(byTime), ({ run }) => run);
  const labels = groupBy(records.label.toSorted(bySequence), ({ sameAs }) => sameAs);
  const voids = groupBy(records.void.toSorted(bySequence), (record) => record.case);
  const retirements = groupBy(records.retirement.toSorted(bySequence), ({ pass }) => pass);
  const rulings = groupBy(records.ruling.toSorted(bySequence), ({ words, run }) => words ?? run);
  const kept = new Set(records.keep.map(({ plan }) => plan));
  return {
    passes: [...plans.keys()].sort(compare),
    hasCase: (id) => cases.has(id),
    case(id) {
      const kase = cases.get(id);
      if (!kase) throw new Error(`There is no record of the case ${id}.`);
      return kase;
    },
    plans: (pass) => plans.get(pass) ?? [],
    runs: (of, caseId) => runs.get(runsKey(of, caseId)) ?? [],
    namesOf: (pass) => [pass],
    judgements: (runId) => judgements.get(runId) ?? [],
    labels: (sameAs) => labels.get(sameAs) ?? [],
    voids: (caseId) => voids.get(caseId) ?? [],
    rulings: ({ id, outcome }) => rulings.get((outcome.valid && outcome.doubtful) || id) ?? [],
    wasKept: (planId) => kept.has(planId),
    retirements: (pass) => retirements.get(pass) ?? [],
  };
}

/** Each plan as if it had named its picks from the start, and sought only the rest. */
function withPicks({ plan, pick }: Records, cases: ReadonlyMap<string, Case>): PlanRecord[] {
  const picks = pick.toSorted((a, b) => a.place - b.place || compare(a.id, b.id));
  const byPlan = groupBy(
    picks.flatMap((one) => one.plans.map((id) => ({ id, planned: one.case }))),
    ({ id }) => id,
  );
  return plan.map((one) => {
    if (!one.seeks) return one;
    const picked = uniqueBy(byPlan.get(one.id) ?? [], ({ planned }) => planned.id).map(
      ({ planned }) => planned,
    );
    const seeks = one.seeks
      .map((sought) => {
        const found = picked.filter(({ id }) => cases.get(id)?.class === sought.class);
        return { ...sought, count: sought.count - found.length };
      })
      .filter(({ count }) => count > 0);
    return {
      ...one,
      cases: [...one.cases, ...picked],
      seeks: seeks.length > 0 ? seeks : undefined,
    };
  });
}

/** The ledger as it will be once these cases are saved. */
export function withCases(ledger: Ledger, cases: readonly Case[]): Ledger {
  const byId = new Map(cases.map((kase) => [kase.id, kase]));
  return {
    ...ledger,
    hasCase: (id) => byId.has(id) || ledger.hasCase(id),
    case: (id) => byId.get(id) ?? ledger.case(id),
  };
}

/** Why a person took the case out, for every pass or for that one; null if it counts. */
export function voidReason(ledger: Ledger, caseId: string, pass?: string): string | null {
  const names = pass === undefined ? [] : ledger.namesOf(pass);
  const latest = ledger.voids(caseId).findLast(({ only }) => !only || names.includes(only));
  return latest?.void ? (latest.reason ?? "") : null;
}

/** Why a person retired the pass; null if it is in use. */
export function retiredReason(ledger: Ledger, pass: string): string | null {
  const latest = ledger.retirements(pass).at(-1);
  return latest?.retired ? (latest.reason ?? "") : null;
}
