// Sets aside the cases that can no longer show the diff that they had.

import { owedBy } from "../calls/missing.ts";
import type { Session } from "../calls/session.ts";
import { whyLost, withView } from "../cases/view.ts";
import { readCommit } from "../git/history.ts";
import { type Case, caseKindOf } from "../model/case.ts";
import { hashOf } from "../model/hash.ts";
import type { Ledger } from "../scoring/ledger.ts";
import { assignmentsOf } from "./assignments.ts";
import type { Facts } from "./decide.ts";
import type { Member, Plan } from "./plan.ts";

/** Such a case is lost only to a revision that still needs a call for it. It is back once it fits. */
export async function withoutLost(session: Session, { ledger }: Facts, plan: Plan): Promise<Plan> {
  const own = assignmentsOf(ledger, [plan], {});
  const verdict = own.filter(({ of }) => of.revision === plan.pass.revision.id);
  const needed = new Set(owedBy(ledger, verdict).map((owed) => owed.case.id));
  const cases: Member[] = [];
  for (const recorded of plan.cases) {
    const one = await withViewOfToday(session, ledger, plan, recorded);
    const unfit = (await whyLost(session, asViewed(one))) ?? undefined;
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

/** Until the pass has reviewed a case, hiding a bulky file of its commit takes nothing away. */
async function withViewOfToday(
  session: Session,
  ledger: Ledger,
  { pass }: Plan,
  one: Member,
): Promise<Member> {
  const reviewed = ledger
    .plans(pass.id)
    .some(
      (plan) =>
        ledger.runs({ ...plan, revision: plan.revision.id, purpose: "verdict" }, one.case.id)
          .length > 0,
    );
  const before = asViewed(one).view;
  if (reviewed || !before || !(await readCommit(session.history, one.case.commit))) return one;
  const { view } = await withView(session, one.case);
  const sameParent = view?.parent === before.parent;
  return sameParent && hashOf(view) !== hashOf(before)
    ? { ...one, planned: { ...one.planned, view } }
    : one;
}

function asViewed({ case: kase, planned }: Member): Case {
  return { ...kase, view: planned.view ?? kase.view };
}
