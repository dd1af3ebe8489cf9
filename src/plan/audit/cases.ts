// The cases of an audit: those that its passes and the journal have, and new ones where they are too few.

import type { Session } from "../../calls/session.ts";
import type { CaseRequest } from "../../cases/source.ts";
import { whyLost } from "../../cases/view.ts";
import { type Case, caseKindOf } from "../../model/case.ts";
import { compare } from "../../model/hash.ts";
import { groupBy, uniqueBy } from "../../model/lists.ts";
import type { Entrant } from "../../scoring/audit/grid.ts";
import { type Ledger, voidReason } from "../../scoring/ledger.ts";
import { membersOf } from "../plan.ts";
import type { Target } from "../targets.ts";

/** A pass of an audit: how it is run, and how it is scored. */
export interface Taking {
  target: Target;
  entrant: Entrant;
}

export interface Pool {
  cases: Case[];
  /** With those that no longer count: none is to be picked again. */
  known: Case[];
}

/** An earlier audit's cases stay, whoever claims them now: a pass may have been kept for their sake. */
export async function casesOnRecord(
  session: Session,
  ledger: Ledger,
  all: readonly Taking[],
  escaped: readonly Case[],
): Promise<Pool> {
  const classes = new Set(all.flatMap(({ entrant }) => entrant.classes));
  const planned = all
    .filter(({ entrant }) => entrant.inUse)
    .flatMap(({ entrant }) => membersOf(ledger, entrant.pass).map((one) => one.case));
  const audited = session.store.records.audit.flatMap(({ cases }) => cases.map(ledger.case));
  const injected = [...planned.filter((kase) => classes.has(kase.class)), ...audited].filter(
    (kase) => !caseKindOf(kase).alone,
  );
  const known = inOrder([...injected, ...escaped]);
  const cases: Case[] = [];
  for (const kase of known.filter(({ id }) => voidReason(ledger, id) === null)) {
    const why = await whyLost(session, kase);
    if (why === null) cases.push(kase);
    else
      session.note(
        `Case ${kase.id} is left out, since it cannot show the diff that it had: ${why}.`,
      );
  }
  return { cases, known };
}

export function inOrder(cases: readonly Case[]): Case[] {
  return uniqueBy(cases, ({ id }) => id).sort(
    (a, b) => compare(a.class, b.class) || compare(a.id, b.id),
  );
}

/** The passes that claim a class share its cases, unless they apply to different files. */
export function requestsFor(
  { probes }: Session,
  { cases, known }: Pool,
  all: readonly Taking[],
  fewest: number,
): CaseRequest[] {
  const claims = all.flatMap((one) =>
    one.entrant.classes
      .filter((name) => probes.classes.includes(name))
      .map((name) => ({ ...one, name })),
  );
  const shared = groupBy(claims, ({ name, entrant }) =>
    JSON.stringify([name, entrant.revision.files]),
  );
  return [...shared.values()].flatMap((claimants) => {
    const { name, entrant, target } =
      claimants.find((one) => one.target.author) ?? (claimants[0] as (typeof claims)[number]);
    const isOwn = (kase: Case): boolean => kase.class === name && !caseKindOf(kase).alone;
    const count = fewest - cases.filter(isOwn).filter(entrant.reaches).length;
    const about = {
      class: name,
      count,
      probes: probes.ofClass(name),
      files: entrant.revision.files,
    };
    const request = {
      ...about,
      known: known.filter(isOwn),
      author: target.author,
      charter: target.pass.charterPath,
    };
    return count > 0 ? [request] : [];
  });
}
