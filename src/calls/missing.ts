// Which runs, controls and judgements the records still lack.

import { type Case, caseKindOf } from "../model/case.ts";
import type { RunnerSettings } from "../model/instrument.ts";
import type { Revision } from "../model/pass.ts";
import { CONTROL_SLOT, type PlannedCase, RUNS_PER_CASE } from "../model/records.ts";
import { evidenceOf } from "../scoring/evidence.ts";
import type { ScoredRun } from "../scoring/labels.ts";
import type { Ledger, RunsOf } from "../scoring/ledger.ts";
import type { Due } from "./due.ts";

/** Cases that one charter has to review on one instrument. */
export interface Assignment {
  of: RunsOf;
  revision: Revision;
  settings: RunnerSettings;
  judge: RunnerSettings | null;
  control: boolean;
  cases: readonly PlannedCase[];
  /** How many runs a case is to have, where three are not needed. */
  runs?: number;
  /** Words that open the task; `of.framing` names them. */
  framing?: string;
  /** Only the runs that are on record are to be judged. */
  noNewRuns?: true;
}

/** What one case of an assignment still lacks. */
export interface Owed {
  assignment: Assignment;
  case: Case;
  /** The runs and the control to make. */
  slots: number[];
  /** Valid runs that wait for the judge. */
  unjudged: ScoredRun[];
}

/** Only what is missing: a valid run is never made twice. */
export function owedBy(ledger: Ledger, assignments: readonly Assignment[]): Owed[] {
  const owed = assignments.flatMap((assignment) =>
    assignment.cases.map((planned): Owed => {
      const evidence = evidenceOf(ledger, assignment.of, planned, assignment);
      const { runs, controls, control } = evidence;
      const free = Array.from({ length: RUNS_PER_CASE }, (_, index) => index + 1)
        .filter((slot) => !runs.some(({ record }) => record.slot === slot))
        .slice(0, Math.max(0, (assignment.runs ?? RUNS_PER_CASE) - runs.length));
      const slots = [...free, ...(control === "missing" ? [CONTROL_SLOT] : [])];
      const unjudged = [...runs, ...controls].filter(({ awaitsJudge }) => awaitsJudge);
      return {
        assignment,
        case: evidence.case,
        slots: assignment.noNewRuns ? [] : slots,
        unjudged,
      };
    }),
  );
  return owed.filter(({ slots, unjudged }) => slots.length + unjudged.length > 0);
}

/** The calls that are owed if none fails and every review has something to judge. */
export function callsOf({ assignment, case: kase, slots, unjudged }: Owed): Due[] {
  const judged = caseKindOf(kase).judged ? slots.length + unjudged.length : 0;
  return reviewsDue({ ...assignment, pass: assignment.of.pass }, slots.length, judged);
}

/** So many reviews by a pass, and so many judgements if it has a judge. */
export function reviewsDue(
  {
    pass,
    revision,
    settings,
    judge,
  }: Pick<Assignment, "revision" | "settings" | "judge"> & { pass: string },
  reviews: number,
  judgements: number,
): Due[] {
  const review: Due = { pass, role: "review", settings, characters: revision.charter.length };
  return [
    ...Array<Due>(reviews).fill(review),
    ...(judge ? Array<Due>(judgements).fill({ pass, role: "judge", settings: judge }) : []),
  ];
}
