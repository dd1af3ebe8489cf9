// Carries a calibration out: saves what it intends, reviews each case as soon as it is found,
// replaces those that prove nothing, and gives the verdicts.

import type { Spend } from "../calls/answers.ts";
import type { Due } from "../calls/due.ts";
import { review } from "../calls/review.ts";
import type { Session } from "../calls/session.ts";
import { mostCallsFor } from "../cases/find.ts";
import type { CaseRequest } from "../cases/source.ts";
import { RUNNER_KINDS } from "../model/instrument.ts";
import { groupBy, sumOf } from "../model/lists.ts";
import type { Pass } from "../model/pass.ts";
import { preloadRunner } from "../runners/open.ts";
import type { Ledger } from "../scoring/ledger.ts";
import { type Standing, standingOf } from "../scoring/verdict.ts";
import { assignmentsOf, callsLacking, ledgerWith, reviewsFor, shareOf } from "./assignments.ts";
import type { Facts } from "./decide.ts";
import { gather } from "./gather.ts";
import type { PlanOptions } from "./options.ts";
import type { Plan } from "./plan.ts";
import { recordKeeps, savePick, savePlan } from "./records.ts";
import { toReplace, withReplacements } from "./replace.ts";
import { lacksSite } from "./requests.ts";
import { type Growing, searchFor } from "./search.ts";

export interface Spending {
  /** Told how many model calls are about to be made, before anything is written. Throw to stop. */
  beforeCalls?(modelCalls: number): Promise<void>;
}

/** Checks the keys of the calls that are owed, and tells the caller of those and the author's. */
export async function beforeSpending(
  { calls }: Session,
  due: readonly Due[],
  toFind: readonly CaseRequest[],
  { beforeCalls }: Spending,
): Promise<void> {
  const owed = due.map(({ settings }) => settings);
  for (const settings of new Set(owed)) await calls.prepare(settings);
  const most = [...owed, ...toFind.flatMap(mostCallsFor)];
  await beforeCalls?.(most.filter(({ runner }) => RUNNER_KINDS[runner].callsModel).length);
}

export interface MeasureOptions extends PlanOptions, Spending {
  /** Review nothing until the search has ended, so that `beforeCalls` counts only cases that exist. */
  searchFirst?: boolean;
}

export interface Measurement {
  /** One for each pass and instrument. */
  standings: Standing[];
  /** The passes that were measured. */
  passes: Pass[];
  noSite: boolean;
}

export async function measure(
  session: Session,
  passes: readonly Pass[],
  options: MeasureOptions,
): Promise<Measurement> {
  const { store } = session;
  const { facts, plans: gathered } = await gather(session, passes, options);
  const grown = await searchAndReview(session, facts, gathered, options);
  const plans = await replaceAndReview(session, facts, grown);
  const after = store.ledger();
  // A shard has seen only a part of the evidence.
  if (!options.shard)
    await recordKeeps(
      store,
      after,
      passes.map(({ id }) => id),
    );
  return {
    standings: plans.flatMap((plan) => standingsOf(after, plan)),
    passes: plans.map(({ pass }) => pass),
    noSite: plans.some((plan) => lacksSite(facts, plan)),
  };
}

async function searchAndReview(
  session: Session,
  facts: Facts,
  plans: readonly Plan[],
  { beforeCalls, searchFirst, shard }: MeasureOptions,
): Promise<Growing[]> {
  const { store, calls } = session;
  const search = searchFor(session, facts, plans);
  const reviews: Promise<void>[] = [];
  /** The ids of each plan's records. Undefined until the calibration has begun. */
  let saved: string[][] | undefined;

  const startReviews = (due: readonly Plan[]): void => {
    const ledger = ledgerWith(facts.ledger, due);
    reviews.push(
      review(session, assignmentsOf(ledger, due, facts.options), ledger).catch(calls.stop),
    );
  };

  /** Before the first call, all that is intended goes on record: an interrupt then reads as undecided. */
  async function begin(): Promise<void> {
    if (saved) return;
    const state = search.state();
    const sofar = state.map(({ plan }) => plan);
    const toCome = state.flatMap(({ plan, open }) =>
      open.flatMap((request) => reviewsFor(facts, plan, request)),
    );
    const owed = [...callsLacking(facts, sofar), ...toCome];
    const open = state.flatMap((one) => one.open);
    await beforeSpending(session, owed, open, { beforeCalls });
    await recordKeeps(
      store,
      facts.ledger,
      sofar.map(({ pass }) => pass.id),
    );
    saved = [];
    for (const one of state) saved.push(await save(session, facts, one));
    startReviews(sofar);
  }

  async function onGrown(index: number): Promise<void> {
    // Shards split the cases by their ids, so they need them all.
    if (!saved) return searchFirst || shard ? undefined : begin();
    const grown = search.state()[index] as Growing;
    const records = saved[index] ?? [];
    if (records.length > 0) await savePick(store, grown.plan, records);
    else saved[index] = await save(session, facts, grown);
    startReviews([{ ...grown.plan, cases: grown.plan.cases.slice(-1) }]);
  }

  // The first case is some time away, and an SDK can load meanwhile.
  for (const { plan, open } of search.state())
    if (open.length > 0) for (const { settings } of plan.targets) preloadRunner(settings);

  try {
    await search.run({ spend: spendOf(facts, begin) }, onGrown);
    await begin();
    // Where the search fell short, this puts on record that it is over.
    for (const one of search.state()) await save(session, facts, one);
  } catch (fault) {
    calls.stop(fault);
  }
  await Promise.all(reviews);
  calls.stopped.throwIfAborted();
  return search.state();
}

async function replaceAndReview(
  session: Session,
  facts: Facts,
  grown: readonly Growing[],
): Promise<Plan[]> {
  const { store } = session;
  const { options } = facts;
  const plans = grown.map(({ plan }) => plan);
  for (;;) {
    const ledger = store.ledger();
    const mine = shareOf(plans, options.shard);
    const changed = new Set<string>();
    for (const [index, plan] of plans.entries()) {
      const standings = standingsOf(ledger, plan).filter(({ verdict }) => verdict !== "drop");
      const spent = toReplace(standings).filter(({ planned }) => mine(plan, planned));
      const next = await withReplacements(session, facts, plan, spent, spendOf(facts));
      if (next === plan) continue;
      plans[index] = next;
      changed.add(plan.pass.id);
      await save(session, facts, { plan: next, open: grown[index]?.open ?? [] });
    }
    if (changed.size === 0) return plans;
    const assignments = assignmentsOf(store.ledger(), plans, options);
    await review(
      session,
      assignments.filter(({ of }) => changed.has(of.pass)),
    );
  }
}

function save({ store }: Session, { ledger }: Facts, { plan, open }: Growing): Promise<string[]> {
  const seeks = [...groupBy(open, (request) => request.class)].map(([name, own]) => ({
    class: name,
    count: sumOf(own, ({ count }) => count),
    seed: own[0]?.seed,
  }));
  return savePlan(store, ledger, plan, seeks);
}

/** Shards have to agree on their cases, and a model would write another for each. */
function spendOf({ options }: Facts, first = async (): Promise<void> => undefined): Spend {
  return options.shard ? undefined : first;
}

function standingsOf(ledger: Ledger, { pass, targets, classes, cases }: Plan): Standing[] {
  // Without a case there is no record to say what a bare charter claims.
  const revision = cases.length > 0 ? pass.revision : { ...pass.revision, catches: classes };
  return targets.map(({ instrument }) => standingOf(ledger, pass.id, instrument, revision));
}
