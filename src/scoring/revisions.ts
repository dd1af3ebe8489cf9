// Which revisions of a pass have been measured.

import { type Instrument, instrumentKey } from "../model/instrument.ts";
import type { Revision } from "../model/pass.ts";
import { CONTROL_SLOT, type PlanRecord } from "../model/records.ts";
import type { Ledger } from "./ledger.ts";
import { seriesFrom } from "./series.ts";
import { whyInvalid } from "./validity.ts";

/** Whether any revision of the pass has had a valid run. A plan alone is no measurement. */
export function wasMeasured(ledger: Ledger, pass: string): boolean {
  return ledger.plans(pass).some((plan) => hasRun(ledger, plan));
}

/** The latest revision other than `current` that has had a valid run on the instrument. */
export function previousRevision(
  ledger: Ledger,
  pass: string,
  instrument: Instrument,
  current: Revision,
): Revision | undefined {
  return plansOn(ledger, pass, instrument).findLast(
    (plan) => plan.revision.id !== current.id && hasRun(ledger, plan),
  )?.revision;
}

/** The pass's plans on one instrument in order, from before a reopening too. */
export function plansOn(ledger: Ledger, pass: string, instrument: Instrument): PlanRecord[] {
  const key = instrumentKey(instrument);
  return seriesFrom(ledger.plans(pass).filter((plan) => instrumentKey(plan.instrument) === key))
    .plans;
}

function hasRun(ledger: Ledger, plan: PlanRecord): boolean {
  const { pass, instrument, revision, cases } = plan;
  const of = { pass, instrument, revision: revision.id, purpose: "verdict" as const };
  return cases.some(({ id }) =>
    ledger.runs(of, id).some((run) => run.slot !== CONTROL_SLOT && !whyInvalid(ledger, run, plan)),
  );
}
