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
  const { entry, created, evidence } = result;
  const path = paint(screen, "bold", plain(entry.path));
  const heading = created ? `Wrote ${path}` : `The journal has this fix already: ${path}`;
  if (entry.dismissed !== null) {
    const next = "To test a review on it anyway, delete `dismissed` in the entry.";
    return [heading, said(screen, "dismissed", entry.dismissed), said(screen, "next", next)].join(
      "\n",
    );
  }
  return [
    heading,
    said(screen, "defect", entry.defect),
    ...(entry.places.length > 0 ? [said(screen, "places", entry.places.join(", "))] : []),
    said(screen, "class", entry.class ?? "none"),
    ...(entry.pass ? [said(screen, "pass", entry.pass)] : []),
    said(screen, "evidence", evidenceLines(evidence).filter(Boolean).join("\n")),
    said(screen, "next", nextAfter(result)),
  ].join("\n");
}

function nextAfter({ entry, pending, next }: AddResult): string {
  if (pending) return `UNDECIDED: the author has yet to read the fix. Run \`${next}\` again.`;
  return [
    "Check the entry: its text has to say what a reviewer should have noticed.",
    !entry.class && !entry.pass && "It needs a `class` or a `pass`.",
    !entry.confirmed &&
      "If that commit holds the defect, set `confirmed: true`; until then a miss is undecided.",
    `Then run \`${next}\`.`,
  ]
    .filter(Boolean)
    .join(" ");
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

const SURENESS = { confirmed: "green", likely: "cyan", doubtful: "yellow" } as const;

export function renderProposals(screen: Screen, result: MineResult): string {
  const line = (commit: string, subject: string): string =>
    oneLine(plain(`${commit.slice(0, 7)} ${subject}`), screen.width - 13);
  const blocks = result.proposals.map((one) =>
    [
      `${paint(screen, "bold", line(one.fix, one.subject))}  ${paint(screen, SURENESS[one.sure], one.sure)}`,
      ...(one.defect ? [said(screen, "defect", one.defect)] : []),
      said(screen, "from", line(one.introduced, one.introducedSubject)),
      said(screen, "evidence", one.evidence.join("; ") || "blame alone"),
      `  ${paint(screen, "dim", (one.path ? "wrote" : "add").padEnd(10))} ${paint(screen, "cyan", plain(one.path ?? one.command))}`,
    ].join("\n"),
  );
  const dismissed = result.dismissed.map(
    ({ fix, subject, why }) =>
      `${paint(screen, "dim", line(fix, subject))}\n${said(screen, "dismissed", why)}`,
  );
  return [...dismissed, ...blocks, fold(screen, "", closingOf(result))].join("\n\n");
}

function closingOf({ searched, proposals, pending }: MineResult): string {
  const scope = `the latest ${count(searched, "commit")}`;
  if (pending) return "UNDECIDED: the author has not read them all. Run the same command again.";
  if (proposals.length === 0)
    return `Found no new fix or revert in ${scope} that leads to a commit to replay. Name one yourself with \`bebug journal add --fix COMMIT\`.`;
  const next = proposals.some(({ path }) => path)
    ? "Read the entries, then run `bebug journal triage`."
    : "No entry was written; --add files them all.";
  return `${count(proposals.length, "proposal")} from ${scope}, the surest first. ${next}`;
}
