import type { Shard, Supplier } from "../calls/calibration.ts";
import type { Assignment } from "../calls/missing.ts";
import type { Case } from "../model/case.ts";
import { InputError } from "../model/errors.ts";
import type { Pass } from "../model/pass.ts";
import { type PlannedCase, type PlanRecord, sealed } from "../model/records.ts";
import { BASELINE, baselineRuns } from "../scoring/baseline.ts";
import { type Ledger, ledgerOf, voidReason } from "../scoring/ledger.ts";
import { seriesOf } from "../scoring/series.ts";
import { isClaimed } from "../scoring/verdict.ts";
import { type CaseWishes, chooseCases, type Quota } from "./choose-cases.ts";
import { dropOf, planOf, refuseAfterDrop } from "./plan-record.ts";
import { rootOf } from "./replace.ts";
import type { Roster } from "./roster.ts";
import { type Target, targetsOf } from "./targets.ts";

export interface AgendaOptions extends CaseWishes {
  /** Calibrate on each of these models, in place of the configured one. */
  models?: readonly string[];
  /** Also run the cases under a one-line generic prompt. */
  baseline?: boolean;
  /** False leaves out the review of the commit without its defect. */
  control?: boolean;
  /** Why a dropped pass gets a new series. */
  reopen?: string;
  /** Make only this machine's share of the calls. */
  shard?: Shard;
}

/** How a workflow other than `calibrate` steers a calibration. */
export interface Steering {
  quota?: Quota;
  /** Further reviews of a pass's cases, which enter no verdict. */
  beside?(own: Assignment, ledger: Ledger): Assignment[];
}

/** Cases that a workflow adds to those of a pass, by the pass's id. */
export type GivenCases = ReadonlyMap<string, readonly Case[]>;

/** One pass on one instrument, with its cases. */
export interface Item {
  target: Target;
  roster: Roster;
  /** Null while the pass has no case. */
  plan: PlanRecord | null;
}

/** What a calibration would do. Drawing it up writes nothing. */
export interface Agenda {
  items: Item[];
  noSite: boolean;
  /** The records as they will be once the new cases are saved. */
  ledger: Ledger;
}

export async function agendaOf(
  session: Supplier,
  passes: readonly Pass[],
  options: AgendaOptions & Steering,
  given?: GivenCases,
): Promise<Agenda> {
  if (options.reopen?.trim() === "") {
    throw new InputError(
      "--reopen needs a reason.",
      'Say what has changed: --reopen "a newer model".',
    );
  }
  const { records } = session.store;
  const before = ledgerOf(records);
  const targets = new Map(
    passes.map((pass) => [pass, targetsOf(session.workspace, before, pass, options.models)]),
  );
  const dropped = new Set<Pass>();
  for (const pass of passes) {
    pass.notes.forEach(session.note);
    const drop = dropOf(before, pass.id);
    if (drop) dropped.add(pass);
    if (drop && options.reopen === undefined) {
      for (const target of targets.get(pass) ?? []) refuseAfterDrop(before, target, drop);
      if ((options.cases ?? options.seed ?? options.commit ?? options.patch) !== undefined)
        session.note(`${pass.id} was dropped, so it gets no new case without --reopen "REASON".`);
    } else if (!drop && options.reopen !== undefined) {
      session.note(`${pass.id} has not been dropped, so --reopen does nothing for it.`);
    }
  }
  // More cases could lift a dropped revision, and a drop yields only to corrected labels.
  const frozen = (pass: Pass): boolean => dropped.has(pass) && options.reopen === undefined;
  const candidates = passes.map((pass) => ({
    pass,
    frozen: frozen(pass),
    author: targets.get(pass)?.[0]?.judge ?? null,
    given: given?.get(pass.id),
  }));
  const { rosters, noSite } = await chooseCases(
    supplierFor(session, options),
    before,
    candidates,
    options,
  );

  const items = rosters.flatMap((roster) =>
    (targets.get(roster.pass) ?? []).map((target): Item => {
      const { classes, planned: cases, pass } = roster;
      const reopen = dropped.has(pass) ? options.reopen : undefined;
      const spec = { classes, cases: [...cases], control: options.control ?? true, reopen };
      if (options.baseline && target.settings.runner === "command")
        session.note(`${pass.id} is a command pass, which has no baseline.`);
      const { heads } = seriesOf(before, pass.id, target.instrument);
      const last = heads.find(({ revision }) => revision.id === pass.revision.id);
      if (last && frozen(pass)) return { target, roster, plan: last };
      return { target, roster, plan: cases.length > 0 ? planOf(before, target, spec) : null };
    }),
  );
  const fresh = rosters
    .flatMap((roster) => roster.fresh)
    .map((kase) => sealed({ kind: "case", ...kase }));
  return { items, noSite, ledger: ledgerOf({ ...records, case: [...fresh, ...records.case] }) };
}

/** Shards have to agree on their cases, and a model would write another for each. */
export function supplierFor(supplier: Supplier, { shard }: AgendaOptions): Supplier {
  return shard ? { ...supplier, calls: undefined } : supplier;
}

/** The reviews that the items call for, or this shard's part of them. */
export function assignmentsOf(
  ledger: Ledger,
  items: readonly Item[],
  options: AgendaOptions & Steering,
): Assignment[] {
  const mine = shareOf(items, options.shard);
  return items.flatMap(
    ({ target: { pass, settings, instrument, judge }, roster, plan }): Assignment[] => {
      if (!plan) return [];
      const cases = plan.cases.filter(
        (one) =>
          isClaimed(ledger.case(one.id), plan.classes) &&
          voidReason(ledger, one.id) === null &&
          mine(roster, one),
      );
      const of = {
        pass: pass.id,
        instrument,
        revision: pass.revision.id,
        purpose: "verdict" as const,
      };
      const own = { of, revision: pass.revision, settings, judge, control: plan.control, cases };
      const all = [own, ...(options.beside?.(own, ledger) ?? [])];
      if (!options.baseline || settings.runner === "command") return all;
      return [...all, { ...own, of: baselineRuns(of), revision: BASELINE, control: false }];
    },
  );
}

/** Shards take the cases in turn, and a replacement stays with the case that it replaces. */
export function shareOf(
  items: readonly Item[],
  shard?: Shard,
): (roster: Roster, one: PlannedCase) => boolean {
  if (!shard) return () => true;
  const keyOf = (roster: Roster, one: PlannedCase): string =>
    `${roster.pass.id} ${rootOf(roster.planned, one).root.id}`;
  const keys = [
    ...new Set(items.flatMap(({ roster }) => roster.planned.map((one) => keyOf(roster, one)))),
  ].sort();
  return (roster, one) => keys.indexOf(keyOf(roster, one)) % shard.of === shard.index - 1;
}
