// Refuses records that belong to a missing one, whose loss would change a verdict in silence.

import { InputError } from "../../model/errors.ts";
import { instrumentKey } from "../../model/instrument.ts";
import { groupBy } from "../../model/lists.ts";
import type { AnyRecord, PlanRecord, Records, RunRecord } from "../../model/records.ts";
import { count } from "../../model/wording.ts";
import { shown } from "../text-file.ts";

const RESTORE =
  "Restore it from version control, or copy the whole reports folder from where it was written.";

export function checkReferences(records: Records, pathOf: (record: AnyRecord) => string): void {
  const { plan, pick, run, audit } = records;
  const present = new Set([...records.case, ...plan].map(({ kind, id }) => `${kind} ${id}`));
  const references = [
    ...plan.map((record) => ({ record, cases: record.cases, plans: record.after })),
    ...pick.map((record) => ({ record, cases: [record.case], plans: record.plans })),
    ...audit.map((record) => ({ record, cases: record.cases.map((id) => ({ id })), plans: [] })),
  ];
  for (const { record, cases, plans } of references) {
    const named = [...cases.map(({ id }) => `case ${id}`), ...plans.map((id) => `plan ${id}`)];
    const lost = named.find((key) => !present.has(key));
    if (lost) {
      throw new InputError(
        `The record ${shown(pathOf(record))} names the ${lost}, whose record is missing.`,
        RESTORE,
      );
    }
  }
  const [first, ...others] = run.filter(lacksPlanIn(records));
  if (!first) return;
  const more = others.length > 0 ? `, nor ${count(others.length, "other run")}` : "";
  throw new InputError(
    `No plan names the run ${shown(pathOf(first))} of ${first.pass}${more}: a record is missing from reports/plans or reports/picks.`,
    `${RESTORE} Runs that are left over from another branch can be moved out of the folder.`,
  );
}

/** Whether a run is for a verdict, and no plan of its series names its revision or its case. */
export function lacksPlanIn({ plan, pick, rename }: Records): (run: RunRecord) => boolean {
  // A renamed pass may add runs to a plan that has its old name.
  const renamed = groupBy(
    rename.flatMap(({ pass, plans }) => plans.map((id) => ({ id, pass }))),
    ({ id }) => id,
  );
  const keysOf = (one: PlanRecord, id: string): string[] =>
    [one, ...(renamed.get(one.id) ?? [])].map(({ pass }) => keyOf({ ...one, pass }, id));
  const plans = new Map(plan.map((one) => [one.id, one]));
  const named = new Set([
    ...plan.flatMap((one) => [one.revision, ...one.cases].flatMap(({ id }) => keysOf(one, id))),
    ...pick.flatMap((one) =>
      one.plans
        .flatMap((id) => plans.get(id) ?? [])
        .flatMap((joined) => keysOf(joined, one.case.id)),
    ),
  ]);
  return (run) =>
    run.purpose === "verdict" &&
    !(named.has(keyOf(run, run.revision)) && named.has(keyOf(run, run.case)));
}

function keyOf({ pass, instrument }: PlanRecord | RunRecord, id: string): string {
  return `${pass}\n${instrumentKey(instrument)}\n${id}`;
}
