// Picks other cases in the place of those that proved nothing.

import type { Spend } from "../calls/answers.ts";
import type { Session } from "../calls/session.ts";
import { type Found, findCases, isPending } from "../cases/find.ts";
import type { CaseRequest } from "../cases/source.ts";
import { groupBy, uniqueBy } from "../model/lists.ts";
import type { PlannedCase } from "../model/records.ts";
import { poolsOf } from "../scoring/assess.ts";
import type { Evidence } from "../scoring/evidence.ts";
import { lineageOf } from "../scoring/series.ts";
import type { Standing } from "../scoring/verdict.ts";
import type { Facts } from "./decide.ts";
import { knownCases, type Plan, plannedOf, withCase } from "./plan.ts";
import { plainRequest } from "./requests.ts";

/** The cases that proved nothing, for which another is to be picked. */
export function toReplace(standings: readonly Standing[]): Evidence[] {
  const spent = standings.flatMap(({ cases, classes, assessment }) => {
    // The history may have grown since it had no other site, and a verdict waits for one.
    const gaps = assessment.outcome === "undecided" ? assessment.gaps : [];
    return poolsOf(cases, classes).flatMap(({ name, controls }) => {
      const waits = gaps.some((gap) => gap.lacks === "site" && gap.class === name);
      return controls.due.filter(({ planned }) => waits || !planned.irreplaceable);
    });
  });
  return uniqueBy(spent, (one) => one.case.id);
}

/** The plan with a successor for each, or the mark that there is none. The same plan if neither. */
export async function withReplacements(
  session: Session,
  facts: Facts,
  given: Plan,
  spent: readonly Evidence[],
  spend: Spend,
): Promise<Plan> {
  let plan = given;
  for (const [name, group] of groupBy(spent, (one) => one.case.class)) {
    const { request, placeOf } = successors(facts, plan, name, group);
    // The request is for more than is needed, so a shortfall is no news.
    const quiet = { ...session, note: (): void => undefined };
    const [found] = (await findCases(quiet, [request], { spend })) as [Found];
    for (const { planned: one } of group) {
      const kase = [found.cases[placeOf(one)], ...found.cases].find(
        (candidate) => candidate && !plan.cases.some((other) => other.case.id === candidate.id),
      );
      if (!kase && (isPending(found) || one.irreplaceable)) continue;
      plan = kase
        ? withCase(facts.ledger, plan, kase, { batch: one.batch, replaces: one.id })
        : asIrreplaceable(plan, one);
      session.note(
        `${plan.pass.id} reports the defect of case ${one.id} in the control too, so that case proves nothing. ${kase ? `Case ${kase.id} takes its place.` : "The history has no other site."}`,
      );
    }
  }
  return plan;
}

/**
 * Each case has a fixed place among the candidates, so shards that know nothing of each other's
 * results pick what one machine would.
 */
function successors(
  facts: Facts,
  plan: Plan,
  name: string,
  spent: readonly Evidence[],
): { request: CaseRequest; placeOf(one: PlannedCase): number } {
  const all = knownCases(plan, name);
  const roots = all.filter(({ planned }) => planned.replaces === undefined).map((one) => one.case);
  const placeOf = (one: PlannedCase): number => {
    const lineage = lineageOf(one, plannedOf({ cases: all }));
    return (
      (lineage.length - 1) * roots.length + roots.findIndex(({ id }) => id === lineage.at(-1)?.id)
    );
  };
  const count =
    Math.max(...spent.map(({ planned }) => placeOf(planned))) + 1 + all.length - roots.length;
  return { request: { ...plainRequest(facts, plan, name), count, known: roots }, placeOf };
}

function asIrreplaceable(plan: Plan, { id }: PlannedCase): Plan {
  const cases = plan.cases.map((one) =>
    one.case.id === id
      ? { ...one, planned: { ...one.planned, irreplaceable: true as const } }
      : one,
  );
  return { ...plan, cases };
}
