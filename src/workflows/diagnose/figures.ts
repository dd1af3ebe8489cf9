// The figures that a diagnosis takes from stored runs.

import type { CaseFigures, Figures } from "../../diagnostics/diagnosis.ts";
import { entropyAbove, type Spread, spreadOf } from "../../diagnostics/spread.ts";
import { approves, saysSure } from "../../diagnostics/stance.ts";
import { siteOf } from "../../model/case.ts";
import { groupBy, sumOf } from "../../model/lists.ts";
import { countedFindings, type Evidence } from "../../scoring/evidence.ts";
import type { ScoredRun } from "../../scoring/labels.ts";
import type { Store } from "../../workspace/records/store.ts";
import { floorOf } from "./floor.ts";
import { type Subject, wasRun } from "./subject.ts";

/** What the stored runs on one instrument show. */
export function figuresOf(
  store: Store,
  target: Subject["targets"][number],
  limit: number,
): Figures {
  const evidence = target.evidence.filter(wasRun);
  // A triage pass is shown findings, and no defect to approve.
  const runs = evidence.flatMap((one) => (one.case.listed ? [] : one.runs));
  const causes = evidence.flatMap(({ invalid }) => invalid.map(({ outcome }) => outcome.cause));
  const byCause = [...groupBy(causes, (cause) => cause)].map(([cause, all]) => [cause, all.length]);
  const findings = evidence.flatMap(countedFindings);
  return {
    instrument: target.instrument,
    cases: evidence.map((one) =>
      caseFigures(one, floorOf(store.ledger(), target, one, limit), limit),
    ),
    runs: runs.length,
    approved: runs.filter((run) => run.findings.length === 0 || approves(remarksOf(store, run)))
      .length,
    sure: runs.filter((run) => run.hit === "no" && saysSure(remarksOf(store, run))).length,
    invalid: {
      runs: causes.length,
      of: causes.length + sumOf(evidence, (one) => one.runs.length + one.controls.length),
      causes: Object.fromEntries(byCause),
    },
    findings: findings.length,
    falseFindings: findings.filter(({ label }) => label === "false").map(({ text }) => text),
  };
}

function caseFigures(evidence: Evidence, floor: Spread | null, limit: number): CaseFigures {
  const { case: kase, runs, hits, provesNothing } = evidence;
  // The judge splits a review in its own way, so a run that waits for it would seem to differ.
  const labelled = runs.filter(({ awaitsJudge }) => !awaitsJudge).map(({ findings }) => findings);
  const spread = spreadOf(labelled, limit);
  return {
    id: kase.id,
    class: kase.class,
    site: siteOf(kase),
    defect: kase.defect,
    runs: runs.length,
    hits,
    misses: runs.filter(({ hit }) => hit === "no").length,
    provesNothing,
    spread: spread && { ...spread, pastLimit: spread.value > limit },
    floor: spread && floor && { entropy: floor.entropy, above: entropyAbove(spread, floor) },
  };
}

/** A review without its findings: to be sure of one of those says nothing of the rest. */
function remarksOf(store: Store, { record, findings }: ScoredRun): string {
  return findings.reduce(
    (rest, { text }) => rest.replace(text, ""),
    store.transcriptOf(record).output,
  );
}
