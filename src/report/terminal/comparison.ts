// Shows an edit on the terminal, with each case before and after it.

import { siteOf } from "../../model/case.ts";
import { oneLine } from "../../model/wording.ts";
import type { Comparison } from "../comparison.ts";
import type { CaseReport } from "../report.ts";
import { fold, paint, paintDiff, plain, type Screen } from "./screen.ts";
import { table } from "./table.ts";
import { renderMarks } from "./verdicts.ts";

const COLOURS = {
  better: "green",
  worse: "red",
  "no clear change": "cyan",
  "better only on the known cases": "yellow",
  undecided: "yellow",
} as const;

/** The edit, each case before and after it, and what it changed. */
export function renderComparison(screen: Screen, comparison: Comparison): string {
  const { diff, cases, outcome, reason } = comparison;
  const side = ({ marks, hits, findings, voidHits }: CaseReport): string => {
    const wrong = findings.filter(({ label }) => label === "false").length;
    const notes = `${voidHits > 0 ? ", void" : ""}${wrong > 0 ? `, ${wrong} false` : ""}`;
    return `${renderMarks(screen, marks)} ${hits}/${marks.length}${notes}`;
  };
  const rows = cases.map(({ fresh, before, after }) => [
    fresh ? "fresh" : "known",
    side(before),
    side(after),
    paint(screen, "cyan", oneLine(plain(siteOf(after)))),
    oneLine(plain(after.class)),
  ]);
  const heading = ["", "before", "after", "", ""].map((word) => paint(screen, "dim", word));
  const colour = COLOURS[outcome];
  const words = colour === "green" || colour === "cyan" ? outcome : outcome.toUpperCase();
  return [
    paintDiff(screen, diff),
    table([heading, ...rows]),
    `${paint(screen, ["bold", colour], words)}\n${fold(screen, "  ", reason)}`,
  ].join("\n\n");
}
