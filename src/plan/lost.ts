// Sets aside the cases that can no longer show the diff that they had.

import { owedBy } from "../calls/missing.ts";
import type { Session } from "../calls/session.ts";
import { whyLost } from "../cases/view.ts";
import { caseKindOf } from "../model/case.ts";
import { assignmentsOf } from "./assignments.ts";
import type { Facts } from "./decide.ts";
import type { Member, Plan } from "./plan.ts";

/** Such a case is lost only to a revision that still needs a call for it. It is back once it fits. */
export async function withoutLost(session: Session, { ledger }: Facts, plan: Plan): Promise<Plan> {
  const own = assignmentsOf(ledger, [plan], {});
  const verdict = own.filter(({ of }) => of.revision === plan.pass.revision.id);
  const needed = new Set(owedBy(ledger, verdict).map((owed) => owed.case.id));
  const cases: Member[] = [];
  for (const one of plan.cases) {
    const unfit = (await whyLost(session, one.case)) ?? undefined;
    const lost = unfit !== undefined && needed.has(one.case.id);
    cases.push({ ...one, unfit, planned: { ...one.planned, lost: lost || undefined } });
    if (!lost) continue;
    const instead = caseKindOf(one.case).alone
      ? "this revision is measured without it"
      : "another takes its place";
    session.note(
      `Case ${one.case.id} of ${plan.pass.id} cannot show the diff that it had: ${unfit}. Until it can, ${instead}; what it showed of earlier revisions stands.`,
    );
  }
  return { ...plan, cases };
}
