// Describes how an edited revision compares with the one before it, for `verify`.

import { createTwoFilesPatch } from "diff";
import { stringify } from "yaml";
import { sumOf } from "../model/lists.ts";
import type { Revision } from "../model/pass.ts";
import { count } from "../model/wording.ts";
import { type Change, changeOf, type Pair } from "../scoring/comparison.ts";
import { type Evidence, tallyOf } from "../scoring/evidence.ts";
import { type CaseReport, caseReport } from "./report.ts";

// This is what `verify --json` prints: a field is only ever added.

const OUTCOMES = {
  better: "better",
  worse: "worse",
  known: "better only on the known cases",
  same: "no clear change",
  trades: "no clear change",
  untested: "undecided",
  open: "undecided",
} as const;

export interface Comparison {
  outcome: (typeof OUTCOMES)[Change["trend"]];
  reason: string;
  /** The id of the revision that the edit is compared with. */
  against: string;
  /** What the edit changed, as a unified diff. */
  diff: string;
  cases: { id: string; fresh: boolean; before: CaseReport; after: CaseReport }[];
}

/** Only `compared` enter the outcome: the earlier revision may be unable to run on the others. */
export function comparisonOf(
  revisions: { before: Revision; after: Revision },
  pairs: readonly Pair[],
  compared: readonly Pair[],
): Comparison {
  const change = changeOf(compared);
  const nothing = compared.length === 0;
  return {
    outcome: nothing ? "undecided" : OUTCOMES[change.trend],
    reason: nothing ? "No case has run under both revisions." : reasonFor(change, compared),
    against: revisions.before.id,
    diff: diffOf(revisions.before, revisions.after),
    cases: pairs.map(({ fresh, before, after }) => ({
      id: after.case.id,
      fresh,
      before: caseReport(before),
      after: caseReport(after),
    })),
  };
}

function reasonFor(change: Change, pairs: readonly Pair[]): string {
  if (change.trend === "open") {
    return change.lacks === "runs"
      ? "Some reviews, or their labels, are still missing."
      : "Some findings could be hits, and wait for a person's label.";
  }
  const sides = pairs.flatMap(({ before, after }) => [before, after]);
  const { falseFindings, unjudged } = tallyOf(sides);
  return [
    `Hits went ${moves(pairs, hitsIn)}.`,
    falseFindings > 0 && `False findings went ${moves(pairs, falseIn)}.`,
    unjudged > 0 && `Cases with unjudged findings (${unjudged} in all) are compared by hits alone.`,
    meaningOf(change, pairs),
  ]
    .filter(Boolean)
    .join(" ");
}

function meaningOf(change: Exclude<Change, { trend: "open" }>, pairs: readonly Pair[]): string {
  if (change.trend === "trades") {
    return change.loses === "false"
      ? "It gains hits, and pays with too many false findings."
      : `It gains overall, and loses hits on ${change.class}.`;
  }
  const what = change.by === "hits" ? "hits" : "false findings";
  if (change.trend === "same") return "That is within the luck of so few runs.";
  if (change.trend === "untested") return `No fresh case could confirm the change in ${what}.`;
  if (change.trend !== "known") return `The change in ${what} is more than luck.`;
  const fresh = pairs.filter((pair) => pair.fresh);
  const { hits, runs, falseFindings } = tallyOf(fresh.map(({ before }) => before));
  const room = change.by === "hits" ? runs - hits : falseFindings;
  return room < 2
    ? "The earlier revision left little to gain on the fresh cases, so they cannot show whether the edit is fitted to the probe."
    : "The fresh cases do not share the gain: the edit looks fitted to the probe.";
}

function hitsIn(cases: readonly Evidence[]): string {
  return `${tallyOf(cases).hits}/${sumOf(cases, ({ runs }) => runs.length)}`;
}

function falseIn(cases: readonly Evidence[]): string {
  return `${tallyOf(cases).falseFindings}`;
}

function moves(pairs: readonly Pair[], figure: (cases: readonly Evidence[]) => string): string {
  return ["known", "fresh"]
    .flatMap((kind) => {
      const group = pairs.filter(({ fresh }) => fresh === (kind === "fresh"));
      const [from, to] = [group.map(({ before }) => before), group.map(({ after }) => after)];
      const on = count(group.length, `${kind} case`);
      return group.length > 0 ? [`from ${figure(from)} to ${figure(to)} on ${on}`] : [];
    })
    .join(", and ");
}

function diffOf(before: Revision, after: Revision): string {
  const [old, edited] = [partsOf(before), partsOf(after)];
  const lines = (text?: string): string => (text ? `${text.trimEnd()}\n` : "");
  return [...new Set([...old.keys(), ...edited.keys()])]
    .map((name) => [name, lines(old.get(name)), lines(edited.get(name))] as const)
    .filter(([, from, to]) => from !== to)
    .map(([name, from, to]) =>
      createTwoFilesPatch(`before/${name}`, `after/${name}`, from, to, undefined, undefined, {
        context: 2,
      }).replace(/^=+\n/, ""),
    )
    .join("");
}

/** Everything that makes a revision, as named texts. */
function partsOf({
  id: _,
  charter,
  companions,
  commandFiles,
  ...keys
}: Revision): Map<string, string> {
  const { catches, scope, files, cap, command } = keys;
  const settings = { catches, scope, files, cap, command, ...commandFiles };
  return new Map([
    ["keys", stringify(settings, { lineWidth: 0 })],
    ["charter", charter],
    ...Object.entries(companions),
  ]);
}
