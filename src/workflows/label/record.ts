// The record that a person's label makes: of a finding, of a whole run, or of a case.

import { InputError } from "../../model/errors.ts";
import { LABELS, type Label } from "../../model/finding.ts";
import { type AnyRecord, CONTROL_SLOT, sealed } from "../../model/records.ts";
import type { LabelledFinding } from "../../scoring/labels.ts";
import type { Ledger } from "../../scoring/ledger.ts";
import type { EndedRun } from "../../scoring/validity.ts";

export type PersonsLabel = Label | "void" | "clean" | "invalid";

export type Subject =
  | { kind: "finding"; id: string; finding: LabelledFinding; run: EndedRun }
  | { kind: "run"; id: string; run: EndedRun }
  | { kind: "case"; id: string };

interface Correction {
  sequence: number;
  at: string;
  reason?: string;
}

/** The passes that a label can reach: those with a case on the same commit or, for words, all. */
export function passesReached(ledger: Ledger, subject: Subject): string[] {
  if (subject.kind !== "case" && subject.run.outcome.doubtful) return ledger.passes;
  const { commit } = ledger.case(subject.kind === "case" ? subject.id : subject.run.case);
  return ledger.passes.filter((pass) =>
    ledger
      .plans(pass)
      .some(({ cases }) => cases.some(({ id }) => ledger.case(id).commit === commit)),
  );
}

export function recordFor(
  ledger: Ledger,
  subject: Subject,
  { as, reason: given }: { as: PersonsLabel; reason?: string },
): AnyRecord {
  const reason = given?.trim() || undefined;
  const after = (earlier: readonly { sequence: number }[]): Correction => ({
    sequence: (earlier.at(-1)?.sequence ?? 0) + 1,
    at: new Date().toISOString(),
    reason,
  });
  if (subject.kind === "case") return voidOf(subject.id, as, after(ledger.voids(subject.id)));
  const { run } = subject;
  if (subject.kind === "run" || as === "clean" || as === "invalid")
    return rulingOf(run, as, after(ledger.rulings(run)));
  const { finding } = subject;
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

function voidOf(id: string, as: PersonsLabel, correction: Correction): AnyRecord {
  if (as !== "void" && as !== "valid") {
    throw new InputError(
      `${id} is a case, which cannot be "${as}".`,
      "Take it out with --as void, or bring it back with --as valid.",
    );
  }
  if (as === "void" && !correction.reason) {
    throw new InputError(
      "Taking a case out needs a reason.",
      'Add --reason "why this is no fair defect".',
    );
  }
  return sealed({ kind: "void", case: id, void: as === "void", ...correction });
}

/** A doubtful run has no findings to name one by one, so it takes their labels too. */
function rulingOf(run: EndedRun, as: PersonsLabel, correction: Correction): AnyRecord {
  const words = run.outcome.doubtful;
  const allowed = [
    "clean",
    "invalid",
    "valid",
    "unjudged",
    ...(words ? (["hit", "false"] as const) : []),
  ] as const;
  const ruled = allowed.find((one) => one === as);
  if (ruled)
    return sealed({ kind: "ruling", run: run.id, case: run.case, words, as: ruled, ...correction });
  throw new InputError(
    `${run.id} is a run, which cannot be "${as}".`,
    `Its labels are ${allowed.join(", ")}.`,
  );
}
