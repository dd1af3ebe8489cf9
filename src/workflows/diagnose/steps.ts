// `diagnose --steps`: whether runs perform a charter's steps, and in order.

import type { Due } from "../../calls/due.ts";
import { callsOf, owedBy } from "../../calls/missing.ts";
import { review } from "../../calls/review.ts";
import { type Scene, sceneOf } from "../../calls/scene.ts";
import type { Session } from "../../calls/session.ts";
import {
  type Column,
  checkOrder,
  type Performance,
  type Rate,
  rateOf,
  ruleRates,
  type Step,
  type StepsReport,
  type Traced,
} from "../../diagnostics/steps.ts";
import { RUNNER_KINDS } from "../../model/instrument.ts";
import { sumOf } from "../../model/lists.ts";
import { judgeNamed, RUNS_PER_CASE, type RunRecord } from "../../model/records.ts";
import type { Target } from "../../plan/targets.ts";
import type { Ledger, RunsOf } from "../../scoring/ledger.ts";
import { whyInvalid } from "../../scoring/validity.ts";
import { stepsPath, writeSteps } from "../../workspace/steps.ts";
import { shown } from "../../workspace/text-file.ts";
import { caseForSteps, type Framed, framedRuns, previousRuns } from "./framings.ts";
import { fileOf, loadSteps, type StepList } from "./step-list.ts";
import type { Subject } from "./subject.ts";
import { tracerFor } from "./tracer.ts";

export interface StepsPlan {
  /** The calls that are to be made, if none fails and no two traces are the same. */
  reviews: Due[];
  questions: Due[];
  /** Null while the model has not given the steps. */
  run(): Promise<StepsReport | null>;
}

export function givesTrace({ settings }: Target): boolean {
  return RUNNER_KINDS[settings.runner].callsModel && !settings.diffOnly;
}

/** What `--steps` would do. Drawing it up makes no call and writes nothing. */
export function planSteps(session: Session, subject: Subject, named?: string): StepsPlan {
  const { store, workspace } = session;
  const { pass, rules, targets, thresholds } = subject;
  const path = stepsPath(workspace, pass.id);
  const kase = caseForSteps(store.records.run, subject, named);
  const tracer = tracerFor(session, subject);
  const framed = targets.map((target) => framedRuns(target, kase));
  const assignments = framed.flatMap((one) => Object.values(one));
  const validRuns = (ledger: Ledger, of?: RunsOf): RunRecord[] =>
    of
      ? ledger
          .runs(of, kase.id)
          .filter((run) => !whyInvalid(ledger, run, { judge: null, revision: {} }))
      : [];
  const allRuns = (ledger: Ledger): RunRecord[] =>
    framed.flatMap((one) => Object.values(columnsOf(one))).flatMap((of) => validRuns(ledger, of));

  function columnsOf(one: Framed): Record<Column, RunsOf | undefined> {
    const { competing, neutral, supportive, baseline } = one;
    return {
      competing: competing.of,
      neutral: neutral.of,
      supportive: supportive.of,
      baseline: baseline.of,
      before: previousRuns(store.records.run, competing.of, kase),
    };
  }

  async function listOf(scene: Scene): Promise<StepList | null> {
    if (!tracer.derived()) await tracer.derive(scene);
    const derived = tracer.derived();
    if (!derived) return null;
    writeSteps(path, fileOf(derived, rules));
    return loadSteps(path, rules);
  }

  function tracedOn(ledger: Ledger, one: Framed, steps: Step[]): Traced {
    const columns = Object.entries(columnsOf(one)).map(([name, of]) => {
      const runs = validRuns(ledger, of);
      const mapped = runs.flatMap((run) => tracer.mapped(steps, run) ?? []);
      const missing = name === "before" ? 0 : Math.max(0, RUNS_PER_CASE - runs.length);
      const performed = mapped.map((events) => checkOrder(steps, events));
      return { name, performed, missing, unmapped: runs.length - mapped.length };
    });
    const ratesOf = (index: number): Record<Column, Rate> =>
      Object.fromEntries(
        columns.map(({ name, performed }) => [name, rateOf(performed, [index])]),
      ) as Record<Column, Rate>;
    const competing = columns.find(({ name }) => name === "competing")?.performed;
    return {
      instrument: one.competing.of.instrument,
      steps: steps.map((step, index) => ({ ...step, ...ratesOf(index) })),
      rules: ruleRates(rules, steps, competing as Performance[][], thresholds.followed),
      leftOut: {
        runs: sumOf(columns, ({ missing }) => missing),
        mappings: sumOf(columns, ({ unmapped }) => unmapped),
      },
    };
  }

  async function run(): Promise<StepsReport | null> {
    const spec = { case: ledger.case(kase.id), control: false, layout: "committed" as const };
    const scene = await sceneOf(session, spec);
    try {
      const list = saved ?? (await listOf(scene));
      if (!list) return null;
      list.notes.forEach(session.note);
      const { steps } = list;
      if (steps.length > 0) {
        await review(session, assignments);
        await tracer.map(steps, allRuns(session.store.ledger()), scene);
      }
      const after = session.store.ledger();
      return {
        file: shown(path),
        case: kase.id,
        mappedBy: judgeNamed(tracer.settings),
        unobservable: list.unobservable.map(({ line, text }) => ({ line, text })),
        instruments: steps.length > 0 ? framed.map((one) => tracedOn(after, one, steps)) : [],
      };
    } finally {
      await scene.release();
    }
  }

  const ledger = session.store.ledger();
  const saved = loadSteps(path, rules);
  if (saved?.steps.length === 0) return { reviews: [], questions: [], run };
  const reviews = owedBy(ledger, assignments).flatMap(callsOf);
  const unmapped = allRuns(ledger).filter((one) => !saved || !tracer.mapped(saved.steps, one));
  const questions = reviews.length + unmapped.length + (saved || tracer.derived() ? 0 : 1);
  const question: Due = { pass: pass.id, role: "judge", settings: tracer.settings };
  return { reviews, questions: Array<Due>(questions).fill(question), run };
}
