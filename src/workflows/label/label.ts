// `label`: records a person's labels.

import { InputError } from "../../model/errors.ts";
import { instrumentKey } from "../../model/instrument.ts";
import { uniqueBy } from "../../model/lists.ts";
import type { Records } from "../../model/records.ts";
import { recordKeeps } from "../../plan/records.ts";
import { entriesOf } from "../../plan/standings.ts";
import { type Report, reportOf } from "../../report/report.ts";
import { scoreRun } from "../../scoring/labels.ts";
import type { Ledger } from "../../scoring/ledger.ts";
import { seriesFrom } from "../../scoring/series.ts";
import { hasEnded } from "../../scoring/validity.ts";
import { openRecorded } from "../../workspace/records/recorded.ts";
import type { Location } from "../../workspace/workspace.ts";
import { type PersonsLabel, passesReached, recordFor, type Subject } from "./record.ts";

export interface LabelOptions extends Location {
  /** Ids of findings, runs or cases, or enough of their start to tell them apart. */
  ids: readonly string[];
  /**
   * `unjudged` withdraws a person's label. A case is `void`, or `valid` to bring it back. A run, or
   * the run of a finding, is `invalid` if it is no review and `clean` if it reports nothing.
   */
  as: PersonsLabel;
  /** Needed for `void`. */
  reason?: string;
}

export interface LabelResult extends Report {
  labelled: { id: string; kind: Subject["kind"]; label: PersonsLabel }[];
}

const SHORTEST_ID = 4;

/** Records a person's labels, and gives the verdicts on the passes that they concern. */
export async function label(options: LabelOptions): Promise<LabelResult> {
  const { workspace, store } = await openRecorded(options);
  const before = store.ledger();
  const all = subjectsOf(before, store.records);
  const subjects = uniqueBy(
    options.ids.map((id) => named(all, id)),
    ({ id }) => id,
  );
  // All are checked before any is written.
  const records = subjects.map((subject) => recordFor(before, subject, options));
  const concerned = [...new Set(subjects.flatMap((subject) => passesReached(before, subject)))];
  // A pass or an option that cannot be reported on fails here, not after the labels are saved.
  entriesOf(workspace, before, options, concerned);

  await recordKeeps(store, before, concerned);
  for (const record of records) await store.save(record);
  const after = store.ledger();
  const labelled = subjects.map(({ id, kind }) => ({ id, kind, label: options.as }));
  return { ...reportOf(after, entriesOf(workspace, after, options, concerned)), labelled };
}

function subjectsOf(ledger: Ledger, records: Records): Subject[] {
  const audited = records.run.flatMap(({ pass, purpose }) => (purpose === "audit" ? [pass] : []));
  const ofRuns = [...new Set([...ledger.passes, ...audited])].flatMap((pass) => {
    const { plans } = seriesFrom(ledger.plans(pass));
    const names = ledger.namesOf(pass);
    const runs = records.run.filter((run) => names.includes(run.pass)).filter(hasEnded);
    return runs.flatMap((run): Subject[] => {
      const own = plans.filter(
        ({ instrument }) => instrumentKey(instrument) === instrumentKey(run.instrument),
      );
      const plan = own.findLast(({ revision }) => revision.id === run.revision) ?? own.at(-1);
      const how = plan ?? { judge: null, revision: {} };
      // The ids that a report shows are those of the judge that holds, or of the one that stands in.
      // An audit's run has no plan to name its judge.
      const judges =
        run.purpose === "audit"
          ? [null, ...ledger.judgements(run.id).map(({ judge }) => judge)]
          : [];
      const findings = [
        how,
        { ...how, prefers: own.at(-1)?.judge ?? null },
        ...judges.map((judge) => ({ ...how, judge })),
      ]
        .map((labellers) => scoreRun(ledger, run, labellers))
        .flatMap((scored) => [...scored.findings, ...scored.asides]);
      return [
        { kind: "run", id: run.id, run },
        ...findings.map((finding): Subject => ({ kind: "finding", id: finding.id, finding, run })),
      ];
    });
  });
  const cases = records.case.map(({ id }): Subject => ({ kind: "case", id }));
  return uniqueBy([...ofRuns, ...cases], ({ id }) => id);
}

function named(subjects: readonly Subject[], written: string): Subject {
  const id = written.trim().toLowerCase();
  const [subject, other] =
    id.length < SHORTEST_ID ? [] : subjects.filter((one) => one.id.startsWith(id));
  if (subject && !other) return subject;
  throw subject
    ? new InputError(`"${written}" could be ${subject.id} or ${other?.id}.`, "Give more of the id.")
    : new InputError(
        `There is no finding or case "${written}".`,
        "`bebug label` lists the unjudged findings with their ids, and `bebug status --json` all of them.",
      );
}
