// `calibrate --dry-run`: the cases, prompts and calls that a calibration would have.

import { type Assignment, callsOf, owedBy } from "../../calls/missing.ts";
import { TRIES } from "../../calls/queue.ts";
import { sceneOf } from "../../calls/scene.ts";
import { type Session, withSession } from "../../calls/session.ts";
import type { Prompt } from "../../model/call.ts";
import { type Case, caseKindOf } from "../../model/case.ts";
import type { Instrument } from "../../model/instrument.ts";
import { sumOf } from "../../model/lists.ts";
import { type Judge, judgeNamed, RUNS_PER_CASE } from "../../model/records.ts";
import { assignmentsOf, ledgerWith } from "../../plan/assignments.ts";
import { gather } from "../../plan/gather.ts";
import { liveCases, type Plan } from "../../plan/plan.ts";
import { lacksSite } from "../../plan/requests.ts";
import { searchFor } from "../../plan/search.ts";
import type { Target } from "../../plan/targets.ts";
import { promptOf } from "../../sandbox/prompt.ts";
import { REPLACEMENTS } from "../../scoring/controls.ts";
import type { Ledger } from "../../scoring/ledger.ts";
import { lineageOf } from "../../scoring/series.ts";
import { selectPasses } from "../../workspace/passes.ts";
import { type ShownCase, shownCase } from "../inject/inject.ts";
import type { CalibrateOptions } from "./calibrate.ts";

type DryCase = ShownCase & {
  /** Exactly what the reviewer is sent. */
  prompt: Prompt;
};

export interface DryPass {
  pass: string;
  revision: string;
  instrument: Instrument;
  judge: Judge | null;
  /** The claimed classes that have no case. */
  uncovered: string[];
  cases: DryCase[];
}

export interface DryRun {
  formatVersion: 1;
  dryRun: true;
  passes: DryPass[];
  /** Patterns for the paths that are kept out of every sandbox. */
  hidden: string[];
  noSite: boolean;
  /** The reviews and judgements that are missing. */
  calls: number;
  /** If every one needed all its tries, and every case all its replacements. */
  mostCalls: number;
}

/** What `calibrate` would do. It makes no call, needs no key and writes nothing. */
export function dryRun(options: CalibrateOptions): Promise<DryRun> {
  return withSession(options, async (session) => {
    const { workspace, hidden } = session;
    const chosen = selectPasses(workspace, options.passes, options.profile);
    const { facts, plans: gathered } = await gather(session, chosen, options);
    const search = searchFor(session, facts, gathered);
    await search.run(undefined);
    const plans = search.state().map(({ plan }) => plan);
    const ledger = ledgerWith(facts.ledger, plans);
    const assignments = assignmentsOf(ledger, plans, options);
    const passes: DryPass[] = [];
    for (const plan of plans) {
      for (const target of plan.targets) {
        const own = assignments.find(({ of }) => of.instrument === target.instrument);
        const cases = own?.cases.map(({ id }) => ledger.case(id)) ?? [];
        passes.push(await shownPass(session, plan, target, cases));
      }
    }
    const noSite = plans.some((plan) => lacksSite(facts, plan));
    const calls = owedBy(ledger, assignments).flatMap(callsOf).length;
    const most = TRIES * (calls + replacementCalls(ledger, assignments));
    return {
      formatVersion: 1,
      dryRun: true,
      passes,
      hidden,
      noSite: noSite || passes.some(({ uncovered }) => uncovered.length > 0),
      calls,
      mostCalls: Math.min(most, options.maxCalls ?? most),
    };
  });
}

async function shownPass(
  session: Session,
  plan: Plan,
  { pass, instrument, judge }: Target,
  reviewed: readonly Case[],
): Promise<DryPass> {
  const { revision } = pass;
  const cases: DryCase[] = [];
  for (const kase of reviewed) {
    const spec = {
      case: kase,
      control: false,
      layout: instrument.layout,
      companions: revision.companions,
    };
    const { staged } = await sceneOf(session, spec);
    const prompt = await promptOf(session.history, {
      revision,
      instrument,
      staged,
      listed: kase.listed,
    });
    cases.push({ ...shownCase(kase), prompt });
  }
  const uncovered = plan.classes.filter(
    (name) => liveCases(plan, name).length === 0 && !cases.some((kase) => kase.class === name),
  );
  return {
    pass: pass.id,
    revision: revision.id,
    instrument,
    judge: judge && judgeNamed(judge),
    uncovered,
    cases,
  };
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
