// Adds to the report what a person needs to check it: diffs, raw reviews and past revisions.

import type { Invalid } from "../model/call.ts";
import type { Listed } from "../model/case.ts";
import { compare } from "../model/hash.ts";
import { CONTROL_SLOT, type RunRecord, type Transcript } from "../model/records.ts";
import type { Finds } from "../scoring/audit/cell.ts";
import type { Grid } from "../scoring/audit/grid.ts";
import type { Evidence } from "../scoring/evidence.ts";
import type { Ledger } from "../scoring/ledger.ts";
import type { Entry } from "./advice.ts";
import { auditReportOf } from "./audit/build.ts";
import type { AuditReport } from "./audit/report.ts";
import type { Place } from "./commands.ts";
import {
  type CaseReport,
  caseReport,
  type PassReport,
  passReport,
  type Report,
  runNumbers,
} from "./report.ts";
import { type Step, timelineOf } from "./timeline.ts";

// This is what `report --json` prints: a field is only ever added.

export interface FullReport extends Report {
  /** The name of the repository's folder. */
  repository: string;
  passes: FullPass[];
  /** The latest audit, with today's passes; null if there was none. */
  audit: FullAudit | null;
}

export interface FullAudit extends AuditReport {
  /** For each pass, the cases that it has reviewed. */
  grid: { pass: string; revision: string; cases: (FullCase & { finds: Finds })[] }[];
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
  audited?: { grid: Grid; place: Place },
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
  const audit = audited && {
    ...auditReportOf(audited.grid, audited.place),
    grid: reviewedIn(audited.grid, transcriptOf),
  };
  return { formatVersion: 1, repository, passes, audit: audit ?? null };
}

function reviewedIn(
  { entrants, cases, cell }: Grid,
  transcriptOf: TranscriptOf,
): FullAudit["grid"] {
  return entrants.map((entrant) => ({
    pass: entrant.pass,
    revision: entrant.revision.id,
    cases: cases
      .flatMap((kase) => cell(entrant, kase) ?? [])
      .filter(({ evidence }) => evidence.runs.length + evidence.invalid.length > 0)
      .map(({ evidence, finds }) => {
        const report = caseReport(evidence);
        // A run or a control that was not needed is not missing.
        const asked = finds !== "unknown" && {
          marks: report.marks.filter(
            (mark, at) =>
              mark !== "missing" || report.marks.slice(at).some((one) => one !== "missing"),
          ),
          control: report.control === "missing" ? ("none" as const) : report.control,
        };
        return { ...report, ...asked, ...detailsOf(evidence, transcriptOf), finds };
      }),
  }));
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
