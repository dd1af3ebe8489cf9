// Which passes should have caught an escaped defect.

import type { JournalEntry } from "../../model/journal.ts";
import { uniqueBy } from "../../model/lists.ts";
import type { Pass } from "../../model/pass.ts";
import { type Ledger, retiredReason } from "../../scoring/ledger.ts";
import { classesOf } from "../../scoring/series.ts";
import { dropOf } from "../../scoring/verdict.ts";
import { profileOf, workspacePasses } from "../../workspace/passes.ts";
import { presentPass } from "../../workspace/presence.ts";
import type { Workspace } from "../../workspace/workspace.ts";

/** A dropped or retired pass takes no new case. */
export function isOut(ledger: Ledger, pass: string): boolean {
  return retiredReason(ledger, pass) !== null || dropOf(ledger, pass) !== undefined;
}

/** The passes of those names that still exist and are in use. */
export function livePasses(workspace: Workspace, ledger: Ledger, names: Iterable<string>): Pass[] {
  const passes = [...new Set(names)].flatMap((name) => presentPass(workspace, name) ?? []);
  return uniqueBy(passes, ({ id }) => id).filter(({ id }) => !isOut(ledger, id));
}

/** The names of the team's passes, in a profile or not. */
export function ownPasses(workspace: Workspace, ledger: Ledger): string[] {
  const listed = Object.values(workspace.config.profiles ?? {}).flat();
  return [...listed, ...workspacePasses(workspace).keys(), ...ledger.passes];
}

/** The passes that claim an entry's class: those of the default profile, else the team's others. */
export function claimantsOf(workspace: Workspace, ledger: Ledger, entry: JournalEntry): Pass[] {
  const among = (names: readonly string[]): Pass[] =>
    livePasses(workspace, ledger, names).filter((pass) =>
      classesOf(ledger, pass).some((name) => name === entry.class),
    );
  const usual = among(profileOf(workspace, "default") ?? []);
  return usual.length > 0 ? usual : among(ownPasses(workspace, ledger));
}
