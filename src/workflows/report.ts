// `report`: the verdicts with all their evidence.

import { closeSync, mkdirSync, openSync, writeFileSync } from "node:fs";
import { basename, dirname } from "node:path";
import { codeOf, InputError, messageOf } from "../model/errors.ts";
import { latestAudit, recordedGrid } from "../plan/audit/entrants.ts";
import { entriesOf } from "../plan/standings.ts";
import { type FullReport, fullReportOf } from "../report/full.ts";
import { retiredReason } from "../scoring/ledger.ts";
import { openRecorded } from "../workspace/records/recorded.ts";
import type { StatusOptions } from "./status.ts";

/** The verdicts with their evidence and history. It makes no call and writes nothing. */
export async function report(options: StatusOptions = {}): Promise<FullReport> {
  const { workspace, store } = await openRecorded(options);
  const ledger = store.ledger();
  const entries = entriesOf(workspace, ledger, options, options.passes);
  // A report on some passes is about those, and the audit is about the team.
  const latest = options.passes?.length ? undefined : latestAudit(store.records);
  const grid = latest && recordedGrid(workspace, ledger, latest);
  const team = grid?.entrants.flatMap(({ pass, inUse }) => (inUse ? [pass] : [])) ?? [];
  // Without a pass that was renamed or deleted, the grid would say that nobody finds its cases.
  const whole = latest?.passes.every(
    (id) => team.includes(id) || retiredReason(ledger, id) !== null,
  );
  const audited = grid && whole && team.length > 0 ? { grid, place: options } : undefined;
  return fullReportOf(
    basename(workspace.repository.root),
    ledger,
    entries,
    store.transcriptOf,
    audited,
  );
}

export function saveReport(path: string, parts: Iterable<string>): void {
  try {
    mkdirSync(dirname(path), { recursive: true });
    const file = openSync(path, "w");
    try {
      for (const part of parts) writeFileSync(file, part);
    } finally {
      closeSync(file);
    }
  } catch (error) {
    if (!codeOf(error)) throw error;
    throw new InputError(
      `Cannot write the report to ${path}: ${messageOf(error)}.`,
      "Give --out a file in a folder that you can write to.",
    );
  }
}
