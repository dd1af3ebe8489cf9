// Gives each finding of a run the label that holds: a person's, the judge's or the rule's.

import { type Case, caseKindOf } from "../model/case.ts";
import { hashOf } from "../model/hash.ts";
import type { RunnerName } from "../model/instrument.ts";
import type { Revision } from "../model/pass.ts";
import {
  CONTROL_SLOT,
  type JudgedFinding,
  type LabelRecord,
  type RunFinding,
  type RunRecord,
} from "../model/records.ts";
import { oneLine } from "../model/wording.ts";
import type { Ledger } from "./ledger.ts";
import { type Labelling, ruleLabel, survivorLabel } from "./rule.ts";

export interface LabelledFinding extends RunFinding, Labelling {
  id: string;
  /** Shared by the same finding on the same commit. */
  sameAs: string;
}

export type ValidRun = RunRecord & { outcome: { valid: true } };

export interface ScoredRun {
  record: ValidRun;
  findings: LabelledFinding[];
  hit: "yes" | "no" | "maybe";
  /** A judge was to label it and has not, and no person has stood in. */
  awaitsJudge: boolean;
}

/** What decides how runs are labelled. A plan is one, and so is an assignment. */
export interface Labellers {
  judge: { runner: RunnerName; model?: string | null } | null;
  revision: Pick<Revision, "cap">;
}

export const DEFAULT_CAP = 5;

const WAITING: Labelling = {
  label: "unjudged",
  labelledBy: null,
  why: "the judge has not labelled it",
  mayHit: true,
};
const REPEAT: Labelling = {
  label: "duplicate",
  labelledBy: "rule",
  why: "repeats an earlier finding word for word",
  mayHit: false,
};

export function isValid(run: RunRecord): run is ValidRun {
  return run.outcome.valid;
}

/** Labels a run's findings. A person's label beats the judge's, which beats the rule's. */
export function scoreRun(
  ledger: Ledger,
  record: ValidRun,
  { judge, revision }: Labellers,
): ScoredRun {
  const kase = ledger.case(record.case);
  const control = record.slot === CONTROL_SLOT;
  const [judgement] = ledger
    .judgements(record.id)
    .flatMap(({ outcome }) => (outcome.valid ? [outcome] : []));
  const waiting = judge !== null && !judgement && caseKindOf(kase).judged;
  const found: (RunFinding | JudgedFinding)[] =
    judgement?.findings ?? (waiting ? forJudge(record) : record.outcome.findings);

  const seen = new Map<string, number>();
  const findings = found.map((finding, index): LabelledFinding => {
    const text = oneLine(finding.text);
    const identity = JSON.stringify([finding.file, finding.line, text]);
    const repeats = seen.get(identity) ?? 0;
    seen.set(identity, repeats + 1);
    const id = hashOf([record.id, identity, repeats], 10);
    const sameAs = hashOf([kase.commit, finding.file, finding.realLine, text], 16);

    let labelling: Labelling;
    if (kase.listed) labelling = survivorLabel(finding, found.slice(0, index), kase);
    else if (repeats > 0) labelling = REPEAT;
    else if ("label" in finding)
      labelling = { label: finding.label, labelledBy: "judge", why: finding.why, mayHit: false };
    else
      labelling = waiting
        ? WAITING
        : ruleLabel(finding, kase, { prose: record.outcome.prose, control, hits: [] });

    const target = {
      id,
      kase,
      control,
      labelling,
      alone: found.length === 1,
      repeated: repeats > 0,
    };
    const person = ledger.labels(sameAs).findLast((label) => reaches(label, target));
    if (person && person.label !== "unjudged") {
      const why =
        person.reason ?? (person.finding === id ? "" : `carried over from ${person.finding}`);
      labelling = { label: person.label, labelledBy: "person", why, mayHit: false };
    }
    // With a spread in first place, V8 takes several times as long to make each of these.
    return { id, sameAs, ...finding, ...labelling };
  });
  const awaitsJudge = findings.some(({ labelledBy }) => labelledBy === null);
  return {
    record,
    findings,
    hit: kase.listed ? triaged(findings, kase, revision.cap) : hitIn(findings),
    awaitsJudge,
  };
}

/** Prose in which the splitter saw nothing may still hold a finding, so the whole of it waits. */
export function forJudge({ outcome, output = "" }: ValidRun): RunFinding[] {
  if (outcome.findings.length > 0 || !outcome.prose || !output.trim()) return outcome.findings;
  return [{ file: null, line: null, realLine: null, text: output.trim() }];
}

interface Target {
  id: string;
  kase: Case;
  control: boolean;
  labelling: Labelling;
  alone: boolean;
  repeated: boolean;
}

/** Whether a label on the same finding of the same commit holds for this one too. */
function reaches(
  label: LabelRecord,
  { id, kase, control, labelling, alone, repeated }: Target,
): boolean {
  if (label.finding === id) return true;
  if (repeated || (label.label === "duplicate" && alone)) return false;
  // What a person said of a run holds for the case's other runs, and for its control.
  if (label.case === kase.id && (control || !label.onControl)) return true;
  // Elsewhere the code differs, and words that are false of one tree may report another's defect.
  return label.label !== "hit" && labelling.label !== "hit" && !labelling.mayHit;
}

function hitIn(findings: readonly LabelledFinding[]): ScoredRun["hit"] {
  if (findings.some(({ label }) => label === "hit")) return "yes";
  return findings.some(({ mayHit }) => mayHit) ? "maybe" : "no";
}

/** A triage run is a hit when each real finding survives exactly once, in a list within the cap. */
function triaged(
  findings: readonly LabelledFinding[],
  { listed = [] }: Case,
  cap = DEFAULT_CAP,
): "yes" | "no" {
  const problemOf = (finding: RunFinding): string | undefined =>
    listed.find(({ id }) => id === finding.listed)?.problem;
  const survivesOnce = (problem: string): boolean => {
    const survivors = findings.filter((finding) => problemOf(finding) === problem);
    return survivors.length === 1 && survivors[0]?.label === "hit";
  };
  const real = listed.filter(({ kind }) => kind === "real");
  return findings.length <= cap && real.every(({ problem }) => survivesOnce(problem))
    ? "yes"
    : "no";
}
