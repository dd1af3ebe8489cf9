// Builds the report object that `--json` prints and every format is rendered from.

import type { Cause } from "../model/call.ts";
import { type CaseFacts, factsOf } from "../model/case.ts";
import type { PlacedClaim } from "../model/claim.ts";
import type { Label, Labeller } from "../model/finding.ts";
import type { Instrument } from "../model/instrument.ts";
import { RUNS_PER_CASE } from "../model/records.ts";
import { type Baseline, baselineOf } from "../scoring/baseline.ts";
import { type Evidence, type Tally, tallyOf } from "../scoring/evidence.ts";
import type { ScoredRun } from "../scoring/labels.ts";
import { type Ledger, retiredReason, voidReason } from "../scoring/ledger.ts";
import type { Verdict } from "../scoring/verdict.ts";
import { adviceOn, type Entry } from "./advice.ts";
import { decidingFindings } from "./deciding.ts";
import { type Elsewhere, elsewhereOf, elsewhereWords } from "./elsewhere.ts";
import { gistOf } from "./gist.ts";
import { caveatsOn, reasonFor } from "./reasons.ts";

// This is what `--json` prints and the library returns: a field is only ever added.

export interface Report {
  formatVersion: 1;
  /** One for each pass and instrument. */
  passes: PassReport[];
}

export interface PassReport {
  pass: string;
  verdict: Verdict;
  retunes: number;
  reason: string;
  /** What to do now, most useful first. */
  next: string[];
  /** What the verdict does not prove. */
  caveat: string | null;
  /** Why it has no keep, and what limits the verdict, in a few words each. */
  gist: string[];
  /** Why a person retired the pass; null while it is in use. */
  retired: string | null;
  revision: string;
  instrument: Instrument;
  /** False if the pass is now set up with another instrument, such as a newer model. */
  inUse: boolean;
  /** With a failure: what the pass scored on each other instrument. */
  elsewhere: Elsewhere[];
  classes: string[];
  /** What its charter claims, and which of that the verdict is about. Null if nobody has listed it. */
  claims: (PlacedClaim & { measured: boolean })[] | null;
  /** All cases together. */
  totals: Tally;
  /** The ids of the findings whose labels matter most to the verdict. */
  deciding: string[];
  baseline: Baseline | null;
  cases: CaseReport[];
  /** The cases that a person took out. */
  voidCases: (CaseReport & { reason: string })[];
}

/** How a run went; `unjudged` could still be either, and `missing` has no valid review yet. */
export type Mark = "hit" | "miss" | "unjudged" | "missing";

export interface CaseReport extends CaseFacts {
  chosenBy: "bebug" | "user";
  hits: number;
  /** Valid runs. */
  runs: number;
  invalidRuns: number;
  /** Hits that do not count, because the control reports the defect too. */
  voidHits: number;
  marks: Mark[];
  /** Whether the control reports the defect that is not there. */
  control: Evidence["control"];
  findings: FindingReport[];
  controlFindings: FindingReport[];
  /** Passages that were set aside as no findings. They take a label like any other. */
  asides: FindingReport[];
  /** The id of each valid run and control, by which a person can call it invalid. */
  runIds: { id: string; run: number }[];
  /** Why each invalid run or control did not complete. */
  invalid: { id: string; run: number; cause: Cause; detail: string }[];
}

export interface FindingReport {
  id: string;
  /** Counted from 1; 0 is the control. */
  run: number;
  file: string | null;
  line: number | null;
  text: string;
  label: Label;
  /** Null while it waits for the judge. */
  labelledBy: Labeller | null;
  why: string;
}

export type ReportEntry = Entry & Partial<Pick<PassReport, "inUse">>;

export function reportOf(ledger: Ledger, entries: readonly ReportEntry[]): Report {
  return { formatVersion: 1, passes: entries.map((entry) => passReport(ledger, entry)) };
}

export function passReport(ledger: Ledger, entry: ReportEntry): PassReport {
  const { standing, inUse = true } = entry;
  const { pass, verdict, retunes, revision, instrument, classes, cases, voidCases } = standing;
  const retired = retiredReason(ledger, pass);
  const elsewhere = verdict === "retune" || verdict === "drop" ? elsewhereOf(ledger, standing) : [];
  return {
    pass,
    verdict,
    retunes,
    reason: [reasonFor(standing), ...elsewhereWords({ instrument, elsewhere })].join(" "),
    next: retired === null ? adviceOn(entry) : [],
    caveat:
      caveatsOn(standing)
        .map(({ text }) => text)
        .join(" ") || null,
    gist: gistOf(standing),
    retired,
    revision: revision.id,
    instrument,
    inUse,
    elsewhere,
    classes,
    claims:
      entry.claims?.map((claim) => ({
        ...claim,
        measured: cases.some((one) => one.case.class === claim.class && one.runs.length > 0),
      })) ?? null,
    totals: tallyOf(cases),
    deciding: decidingFindings(standing),
    baseline: baselineOf(ledger, standing),
    cases: cases.map(caseReport),
    voidCases: voidCases.map((one) => ({
      ...caseReport(one),
      reason: voidReason(ledger, one.case.id, standing.pass) ?? "",
    })),
  };
}

const MARKS = { yes: "hit", no: "miss", maybe: "unjudged" } as const;

export function caseReport(evidence: Evidence): CaseReport {
  const { case: kase, planned, runs, controls, invalid, hits, provesNothing, control } = evidence;
  const numbers = runNumbers(runs);
  const all = [...runs, ...controls];
  const marks = Array.from({ length: Math.max(runs.length, RUNS_PER_CASE) }, (_, index): Mark => {
    const run = runs[numbers.indexOf(index + 1)];
    return run ? MARKS[run.hit] : "missing";
  });
  return {
    ...factsOf(kase),
    chosenBy: planned.chosenBy,
    hits: provesNothing ? 0 : hits,
    runs: runs.length,
    invalidRuns: invalid.filter(({ slot }) => slot > 0).length,
    voidHits: provesNothing ? hits : 0,
    marks,
    control,
    findings: runs.flatMap((run, index) => findingsOf(run, numbers[index] ?? 0)),
    controlFindings: controls.flatMap((run) => findingsOf(run, 0)),
    asides: all.flatMap(({ asides }, index) =>
      findingsOf({ findings: asides }, numbers[index] ?? 0),
    ),
    runIds: all.map(({ record }, index) => ({ id: record.id, run: numbers[index] ?? 0 })),
    invalid: invalid.map(({ id, slot, outcome: { cause, detail } }) => ({
      id,
      run: slot,
      cause,
      detail,
    })),
  };
}

/**
 * Numbers a case's runs from 1. Two merged branches may each have made a run 2; the later one then
 * takes a free number.
 */
export function runNumbers(runs: readonly ScoredRun[]): number[] {
  const slots = runs.map(({ record }) => record.slot);
  const taken = new Set(slots);
  return slots.map((slot, index) => {
    if (slots.indexOf(slot) === index) return slot;
    let free = 1;
    while (taken.has(free)) free++;
    taken.add(free);
    return free;
  });
}

export function findingsOf(
  { findings }: Pick<ScoredRun, "findings">,
  run: number,
): FindingReport[] {
  return findings.map(({ id, file, line, text, label, labelledBy, why }) => ({
    id,
    run,
    file,
    line,
    text,
    label,
    labelledBy,
    why,
  }));
}
