// The counter follows the charter, not its name: a renamed pass has the records of its old name.

import { compare } from "../model/hash.ts";
import { groupBy, uniqueBy } from "../model/lists.ts";
import { type Revision, textHash } from "../model/pass.ts";
import type { PlanRecord, RenameRecord } from "../model/records.ts";
import { bySequence, bySlot, type Ledger } from "./ledger.ts";

/** An old name is no longer listed, unless a pass has it again or it has plans that no other has. */
export function withRenames(
  ledger: Ledger,
  renames: readonly RenameRecord[],
  exists: (pass: string) => boolean,
): Ledger {
  if (renames.length === 0) return ledger;
  const byId = new Map(ledger.passes.flatMap(ledger.plans).map((plan) => [plan.id, plan]));
  const byHeir = groupBy(renames, ({ pass }) => pass);
  const stored = (pass: string): PlanRecord[] => {
    const inherited = (byHeir.get(pass) ?? []).flatMap(({ plans }) =>
      plans.flatMap((id) => byId.get(id) ?? []),
    );
    return uniqueBy([...ledger.plans(pass), ...inherited], ({ id }) => id);
  };
  const namesOf = (pass: string): string[] => [
    ...new Set([pass, ...stored(pass).map((plan) => plan.pass)]),
  ];
  const handedOn = (pass: string): boolean => {
    const given = new Set(renames.flatMap(({ from, plans }) => (from === pass ? plans : [])));
    return stored(pass).every(({ id }) => given.has(id)) && !exists(pass);
  };
  return {
    ...ledger,
    passes: [...new Set([...ledger.passes, ...byHeir.keys()])]
      .filter((pass) => !handedOn(pass))
      .sort(compare),
    namesOf,
    plans: (pass) =>
      stored(pass)
        .map((plan) => ({ ...plan, pass }))
        .sort((a, b) => compare(a.id, b.id)),
    runs: (of, caseId) =>
      namesOf(of.pass)
        .flatMap((pass) => ledger.runs({ ...of, pass }, caseId))
        .sort(bySlot),
    retirements: (pass) => namesOf(pass).flatMap(ledger.retirements).sort(bySequence),
  };
}

/** From 0 to 1: the share of their words that two charters of one class have in common. */
export function likeness(revision: Revision, plan: PlanRecord): number {
  const { catches, charter, command } = revision;
  if (catches.length > 0 && !catches.some((name) => plan.classes.includes(name))) return 0;
  // A linter has no charter to speak of: it is its command.
  if (command?.[0] !== plan.revision.command?.[0]) return 0;
  if (!charter.trim())
    return Number(!plan.revision.charter.trim() && `${command}` === `${plan.revision.command}`);
  if (textHash(charter) === textHash(plan.revision.charter)) return 1;
  const [own, other] = [wordsOf(charter), wordsOf(plan.revision.charter)];
  return [...own].filter((word) => other.has(word)).length / (new Set([...own, ...other]).size + 1);
}

function wordsOf(text: string): Set<string> {
  return new Set(text.toLowerCase().match(/[\p{L}\p{N}]+/gu));
}
