// Shows each pass on the terminal, with its cases, its verdict and the next step.

import { siteOf } from "../../model/case.ts";
import { describeInstrument } from "../../model/instrument.ts";
import { groupBy } from "../../model/lists.ts";
import { count, oneLine } from "../../model/wording.ts";
import type { CaseReport, FindingReport, Mark, PassReport } from "../report.ts";
import {
  addsNothingWords,
  baselineWords,
  CONTROL_WORDS,
  claimsWords,
  decidingOf,
  MARK_SIGNS,
  placeOf,
  verdictWords,
} from "../summary.ts";
import { fold, paint, plain, type Screen } from "./screen.ts";
import { table } from "./table.ts";

const MARK_COLOURS = { hit: "green", miss: "red", unjudged: "yellow", missing: "dim" } as const;
const COLOURS = { keep: "green", retune: "red", drop: "red", undecided: "yellow" } as const;
const FINDINGS_SHOWN = 5;
/** Where a case's text starts, after its marks and its n/3. */
const GUTTER = " ".repeat(13);

/** Each pass with its cases and its verdict; then, where models are compared, a table of them. */
export function renderVerdicts(screen: Screen, passes: readonly PassReport[]): string {
  return [...passes.map((pass) => renderPass(screen, pass)), sideBySide(screen, passes)]
    .filter(Boolean)
    .join("\n\n");
}

export function paintVerdict(
  screen: Screen,
  pass: Pick<PassReport, "verdict" | "retunes">,
): string {
  return paint(screen, ["bold", COLOURS[pass.verdict]], verdictWords(pass));
}

export function renderHeading(
  screen: Screen,
  { pass, instrument }: Pick<PassReport, "pass" | "instrument">,
): string {
  return `${paint(screen, "bold", oneLine(plain(pass)))}  ${paint(screen, "dim", plain(describeInstrument(instrument)))}`;
}

function renderPass(screen: Screen, pass: PassReport): string {
  const said = (lead: string, text: string | null): string[] =>
    text ? [fold(screen, `  ${paint(screen, "dim", lead.padEnd(10))} `, text)] : [];
  return [
    renderHeading(screen, pass),
    ...pass.cases.map((kase) => renderCaseResult(screen, kase)),
    ...pass.voidCases.flatMap((kase) =>
      said("void", `${siteOf(kase)}, case ${kase.id}: ${oneLine(kase.reason)}`),
    ),
    fold(screen, `  ${paintVerdict(screen, pass)}       `, addsNothingWords(pass) ?? "").trimEnd(),
    ...said("retired", pass.retired),
    ...said("because", pass.reason),
    ...(pass.verdict === "keep" ? [] : renderDeciding(screen, pass)),
    ...said("claims", claimsWords(pass)),
    ...said("but", pass.caveat),
    ...said("baseline", baselineWords(pass)),
    ...said("next", pass.next.join(" ")),
  ].join("\n");
}

export function renderMarks(screen: Screen, marks: readonly Mark[]): string {
  return marks.map((mark) => paint(screen, MARK_COLOURS[mark], MARK_SIGNS[mark])).join(" ");
}

function renderCaseResult(screen: Screen, kase: CaseReport): string {
  const counted = kase.findings.filter(({ label }) => label !== "duplicate");
  const labelled = (name: string): number => counted.filter(({ label }) => label === name).length;
  const figures = [
    count(counted.length, "finding"),
    `${labelled("false")} false`,
    labelled("unjudged") > 0 && `${labelled("unjudged")} unjudged`,
    kase.invalidRuns > 0 && count(kase.invalidRuns, "invalid try", "invalid tries"),
    CONTROL_WORDS[kase.control] + (kase.voidHits > 0 ? ", so its hits are void" : ""),
  ];
  const commit = `${kase.origin === "guide" ? "written case" : "case"} ${kase.id}, commit ${kase.commit.slice(0, 7)} ${plain(kase.subject)}`;
  return [
    `  ${renderMarks(screen, kase.marks)} ${kase.hits}/${kase.marks.length}  ${paint(screen, "cyan", oneLine(plain(siteOf(kase))))}  ${oneLine(plain(kase.class))}`,
    fold(screen, GUTTER, kase.defect),
    fold(screen, GUTTER, figures.filter(Boolean).join(", ")),
    GUTTER + paint(screen, "dim", oneLine(commit, screen.width - GUTTER.length)),
  ].join("\n");
}

function renderDeciding(screen: Screen, pass: PassReport): string[] {
  const deciding = decidingOf(pass);
  const lines = deciding
    .slice(0, FINDINGS_SHOWN)
    .map((finding) => `  ${renderFinding({ ...screen, width: screen.width - 2 }, finding)}`);
  const more = deciding.length - lines.length;
  return more > 0 ? [...lines, GUTTER + paint(screen, "dim", `and ${more} more`)] : lines;
}

/** A finding on one line, led by the id that `bebug label` takes. */
export function renderFinding(
  screen: Screen,
  { id, run, label, file, line, text }: FindingReport,
): string {
  const words = plain(
    `${label}${run === 0 ? " (control)" : ""}: ${placeOf({ file, line })} ${text}`,
  );
  return `${paint(screen, "yellow", id)} ${oneLine(words, Math.min(screen.width, 240) - id.length - 1)}`;
}

function sideBySide(screen: Screen, passes: readonly PassReport[]): string {
  const rows = [...groupBy(passes, ({ pass }) => pass)].filter(([, reports]) => reports.length > 1);
  const columnOf = ({ instrument }: PassReport): string => plain(describeInstrument(instrument));
  const columns = [...new Set(rows.flatMap(([, reports]) => reports.map(columnOf)))];
  if (columns.length < 2) return "";
  const cell = (report: PassReport | undefined): string =>
    report
      ? `${paintVerdict(screen, report)}, ${report.totals.hits}/${report.totals.runs}, ${report.totals.falseFindings} false`
      : "";
  return table([
    ["", ...columns.map((name) => paint(screen, "bold", name))],
    ...rows.map(([pass, reports]) => [
      plain(pass),
      ...columns.map((name) => cell(reports.find((one) => columnOf(one) === name))),
    ]),
  ]);
}
