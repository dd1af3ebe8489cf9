// `diagnose`: says which lines of a charter to change.

import type { Due } from "../../calls/due.ts";
import type { Watching } from "../../calls/events.ts";
import { type Assignment, callsOf, owedBy } from "../../calls/missing.ts";
import type { CallLimits } from "../../calls/queue.ts";
import { review } from "../../calls/review.ts";
import { type Session, withLockedSession, withSession } from "../../calls/session.ts";
import type { Advice, Diagnosis } from "../../diagnostics/diagnosis.ts";
import { adviceOnRuns } from "../../diagnostics/run-advice.ts";
import { failingSteps, needlessRules } from "../../diagnostics/step-advice.ts";
import type { StepsReport } from "../../diagnostics/steps.ts";
import { NO_USAGE, type Usage } from "../../model/call.ts";
import { InputError } from "../../model/errors.ts";
import { describeInstrument, type Instrument } from "../../model/instrument.ts";
import { uniqueBy } from "../../model/lists.ts";
import { count } from "../../model/wording.ts";
import { type Estimate, estimateOf } from "../../plan/cost.ts";
import { beforeSpending, type Spending } from "../../plan/measure.ts";
import { commandLine } from "../../report/commands.ts";
import type { Packet } from "../../runners/runner.ts";
import type { Ledger } from "../../scoring/ledger.ts";
import { openRecorded } from "../../workspace/records/recorded.ts";
import type { Store } from "../../workspace/records/store.ts";
import { shown } from "../../workspace/text-file.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { figuresOf } from "./figures.ts";
import { floorAssignments } from "./floor.ts";
import { givesTrace, planSteps, type StepsPlan } from "./steps.ts";
import {
  doubtfulMisses,
  noRuns,
  type Subject,
  type SubjectOptions,
  subjectOf,
  wasRun,
} from "./subject.ts";

export interface DiagnoseOptions extends SubjectOptions, Watching, CallLimits, Spending {
  /** Spend three runs on a reference charter, to tell the instrument's noise from the charter's. */
  floor?: boolean;
  /** Make new runs under three framings, and check their traces against the charter's steps. */
  steps?: boolean;
  /** The id of the case for `steps`. */
  case?: string;
}

export interface DiagnoseResult extends Diagnosis {
  formatVersion: 1;
  /** False while a run or an answer that was asked for is missing. */
  complete: boolean;
  /** The packets that the manual runner waits for. */
  waiting: Packet[];
  /** What this invocation spent. */
  calls: number;
  tokens: Usage;
}

const MOST_ADVICE = 3;

/** Says which lines of a charter to change. Its runs enter no verdict. */
export async function diagnose(options: DiagnoseOptions): Promise<DiagnoseResult> {
  if (options.case !== undefined && !options.steps)
    throw new InputError("--case chooses the case for --steps.", "Add --steps, or leave it out.");
  if (options.floor || options.steps)
    return withLockedSession(options, (session) => withNewRuns(session, options));
  // Reading takes no lock, so it need not wait for a calibration.
  const { workspace, store } = await openRecorded(options);
  const diagnosis = diagnosisOf(await examine(workspace, store.ledger(), options), store, null);
  const spent = { calls: 0, tokens: NO_USAGE };
  return { formatVersion: 1, ...diagnosis, complete: true, waiting: [], ...spent };
}

async function examine(
  workspace: Workspace,
  ledger: Ledger,
  options: DiagnoseOptions,
): Promise<Subject & { traceable: boolean }> {
  const subject = await subjectOf(workspace, ledger, options);
  const { pass, rules, targets, cases } = subject;
  const note = (message: string): void => options.onEvent?.({ type: "note", message });
  const [program] = pass.revision.command ?? [];
  if (rules.length === 0) note(`${pass.id} has no rules, so there is no line to name.`);
  else if (program)
    note(`${pass.id} runs ${program}: the advice applies only if that reads the charter.`);
  const doubtful = doubtfulMisses(subject);
  if (doubtful.length > 0) {
    const relabel = commandLine(options, "label", ...doubtful, "--as", "hit");
    note(
      `The rule saw no hit in ${count(doubtful.length, "finding")} at the defect. Read what was reported before you edit; if it is the defect, run \`${relabel}\`.`,
    );
  }

  const blind = targets.find((target) => !givesTrace(target));
  if (options.steps && blind) {
    note(
      `${pass.id} gives no trace of tool calls (${describeInstrument(blind.instrument)}), so --steps has nothing to check. It needs the anthropic, claude-code or openai runner, without diffOnly.`,
    );
  }
  const traceable = Boolean(options.steps) && !blind && rules.length > 0 && cases.length > 0;
  if (!traceable && !targets.some(({ evidence }) => evidence.some(wasRun)))
    throw noRuns(subject, ledger, options);
  return { ...subject, traceable };
}

/** What `diagnose` would cost: nothing, without `floor` or `steps`. */
export function dryDiagnose(options: DiagnoseOptions): Promise<Estimate> {
  return withSession(options, async (session) => {
    const { reviews, questions } = await newRunsFor(session, options);
    return estimateOf(session.store.records, [...reviews, ...questions]);
  });
}

async function newRunsFor(
  session: Session,
  options: DiagnoseOptions,
): Promise<{
  subject: Subject;
  floor: Assignment[];
  plan?: StepsPlan;
  reviews: Due[];
  questions: Due[];
}> {
  const ledger = session.store.ledger();
  const subject = await examine(session.workspace, ledger, options);
  const floor = options.floor ? floorAssignments(subject) : [];
  if (options.floor && floor.length < subject.targets.length)
    session.note(
      "--floor needs a case with a defect and two stored runs. Without one, it makes no run.",
    );
  const plan = subject.traceable ? planSteps(session, subject, options.case) : undefined;
  const reviews = [...owedBy(ledger, floor).flatMap(callsOf), ...(plan?.reviews ?? [])];
  return { subject, floor, plan, reviews, questions: plan?.questions ?? [] };
}

async function withNewRuns(session: Session, options: DiagnoseOptions): Promise<DiagnoseResult> {
  const { calls, note } = session;
  const { subject, floor, plan, reviews, questions } = await newRunsFor(session, options);
  const owed = [...reviews, ...questions];
  if (owed.length > 0) {
    const more = plan ? ` and up to ${count(questions.length, "call")} about the steps` : "";
    note(`This makes ${count(reviews.length, "run")}${more}.`);
  }
  await beforeSpending(session, owed, [], options);

  await review(session, floor);
  const steps = (await plan?.run()) ?? null;
  const after = session.store.ledger();
  const traced = steps?.instruments.every(({ leftOut }) => leftOut.runs + leftOut.mappings === 0);
  return {
    formatVersion: 1,
    ...diagnosisOf(subject, session.store, steps),
    complete: owedBy(after, floor).length === 0 && (!plan || traced === true),
    waiting: calls.waiting,
    ...calls.spent,
  };
}

function diagnosisOf(subject: Subject, store: Store, steps: StepsReport | null): Diagnosis {
  const { pass, rules, targets, thresholds } = subject;
  const { spread, followed } = thresholds;
  const instruments = targets.map((target) => figuresOf(store, target, spread));
  const traced = steps?.instruments ?? [];
  const advice = [
    ...inTurn(traced, (one) => failingSteps(one, followed)),
    ...inTurn(instruments, (one) => adviceOnRuns(one, rules)),
    ...inTurn(traced.slice(0, 1), () => needlessRules(traced, rules, followed)),
  ];
  return {
    pass: pass.id,
    charter: shown(pass.charterAt.path),
    advice: uniqueBy(advice, ({ kind, line }) => `${kind} ${line}`).slice(0, MOST_ADVICE),
    thresholds: { spread, followed },
    instruments,
    steps,
  };
}

/** Each instrument's first piece of advice, then each one's second. */
function inTurn<T extends { instrument: Instrument }>(
  all: readonly T[],
  advise: (one: T) => Advice[],
): Diagnosis["advice"] {
  return all
    .flatMap((one) =>
      advise(one).map((advice, rank) => ({ rank, ...advice, instrument: one.instrument })),
    )
    .sort((a, b) => a.rank - b.rank)
    .map(({ rank: _, ...advice }) => advice);
}
