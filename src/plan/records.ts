// Puts plans, the cases that join them, and keeps on record.

import { compare, hashOf } from "../model/hash.ts";
import { isSameJudge, judgeNamed, type PlanRecord, type Sought, sealed } from "../model/records.ts";
import type { Ledger } from "../scoring/ledger.ts";
import { reopeningsOf, seriesOf } from "../scoring/series.ts";
import { latestStandings } from "../scoring/verdict.ts";
import type { Store } from "../workspace/records/store.ts";
import { type Member, type Plan, plannedOf } from "./plan.ts";
import type { Target } from "./targets.ts";

/** Saves a record for each instrument, and returns their ids. A plan with no case leaves none. */
export async function savePlan(
  store: Store,
  before: Ledger,
  plan: Plan,
  seeks: Sought[] = [],
): Promise<string[]> {
  if (plan.cases.length === 0) return [];
  for (const one of plan.cases) await store.save(sealed({ kind: "case", ...one.case }));
  const reopenings = reopeningsOf(before, plan.pass.id) + (plan.reopen === undefined ? 0 : 1);
  const ledger = store.ledger();
  const records = plan.targets.map(
    (target) =>
      frozenRecord(ledger, plan, target) ?? recordOf(ledger, plan, target, reopenings, seeks),
  );
  for (const record of records) await store.save(record);
  return records.map(({ id }) => id);
}

/** Adds the plan's latest case to the records that `savePlan` made of it. */
export async function savePick(
  store: Store,
  { pass, cases }: Plan,
  plans: string[],
): Promise<void> {
  const { case: kase, planned } = cases.at(-1) as Member;
  await store.save(sealed({ kind: "case", ...kase }));
  await store.save(
    sealed({ kind: "pick", pass: pass.id, plans, place: cases.length - 1, case: planned }),
  );
}

/** A dropped revision keeps the plan that it was dropped on, whatever the flags now say. */
export function frozenRecord(
  ledger: Ledger,
  { frozen }: Plan,
  { pass, instrument, judge }: Target,
): PlanRecord | undefined {
  const { heads } = seriesOf(ledger, pass.id, instrument);
  const last = frozen ? heads.find(({ revision }) => revision.id === pass.revision.id) : undefined;
  if (!last || !judge || isSameJudge(last.judge, judge)) return last;
  // A new judge's labels are corrected labels.
  const { id, formatVersion: _, reopenedBecause: __, ...same } = last;
  return sealed({ ...same, after: [id], judge: judgeNamed(judge) });
}

/** The latest record if it says the same, so that an unchanged pass writes nothing. */
function recordOf(
  ledger: Ledger,
  plan: Plan,
  { pass, instrument, judge }: Target,
  reopenings: number,
  seeks: Sought[],
): PlanRecord {
  const { heads } = seriesOf(ledger, pass.id, instrument, reopenings);
  const record = sealed({
    kind: "plan",
    pass: pass.id,
    instrument,
    reopenings,
    reopenedBecause: heads.length === 0 ? plan.reopen : undefined,
    after: heads.map(({ id }) => id).sort(compare),
    revision: pass.revision,
    charterPath: pass.charterPath ?? undefined,
    classes: plan.classes,
    cases: plannedOf(plan),
    seeks: seeks.length > 0 ? seeks : undefined,
    control: plan.control,
    judge: judge && judgeNamed(judge),
    layoutInferred: pass.layout === undefined,
    historyNamed: pass.history === undefined ? undefined : true,
  });
  const [head, other] = heads;
  return head && !other && gistOf(head) === gistOf(record) ? head : record;
}

function gistOf({ revision, classes, cases, seeks, control, judge }: PlanRecord): string {
  const byId = cases.toSorted((a, b) => compare(a.id, b.id));
  return hashOf([
    revision.id,
    revision.commandFiles,
    classes.toSorted(compare),
    byId,
    seeks,
    control,
    judge,
  ]);
}

/**
 * Notes each keep that the records now give. It is called before and after anything is added to
 * them, so that later evidence against a kept revision cannot bring old failures back.
 */
export async function recordKeeps(
  store: Store,
  ledger: Ledger,
  passes: Iterable<string>,
): Promise<void> {
  for (const pass of new Set(passes)) {
    for (const { verdict, series, revision } of latestStandings(ledger, pass)) {
      const kept = series.heads.filter(
        (plan) =>
          verdict === "keep" && plan.revision.id === revision.id && !ledger.wasKept(plan.id),
      );
      for (const plan of kept) await store.save(sealed({ kind: "keep", pass, plan: plan.id }));
    }
  }
}
