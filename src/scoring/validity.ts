// Whether a run is a review: by what was observed, and by what a person or the judge has said of it.

import type { Invalid } from "../model/call.ts";
import type { Revision } from "../model/pass.ts";
import {
  type AnyJudge,
  isSameJudge,
  type JudgementRecord,
  type RulingRecord,
  type RunRecord,
} from "../model/records.ts";
import { oneLine } from "../model/wording.ts";
import type { Ledger } from "./ledger.ts";

/** What decides how runs are labelled. A plan is one, and so is an assignment. */
export interface Labellers {
  judge: AnyJudge | null;
  /** If given, this judge's labels hold where it has given any, and else those of any other. */
  prefers?: AnyJudge | null;
  revision: Pick<Revision, "cap">;
}

/** A run whose reviewer came to an end. It may still prove to be no review. */
export type EndedRun = RunRecord & { outcome: { valid: true } };

export type Judged = Extract<JudgementRecord["outcome"], { valid: true }>;

export function hasEnded(run: RunRecord): run is EndedRun {
  return run.outcome.valid;
}

/** The judge's answer that holds. Another judge's does not: a new one labels the stored runs again. */
export function judgementOf(
  ledger: Ledger,
  run: RunRecord,
  { judge, prefers }: Labellers,
): Judged | undefined {
  const answers = ledger.judgements(run.id).filter(({ outcome }) => outcome.valid);
  const by = (wanted: AnyJudge | null): JudgementRecord | undefined =>
    answers.find((one) => isSameJudge(one.judge, wanted));
  const anyWillDo = judge === null || prefers !== undefined;
  const chosen = by(prefers ?? null) ?? by(judge) ?? (anyWillDo ? answers.at(-1) : undefined);
  return chosen?.outcome as Judged | undefined;
}

export function rulingOn(ledger: Ledger, run: RunRecord): RulingRecord | undefined {
  const latest = ledger.rulings(run).at(-1);
  return latest?.as === "unjudged" ? undefined : latest;
}

/** Why the run does not count; null if it does, or if it waits for the judge to say. */
export function whyInvalid(ledger: Ledger, run: RunRecord, how: Labellers): Invalid | null {
  if (!run.outcome.valid) return run.outcome;
  const noReview = (detail: string): Invalid => ({ valid: false, cause: "no-review", detail });
  const ruling = rulingOn(ledger, run);
  if (ruling)
    return ruling.as === "invalid"
      ? noReview(ruling.reason ?? "a person found it to be no review")
      : null;
  if (judgementOf(ledger, run, how)?.noReview)
    return noReview("the judge found it to be no review");
  if (!isInDoubt(ledger, run, how)) return null;
  const text = oneLine(run.outcome.findings.map((finding) => finding.text).join(" "), 120);
  return noReview(`it names no place in the repository: "${text}"`);
}

/** Whether it may be a notice, and only a person can say. */
export function isInDoubt(ledger: Ledger, run: RunRecord, how: Labellers): run is EndedRun {
  if (!run.outcome.valid || !run.outcome.doubtful || how.judge !== null) return false;
  return !rulingOn(ledger, run) && !judgementOf(ledger, run, how);
}
