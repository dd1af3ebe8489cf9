// Many verdicts on one screen: a row each, problems first, and what to do next.

import { stripVTControlCharacters } from "node:util";
import { describeInstrument, instrumentKey } from "../../model/instrument.ts";
import { groupBy } from "../../model/lists.ts";
import { count, listed, oneLine } from "../../model/wording.ts";
import { commandLine, type Place } from "../commands.ts";
import { differenceOf, type Score } from "../elsewhere.ts";
import type { PassReport } from "../report.ts";
import { isCurrent, NOT_IN_USE, problemsFirst, stateOf, verdictWords } from "../summary.ts";
import { fold, paint, plain, type Screen } from "./screen.ts";
import { table } from "./table.ts";

const COLOURS = { keep: "green", retune: "red", drop: "red", undecided: "yellow" } as const;
/** With less room than this beside the figures, notes that need folding go under them. */
const NARROWEST_NOTES = 28;

interface Row {
  name: string;
  score: Score;
  notes: string[];
}

export function paintVerdict(screen: Screen, pass: Pick<Score, "verdict" | "retunes">): string {
  return paint(screen, ["bold", COLOURS[pass.verdict]], verdictWords(pass));
}

/** A row for each pass, and under it one for each other instrument that it is compared on. */
export function renderTable(screen: Screen, passes: readonly PassReport[]): string {
  const rows = [...groupBy(inOrder(passes), ({ pass }) => pass).values()].flatMap(
    (reports, _, all) => rowsOf(reports, all.length === 1),
  );
  const [heading = "", ...lines] = table([
    ["pass", "verdict", "hits", "false", "notes"].map((title) => paint(screen, "dim", title)),
    ...rows.map(({ name, score }) => {
      const { hits, runs, falseFindings, findings } = score.totals;
      const figures =
        runs + findings > 0 ? [`${hits}/${runs}`, `${falseFindings}/${findings}`] : [];
      return [plain(name), paintVerdict(screen, score), ...figures];
    }),
  ]).split("\n");
  const widthOf = (line: string): number => [...stripVTControlCharacters(line)].length;
  const column = widthOf(heading) - "notes".length;
  const room = screen.width - column;
  const noted = lines.map((line, index) => {
    const notes = oneLine(rows[index]?.notes.join("; ") ?? "");
    if (!notes) return line;
    return room >= Math.min(notes.length, NARROWEST_NOTES)
      ? fold(screen, line + " ".repeat(column - widthOf(line)), notes)
      : `${line}\n${fold(screen, "    ", notes)}`;
  });
  return [heading, ...noted].join("\n");
}

/** A pass takes its place by the verdict that counts, not by that of a model which it has left. */
function inOrder(passes: readonly PassReport[]): PassReport[] {
  const ordered = problemsFirst(passes);
  return [...ordered.filter(isCurrent), ...ordered.filter((one) => !isCurrent(one))];
}

function rowsOf(reports: readonly PassReport[], alone: boolean): Row[] {
  const [first, ...rest] = reports as [PassReport, ...PassReport[]];
  const shown = new Set(reports.map(({ instrument }) => instrumentKey(instrument)));
  const unlisted = first.elsewhere.filter(
    ({ instrument }) => !shown.has(instrumentKey(instrument)),
  );
  const on = ({ instrument }: Score, other?: Score): string =>
    `on ${other ? differenceOf(instrument, other.instrument) : describeInstrument(instrument)}`;
  const under = (score: Score, unused: boolean, notes: string[]): Row => ({
    name: unused ? "  not in use" : "  also",
    score,
    notes: [on(score, first), ...notes],
  });
  const own = on(first, rest[0] ?? unlisted[0]);
  const lead = first.inUse ? (alone ? [own] : []) : [own, "not in use"];
  return [
    { name: oneLine(first.pass), score: first, notes: [...lead, ...notesOn(first)] },
    ...rest.map((one) => under(one, !one.inUse, notesOn(one))),
    ...unlisted.map((one) => under(one, first.inUse, one.sameRevision ? [] : ["another revision"])),
  ];
}

function notesOn({ verdict, gist, baseline, claims, cases }: PassReport): string[] {
  const measured = claims?.filter((claim) => claim.measured).length ?? 0;
  const kept = verdict === "keep";
  const equal = baseline?.asGoodOn ?? [];
  const onAll = cases.every((one) => equal.includes(one.class));
  return [
    kept &&
      equal.length > 0 &&
      (onAll ? "PLAIN PROMPT DOES AS WELL" : `plain prompt does as well on ${listed(equal)}`),
    ...gist,
    kept && claims && measured < claims.length && `${measured} of ${count(claims.length, "claim")}`,
  ].flatMap((words) => words || []);
}

/** The next step for the first pass with each verdict, and where the rest is. */
export function renderNext(screen: Screen, passes: readonly PassReport[], place: Place): string {
  const ordered = inOrder(passes);
  const command = (name: string, { pass }: PassReport): string =>
    `\`${commandLine(place, name, pass)}\``;
  const advised = ordered.filter((one) => isCurrent(one) && one.next.length > 0);
  const steps = [...groupBy(advised, stateOf).values()].map((same) => {
    const [pass] = same as [PassReport];
    return pass.verdict === "retune"
      ? `${command("retune", pass)} drafts an edit; ${command("verify", pass)} tests it.`
      : `${oneLine(pass.pass)}: ${pass.next[0]}`;
  });
  const unused = ordered.find(
    ({ pass }) => !passes.some((one) => one.pass === pass && isCurrent(one)),
  );
  const lines = [
    `${command("status", ordered[0] as PassReport)} shows a pass in full.`,
    ...steps,
    ...(unused
      ? [`${oneLine(unused.pass)}: ${NOT_IN_USE} Run ${command("calibrate", unused)}.`]
      : []),
  ];
  return fold(screen, paint(screen, "dim", "next  "), lines.join("\n"));
}
