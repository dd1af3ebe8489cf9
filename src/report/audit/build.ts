// Makes the report of an audit from its grid.

import { type Case, siteOf } from "../../model/case.ts";
import type { PlacedClaim } from "../../model/claim.ts";
import { type Answer, answersOf } from "../../scoring/audit/answers.ts";
import { type Entrant, type Grid, ownCases } from "../../scoring/audit/grid.ts";
import type { Place } from "../commands.ts";
import type { AuditPass, AuditReport } from "./report.ts";
import { decisionOf, reasonOf } from "./words.ts";

/** `unwritten`: the author has yet to write some of the cases, so no answer is final. */
export function auditReportOf(grid: Grid, place: Place, unwritten = false): AuditReport {
  const { entrants, cases, cell } = grid;
  const answers = answersOf(grid).answers.map(
    (one): Answer =>
      unwritten && one.answer === "covered" ? { ...one, answer: "undecided", coveredBy: [] } : one,
  );
  const isMeasured = (entrant: Entrant, claim: PlacedClaim): boolean =>
    ownCases(grid, entrant).some((kase) => kase.class === claim.class);
  const passes = answers.map((one): AuditPass => {
    const { entrant, answer, findingsPerReview } = one;
    return {
      pass: entrant.pass,
      answer,
      reason: reasonOf(grid, one, place),
      coveredBy: one.coveredBy.map(({ pass }) => pass),
      only: one.only.map(({ id }) => id),
      findingsPerReview,
      // The plain prompt may have been onboarded since.
      inUse: entrant.inUse || (entrant.admitted && answer === "needed"),
      admitted: entrant.admitted,
      mayBeNoisy: one.mayBeNoisy,
      instrument: entrant.instrument,
      unmeasured: entrant.claims.filter((claim) => !isMeasured(entrant, claim)),
    };
  });
  const finding = (kase: Case, ...states: string[]): Entrant[] =>
    entrants.filter((entrant) => states.includes(cell(entrant, kase)?.finds ?? "missed"));
  return {
    ...decisionOf(passes, cases.length, place),
    complete: !unwritten && passes.every(({ answer }) => answer !== "undecided"),
    passes,
    cases: cases.map((kase) => ({
      ...{ id: kase.id, class: kase.class, defect: kase.defect, site: siteOf(kase) },
      foundBy: finding(kase, "caught").map(({ pass }) => pass),
    })),
    uncaught: cases
      .filter((kase) => finding(kase, "caught", "unknown").length === 0)
      .map(({ id }) => id),
  };
}
