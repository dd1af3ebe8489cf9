// Shows the results of the `journal` commands on the terminal.

import type { Answer } from "../../model/journal.ts";
import { count, oneLine } from "../../model/wording.ts";
import { type AddResult, evidenceLines, type MineResult } from "../journal.ts";
import type { Triaged } from "../triage.ts";
import { fold, paint, plain, type Screen } from "./screen.ts";

const ANSWERS = {
  missed: ["MISSED", "red"],
  sometimes: ["CAUGHT ONLY SOMETIMES", "yellow"],
  caught: ["caught", "green"],
  unclaimed: ["NO PASS CLAIMS THIS CLASS", "red"],
  "not-reviewable": ["not reviewable", "dim"],
  undecided: ["UNDECIDED", "yellow"],
} as const satisfies Record<Answer, unknown>;

function said(screen: Screen, lead: string, text: string): string {
  return fold(screen, `  ${paint(screen, "dim", lead.padEnd(10))} `, text);
}

export function renderAdded(screen: Screen, result: AddResult): string {
  const { entry, created, classBecause, evidence, next } = result;
  const path = paint(screen, "bold", plain(entry.path));
  const named = classBecause ? `${entry.class}, a guess: ${classBecause}` : entry.class;
  const check = `Check the entry: its text has to say what a reviewer should have noticed${entry.class || entry.pass ? "" : ", and it needs a `class` or a `pass`"}.`;
  return [
    created ? `Wrote ${path}` : `The journal has this fix already: ${path}`,
    said(screen, "defect", entry.defect),
    said(screen, "class", named ?? "none"),
    said(screen, "evidence", evidenceLines(evidence).filter(Boolean).join("\n")),
    said(screen, "next", `${check} Then run \`${next}\`.`),
  ].join("\n");
}

export function renderTriaged(screen: Screen, entries: readonly Triaged[]): string {
  return entries
    .map(({ id, answer, reason, next }) => {
      const [words, colour] = ANSWERS[answer];
      return [
        `${paint(screen, "bold", plain(id))}  ${paint(screen, ["bold", colour], words)}`,
        said(screen, "because", reason),
        ...(next.length > 0 ? [said(screen, "next", next.join(" "))] : []),
      ].join("\n");
    })
    .join("\n\n");
}

export function renderProposals(screen: Screen, { searched, proposals }: MineResult): string {
  const line = (commit: string, subject: string): string =>
    oneLine(plain(`${commit.slice(0, 7)} ${subject}`), screen.width - 13);
  const blocks = proposals.map((one) =>
    [
      paint(screen, "bold", line(one.fix, one.subject)),
      said(screen, "from", line(one.introduced, one.introducedSubject)),
      said(screen, "evidence", one.evidence.join("; ") || "blame alone"),
      `  ${paint(screen, "dim", "add".padEnd(10))} ${paint(screen, "cyan", plain(one.command))}`,
    ].join("\n"),
  );
  const scope = `the latest ${count(searched, "commit")}`;
  const closing =
    proposals.length > 0
      ? `${count(proposals.length, "proposal")} from ${scope}, best evidence first. Nothing was written.`
      : `Found no new fix or revert in ${scope} that leads to a commit to replay. Name one yourself with \`bebug journal add --fix COMMIT\`.`;
  return [...blocks, fold(screen, "", closing)].join("\n\n");
}
