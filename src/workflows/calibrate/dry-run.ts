// `--dry-run`: the cases, prompts and calls that a calibration would have.

import type { Due } from "../../calls/due.ts";
import { type Assignment, callsOf, owedBy } from "../../calls/missing.ts";
import { type CallLimits, TRIES } from "../../calls/queue.ts";
import { sceneOf } from "../../calls/scene.ts";
import { type Session, withSession } from "../../calls/session.ts";
import { mostCallsFor } from "../../cases/find.ts";
import { likelyCallsFor } from "../../cases/guide/source.ts";
import type { CaseRequest } from "../../cases/source.ts";
import type { Prompt } from "../../model/call.ts";
import { type Case, caseKindOf } from "../../model/case.ts";
import type { Instrument } from "../../model/instrument.ts";
import { sumOf } from "../../model/lists.ts";
import type { Pass } from "../../model/pass.ts";
import { type Judge, judgeNamed, RUNS_PER_CASE } from "../../model/records.ts";
import { assignmentsOf, ledgerWith, reviewsFor } from "../../plan/assignments.ts";
import { type Estimate, estimateOf } from "../../plan/cost.ts";
import type { Facts } from "../../plan/decide.ts";
import { gather } from "../../plan/gather.ts";
import type { PlanOptions } from "../../plan/options.ts";
import { liveCases, type Plan } from "../../plan/plan.ts";
import { lacksSite, plainRequest } from "../../plan/requests.ts";
import { type Growing, searchFor } from "../../plan/search.ts";
import type { Target } from "../../plan/targets.ts";
import { promptOf } from "../../sandbox/prompt.ts";
import { REPLACEMENTS } from "../../scoring/controls.ts";
import type { Ledger } from "../../scoring/ledger.ts";
import { lineageOf } from "../../scoring/series.ts";
import { selectPasses } from "../../workspace/passes.ts";
import { type ShownCase, shownCase } from "../inject/inject.ts";
import type { CalibrateOptions } from "./calibrate.ts";

type DryCase = ShownCase & {
  /** Exactly what the reviewer is sent. Absent where only the cost is shown. */
  prompt?: Prompt;
};

export interface DryPass {
  pass: string;
  revision: string;
  instrument: Instrument;
  judge: Judge | null;
  /** The claimed classes that have no case. */
  uncovered: string[];
  /** The cases that the author has yet to write. */
  toWrite: { class: string; count: number }[];
  cases: DryCase[];
}

export interface DryRun extends Estimate {
  passes: DryPass[];
  /** Patterns for the paths that are kept out of every sandbox. */
  hidden: string[];
  noSite: boolean;
  /** If every one needed all its tries, and every case all its replacements. */
  mostCalls: number;
}

/** Which passes get their prompts: each has to be staged, which takes most of a dry run's time. */
export interface Showing {
  prompts?: "all" | "one pass";
}

/** What `calibrate` would do. It makes no call, needs no key and writes nothing. */
export function dryRun(options: CalibrateOptions & Showing): Promise<DryRun> {
  return withSession(options, (session) =>
    rehearse(session, selectPasses(session.workspace, options.passes, options.profile), options),
  );
}

/** What `measure` would do. `before` are calls that the workflow makes besides. */
export async function rehearse(
  session: Session,
  chosen: readonly Pass[],
  options: PlanOptions & CallLimits & Showing,
  before: readonly Due[] = [],
): Promise<DryRun> {
  const { hidden, store } = session;
  const { facts, plans: gathered } = await gather(session, chosen, options);
  const search = searchFor(session, facts, gathered);
  await search.run({ dry: !options.shard });
  const plans = search.state().map(({ plan }) => plan);
  const ledger = ledgerWith(facts.ledger, plans);
  const assignments = assignmentsOf(ledger, plans, options);
  const prompts =
    options.prompts === "all" || (options.prompts !== undefined && plans.length === 1);
  const passes: DryPass[] = [];
  for (const grown of search.state()) {
    for (const target of grown.plan.targets) {
      const own = assignments.find(({ of }) => of.instrument === target.instrument);
      const cases = own?.cases.map(({ id }) => ledger.case(id)) ?? [];
      const shown: DryCase[] = [];
      for (const kase of cases)
        shown.push({
          ...shownCase(kase),
          ...(prompts && { prompt: await promptFor(session, target, kase) }),
        });
      passes.push(shownPass(grown, target, shown));
    }
  }
  const noSite = plans.some((plan) => lacksSite(facts, plan));
  const unwritten = search
    .state()
    .flatMap(({ plan, open }) => open.map((request) => ({ plan, request })));
  const reviews = unwritten.flatMap(({ plan, request }) => reviewsFor(facts, plan, request));
  const known = [...owedBy(ledger, assignments).flatMap(callsOf), ...before];
  const author = unwritten.flatMap(({ plan, request }) => likelyCallsFor(request, plan.pass.id));
  const due = [...known, ...reviews, ...author];
  const writing =
    due.length === 0
      ? 0
      : sumOf(search.state(), ({ plan, open }) => mostWriting(facts, plan, open));
  const most =
    TRIES *
    (known.length +
      replacementCalls(ledger, assignments) +
      reviews.length * (1 + REPLACEMENTS) +
      writing);
  return {
    ...estimateOf(store.records, due),
    passes,
    hidden,
    noSite:
      noSite ||
      passes.some(
        ({ uncovered, cases, toWrite }) =>
          uncovered.length > 0 || (cases.length + toWrite.length === 0 && !options.shard),
      ),
    mostCalls: Math.min(most, options.maxCalls ?? most),
  };
}

async function promptFor(
  session: Session,
  { pass: { revision }, instrument }: Target,
  kase: Case,
): Promise<Prompt> {
  const { layout, history } = instrument;
  const spec = { case: kase, control: false, layout, history, companions: revision.companions };
  const { staged } = await sceneOf(session, spec);
  return promptOf(session.history, { revision, instrument, staged, listed: kase.listed });
}

function shownPass(
  { plan, open }: Growing,
  { pass, instrument, judge }: Target,
  cases: DryCase[],
): DryPass {
  const uncovered = plan.classes.filter(
    (name) =>
      liveCases(plan, name).length === 0 && ![...cases, ...open].some((one) => one.class === name),
  );
  return {
    pass: pass.id,
    revision: pass.revision.id,
    instrument,
    judge: judge && judgeNamed(judge),
    uncovered,
    toWrite: open.map((request) => ({ class: request.class, count: request.count })),
    cases,
  };
}

/** The author may be asked for what is unwritten, and for every replacement. */
function mostWriting(facts: Facts, plan: Plan, open: readonly CaseRequest[]): number {
  return sumOf(plan.classes, (name) => {
    const own = open.filter((request) => request.class === name);
    const cases = liveCases(plan, name).length + sumOf(own, ({ count }) => count);
    const again = { ...plainRequest(facts, plan, name), count: cases * (1 + REPLACEMENTS) };
    return [...own, ...(plan.control ? [again] : [])].flatMap(mostCallsFor).length;
  });
}

/** A case that is still open may prove nothing on any instrument, and then all review another. */
function replacementCalls(ledger: Ledger, assignments: readonly Assignment[]): number {
  const open = new Set(
    owedBy(
      ledger,
      assignments.filter(({ control }) => control),
    )
      .filter((owed) => caseKindOf(owed.case).control)
      .map((owed) => `${owed.assignment.of.pass} ${owed.case.id}`),
  );
  return sumOf(assignments, ({ of, cases, control, judge }) => {
    const each = (RUNS_PER_CASE + Number(control)) * (judge ? 2 : 1);
    const more = sumOf(cases, (one) =>
      open.has(`${of.pass} ${one.id}`) ? REPLACEMENTS + 1 - lineageOf(one, cases).length : 0,
    );
    return each * more;
  });
}
