// Warns of an edit that made a keep easier to get, or that no fresh case has tested.

import { caseKindOf } from "../../model/case.ts";
import { instrumentKey } from "../../model/instrument.ts";
import type { PlanRecord, RunRecord } from "../../model/records.ts";
import { commandLine } from "../../report/commands.ts";
import { type Evidence, evidenceOf, lacksRuns } from "../../scoring/evidence.ts";
import { plansOn, previousRevision } from "../../scoring/revisions.ts";
import type { Standing } from "../../scoring/verdict.ts";
import { catchesAt, type Past } from "../../workspace/past.ts";
import type { Gate, Warning } from "./gate.ts";

/** Compares with the pass at `past` or, where that has none, with the revision measured before. */
export async function narrowed(
  { workspace, ledger, place }: Gate,
  { pass, instrument, revision, classes }: Standing,
  past: Past | null,
): Promise<Warning | null> {
  const then = past && (await catchesAt(workspace, past, pass, ledger.namesOf(pass)));
  const before = then ?? previousRevision(ledger, pass, instrument, revision)?.catches ?? [];
  const lost = before.filter((name) => !classes.includes(name));
  if (lost.length === 0) return null;
  const when = past && then ? `at ${past.ref}` : "in the revision measured before";
  return {
    kind: "narrowed",
    subject: pass,
    reason: `It no longer claims ${lost.join(", ")}, as it did ${when}, so a keep says less.`,
    first: "Unless that is meant, put it back under `catches`",
    command: commandLine(place, "calibrate", pass),
  };
}

/** For a kept revision that is an edit: what `verify` would have to add. */
export function unverified(
  { ledger, place }: Gate,
  { pass, instrument, revision, verdict, classes, cases }: Standing,
  runs: readonly RunRecord[],
): Warning | null {
  if (verdict !== "keep") return null;
  const plans = plansOn(ledger, pass, instrument);
  const start = plans.findIndex((plan) => plan.revision.id === revision.id);
  const earlier = plans.slice(0, Math.max(0, start));
  const names = ledger.namesOf(pass);
  const own = runs.filter(
    (run) =>
      names.includes(run.pass) && instrumentKey(run.instrument) === instrumentKey(instrument),
  );
  // With --against, `verify` may have compared it with a revision that no plan names.
  const isEarlier = ({ revision: id, purpose, outcome }: RunRecord): boolean =>
    wasPlanned(earlier, id) ? outcome.valid : purpose === "comparison" && !wasPlanned(plans, id);
  const compared = new Set(own.filter(isEarlier).map((run) => run.revision));
  if (compared.size === 0) return null;
  const warning = (reason: string): Warning => ({
    kind: "unverified",
    subject: pass,
    reason,
    command: commandLine(place, "verify", pass),
  });

  const known = new Set(earlier.flatMap((plan) => plan.cases.map(({ id }) => id)));
  const pickable = cases.filter((one) => caseKindOf(one.case).lifts);
  const firstFresh = (name: string): Evidence | undefined =>
    pickable.find(
      ({ case: kase, planned }) =>
        kase.class === name && planned.chosenBy === "bebug" && !known.has(kase.id),
    );
  const stale = classes.filter(
    (name) => pickable.some((one) => one.case.class === name) && !firstFresh(name),
  );
  if (stale.length > 0)
    return warning(`Its edit has had no fresh case of ${stale.join(", ")}, only known ones.`);

  // Cases that joined after the fresh ones were no part of the comparison.
  const last = Math.max(...classes.map((name) => firstFresh(name)?.planned.batch ?? 0));
  const hasRuns = (id: string, { planned }: Evidence): boolean =>
    (["verdict", "comparison"] as const).some((purpose) => {
      const stored = purpose === "verdict";
      const plan = plans.findLast((one) => one.revision.id === (stored ? id : revision.id));
      const how = { control: !stored, judge: plan?.judge ?? null, revision };
      const of = { pass, instrument, revision: id, purpose };
      return !lacksRuns(evidenceOf(ledger, of, planned, how));
    });
  const due = cases.filter(({ planned }) => planned.batch <= last);
  return [...compared].some((id) => due.every((one) => hasRuns(id, one)))
    ? null
    : warning("The comparison of its edit with the earlier revision is incomplete.");
}

function wasPlanned(plans: readonly PlanRecord[], revision: string): boolean {
  return plans.some((plan) => plan.revision.id === revision);
}
