// Shows unjudged findings on the terminal: as a list, or one at a time with its code.

import { type Case, siteOf } from "../../model/case.ts";
import { groupBy } from "../../model/lists.ts";
import { count, oneLine } from "../../model/wording.ts";
import { tallyOf } from "../../scoring/evidence.ts";
import type { Standing } from "../../scoring/verdict.ts";
import { commandLine, type Place } from "../commands.ts";
import type { PassReport } from "../report.ts";
import { placeOf, summaryOf } from "../summary.ts";
import type { Unjudged } from "../unjudged.ts";
import { fold, paint, plain, type Screen } from "./screen.ts";
import { paintVerdict } from "./verdict-table.ts";

export interface Question extends Unjudged {
  kase: Case;
  standing: Standing;
  /** The text of the finding's file. */
  source: string | null;
}

/** Few enough lines of code to leave room for the finding on a screen of 24. */
const AROUND = 2;
const LONGEST_LINE = 240;

/** A line for each finding, led by the id that `bebug label` takes. */
export function renderUnjudged(screen: Screen, all: readonly Unjudged[], place: Place): string {
  const [first] = all;
  if (!first) return "No finding is unjudged.";
  const line = (one: Unjudged): string => {
    const words = `${one.pass}${one.run === 0 ? " (control)" : ""}: ${placeOf(one)} ${one.text}`;
    const room = Math.min(screen.width, LONGEST_LINE) - one.id.length - 2;
    return `${paint(screen, "yellow", one.id)}  ${oneLine(plain(words), room)}`;
  };
  const groups = [...groupBy(all, ({ tips }) => tips)].map(([tips, findings]) => {
    const heading = `${count(findings.length, "unjudged finding")} that ${tips ? "could tip a verdict" : "no verdict waits for"}:`;
    return [paint(screen, "bold", heading), ...findings.map(line)].join("\n");
  });
  const command = commandLine(place, "label", first.id, "--as", first.doubtful ? "clean" : "valid");
  const others = first.doubtful
    ? "if it is an all-clear; or invalid, if it is no review"
    : "or false, or hit";
  const advice = `Label one with \`${command}\` (${others}). On a terminal, \`bebug label\` steps through them.`;
  return [...groups, fold(screen, "", advice)].join("\n\n");
}

/** The pass's verdict as it stands, on one line. */
export function renderStanding(screen: Screen, standing: Standing): string {
  const { hits, runs, falseFindings, findings, unjudged } = tallyOf(standing.cases);
  const figures = `${hits}/${runs} hits, ${falseFindings}/${findings} false, ${unjudged} unjudged`;
  const name = oneLine(plain(standing.pass), Math.max(12, screen.width - figures.length - 17));
  return `${paint(screen, "bold", name)}  ${paintVerdict(screen, standing)}  ${paint(screen, "dim", figures)}`;
}

/** The defect, the code that a finding points at, and the finding. */
export function renderQuestion(screen: Screen, question: Question): string[] {
  const { kase, id, run, text } = question;
  const lead = (word: string): string => paint(screen, "dim", word.padEnd(9));
  const whose = run === 0 ? "CONTROL (no defect)" : `run ${run}`;
  const place =
    oneLine(plain(placeOf(question))) || (question.doubtful ? "the whole reply" : "no place given");
  return [
    fold(screen, lead("defect"), `${oneLine(kase.defect)} (${siteOf(kase)})`),
    `${lead("finding")}${paint(screen, "cyan", place)}  ${paint(screen, "dim", `${id}, ${whose}`)}`,
    ...codeAround(screen, question),
    "",
    fold(screen, "", text.replaceAll("\t", "  ")),
  ].flatMap((part) => part.split("\n"));
}

function codeAround(screen: Screen, { source, line }: Question): string[] {
  if (line === null) return [];
  const first = Math.max(1, line - AROUND);
  const lines = (source?.trimEnd().split("\n") ?? [])
    .slice(first - 1, line + AROUND)
    .map((text) => plain(text).replaceAll("\t", "    "));
  if (lines.length === 0) return ["", paint(screen, "dim", "The repository has no such line.")];
  const depth = Math.min(...lines.filter((text) => text.trim()).map((text) => text.search(/\S/)));
  const rows = lines.map((text, index) => {
    const cited = first + index === line;
    const gutter = `${cited ? ">" : " "}${`${first + index}`.padStart(5)} │ `;
    const [code, room] = [text.slice(depth), screen.width - gutter.length];
    // The cited line is never cut short.
    if (cited) return paint(screen, "bold", gutter + code);
    return (
      paint(screen, "dim", gutter) + (code.length > room ? `${code.slice(0, room - 1)}…` : code)
    );
  });
  return ["", ...rows];
}

export function renderClosing(
  screen: Screen,
  labelled: number,
  left: number,
  passes: readonly PassReport[],
): string {
  const rest = left === 0 ? "None is left unjudged." : `${left} ${left === 1 ? "is" : "are"} left.`;
  return fold(
    screen,
    "",
    `You labelled ${count(labelled, "finding")}. ${rest}\n${summaryOf(passes)}`,
  );
}
