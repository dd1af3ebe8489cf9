// Shows verdicts on the terminal: a pass in full with its cases, or many in a table.

import { siteOf } from "../../model/case.ts";
import { describeInstrument } from "../../model/instrument.ts";
import { count, oneLine } from "../../model/wording.ts";
import type { Place } from "../commands.ts";
import type { CaseReport, FindingReport, Mark, PassReport } from "../report.ts";
import {
  addsNothingWords,
  baselineWords,
  CONTROL_WORDS,
  claimsWords,
  decidingOf,
  MARK_SIGNS,
  NOT_IN_USE,
  placeOf,
} from "../summary.ts";
import { fold, paint, plain, type Screen } from "./screen.ts";
import { paintVerdict, renderNext, renderTable } from "./verdict-table.ts";

const MARK_COLOURS = { hit: "green", miss: "red", unjudged: "yellow", missing: "dim" } as const;
const FINDINGS_SHOWN = 5;
/** Where a case's text starts, after its marks and its n/3. */
const GUTTER = " ".repeat(13);

/** What the user gave the command. */
export interface Asked extends Place {
  passes?: readonly string[];
}

/** Passes that were named, or the only one, in full. More than one verdict ends in a table. */
export function renderVerdicts(
  screen: Screen,
  passes: readonly PassReport[],
  asked: Asked = {},
): string {
  const inFull = Boolean(asked.passes?.length) || new Set(passes.map(({ pass }) => pass)).size < 2;
  const blocks = inFull
    ? [
        ...passes.map((pass) => renderPass(screen, pass)),
        passes.length > 1 && renderTable(screen, passes),
      ]
    : [renderTable(screen, passes), renderNext(screen, passes, asked)];
  return blocks.filter(Boolean).join("\n\n");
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
    ...said("not in use", pass.inUse ? null : NOT_IN_USE),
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
