// The wording and the order of verdicts that all formats of the report share.

import type { Case } from "../model/case.ts";
import { instrumentKey } from "../model/instrument.ts";
import { count, listed } from "../model/wording.ts";
import { RETUNES } from "../scoring/verdict.ts";
import { differenceOf } from "./elsewhere.ts";
import { KEEP_RULE } from "./reasons.ts";
import type { CaseReport, FindingReport, Mark, PassReport } from "./report.ts";

/** Problems first. */
export const STATES = ["drop", "retune", "undecided", "keep", "retired"] as const;
type State = (typeof STATES)[number];

/** The verdict, unless the pass is retired: then it is nobody's problem any more. */
export function stateOf({ verdict, retired }: PassReport): State {
  return retired === null ? verdict : "retired";
}

/** A verdict on an instrument that the pass has left does not count. A drop holds on all of them. */
export function isCurrent({ inUse, verdict }: PassReport): boolean {
  return inUse || verdict === "drop";
}

export const NOT_IN_USE =
  "It is set up with another instrument, and only that one counts for `check`.";

export function isProblem(pass: PassReport): boolean {
  return pass.retired === null && pass.verdict !== "keep";
}

export function problemsFirst<P extends PassReport>(passes: readonly P[]): P[] {
  const rank = (pass: P): number => STATES.indexOf(stateOf(pass));
  return passes.toSorted((a, b) => rank(a) - rank(b));
}

export const MARK_SIGNS: Record<Mark, string> = {
  hit: "✓",
  miss: "✗",
  unjudged: "?",
  missing: "·",
};

export const CONTROL_WORDS: Record<CaseReport["control"], string> = {
  clean: "control clean",
  finds: "CONTROL REPORTS IT TOO",
  maybe: "control unjudged",
  missing: "control missing",
  none: "no control",
};

export const NOTHING_YET = "No pass has been calibrated here.";

/** The reason, for a list that states the rule once. */
export function shortReason({ reason }: Pick<PassReport, "reason">): string {
  return reason.replace(` ${KEEP_RULE}`, "");
}

/** `path:line`, or as much of it as the finding gives. */
export function placeOf({ file, line }: Pick<FindingReport, "file" | "line">): string {
  return file === null ? "" : `${file}${line === null ? "" : `:${line}`}`;
}

/** The findings whose labels matter most to the verdict. */
export function decidingOf({ deciding, cases }: PassReport): FindingReport[] {
  const all = new Map(
    cases
      .flatMap((kase) => [...kase.findings, ...kase.controlFindings])
      .map((finding) => [finding.id, finding]),
  );
  return deciding.flatMap((id) => all.get(id) ?? []);
}

/** "keep", "RETUNE 1 of 2": a bad outcome is in capitals, so that it reads without colour. */
export function verdictWords({
  verdict,
  retunes,
  retired,
}: Pick<PassReport, "verdict" | "retunes"> & Partial<Pick<PassReport, "retired">>): string {
  if (typeof retired === "string") return `retired (${verdict})`;
  if (verdict === "retune") return `RETUNE ${retunes} of ${RETUNES}`;
  return verdict === "keep" ? verdict : verdict.toUpperCase();
}

/** The pass's id, with its model where the same pass appears on several instruments. */
export function nameOf(report: PassReport, all: readonly PassReport[]): string {
  const { pass, instrument } = report;
  const other = all.find(
    (one) => one.pass === pass && instrumentKey(one.instrument) !== instrumentKey(instrument),
  );
  return other ? `${pass} on ${differenceOf(instrument, other.instrument)}` : pass;
}

/** The verdicts that count and, of a pass that has none, the others. */
function leading(passes: readonly PassReport[]): PassReport[] {
  return passes.filter(
    (one) => isCurrent(one) || !passes.some((other) => other.pass === one.pass && isCurrent(other)),
  );
}

/** The one thing to know, as a title. A pass on two models counts once. */
export function headlineOf(passes: readonly PassReport[]): string {
  const among = (...states: State[]): number =>
    new Set(
      leading(passes)
        .filter((one) => states.includes(stateOf(one)))
        .map(({ pass }) => pass),
    ).size;
  const [failing, open] = [among("drop", "retune"), among("undecided")];
  const all = among("drop", "retune", "undecided", "keep");
  if (all === 0) return "Every pass is retired";
  const some = (n: number, one: string, many: string): string =>
    all === 1 ? `The pass ${one}` : `${n} of ${all} passes ${n === 1 ? one : many}`;
  if (failing > 0) return some(failing, "fails calibration", "fail calibration");
  if (open > 0) return some(open, "has no verdict yet", "have no verdict yet");
  return all === 1
    ? "The pass earns a keep"
    : `${all === 2 ? "Both" : `All ${all}`} passes earn a keep`;
}

const NAMED = 5;

/** All verdicts in one sentence; those on an instrument that is not in use in a second. */
export function summaryOf(passes: readonly PassReport[]): string {
  const sentence = (lead: string, some: readonly PassReport[]): string[] => {
    const parts = STATES.flatMap((state) => {
      const names = some.filter((one) => stateOf(one) === state).map((one) => nameOf(one, passes));
      const named = names.length > NAMED ? "" : ` (${names.join(", ")})`;
      return names.length > 0 ? [`${names.length} ${state}${named}`] : [];
    });
    return parts.length > 0 ? [`${lead}${parts.join(", ")}.`] : [];
  };
  return [
    ...sentence("", passes.filter(isCurrent)),
    ...sentence(
      "On an instrument not in use: ",
      passes.filter((one) => !isCurrent(one)),
    ),
  ].join(" ");
}

/** What the generic prompt shows about the charter. */
export function baselineWords({ baseline }: PassReport): string | null {
  if (!baseline) return null;
  const figures = `A one-line generic prompt: ${baseline.hits}/${baseline.runs} hits and ${baseline.falseFindings} false, against the charter's ${baseline.charter.hits}/${baseline.charter.runs} and ${baseline.charter.falseFindings}.`;
  return baseline.asGood === null ? `${figures} The comparison is not complete.` : figures;
}

/** What stands beside a keep that the plain prompt would have earned too. */
export function addsNothingWords({ verdict, baseline }: PassReport): string | null {
  if (verdict !== "keep" || !baseline?.asGoodOn.length) return null;
  return `Adds nothing to the plain prompt on ${listed(baseline.asGoodOn)}.`;
}

export function proofWords({ input, file, line }: NonNullable<Case["proof"]>): string {
  return `${input} (${file}:${line})`;
}

/** Where a case came from. */
export function originWords({ origin, probe, chosenBy, unparsed }: CaseReport): string {
  const words = {
    template: `from the probe ${probe}`,
    guide: `written by a model from the guide of ${probe}`,
    patch: "from a patch",
    journal: `the escaped defect ${probe}`,
  };
  return [words[origin], unparsed && "not parsed", chosenBy === "user" && "chosen by hand"]
    .filter(Boolean)
    .join(", ");
}

/** "Measured on 3 of 8 claims", and the rest. Null if nobody has listed the charter's claims. */
export function claimsWords({ claims }: PassReport): string | null {
  if (!claims) return null;
  const rest = claims.filter(({ measured }) => !measured);
  const figures = `Measured on ${claims.length - rest.length} of ${count(claims.length, "claim")}.`;
  const named = rest.map(
    (one) => `${one.line === null ? "" : `line ${one.line}, `}${one.class ?? "untestable"}`,
  );
  return rest.length === 0 ? figures : `${figures} Not on: ${named.join("; ")}.`;
}
