// What the runs and the control of one case show.

import type { Invalid } from "../model/call.ts";
import { type Case, caseKindOf } from "../model/case.ts";
import { sumOf } from "../model/lists.ts";
import { CONTROL_SLOT, type PlannedCase, RUNS_PER_CASE, type RunRecord } from "../model/records.ts";
import { isAside, type LabelledFinding, type ScoredRun, scoreRun } from "./labels.ts";
import type { Ledger, RunsOf } from "./ledger.ts";
import { type EndedRun, isInDoubt, type Labellers, whyInvalid } from "./validity.ts";

export type InvalidRun = RunRecord & { outcome: Invalid };

/** What the runs of one revision say about one case. */
export interface Evidence {
  case: Case;
  planned: PlannedCase;
  runs: ScoredRun[];
  controls: ScoredRun[];
  /** Invalid runs and controls. */
  invalid: InvalidRun[];
  /** Those of them that are reviews after all if a person says so. */
  inDoubt: ScoredRun[];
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

/** The margin if every missing run, and every run that could be, were a hit. */
export function hopedMargin({ runs, missingRuns }: Evidence): number {
  return margin(
    runs.filter(({ hit }) => hit !== "no").length + missingRuns,
    runs.length + missingRuns,
  );
}

/** A replay that nobody has confirmed. One hit would show that the defect is there. */
export function mayLackDefect({ case: kase, hits }: Evidence): boolean {
  return kase.unconfirmed === true && hits === 0;
}

export function evidenceOf(
  ledger: Ledger,
  of: RunsOf,
  planned: PlannedCase,
  how: Labellers & { control: boolean },
): Evidence {
  const kase = ledger.case(planned.id);
  const reviews: EndedRun[] = [];
  const invalid: InvalidRun[] = [];
  for (const run of firstTries(ledger, ledger.runs(of, planned.id), how)) {
    const outcome = whyInvalid(ledger, run, how);
    if (outcome) invalid.push({ ...run, outcome });
    else reviews.push(run as EndedRun);
  }
  const runs = reviews
    .filter(({ slot }) => slot !== CONTROL_SLOT)
    .map((run) => scoreRun(ledger, run, how));
  const said = runs.flatMap(({ findings }) => findings).filter(({ label }) => label === "hit");
  const controls = reviews
    .filter(({ slot }) => slot === CONTROL_SLOT)
    .map((run) => scoreRun(ledger, run, how, said));
  const inDoubt = ledger
    .runs(of, planned.id)
    .filter((run) => isInDoubt(ledger, run, how))
    .map((run) => scoreRun(ledger, run, how));
  const hits = runs.filter(({ hit }) => hit === "yes").length;
  const missingRuns = Math.max(0, RUNS_PER_CASE - runs.length);
  const control = controlState(controls, how.control && caseKindOf(kase).control);
  const provesNothing = control === "finds" && margin(hits, runs.length + missingRuns) >= 0;
  return {
    case: kase,
    planned,
    runs,
    controls,
    invalid,
    inDoubt,
    hits,
    missingRuns,
    control,
    provesNothing,
  };
}

/**
 * Without the runs that were made in the place of one which has since proved to be a review. An
 * unusual all-clear would otherwise count as three misses, one for each try.
 */
function firstTries(ledger: Ledger, runs: readonly RunRecord[], how: Labellers): RunRecord[] {
  const filled = new Set<number>();
  return runs.filter((run) => {
    if (filled.has(run.slot)) return false;
    const questioned =
      (run.outcome.valid && run.outcome.doubtful) || ledger.rulings(run).length > 0;
    if (questioned && !whyInvalid(ledger, run, how)) filled.add(run.slot);
    return true;
  });
}

function controlState(controls: readonly ScoredRun[], wanted: boolean): Evidence["control"] {
  if (controls.length === 0) return wanted ? "missing" : "none";
  if (controls.some(({ hit }) => hit === "yes")) return "finds";
  return controls.some(({ hit }) => hit === "maybe") ? "maybe" : "clean";
}

/** Whether a run, the control or a judgement is still to come. */
export function lacksRuns({ missingRuns, control, runs, controls }: Evidence): boolean {
  return (
    missingRuns > 0 ||
    control === "missing" ||
    [...runs, ...controls].some(({ awaitsJudge }) => awaitsJudge)
  );
}

/** The findings that enter the share of false ones: no asides, duplicates or void hits. */
export function countedFindings({ runs, provesNothing }: Evidence): LabelledFinding[] {
  return runs
    .flatMap(({ findings }) => findings)
    .filter(
      (one) =>
        !isAside(one) && one.label !== "duplicate" && !(provesNothing && one.label === "hit"),
    );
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

/** A folder of dependencies that a program had to do without, in any of its runs. */
export function lackedIn(cases: readonly Evidence[]): string | undefined {
  return cases.flatMap(({ runs }) => runs).find(({ record }) => record.lacked)?.record.lacked;
}
