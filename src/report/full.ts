// Adds to the report what a person needs to check it: diffs, raw reviews and past revisions.

import type { Invalid } from "../model/call.ts";
import type { Listed } from "../model/case.ts";
import { compare } from "../model/hash.ts";
import { CONTROL_SLOT, type RunRecord, type Transcript } from "../model/records.ts";
import type { Evidence } from "../scoring/evidence.ts";
import type { Ledger } from "../scoring/ledger.ts";
import type { Entry } from "./advice.ts";
import { type CaseReport, type PassReport, passReport, type Report, runNumbers } from "./report.ts";
import { type Step, timelineOf } from "./timeline.ts";

// This is what `report --json` prints: a field is only ever added.

export interface FullReport extends Report {
  /** The name of the repository's folder. */
  repository: string;
  passes: FullPass[];
}

export interface FullPass extends PassReport {
  cases: FullCase[];
  voidCases: (FullCase & { reason: string })[];
  /** Its revisions on this instrument, oldest first. */
  timeline: Step[];
}

export interface FullCase extends CaseReport {
  /** The commit message and the diff that the runs were given; null before the first run. */
  shown: { message: string; diff: string } | null;
  /** In a triage case, the findings that the runs were given. */
  listed: Listed[] | null;
  /** Every run and control, the invalid ones too. */
  reviews: Review[];
}

export interface Review extends Pick<RunRecord, "id" | "at" | "seconds" | "answeredBy"> {
  /** Counted from 1; 0 is the control. */
  run: number;
  output: string;
  invalid: Pick<Invalid, "cause" | "detail"> | null;
}

type TranscriptOf = (run: RunRecord) => Transcript;

export function fullReportOf(
  repository: string,
  ledger: Ledger,
  entries: readonly Entry[],
  transcriptOf: TranscriptOf,
): FullReport {
  const passes = entries.map((entry): FullPass => {
    const { standing } = entry;
    const report = passReport(ledger, entry);
    const filled = <C extends CaseReport>(cases: C[], all: Evidence[]): (C & FullCase)[] =>
      cases.map((kase, index) => ({ ...kase, ...detailsOf(all[index] as Evidence, transcriptOf) }));
    return {
      ...report,
      cases: filled(report.cases, standing.cases),
      voidCases: filled(report.voidCases, standing.voidCases),
      timeline: timelineOf(ledger, standing),
    };
  });
  return { formatVersion: 1, repository, passes };
}

function detailsOf(
  { case: kase, runs, controls, invalid }: Evidence,
  transcriptOf: TranscriptOf,
): Omit<FullCase, keyof CaseReport> {
  const reviewOf = (record: RunRecord, run = record.slot): Review => {
    const { id, at, seconds, answeredBy, outcome } = record;
    const why = outcome.valid ? null : { cause: outcome.cause, detail: outcome.detail };
    return { id, run, at, seconds, output: transcriptOf(record).output, answeredBy, invalid: why };
  };
  const numbers = runNumbers(runs);
  const reviews = [
    ...runs.map(({ record }, index) => reviewOf(record, numbers[index])),
    ...controls.map(({ record }) => reviewOf(record)),
    ...invalid.map((record) => reviewOf(record)),
  ];
  const first = runs[0]?.record ?? invalid.find(({ slot }) => slot !== CONTROL_SLOT);
  return {
    shown: first ? shownIn(transcriptOf(first).sent.task) : null,
    listed: kase.listed ?? null,
    reviews: reviews.sort((a, b) => a.run - b.run || compare(a.at, b.at)),
  };
}

/**
 * Takes the message and the diff out of a prompt. It searches from the end, since the project's
 * rules, which come first, may hold the same tags.
 */
function shownIn(task: string): FullCase["shown"] {
  const [opening, between] = ["<commit-message>\n", "\n</commit-message>\n\n<diff>\n"];
  const middle = task.lastIndexOf(between);
  if (middle < 0) return null;
  return {
    message: task.slice(task.lastIndexOf(opening, middle) + opening.length, middle),
    diff: task.slice(middle + between.length, task.lastIndexOf("\n</diff>") + 1),
  };
}
