// `diagnose --floor`: how much runs differ under a charter that has one right answer.

import type { Assignment } from "../../calls/missing.ts";
import { best } from "../../diagnostics/overlap.ts";
import { type Spread, spreadOf } from "../../diagnostics/spread.ts";
import { type Revision, revisionOf } from "../../model/pass.ts";
import type { PlannedCase } from "../../model/records.ts";
import type { Target } from "../../plan/targets.ts";
import { type Evidence, evidenceOf } from "../../scoring/evidence.ts";
import type { Ledger, RunsOf } from "../../scoring/ledger.ts";
import type { Subject } from "./subject.ts";

/** It has one right answer for any diff. Its runs are stored under its id: keep its words. */
const REFERENCE: Revision = revisionOf({
  charter: `Take the files to which the diff adds a line, in the order of the diff, and stop after the third.
For each of them, find the first line that the diff adds, and its number in the new file.
Print one line for each, exactly in the form \`path:number: This added line should be checked.\`
If the diff adds no line, print \`No issues found.\` Print nothing else.`,
  companions: {},
  catches: [],
  scope: "all",
  commandFiles: {},
});

const UNJUDGED = { revision: REFERENCE, judge: null, control: false };

function referenceRuns({ pass, instrument }: Target): RunsOf {
  return { pass: pass.id, instrument, revision: REFERENCE.id, purpose: "diagnosis" };
}

function referenceOn(ledger: Ledger, target: Target, planned: PlannedCase): Evidence {
  return evidenceOf(ledger, referenceRuns(target), planned, UNJUDGED);
}

/** How much the reference charter's runs differ on a case. Null until all of them are in. */
export function floorOf(
  ledger: Ledger,
  target: Target,
  { planned }: Evidence,
  limit: number,
): Spread | null {
  const { runs, missingRuns } = referenceOn(ledger, target, planned);
  const findings = runs.map((run) => run.findings);
  return missingRuns > 0 ? null : spreadOf(findings, limit);
}

/** Three runs on each instrument, on the case whose own runs differ most. */
export function floorAssignments({ targets, thresholds }: Subject): Assignment[] {
  return targets.flatMap((target) => {
    // A triage case would ask the reference charter for ids, which it knows nothing of.
    const usable = target.evidence.filter((one) => one.runs.length > 1 && !one.case.listed);
    const worst = best(usable, ({ runs }) => {
      const findings = runs.map((run) => run.findings);
      return 1 + (spreadOf(findings, thresholds.spread)?.value ?? 0);
    });
    if (!worst) return [];
    const { settings } = target;
    return [{ of: referenceRuns(target), ...UNJUDGED, settings, cases: [worst.planned] }];
  });
}
