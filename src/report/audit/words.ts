// The audit in sentences: its one decision, and the reason for each pass's answer.

import { groupBy } from "../../model/lists.ts";
import { count, listed } from "../../model/wording.ts";
import { type Answer, FEWEST_CASES } from "../../scoring/audit/answers.ts";
import { type Grid, ownCases } from "../../scoring/audit/grid.ts";
import { commandLine, type Place } from "../commands.ts";
import type { AuditPass, AuditReport } from "./report.ts";

const names = (passes: readonly { pass: string }[]): string =>
  listed(passes.map(({ pass }) => pass));

export function decisionOf(
  all: readonly AuditPass[],
  cases: number,
  place: Place,
): Pick<AuditReport, "decision" | "next"> {
  const team = all.filter(({ inUse }) => inUse);
  const [needed, covered, failing] = (["needed", "covered", "failing"] as const).map((wanted) =>
    team.filter(({ answer }) => answer === wanted),
  ) as [AuditPass[], AuditPass[], AuditPass[]];
  const undecided = all.filter(({ answer }) => answer === "undecided");
  const newcomer = all.find(({ inUse, answer }) => !inUse && answer === "needed");
  const after = team.length - covered.length + Number(newcomer !== undefined);
  const saves = after < team.length;
  // One more reviewer is proposed only once it is sure that no undecided pass does its job.
  const changes = saves || (newcomer !== undefined && undecided.length === 0);
  const unsettled = [...failing, ...undecided.filter(({ inUse }) => inUse)];
  const outcome = changes
    ? `that is ${after === team.length ? "still " : ""}${count(after, "review")} a pull request${after === team.length ? "" : ` in place of ${team.length}`}${unsettled.length > 0 ? `, counting ${names(unsettled)}` : ""}`
    : undecided.length > 0
      ? "no pass can be deleted yet"
      : "no smaller set finds as much";

  const replaced = [...groupBy(covered, ({ coveredBy }) => coveredBy.join()).values()].map(
    (same) => {
      const { coveredBy } = same[0] as AuditPass;
      if (coveredBy.length === 0)
        return `${names(same)} found none of ${same.length > 1 ? "their" : "its"} own cases.`;
      if (after === 1 && needed.length === 1) return `It finds all that ${names(same)} found.`;
      const by = coveredBy.map((pass) => (pass === newcomer?.pass ? `one ${pass} review` : pass));
      const sentence = `${listed(by)} ${by.length > 1 ? "find" : "finds"} all that ${names(same)} found.`;
      return sentence.replace(/^one /, "One ");
    },
  );
  const covering = all.filter(
    ({ pass }) =>
      changes &&
      (pass === newcomer?.pass || covered.some(({ coveredBy }) => coveredBy.includes(pass))),
  );
  const doubtful = covering.filter(({ mayBeNoisy }) => mayBeNoisy);
  const sentences = [
    needed.length > 0 &&
      (after === 1
        ? `Keep ${names(needed)}.`
        : `Keep ${names(needed)}: ${needed.length > 1 ? "each" : "it"} finds what no other that stays does.`),
    changes &&
      !saves &&
      `Add ${newcomer?.pass}, the plain prompt: of those that stay, it alone finds ${count(newcomer?.only.length ?? 0, "case")}.`,
    ...(changes ? replaced : []),
    `On ${count(cases, "case")}, ${outcome}.`,
    doubtful.length > 0 &&
      `First see that ${names(doubtful)} ${doubtful.length > 1 ? "earn" : "earns"} a keep: many findings are unjudged.`,
    failing.length > 0 &&
      `${names(failing)} ${failing.length > 1 ? "fail" : "fails"} calibration: retune or retire ${failing.length > 1 ? "them" : "it"}.`,
    undecided.length > 0 && `Undecided: ${names(undecided)}.`,
  ];
  const next = [
    ...all
      .filter((one) => covering.includes(one) || needed.includes(one))
      .filter((one) => !one.admitted || doubtful.includes(one))
      .map(({ pass }) => ["onboard", pass]),
    ...(changes ? covered.map(({ pass }) => ["retire", pass]) : []),
    ...failing.map(({ pass }) => ["calibrate", pass]),
  ];
  return {
    decision: sentences.filter(Boolean).join(" "),
    next: next.map((args) => commandLine(place, ...args)),
  };
}

export function reasonOf(grid: Grid, one: Answer, place: Place): string {
  const { entrant, answer, only, coveredBy } = one;
  const own = ownCases(grid, entrant);
  const caught = own.filter((kase) => grid.cell(entrant, kase)?.finds === "caught");
  const classes = listed([...new Set(only.map((kase) => kase.class))]);
  const record = `It catches ${caught.length} of its ${count(own.length, "case")}`;
  if (answer === "undecided") return whyUndecided(one, place);
  if (answer === "needed") {
    const plain = grid.entrants.find(({ inUse }) => !inUse);
    const asGood =
      plain &&
      plain !== entrant &&
      only.every((kase) => grid.cell(plain, kase)?.finds === "caught");
    return `Of the passes that stay, it alone catches ${count(only.length, "case")} of ${classes}.${asGood ? " The plain prompt would too, in its place." : ""}`;
  }
  if (answer === "covered") {
    if (!entrant.inUse) return "The plain prompt would make the set no smaller.";
    return coveredBy.length === 0
      ? `${record}.`
      : `${record}, and ${names(coveredBy)} ${coveredBy.length > 1 ? "together catch" : "catches"} ${caught.length > 1 ? "them" : "it"} too.`;
  }
  if (own.length === 0 && entrant.verdict === "undecided")
    return "More than a third of its findings are false, so it covers for nobody.";
  const why =
    entrant.verdict === "undecided"
      ? "It breaks the rules of a keep on its own cases"
      : `Its verdict is ${entrant.verdict}`;
  const alone =
    only.length > 0
      ? ` Yet no pass that stays catches ${only.length} of what it does (${classes}).`
      : "";
  return `${why}, so it covers for nobody.${own.length > 0 ? ` ${record}.` : ""}${alone}`;
}

function whyUndecided({ entrant, waitsFor, tooFew, narrower }: Answer, place: Place): string {
  if (narrower.length > 0)
    return `On these cases it is covered by ${names(narrower)}, but that holds only within the \`files\` of ${narrower.length > 1 ? "those passes" : "that pass"}. More \`--cases\` may reach others.`;
  if (tooFew.length > 0)
    return `Nothing that it found is its alone, but there are fewer than ${FEWEST_CASES} cases of ${listed(tooFew)}.`;
  if (waitsFor.length === 0)
    return entrant.inUse && entrant.classes.length === 0
      ? `It claims no class, so no case is its own. Run \`${commandLine(place, "claims", entrant.pass)}\`.`
      : "Some cases are still to be written.";
  const toRun = waitsFor.filter(({ next }) => next);
  const [invalid] = toRun.flatMap(({ evidence }) => evidence.invalid).slice(-1);
  if (toRun.length > 0) {
    const cause = invalid ? ` An invalid try: ${invalid.outcome.detail.replace(/\.$/, "")}.` : "";
    return `It has ${count(toRun.length, "case")} still to review.${cause} Run the audit again.`;
  }
  const open = waitsFor
    .flatMap(({ deciding, evidence }) => [...deciding, ...evidence.controls])
    .flatMap(({ hit, findings }) =>
      hit === "maybe" ? findings.filter(({ mayHit }) => mayHit) : [],
    );
  const label = commandLine(place, "label", open[0]?.id ?? "FINDING", "--as", "hit");
  return `The rule cannot tell whether it caught ${count(waitsFor.length, "case")}. Set a \`judge\` in bebug.yaml, or read the runs in the report and label them, as in \`${label}\`.`;
}

/** The findings that a review gives to read, on average. */
export function readingWords({ findingsPerReview }: AuditPass): string {
  return findingsPerReview === null ? "" : findingsPerReview.toFixed(1);
}

/** Each pass with the claims of which the audit has no case, on one line. */
export function unmeasuredLines({ passes }: AuditReport): string[] {
  return passes
    .filter(({ unmeasured }) => unmeasured.length > 0)
    .map(
      ({ pass, unmeasured }) =>
        `${pass}: ${unmeasured.map((one) => one.class ?? `line ${one.line ?? "?"}, untestable`).join("; ")}`,
    );
}

/** A bad outcome is in capitals, as a verdict's is. */
export function answerWords({ answer, inUse }: AuditPass): string {
  if (answer === "covered" && !inUse) return "not needed";
  return answer === "failing" || answer === "undecided" ? answer.toUpperCase() : answer;
}
