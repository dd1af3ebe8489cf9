// Asks a model for steps, and which tool calls perform them.

import { ask } from "../../calls/question.ts";
import type { Scene } from "../../calls/scene.ts";
import type { Session } from "../../calls/session.ts";
import type { Step } from "../../diagnostics/steps.ts";
import type { Invalid } from "../../model/call.ts";
import { hashOf } from "../../model/hash.ts";
import { RUNNER_KINDS, type RunnerSettings } from "../../model/instrument.ts";
import { uniqueBy } from "../../model/lists.ts";
import {
  type Derived,
  judgeNamed,
  type Mapped,
  type RunRecord,
  sealed,
  type TracingRecord,
} from "../../model/records.ts";
import { byTime } from "../../scoring/ledger.ts";
import {
  deriveQuestion,
  eventsOf,
  mapQuestion,
  type Question,
  readDerived,
  readMapped,
} from "./step-prompts.ts";
import type { Subject } from "./subject.ts";

type Answer = Exclude<TracingRecord["outcome"], Invalid>;

/** The model that writes the steps and maps traces to them. It is never asked a thing twice. */
export interface Tracer {
  settings: RunnerSettings;
  /** The answers on record; these two make no call. */
  derived(): Derived | undefined;
  mapped(steps: readonly Step[], run: RunRecord): Mapped | undefined;
  derive(scene: Scene): Promise<void>;
  map(steps: readonly Step[], runs: readonly RunRecord[], scene: Scene): Promise<void>;
}

/** Models that are compared share it: the judge or, where there is none, the first of them. */
export function tracerFor(session: Session, subject: Subject): Tracer {
  const { store, calls } = session;
  const { pass, rules, targets } = subject;
  const [first] = targets as [Subject["targets"][number]];
  const chosen = first.judge ?? first.settings;
  const settings = RUNNER_KINDS[chosen.runner].callsModel ? { ...chosen, diffOnly: true } : chosen;
  const author = judgeNamed(settings);
  const derivation = deriveQuestion(pass.revision.charter, rules);
  const deriving = hashOf([author, derivation.prompt]);
  const mapping = (steps: readonly Step[], run: RunRecord): string =>
    hashOf([author, run.case, steps.map(({ step }) => step), eventsOf(store.transcriptOf(run))]);

  const earlier = (question: string): TracingRecord[] =>
    store.records.tracing.filter((record) => record.question === question).sort(byTime);
  const answerTo = (question: string): Answer | undefined =>
    earlier(question).flatMap(({ outcome }) => (outcome.valid ? [outcome] : []))[0];

  async function put(
    question: string,
    call: Question & { title: string; scene: Scene },
    read: (answer: string) => Answer | Invalid,
  ): Promise<void> {
    await ask<Answer>(session, {
      ...call,
      settings,
      identity: ["tracing", question],
      failures: earlier(question).length,
      read,
      record: (answer) => sealed({ kind: "tracing", pass: pass.id, question, author, ...answer }),
    });
  }

  async function work(tasks: (() => Promise<void>)[]): Promise<void> {
    calls.announce(settings, tasks.length);
    await calls.work(tasks);
  }

  return {
    settings,
    derived() {
      const answer = answerTo(deriving);
      return answer && "steps" in answer ? answer : undefined;
    },
    mapped(steps, run) {
      const answer = answerTo(mapping(steps, run));
      return answer && "events" in answer ? answer : undefined;
    },
    derive(scene) {
      const call = { ...derivation, title: `${pass.id}, turned into steps`, scene };
      return work([() => put(deriving, call, (answer) => readDerived(answer, rules.length))]);
    },
    map(steps, runs, scene) {
      const open = uniqueBy(runs, (run) => mapping(steps, run)).filter(
        (run) => !answerTo(mapping(steps, run)),
      );
      return work(
        open.map((run) => () => {
          const events = eventsOf(store.transcriptOf(run));
          const title = `${pass.id}, a trace mapped to the steps`;
          const call = { ...mapQuestion(steps, events, scene.staged.diff), title, scene };
          return put(mapping(steps, run), call, (answer) =>
            readMapped(answer, steps.length, events.length),
          );
        }),
      );
    },
  };
}
