// `label`: records a person's labels.

import { InputError } from "../../model/errors.ts";
import { LABELS, type Label } from "../../model/finding.ts";
import { instrumentKey } from "../../model/instrument.ts";
import { uniqueBy } from "../../model/lists.ts";
import { type AnyRecord, CONTROL_SLOT, type Records, sealed } from "../../model/records.ts";
import { recordKeeps } from "../../plan/records.ts";
import { entriesOf } from "../../plan/standings.ts";
import { type Report, reportOf } from "../../report/report.ts";
import { isValid, type LabelledFinding, scoreRun, type ValidRun } from "../../scoring/labels.ts";
import type { Ledger } from "../../scoring/ledger.ts";
import { seriesFrom } from "../../scoring/series.ts";
import { openStore } from "../../workspace/store.ts";
import { type Location, openWorkspace } from "../../workspace/workspace.ts";

export interface LabelOptions extends Location {
  /** Ids of findings or of cases, or enough of their start to tell them apart. */
  ids: readonly string[];
  /** `unjudged` withdraws a person's label. A case is `void`, or `valid` to bring it back. */
  as: Label | "void";
  /** Needed for `void`. */
  reason?: string;
}

export interface LabelResult extends Report {
  labelled: { id: string; kind: "finding" | "case"; label: Label | "void" }[];
}

type Subject =
  | { kind: "finding"; id: string; finding: LabelledFinding; run: ValidRun }
  | { kind: "case"; id: string };

const SHORTEST_ID = 4;

/** Records a person's labels, and gives the verdicts on the passes that they concern. */
export async function label(options: LabelOptions): Promise<LabelResult> {
  const workspace = await openWorkspace(options);
  const store = openStore(workspace);
  const before = store.ledger();
  const all = subjectsOf(before, store.records);
  const subjects = uniqueBy(
    options.ids.map((id) => named(all, id)),
    ({ id }) => id,
  );
  // All are checked before any is written.
  const records = subjects.map((subject) => recordFor(before, subject, options));
  const commits = new Set(
    subjects.map((one) => before.case(one.kind === "case" ? one.id : one.run.case).commit),
  );
  const concerned = passesOn(before, commits);
  // A pass or an option that cannot be reported on fails here, not after the labels are saved.
  entriesOf(workspace, before, options, concerned);

  await recordKeeps(store, before, concerned);
  for (const record of records) await store.save(record);
  const after = store.ledger();
  const labelled = subjects.map(({ id, kind }) => ({ id, kind, label: options.as }));
  return { ...reportOf(after, entriesOf(workspace, after, options, concerned)), labelled };
}

/** The passes that a label on one of these commits can reach. */
export function passesOn(ledger: Ledger, commits: ReadonlySet<string>): string[] {
  return ledger.passes.filter((pass) =>
    ledger
      .plans(pass)
      .some(({ cases }) => cases.some(({ id }) => commits.has(ledger.case(id).commit))),
  );
}

function subjectsOf(ledger: Ledger, records: Records): Subject[] {
  const plans = new Map(ledger.passes.map((pass) => [pass, seriesFrom(ledger.plans(pass)).plans]));
  const findings = records.run.filter(isValid).flatMap((run) => {
    const own =
      plans
        .get(run.pass)
        ?.filter(({ instrument }) => instrumentKey(instrument) === instrumentKey(run.instrument)) ??
      [];
    const plan = own.findLast(({ revision }) => revision.id === run.revision) ?? own.at(-1);
    const scored = scoreRun(ledger, run, plan ?? { judge: null, revision: {} });
    return scored.findings.map(
      (finding): Subject => ({ kind: "finding", id: finding.id, finding, run }),
    );
  });
  return [...findings, ...records.case.map(({ id }): Subject => ({ kind: "case", id }))];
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

export function recordFor(
  ledger: Ledger,
  subject: Subject,
  { as, reason: given }: Pick<LabelOptions, "as" | "reason">,
): AnyRecord {
  const reason = given?.trim() || undefined;
  const after = (
    earlier: readonly { sequence: number }[],
  ): { sequence: number; at: string; reason?: string } => ({
    sequence: (earlier.at(-1)?.sequence ?? 0) + 1,
    at: new Date().toISOString(),
    reason,
  });
  if (subject.kind === "case") {
    if (as !== "void" && as !== "valid") {
      throw new InputError(
        `${subject.id} is a case, which cannot be "${as}".`,
        "Take it out with --as void, or bring it back with --as valid.",
      );
    }
    if (as === "void" && !reason) {
      throw new InputError(
        "Taking a case out needs a reason.",
        'Add --reason "why this is no fair defect".',
      );
    }
    return sealed({
      kind: "void",
      case: subject.id,
      void: as === "void",
      ...after(ledger.voids(subject.id)),
    });
  }
  const { finding, run } = subject;
  if (as === "void" || !LABELS.includes(as)) {
    throw new InputError(
      `${finding.id} is a finding, which cannot be "${as}".`,
      `Its labels are ${LABELS.join(", ")}. To take its case out, name the case: ${run.case}.`,
    );
  }
  return sealed({
    kind: "label",
    finding: finding.id,
    sameAs: finding.sameAs,
    case: run.case,
    onControl: run.slot === CONTROL_SLOT,
    label: as,
    replaced: { label: finding.label, by: finding.labelledBy },
    ...after(ledger.labels(finding.sameAs)),
  });
}
