// `retire`: takes a pass out of use.

import { InputError } from "../model/errors.ts";
import { type RetirementRecord, sealed } from "../model/records.ts";
import { entriesOf } from "../plan/standings.ts";
import { commandLine } from "../report/commands.ts";
import { reasonFor } from "../report/reasons.ts";
import { type Report, reportOf } from "../report/report.ts";
import { type Ledger, retiredReason } from "../scoring/ledger.ts";
import { wasMeasured } from "../scoring/revisions.ts";
import type { Standing } from "../scoring/verdict.ts";
import { loadPass } from "../workspace/passes.ts";
import { idOf } from "../workspace/presence.ts";
import { removeFromProfiles } from "../workspace/profiles.ts";
import { openRecorded } from "../workspace/records/recorded.ts";
import type { Location } from "../workspace/workspace.ts";
import { auditsReason } from "./audit/retiring.ts";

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
}

/** Takes a measured pass out of the profiles and records why. Its charter and records stay. */
export async function retire(options: RetireOptions): Promise<RetireResult> {
  const { workspace, store } = await openRecorded(options);
  const ledger = store.ledger();
  const pass = ledger.passes.includes(options.pass) ? options.pass : idOf(workspace, options.pass);
  const recorded = retiredReason(ledger, pass);
  const wasAudited = store.records.run.some(
    (run) => run.pass === pass && run.purpose === "audit" && run.outcome.valid,
  );
  if (!wasMeasured(ledger, pass) && !wasAudited) {
    const { id } = loadPass(workspace, options.pass);
    throw new InputError(
      `${id} was never measured, so nothing shows that it is of no use.`,
      `Run \`${commandLine(options, "calibrate", id)}\` first.`,
    );
  }
  const entries = entriesOf(workspace, ledger, options, [pass]);
  const standings = entries.map(({ standing }) => standing);
  const stated = options.reason?.trim() || recorded || reasonOfDrop(standings);
  const audited = stated ? undefined : auditsReason(workspace, store, pass, options);
  const reason = stated || audited?.reason;
  if (!reason) {
    throw new InputError(
      `The verdict on ${pass} is ${standings[0]?.verdict}, not drop, and no audit finds it covered, so retiring it needs a reason.`,
      'Add --reason "why it is no longer needed".',
    );
  }
  const profiles = removeFromProfiles(workspace, pass);
  if (reason !== recorded) await store.save(retirementOf(ledger, pass, reason, audited?.evidence));
  return { ...reportOf(store.ledger(), entries), pass, reason, profiles };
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
