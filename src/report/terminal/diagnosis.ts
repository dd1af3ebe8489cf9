// Shows a diagnosis on the terminal: the advice and the figures behind it.

import type { CaseFigures, Diagnosis, Figures } from "../../diagnostics/diagnosis.ts";
import { describeInstrument } from "../../model/instrument.ts";
import { count, oneLine } from "../../model/wording.ts";
import { fold, paint, plain, type Screen } from "./screen.ts";
import { renderSteps } from "./steps.ts";

const MOST_FINDINGS = 5;

/** The advice, then the steps, then the stored runs on each instrument. */
export function renderDiagnosis(screen: Screen, diagnosis: Diagnosis): string {
  const { pass, charter, instruments, steps, thresholds } = diagnosis;
  const advice = diagnosis.advice.map(({ line, text, instrument }) => {
    const place = paint(screen, "cyan", `${plain(charter)}:${line}`);
    const on = instruments.length > 1 ? `  ${plain(describeInstrument(instrument))}` : "";
    return `${place}${paint(screen, "dim", on)}\n${fold(screen, "  ", text)}`;
  });
  const title = paint(screen, "bold", plain(pass));
  return [
    [title, ...(advice.length > 0 ? advice : ["The runs point at no line."])].join("\n"),
    ...(steps ? renderSteps(screen, steps, thresholds.followed) : []),
    ...instruments.map((figures) => renderFigures(screen, figures, thresholds.spread)),
  ].join("\n\n");
}

function row(screen: Screen, name: string, text: string): string {
  return fold(screen, name.padEnd(11), text);
}

function renderFigures(screen: Screen, figures: Figures, limit: number): string {
  const { instrument, cases, runs, approved, sure, invalid } = figures;
  const on = paint(screen, "dim", plain(describeInstrument(instrument)));
  const heading = `${paint(screen, "bold", "Stored runs")}  ${on}`;
  if (cases.length === 0) return `${heading}\nNone of this revision.`;
  const causes = Object.entries(invalid.causes).map(([cause, times]) => `${times} ${cause}`);
  const why = causes.length > 0 ? `: ${causes.join(", ")}` : "";
  const stance = [
    row(screen, "approved", `${approved}/${runs} with the defect in front of them`),
    row(screen, "sure", `${sure}/${runs} missed it and said that they were sure`),
  ];
  return [
    heading,
    row(screen, "invalid", `${invalid.runs}/${invalid.of}${why}`),
    ...(runs > 0 ? stance : []),
    ...cases.flatMap((kase) => renderCase(screen, kase, limit)),
  ].join("\n");
}

function renderCase(screen: Screen, kase: CaseFigures, limit: number): string[] {
  const { spread, floor, misses } = kase;
  const hits = `${kase.hits}/${kase.runs} hits${kase.provesNothing ? ", and the control too" : ""}`;
  const open = kase.runs - kase.hits - misses;
  const waiting = open > 0 ? `; ${count(open, "run waits", "runs wait")} for a label` : "";
  const head = row(screen, "case", `${kase.id}, ${kase.class} at ${kase.site}: ${hits}${waiting}`);
  if (!spread) return [head, row(screen, "  spread", "unknown: it takes two labelled runs")];
  const noise = floor?.above === 0;
  const meaning = spread.pastLimit
    ? `  ${paint(screen, "red", "HIGH")}: ${noise ? "the instrument's own noise" : "a vague charter"}`
    : misses > 0
      ? `  ${paint(screen, "red", "STEADY")}: it looks at the wrong thing`
      : "";
  const above = floor
    ? `; ${floor.above.toFixed(2)} above the floor of ${floor.entropy.toFixed(2)}`
    : "";
  const clusters = count(spread.clusters.length, "cluster");
  const unsteady = spread.findings.filter(({ runs }) => runs < spread.runs);
  const listed = unsteady.slice(0, MOST_FINDINGS).map(({ runs, label, file, line, text }) => {
    const place = file === null ? "" : ` ${file}${line === null ? "" : `:${line}`}`;
    return `${runs}/${spread.runs} ${label}${place} ${oneLine(text, 80)}`;
  });
  if (unsteady.length > listed.length) listed.push(`and ${unsteady.length - listed.length} more`);
  return [
    head,
    row(screen, "  spread", `${spread.value.toFixed(2)} (at most ${limit})`) + meaning,
    row(screen, "  entropy", `${spread.entropy.toFixed(2)} bits, ${clusters}${above}`),
    ...(listed.length > 0 ? [row(screen, "  unsteady", listed.join("\n"))] : []),
  ];
}
