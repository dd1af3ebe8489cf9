// Which entries of the journal still wait for triage.

import type { Case } from "../../model/case.ts";
import { caseIdOf, hasCase, type JournalEntry } from "../../model/journal.ts";
import type { PlanRecord } from "../../model/records.ts";
import { commandLine, type Place } from "../../report/commands.ts";
import { evidenceOf } from "../../scoring/evidence.ts";
import { type Ledger, voidReason } from "../../scoring/ledger.ts";
import { readJournal } from "../../workspace/journal.ts";
import { idOf } from "../../workspace/presence.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { answerOf } from "./answer.ts";
import { claimantsOf } from "./claimants.ts";
import { comesBack } from "./corrections.ts";

export interface Untriaged {
  id: string;
  /** The entry's file. */
  path: string;
  /** The command that triages it. */
  command: string;
}

/** The entries that triage has not answered. One that has no case is left out. */
export function untriaged(workspace: Workspace, ledger: Ledger, place: Place = {}): Untriaged[] {
  return readJournal(workspace)
    .filter((entry) => hasCase(entry) && !isTriaged(workspace, ledger, entry))
    .map(({ id, path }) => ({ id, path, command: commandLine(place, "journal", "triage", id) }));
}

export function isTriaged(workspace: Workspace, ledger: Ledger, entry: JournalEntry): boolean {
  const kase = recordedCase(ledger, entry);
  if (!kase || kase.untriaged) return false;
  // Only a case that comes back could fail a pass. One that is still to be taken out cannot.
  if (comesBack(workspace, ledger, entry)) return false;
  const { id } = kase;
  if (voidReason(ledger, id) !== null) return true;
  const named = entry.pass && idOf(workspace, entry.pass);
  const plans = (named ? [named] : ledger.passes)
    .flatMap((pass) => ledger.plans(pass))
    .filter(({ cases }) => cases.some((planned) => planned.id === id));
  if (plans.length > 0) return plans.some((plan) => answers(ledger, plan, id));
  // A case in no plan records that no pass claimed it, which holds until one does.
  return !named && claimantsOf(workspace, ledger, entry).length === 0;
}

/** Whether the author has yet to read its fix. A case on record stands, unless it is unconfirmed. */
export function awaitsAuthor(ledger: Ledger, entry: JournalEntry): boolean {
  const kase = recordedCase(ledger, entry);
  const settled =
    kase !== null && !kase.untriaged && (!kase.unconfirmed || voidReason(ledger, kase.id) !== null);
  return hasCase(entry) && entry.tracedBy === undefined && !settled;
}

/** The entry's case, if triage has saved it. */
export function recordedCase(ledger: Ledger, entry: JournalEntry): Case | null {
  const id = caseIdOf(entry);
  return ledger.hasCase(id) ? ledger.case(id) : null;
}

function answers(ledger: Ledger, plan: PlanRecord, id: string): boolean {
  const { pass, instrument, revision, cases } = plan;
  const of = { pass, instrument, revision: revision.id, purpose: "verdict" as const };
  return cases.some(
    (one) => one.id === id && answerOf(evidenceOf(ledger, of, one, plan)) !== "undecided",
  );
}
