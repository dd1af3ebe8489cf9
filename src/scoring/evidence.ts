// What the runs and the control of one case show.

import { type Case, caseKindOf } from "../model/case.ts";
import { sumOf } from "../model/lists.ts";
import { CONTROL_SLOT, type PlannedCase, RUNS_PER_CASE, type RunRecord } from "../model/records.ts";
import {
  isValid,
  type LabelledFinding,
  type Labellers,
  type ScoredRun,
  scoreRun,
} from "./labels.ts";
import type { Ledger, RunsOf } from "./ledger.ts";

/** What the runs of one revision say about one case. */
export interface Evidence {
  case: Case;
  planned: PlannedCase;
  runs: ScoredRun[];
  controls: ScoredRun[];
  /** Invalid runs and controls. */
  invalid: RunRecord[];
  /** Runs that are hits, whether or not the control voids them. */
  hits: number;
  missingRuns: number;
  /** Whether the control reports the defect that is not there. */
  control: "clean" | "finds" | "maybe" | "missing" | "none";
  /** The case would pass, but so would its control: its hits are void. */
  provesNothing: boolean;
}

/** How far hits exceed two thirds of the runs, in thirds of a run. 0 and more passes. */
export function margin(hits: number, runs: number): number {
  return 3 * hits - 2 * runs;
}

export function evidenceOf(
  ledger: Ledger,
  of: RunsOf,
  planned: PlannedCase,
  how: Labellers & { control: boolean },
): Evidence {
  const kase = ledger.case(planned.id);
  const all = ledger.runs(of, planned.id);
  const scored = all.filter(isValid).map((run) => scoreRun(ledger, run, how));
  const runs = scored.filter(({ record }) => record.slot !== CONTROL_SLOT);
  const controls = scored.filter(({ record }) => record.slot === CONTROL_SLOT);
  const hits = runs.filter(({ hit }) => hit === "yes").length;
  const missingRuns = Math.max(0, RUNS_PER_CASE - runs.length);
  const control = controlState(controls, how.control && caseKindOf(kase).control);
  const provesNothing = control === "finds" && margin(hits, runs.length + missingRuns) >= 0;
  const invalid = all.filter((run) => !run.outcome.valid);
  return {
    case: kase,
    planned,
    runs,
    controls,
    invalid,
    hits,
    missingRuns,
    control,
    provesNothing,
  };
}

function controlState(controls: readonly ScoredRun[], wanted: boolean): Evidence["control"] {
  if (controls.length === 0) return wanted ? "missing" : "none";
  if (controls.some(({ hit }) => hit === "yes")) return "finds";
  return controls.some(({ hit }) => hit === "maybe") ? "maybe" : "clean";
}

/** The findings that enter the share of false ones: no duplicates, and no void hits. */
export function countedFindings({ runs, provesNothing }: Evidence): LabelledFinding[] {
  return runs
    .flatMap(({ findings }) => findings)
    .filter(({ label }) => label !== "duplicate" && !(provesNothing && label === "hit"));
}

export interface Tally {
  hits: number;
  runs: number;
  findings: number;
  falseFindings: number;
  unjudged: number;
}

/** The figures of some cases together. A case that proves nothing adds findings but no runs. */
export function tallyOf(cases: readonly Evidence[]): Tally {
  const sound = cases.filter(({ provesNothing }) => !provesNothing);
  const findings = cases.flatMap(countedFindings);
  return {
    hits: sumOf(sound, ({ hits }) => hits),
    runs: sumOf(sound, ({ runs }) => runs.length),
    findings: findings.length,
    falseFindings: findings.filter(({ label }) => label === "false").length,
    unjudged: findings.filter(({ label }) => label === "unjudged").length,
  };
}
