// The plan of one pass: the instruments that it runs on, and its cases. It is plain data, and
// whatever changes it returns a new one.

import { type Case, caseKindOf } from "../model/case.ts";
import type { Pass } from "../model/pass.ts";
import type { PlannedCase } from "../model/records.ts";
import { type Ledger, voidReason } from "../scoring/ledger.ts";
import { casesOf, seriesFrom } from "../scoring/series.ts";
import type { Target } from "./targets.ts";

export interface Plan {
  pass: Pass;
  targets: Target[];
  /** The classes that the pass claims. */
  classes: string[];
  /** The same for every revision and instrument, and they only ever grow. */
  cases: readonly Member[];
  /** The number that the cases of this calibration share. */
  batch: number;
  control: boolean;
  /** It was dropped. More cases could lift the revision, and a drop yields only to corrected labels. */
  frozen: boolean;
  /** Why a dropped pass gets a new series. */
  reopen?: string;
}

/** A case, and how it came to the pass. */
export interface Member {
  case: Case;
  planned: PlannedCase;
  /** A person took it out. */
  void: boolean;
  /** Why it can no longer show the diff that it had, and so takes no call. */
  unfit?: string;
}

/** The cases that a pass has on record. */
export function membersOf(ledger: Ledger, pass: string): Member[] {
  return casesOf(seriesFrom(ledger.plans(pass)).plans).map((planned) => ({
    case: ledger.case(planned.id),
    planned,
    void: voidReason(ledger, planned.id, pass) !== null,
  }));
}

export function withCase(
  ledger: Ledger,
  plan: Plan,
  kase: Case,
  how: Partial<PlannedCase> = {},
): Plan {
  if (plan.cases.some((one) => one.case.id === kase.id)) return plan;
  const chosenBy = caseKindOf(kase).lifts ? "bebug" : "user";
  const planned: PlannedCase = { id: kase.id, batch: plan.batch, chosenBy, ...how };
  const member = { case: kase, planned, void: voidReason(ledger, kase.id, plan.pass.id) !== null };
  return { ...plan, cases: [...plan.cases, member] };
}

/** Every case of a class, also those that no longer count: none is to be picked again. */
export function knownCases({ cases }: Plan, name: string): Member[] {
  return cases.filter((one) => one.case.class === name);
}

/** The injected cases of a class that still count. */
export function liveCases(plan: Plan, name: string): Member[] {
  return knownCases(plan, name).filter(
    (one) => !one.void && !one.planned.lost && !caseKindOf(one.case).alone,
  );
}

/** Those that count towards `--cases`: a case and its replacements count once. */
export function countedCases(plan: Plan, name: string): Member[] {
  const replaced = new Set(plan.cases.map(({ planned }) => planned.replaces));
  return liveCases(plan, name).filter((one) => !replaced.has(one.case.id));
}

export function plannedOf({ cases }: Pick<Plan, "cases">): PlannedCase[] {
  return cases.map(({ planned }) => planned);
}
