// Whether one pass catches one case, from as few runs as can tell.

import { caseKindOf } from "../../model/case.ts";
import { RUNS_PER_CASE } from "../../model/records.ts";
import type { Evidence } from "../evidence.ts";
import type { ScoredRun } from "../labels.ts";

/** `guessed` is no catch: the control reports the defect too. */
export type Finds = "caught" | "missed" | "guessed" | "unknown";

export interface Cell {
  finds: Finds;
  /** The runs that decide it: two that agree, or three. A further one changes nothing in an audit. */
  deciding: ScoredRun[];
  /** What the next calls have to bring it up to. Null if none can help: it is known, or waits for a label. */
  next: { runs: number; control: boolean } | null;
  evidence: Evidence;
}

const ENOUGH = 2;

export function cellOf(evidence: Evidence): Cell {
  const [first, second] = evidence.runs;
  const agree = first?.hit !== "maybe" && first?.hit === second?.hit;
  const deciding = evidence.runs.slice(0, agree ? ENOUGH : RUNS_PER_CASE);
  const known = (finds: Finds): Cell => ({ finds, deciding, next: null, evidence });
  const after = (runs: number, control = false): Cell => ({
    ...known("unknown"),
    next: { runs, control },
  });
  const among = (hit: ScoredRun["hit"]): number => deciding.filter((run) => run.hit === hit).length;

  if (deciding.length < ENOUGH) return after(ENOUGH);
  if (deciding.some(({ awaitsJudge }) => awaitsJudge)) return after(0);
  if (among("no") >= ENOUGH) return known("missed");
  if (among("yes") < ENOUGH) {
    const thirdCanTell = deciding.length < RUNS_PER_CASE && among("maybe") < ENOUGH;
    return thirdCanTell ? after(RUNS_PER_CASE) : known("unknown");
  }
  if (!caseKindOf(evidence.case).control) return known("caught");
  if (evidence.control === "missing" || evidence.controls.some(({ awaitsJudge }) => awaitsJudge))
    return after(0, true);
  if (evidence.control === "maybe") return known("unknown");
  return known(evidence.control === "finds" ? "guessed" : "caught");
}
