import { instrumentKey } from "../model/instrument.ts";
import { RETUNES, type Verdict } from "../scoring/verdict.ts";
import type { PassReport } from "./report.ts";

/** Problems first. */
export const VERDICT_ORDER: readonly Verdict[] = ["drop", "retune", "undecided", "keep"];

/** "keep", "RETUNE 1 of 2": a bad outcome is in capitals, so that it reads without colour. */
export function verdictWords({
  verdict,
  retunes,
}: Pick<PassReport, "verdict" | "retunes">): string {
  if (verdict === "retune") return `RETUNE ${retunes} of ${RETUNES}`;
  return verdict === "keep" ? verdict : verdict.toUpperCase();
}

/** The pass's id, with its model where the same pass appears on several instruments. */
export function nameOf(report: PassReport, all: readonly PassReport[]): string {
  const { pass, instrument } = report;
  const several = all.some(
    (other) => other.pass === pass && instrumentKey(other.instrument) !== instrumentKey(instrument),
  );
  return several ? `${pass} on ${instrument.model ?? instrument.runner}` : pass;
}

const NAMED = 5;

/** All verdicts in one sentence. */
export function summaryOf(passes: readonly PassReport[]): string {
  const parts = VERDICT_ORDER.flatMap((verdict) => {
    const names = passes.filter((one) => one.verdict === verdict).map((one) => nameOf(one, passes));
    const listed = names.length > NAMED ? "" : ` (${names.join(", ")})`;
    return names.length > 0 ? [`${names.length} ${verdict}${listed}`] : [];
  });
  return `${parts.join(", ")}.`;
}

/** What the generic prompt shows about the charter. */
export function baselineWords({ baseline, totals }: PassReport): string | null {
  if (!baseline) return null;
  const figures = `A one-line generic prompt: ${baseline.hits}/${baseline.runs} hits and ${baseline.falseFindings} false, against the charter's ${totals.hits}/${totals.runs} and ${totals.falseFindings}.`;
  if (baseline.asGood === null) return `${figures} The comparison is not complete.`;
  return baseline.asGood
    ? `${figures} It does as well: the charter adds nothing that was measured.`
    : figures;
}
