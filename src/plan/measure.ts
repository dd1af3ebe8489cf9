import type { Calibration } from "../calls/calibration.ts";
import { callsOf, owedBy } from "../calls/missing.ts";
import { review } from "../calls/review.ts";
import { callsModel } from "../model/instrument.ts";
import { groupBy } from "../model/lists.ts";
import type { Pass } from "../model/pass.ts";
import { sealed } from "../model/records.ts";
import type { Ledger } from "../scoring/ledger.ts";
import { type Standing, standingOf } from "../scoring/verdict.ts";
import {
  type AgendaOptions,
  agendaOf,
  assignmentsOf,
  type GivenCases,
  type Item,
  type Steering,
  shareOf,
  supplierFor,
} from "./draw-up.ts";
import { planOf, recordKeeps } from "./plan-record.ts";
import { replace, toReplace } from "./replace.ts";

export interface MeasureOptions extends AgendaOptions {
  /** Told how many model calls are about to be made, before anything is written. Throw to stop. */
  beforeCalls?(modelCalls: number): Promise<void>;
}

export interface Measurement {
  items: Item[];
  /** One for each item. */
  standings: Standing[];
  noSite: boolean;
}

/** Plans the passes' cases, makes the calls that are missing, and gives the verdicts. */
export async function measure(
  calibration: Calibration,
  passes: readonly Pass[],
  options: MeasureOptions & Steering,
  given?: GivenCases,
): Promise<Measurement> {
  const { store, calls } = calibration;
  const { items, noSite, ledger } = await agendaOf(calibration, passes, options, given);
  const owed = owedBy(ledger, assignmentsOf(ledger, items, options)).flatMap(callsOf);
  for (const settings of new Set(owed)) await calls.prepare(settings);
  await options.beforeCalls?.(owed.filter(({ runner }) => callsModel(runner)).length);

  const ids = passes.map(({ id }) => id);
  await recordKeeps(store, calibration.ledger(), ids);
  for (
    let round = items;
    round.length > 0;
    round = await withReplacements(calibration, items, options)
  ) {
    for (const item of round) await savePlan(calibration, item);
    const mine = new Set(round.map(({ target }) => target.pass.id));
    await review(
      calibration,
      assignmentsOf(calibration.ledger(), items, options).filter(({ of }) => mine.has(of.pass)),
    );
  }
  const after = calibration.ledger();
  // A shard has seen only a part of the evidence.
  if (!options.shard) await recordKeeps(store, after, ids);
  return { items, noSite, standings: items.map((item) => standingFor(after, item)) };
}

async function savePlan({ store }: Calibration, { roster, plan }: Item): Promise<void> {
  for (const kase of roster.fresh) await store.save(sealed({ kind: "case", ...kase }));
  if (plan) await store.save(plan);
}

/** Replaces the cases that proved nothing, and returns the items that have a new plan for it. */
async function withReplacements(
  calibration: Calibration,
  items: readonly Item[],
  options: AgendaOptions,
): Promise<Item[]> {
  const ledger = calibration.ledger();
  const mine = shareOf(items, options.shard);
  const changed: Item[] = [];
  for (const [roster, group] of groupBy(items, (item) => item.roster)) {
    const standings = group
      .map((item) => standingFor(ledger, item))
      .filter(({ verdict }) => verdict !== "drop");
    const spent = toReplace(standings).filter((one) => mine(roster, one));
    if (spent.length === 0) continue;
    const author = group[0]?.target.judge ?? null;
    if (!(await replace(supplierFor(calibration, options), roster, spent, author))) continue;
    for (const item of group) {
      item.plan &&= planOf(ledger, item.target, { ...item.plan, cases: [...roster.planned] });
      changed.push(item);
    }
  }
  return changed;
}

function standingFor(
  ledger: Ledger,
  { target: { pass, instrument }, roster, plan }: Item,
): Standing {
  // Without a plan, nothing on record says what a bare charter claims.
  const revision = plan ? pass.revision : { ...pass.revision, catches: roster.classes };
  return standingOf(ledger, pass.id, instrument, revision);
}
