// Carries a person's edit of an entry over to the cases that passes already have of it.

import type { Session } from "../../calls/session.ts";
import { caseKindOf } from "../../model/case.ts";
import { caseIdOf, type JournalEntry } from "../../model/journal.ts";
import { sealed, type VoidRecord } from "../../model/records.ts";
import { membersOf } from "../../plan/plan.ts";
import { type Ledger, voidReason } from "../../scoring/ledger.ts";
import { idOf } from "../../workspace/presence.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { claimantsOf } from "./claimants.ts";

type Correction = Pick<VoidRecord, "case" | "void" | "only" | "byEntry" | "reason">;

const CORRECTED = "the entry was corrected";

/** Each case of the entry that a pass has, unless it is void for all. */
function held(ledger: Ledger, entry: JournalEntry): { pass: string; id: string }[] {
  return ledger.passes.flatMap((pass) =>
    membersOf(ledger, pass)
      .filter(({ case: kase }) => caseKindOf(kase).alone && kase.probe === entry.id)
      .filter(({ case: kase }) => voidReason(ledger, kase.id) === null)
      .map(({ case: { id } }) => ({ pass, id })),
  );
}

/**
 * A dismissed entry tests no pass, and one that names a pass tests no other. Cases otherwise only
 * grow, but an earlier one that nobody confirmed has no way left to be confirmed.
 */
export function correctionsFor(
  workspace: Workspace,
  ledger: Ledger,
  entry: JournalEntry,
): Correction[] {
  const [own, pairs] = [caseIdOf(entry), held(ledger, entry)];
  const isVoid = (id: string, pass?: string): boolean => voidReason(ledger, id, pass) !== null;
  if (entry.dismissed !== undefined) {
    // An audit may hold its case, where no pass does.
    const ids = [
      ...pairs.map(({ id }) => id),
      ...(ledger.hasCase(own) && !isVoid(own) ? [own] : []),
    ];
    return ids.map((id) => ({ case: id, void: true, byEntry: true, reason: entry.dismissed }));
  }
  const latest = ledger.voids(own).findLast(({ only }) => !only);
  if (latest?.void && latest.byEntry) return [{ case: own, void: false, byEntry: true }];

  const named = entry.pass && idOf(workspace, entry.pass);
  return pairs.flatMap(({ pass, id }): Correction[] => {
    if (id !== own && ledger.case(id).unconfirmed)
      return [{ case: id, void: true, reason: CORRECTED }];
    const change = { case: id, only: pass, byEntry: true } as const;
    if (named && !ledger.namesOf(pass).includes(named))
      return isVoid(id, pass)
        ? []
        : [{ ...change, void: true, reason: `the entry names ${named}` }];
    const isDue =
      isVoid(id, pass) &&
      (named || claimantsOf(workspace, ledger, entry).some((one) => one.id === pass));
    return isDue ? [{ ...change, void: false }] : [];
  });
}

/** Whether the next triage brings a case of the entry back. */
export function comesBack(workspace: Workspace, ledger: Ledger, entry: JournalEntry): boolean {
  return correctionsFor(workspace, ledger, entry).some((one) => !one.void);
}

export async function applyCorrections(session: Session, entry: JournalEntry): Promise<void> {
  const { workspace, store, note } = session;
  for (;;) {
    // One at a time, since a case that is void for all needs no second record.
    const [next] = correctionsFor(workspace, store.ledger(), entry);
    if (!next) break;
    const sequence = (store.ledger().voids(next.case).at(-1)?.sequence ?? 0) + 1;
    await store.save(sealed({ kind: "void", ...next, sequence, at: new Date().toISOString() }));
  }
  const ledger = store.ledger();
  for (const { pass, id } of held(ledger, entry)) {
    if (id === caseIdOf(entry) || voidReason(ledger, id, pass) !== null) continue;
    note(
      `${entry.id} was edited, and its earlier case still counts. If that one was wrong: \`bebug label ${id} --as void --reason "${CORRECTED}"\`.`,
    );
  }
}
