// Gives each finding of a run the label that holds: a person's, the judge's or the rule's.

import { type Case, caseKindOf } from "../model/case.ts";
import { hashOf } from "../model/hash.ts";
import {
  CONTROL_SLOT,
  type JudgedFinding,
  type LabelRecord,
  type RulingRecord,
  type RunFinding,
} from "../model/records.ts";
import { oneLine } from "../model/wording.ts";
import type { Ledger } from "./ledger.ts";
import { type Labelling, ruleLabel, survivorLabel } from "./rule.ts";
import { type EndedRun, judgementOf, type Labellers, rulingOn } from "./validity.ts";

export interface LabelledFinding extends RunFinding, Labelling {
  id: string;
  /** Shared by the same finding on the same commit. */
  sameAs: string;
}

export interface ScoredRun {
  record: EndedRun;
  findings: LabelledFinding[];
  /** Passages that are no findings and that no verdict waits for. A person can still label them. */
  asides: LabelledFinding[];
  hit: "yes" | "no" | "maybe";
  /** A judge was to label it and has not, and no person has stood in. */
  awaitsJudge: boolean;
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

/**
 * Labels a run's findings. A person's label beats the judge's, which beats the rule's. For a
 * control, `hits` are those of the case's runs.
 */
export function scoreRun(
  ledger: Ledger,
  record: EndedRun,
  how: Labellers,
  hits: readonly RunFinding[] = [],
): ScoredRun {
  const kase = ledger.case(record.case);
  const ruling = rulingOn(ledger, record);
  const judgement = judgementOf(ledger, record, how);
  const judged = judgement && !judgement.noReview ? judgement.findings : undefined;
  const waiting = how.judge !== null && !judgement && caseKindOf(kase).judged;
  const context = { prose: record.outcome.prose, control: record.slot === CONTROL_SLOT, hits };
  const whole = ruling && record.outcome.doubtful ? ruledLabel(ledger, ruling, kase) : null;

  const labelled = (found: readonly (RunFinding | JudgedFinding)[]): LabelledFinding[] =>
    withPersons(ledger, record, found, (finding, index, repeated) => {
      if (kase.listed) return survivorLabel(finding, found.slice(0, index), kase);
      if (repeated) return REPEAT;
      if (whole) return whole;
      if (waiting) return WAITING;
      if (!("label" in finding)) return ruleLabel(finding, kase, context);
      return { label: finding.label, labelledBy: "judge", why: finding.why, mayHit: false };
    });
  // A new judge is given the findings of the last one if a person has labelled any, or that label
  // would be lost with them.
  const earlier = waiting
    ? labelled(judgementOf(ledger, record, { ...how, judge: null })?.findings ?? [])
    : [];
  const own = waiting ? forJudge(record) : record.outcome.findings;
  const all =
    ruling?.as === "clean"
      ? []
      : earlier.some(byPerson)
        ? earlier
        : labelled(whole ? own : (judged ?? own));

  const hit = kase.listed ? triaged(all, kase, how.revision.cap) : hitIn(all);
  const isShown = (one: LabelledFinding): boolean =>
    !isAside(one) || (one.mayHit && hit === "maybe");
  return {
    record,
    findings: all.filter(isShown),
    asides: all.filter((one) => !isShown(one)),
    hit,
    awaitsJudge: all.some(({ labelledBy }) => labelledBy === null),
  };
}

export function byPerson({ labelledBy }: LabelledFinding): boolean {
  return labelledBy === "person";
}

/** Whether it is a passage that nobody has taken for a finding. */
export function isAside(finding: LabelledFinding): boolean {
  return finding.aside === true && !byPerson(finding);
}

/** Gives each finding its id, and the label that `propose` gives it unless a person has given another. */
function withPersons(
  ledger: Ledger,
  record: EndedRun,
  found: readonly (RunFinding | JudgedFinding)[],
  propose: (finding: RunFinding | JudgedFinding, index: number, repeated: boolean) => Labelling,
): LabelledFinding[] {
  const kase = ledger.case(record.case);
  const control = record.slot === CONTROL_SLOT;
  const seen = new Map<string, number>();
  return found.map((finding, index): LabelledFinding => {
    const text = oneLine(finding.text);
    const identity = JSON.stringify([finding.file, finding.line, text]);
    const repeats = seen.get(identity) ?? 0;
    seen.set(identity, repeats + 1);
    const id = hashOf([record.id, identity, repeats], 10);
    const sameAs = hashOf([kase.commit, finding.file, finding.realLine, text], 16);

    let labelling = propose(finding, index, repeats > 0);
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
}

/** Words that are a hit for one defect, or miss one class, may be anything for another. */
function ruledLabel(ledger: Ledger, ruling: RulingRecord, kase: Case): Labelling | null {
  const { as: label, reason = "" } = ruling;
  if (label !== "hit" && label !== "valid" && label !== "false") return null;
  const sameClass = ledger.hasCase(ruling.case) && ledger.case(ruling.case).class === kase.class;
  const holds = label === "hit" ? ruling.case === kase.id : sameClass;
  return holds ? { label, labelledBy: "person", why: reason, mayHit: false } : null;
}

/** Prose in which the splitter saw nothing may still hold a finding, so the whole of it waits. */
export function forJudge({ outcome, output = "" }: EndedRun): RunFinding[] {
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
