// `retire`: takes a pass out of use.

import { InputError } from "../model/errors.ts";
import { type RetirementRecord, sealed } from "../model/records.ts";
import { count } from "../model/wording.ts";
import { latestAudit, recordedGrid } from "../plan/audit/entrants.ts";
import { entriesOf } from "../plan/standings.ts";
import { reasonOf } from "../report/audit/words.ts";
import { commandLine } from "../report/commands.ts";
import { reasonFor } from "../report/reasons.ts";
import { type Report, reportOf } from "../report/report.ts";
import { answersOf } from "../scoring/audit/answers.ts";
import { ownCases } from "../scoring/audit/grid.ts";
import { type Ledger, retiredReason } from "../scoring/ledger.ts";
import { wasMeasured } from "../scoring/revisions.ts";
import type { Standing } from "../scoring/verdict.ts";
import { loadPass, profileOf } from "../workspace/passes.ts";
import { idOf } from "../workspace/presence.ts";
import { removeFromProfiles } from "../workspace/profiles.ts";
import { openRecorded } from "../workspace/records/recorded.ts";
import type { Store } from "../workspace/records/store.ts";
import type { Location, Workspace } from "../workspace/workspace.ts";

export interface RetireOptions extends Location {
  /** The pass's id, or its charter's path. Its file may be gone already. */
  pass: string;
  /** Needed unless the verdict is `drop`, or the latest audit finds it covered. */
  reason?: string;
}

export interface RetireResult extends Report {
  pass: string;
  reason: string;
  /** The profiles that it was taken out of. */
  profiles: string[];
  /** The passes that cover it, and that the default profile does not list. */
  notInUse: string[];
}

/** Takes a measured pass out of the profiles and records why. Its charter and records stay. */
export async function retire(options: RetireOptions): Promise<RetireResult> {
  const { workspace, store } = await openRecorded(options);
  const ledger = store.ledger();
  const pass = ledger.passes.includes(options.pass) ? options.pass : idOf(workspace, options.pass);
  const recorded = retiredReason(ledger, pass);
  const audited = coveredInAudit(workspace, store, pass);
  if (!wasMeasured(ledger, pass) && !audited && recorded === null) {
    const { id } = loadPass(workspace, options.pass);
    throw new InputError(
      `${id} was never measured, so nothing shows that it is of no use.`,
      `Run \`${commandLine(options, "calibrate", id)}\` first.`,
    );
  }
  const entries = entriesOf(workspace, ledger, options, [pass]);
  const standings = entries.map(({ standing }) => standing);
  const reason = options.reason?.trim() || recorded || reasonOfDrop(standings) || audited?.reason;
  if (!reason) {
    throw new InputError(
      `The verdict on ${pass} is ${standings[0]?.verdict}, not drop, and no audit finds it covered, so retiring it needs a reason.`,
      'Add --reason "why it is no longer needed".',
    );
  }
  const inUse = profileOf(workspace, "default") ?? [];
  const notInUse = audited?.evidence.coveredBy.filter((other) => !inUse.includes(other)) ?? [];
  const profiles = removeFromProfiles(workspace, pass);
  if (reason !== recorded) await store.save(retirementOf(ledger, pass, reason, audited?.evidence));
  return { ...reportOf(store.ledger(), entries), pass, reason, profiles, notInUse };
}

/** What the latest audit says of the pass as it is today, if that is `covered`. */
function coveredInAudit(
  workspace: Workspace,
  store: Store,
  pass: string,
): { reason: string; evidence: NonNullable<RetirementRecord["audit"]> } | undefined {
  const latest = latestAudit(store.records);
  if (!latest?.passes.includes(pass)) return undefined;
  const grid = recordedGrid(workspace, store.ledger(), latest);
  const one = answersOf(grid).answers.find(({ entrant }) => entrant.pass === pass);
  if (one?.answer !== "covered") return undefined;
  const cases = ownCases(grid, one.entrant).map(({ id }) => id);
  return {
    reason: `An audit on ${count(grid.cases.length, "case")} finds it covered. ${reasonOf(grid, one, {})}`,
    evidence: { id: latest.id, coveredBy: one.coveredBy.map((other) => other.pass), cases },
  };
}

/** A drop on one model is no reason while another keeps the pass. */
function reasonOfDrop(standings: readonly Standing[]): string | undefined {
  if (standings.some(({ verdict }) => verdict === "keep")) return undefined;
  const drop = standings.find(({ verdict }) => verdict === "drop");
  return drop && reasonFor(drop);
}

/** With no reason, the record that brings a pass back. */
export function retirementOf(
  ledger: Ledger,
  pass: string,
  reason?: string,
  audit?: RetirementRecord["audit"],
): RetirementRecord {
  return sealed({
    kind: "retirement",
    pass,
    retired: reason !== undefined,
    sequence: (ledger.retirements(pass).at(-1)?.sequence ?? 0) + 1,
    at: new Date().toISOString(),
    reason,
    audit,
  });
}
