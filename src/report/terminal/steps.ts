// Shows in tables how often each step and rule of a charter was followed.

import {
  type Column,
  FRAMINGS,
  fails,
  type Rate,
  type RuleRate,
  type StepsReport,
  type Traced,
} from "../../diagnostics/steps.ts";
import { describeInstrument } from "../../model/instrument.ts";
import { count, oneLine } from "../../model/wording.ts";
import { fold, paint, plain, type Screen } from "./screen.ts";
import { table } from "./table.ts";

/** A table of steps for each instrument and, for several, one of rules by models. */
export function renderSteps(screen: Screen, report: StepsReport, limit: number): string[] {
  const { instruments, unobservable, mappedBy, file } = report;
  const mapper = [mappedBy.runner, mappedBy.model].filter(Boolean).join(", ");
  const source =
    instruments.length > 0
      ? `Case ${report.case}, mapped by ${mapper}. Correct the steps in ${file}.`
      : `The charter yields no step, so no run was made. Add steps in ${file}.`;
  const unseen = unobservable.map(({ line, text }) =>
    fold(screen, `  ${line}  `, oneLine(text, 80)),
  );
  return [
    ...instruments.map((traced) => renderTraced(screen, traced, limit)),
    ...(instruments.length > 1 ? [renderRules(screen, instruments, limit)] : []),
    ...(unseen.length > 0 ? [["Rules with no observable step:", ...unseen].join("\n")] : []),
    fold(screen, "", source),
  ];
}

function tally({ followed, of }: Rate): string {
  return of === 0 ? "-" : `${followed}/${of}`;
}

function renderTraced(screen: Screen, traced: Traced, limit: number): string {
  const { instrument, steps, leftOut } = traced;
  const columns: Column[] = [...FRAMINGS, "baseline"];
  if (steps.some(({ before }) => before.of > 0)) columns.splice(1, 0, "before");
  const rows = steps.map((step) => {
    const fault = step.competing.outOfOrder > 0 ? " ORDER" : " FAILS";
    const mark = fails(step.competing, limit) ? paint(screen, "red", fault) : "";
    const rates = columns.map((name) => tally(step[name]) + (name === "competing" ? mark : ""));
    return [`${step.line ?? "gone"}`, ...rates, oneLine(plain(step.step), 70)];
  });
  const gaps = [
    leftOut.runs > 0 && `${count(leftOut.runs, "run")} with no valid review`,
    leftOut.mappings > 0 && `${count(leftOut.mappings, "run")} with no readable mapping`,
  ].filter(Boolean);
  return [
    `${paint(screen, "bold", "Steps")}  ${paint(screen, "dim", plain(describeInstrument(instrument)))}`,
    table([["line", ...columns, "step"].map((name) => paint(screen, "dim", name)), ...rows]),
    ...(gaps.length > 0 ? [fold(screen, "", `Left out: ${gaps.join(", ")}.`)] : []),
  ].join("\n");
}

function renderRules(screen: Screen, instruments: readonly Traced[], limit: number): string {
  const models = instruments.map(({ instrument }) => plain(instrument.model ?? instrument.runner));
  const cell = ({ rate, safe }: RuleRate): string =>
    rate ? tally(rate) + (safe ? paint(screen, "green", " safe") : "") : "no step";
  const rows = (instruments[0]?.rules ?? []).map(({ line, level, text }, index) => [
    `${line}`,
    level,
    ...instruments.map(({ rules }) => cell(rules[index] as RuleRate)),
    oneLine(plain(text), 60),
  ]);
  const meaning = `safe: L1, and followed in ${Math.round(limit * 100)}% of competing runs or more`;
  return [
    `${paint(screen, "bold", "Rules")}  ${paint(screen, "dim", meaning)}`,
    table([
      ["line", "level", ...models, "rule"].map((name) => paint(screen, "dim", name)),
      ...rows,
    ]),
  ].join("\n");
}
