// What lies behind a verdict, and what limits it, in a few words each for a table.

import { caseKindOf } from "../model/case.ts";
import { count, listed } from "../model/wording.ts";
import type { Failure, Gap } from "../scoring/assess.ts";
import { lackedIn, tallyOf } from "../scoring/evidence.ts";
import type { Standing } from "../scoring/verdict.ts";
import { causesOf, caveatsOn } from "./reasons.ts";

const NAMED = 2;

/** Why it has no keep, and then whatever changes how the verdict should be read. */
export function gistOf(standing: Standing): string[] {
  const { verdict, assessment, cases, voidCases, failed } = standing;
  const lacked = lackedIn(cases);
  const limits = [
    assessment.outcome === "fails" && lacked && `ran without ${lacked}`,
    verdict === "keep" && failed.length > 0 && "not recorded yet",
    verdict === "keep" &&
      cases.some((one) => one.control === "none" && caseKindOf(one.case).control) &&
      "no control",
    voidCases.length > 0 && count(voidCases.length, "void case"),
  ];
  return [
    ...new Set(why(standing)),
    ...limits.flatMap((words) => words || []),
    ...caveatsOn(standing).map(({ gist }) => gist),
  ];
}

function why({ verdict, assessment, failed, planned, classes, cases }: Standing): string[] {
  if (assessment.outcome === "fails") return failures(assessment.failures);
  if (verdict === "drop") return [`${failed.length} revisions failed`];
  if (assessment.outcome === "passes") return [];
  if (classes.length === 0 && cases.length === 0) return ["claims no class yet"];
  if (!planned) return [cases.length > 0 ? "edited since it was calibrated" : "not calibrated"];
  const bare = assessment.gaps.flatMap((gap) => (gap.lacks === "case" && gap.class) || []);
  // What else is missing shows in the figures, or follows from the first.
  return [bare.length > 0 ? `no case of ${few(bare)}` : lack(assessment.gaps[0] as Gap, cases)];
}

function failures(all: readonly Failure[]): string[] {
  const missed = all.flatMap((one) => (one.rule === "hits" ? (one.journal ?? one.class) : []));
  const always = all.flatMap((one) => (one.rule === "control" ? one.class : []));
  return [
    missed.length > 0 && `misses ${few(missed)}`,
    always.length > 0 && `its control reports ${few(always)} too`,
    all.some(({ rule }) => rule === "false") && "too many false",
  ].flatMap((words) => words || []);
}

function few(names: readonly string[]): string {
  return listed(names.length > NAMED ? [names[0] as string, `${names.length - 1} more`] : names);
}

function lack(gap: Gap, cases: Standing["cases"]): string {
  switch (gap.lacks) {
    case "case":
      return "not calibrated";
    case "search":
      return "the search has not ended";
    case "site":
    case "replacement":
      return "its control reports the defect too";
    case "runs":
    case "control":
      return `${gap.lacks} missing${causesOf(gap.cases)}`;
    case "judge":
      return "waits for the judge";
    case "culprit":
      return "a replayed commit is unconfirmed";
    case "labels":
      return tallyOf(cases).unjudged > 0
        ? `${tallyOf(cases).unjudged} unjudged`
        : "control unjudged";
  }
}
