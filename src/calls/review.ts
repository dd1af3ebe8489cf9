// Makes the reviews of a case, and has each judged.

import type { Invalid } from "../model/call.ts";
import { shuffled } from "../model/hash.ts";
import { RUNNER_KINDS, type RunnerSettings } from "../model/instrument.ts";
import { CONTROL_SLOT, type RunRecord, sealed } from "../model/records.ts";
import { withDependencies } from "../sandbox/dependencies.ts";
import { lackingDependencies } from "../sandbox/gaps.ts";
import { promptOf } from "../sandbox/prompt.ts";
import { type ScoredRun, scoreRun } from "../scoring/labels.ts";
import type { Ledger } from "../scoring/ledger.ts";
import { type EndedRun, isInDoubt, rulingOn, whyInvalid } from "../scoring/validity.ts";
import { judge } from "./judge.ts";
import { type Assignment, type Owed, owedBy } from "./missing.ts";
import { outcomeOf, type Reviewed, wholeReview } from "./outcome.ts";
import { failureOf, TRIES } from "./queue.ts";
import { type Scene, sceneOf } from "./scene.ts";
import type { Session } from "./session.ts";

interface Task {
  identity: unknown;
  settings: RunnerSettings;
  run(): Promise<void>;
}

/** Makes the runs, controls and judgements that the assignments lack, and records each as it ends. */
export async function review(
  session: Session,
  assignments: readonly Assignment[],
  ledger: Ledger = session.store.ledger(),
): Promise<void> {
  const owed = owedBy(ledger, assignments);
  const tasks = owed.flatMap((one) => new CaseReview(session, ledger, one).tasks());
  for (const { assignment, slots } of owed)
    session.calls.announce(assignment.settings, slots.length);
  const byHand = ({ settings }: Task): boolean => RUNNER_KINDS[settings.runner].byHand;
  // Packets are laid out in a shuffled order, or the last of four would be the control.
  const packets = shuffled(tasks.filter(byHand), "", ({ identity }) => identity);
  await session.calls.work(
    [...tasks.filter((task) => !byHand(task)), ...packets].map(({ run }) => run),
  );
}

/** The calls of one case, which share its staged commits. */
class CaseReview {
  private readonly scenes = new Map<boolean, Promise<Scene>>();
  /** How many runs this invocation has made for each slot. */
  private readonly tried = new Map<number, number>();
  private readonly session: Session;
  private readonly ledger: Ledger;
  private readonly owed: Owed;

  constructor(session: Session, ledger: Ledger, owed: Owed) {
    this.session = session;
    this.ledger = ledger;
    this.owed = owed;
  }

  tasks(): Task[] {
    const { assignment, slots, unjudged } = this.owed;
    let open = slots.length + unjudged.length;
    const task = (identity: unknown, settings: RunnerSettings, run: () => Promise<void>): Task => ({
      identity,
      settings,
      run: async () => {
        await run();
        if (--open === 0) await this.release();
      },
    });
    return [
      ...slots.map((slot) => task(this.identity(slot), assignment.settings, () => this.run(slot))),
      ...unjudged.map((run) =>
        task(run.record.id, assignment.judge as RunnerSettings, () => this.judge(run)),
      ),
    ];
  }

  /** Makes the run of a slot, and again if the judge finds that it is no review. */
  private async run(slot: number): Promise<void> {
    const { calls, store, history } = this.session;
    const { assignment, case: kase } = this.owed;
    const { of, revision, settings, framing } = assignment;
    const reviewed = await this.reviewed(slot);
    const spec = {
      revision,
      instrument: of.instrument,
      staged: reviewed.staged,
      listed: kase.listed,
      framing,
    };
    const tried = this.tried.get(slot) ?? 0;
    let record: RunRecord | undefined;
    const review = await calls.ask({
      title: this.title(slot),
      settings,
      scene: await this.scene(reviewed.control),
      prompt: await promptOf(history, spec),
      identity: this.identity(slot),
      failures: this.ledger.runs(of, kase.id).filter((run) => run.slot === slot).length + tried,
      tried,
      answer: async (reply, root, called) => {
        const whole = reply.status === "complete" ? wholeReview(reply, root, reviewed) : reply;
        const outcome =
          whole.status === "complete" ? outcomeOf(whole, root, reviewed) : failureOf(whole);
        const about = { ...of, case: kase.id, slot, output: whole.output, interim: whole.interim };
        const lacked = await this.lacked(reviewed, outcome);
        record = await store.save(
          sealed({ kind: "run", ...called, ...about, lacked, outcome }),
          settings.env,
        );
        this.tried.set(slot, (this.tried.get(slot) ?? 0) + 1);
        return { outcome: this.whyInvalid(record) ?? { valid: true }, kept: store.pathOf(record) };
      },
    });
    if (!review) return;
    const run = scoreRun(this.ledger, record as EndedRun, assignment);
    if (!run.awaitsJudge || !assignment.judge) return;
    await this.judge(run);
  }

  private whyInvalid(record: RunRecord): Invalid | null {
    const { assignment } = this.owed;
    const why = whyInvalid(this.ledger, record, assignment);
    if (!why || !isInDoubt(this.ledger, record, assignment)) return why;
    return {
      ...why,
      detail: `${why.detail}. If that is an all-clear, run \`bebug label ${record.id} --as clean\``,
    };
  }

  private async judge(run: ScoredRun): Promise<void> {
    const { judge: settings, settings: reviewer, noNewRuns } = this.owed.assignment;
    const { id, slot } = run.record;
    if (!settings) return;
    const judged = await judge(this.session, {
      settings,
      run,
      reviewed: await this.reviewed(slot),
      scene: await this.scene(false),
      title: `${this.title(slot)}, judged`,
      failures: this.ledger.judgements(id).length,
    });
    const stands = !judged?.noReview || rulingOn(this.ledger, run.record);
    if (stands || noNewRuns || (this.tried.get(slot) ?? 0) >= TRIES) return;
    this.session.calls.announce(reviewer, 1);
    await this.run(slot);
  }

  private async reviewed(slot: number): Promise<Reviewed> {
    const control = slot === CONTROL_SLOT;
    const { staged } = await this.scene(control);
    return { case: this.owed.case, control, staged, scope: this.owed.assignment.revision.scope };
  }

  private scene(control: boolean): Promise<Scene> {
    const scene = this.scenes.get(control) ?? this.newScene(control);
    this.scenes.set(control, scene);
    return scene;
  }

  private async newScene(control: boolean): Promise<Scene> {
    const { workspace, note, calls } = this.session;
    const { assignment, case: kase } = this.owed;
    const { layout, history, setup: command } = assignment.of.instrument;
    const { companions } = assignment.revision;
    const scene = await sceneOf(this.session, { case: kase, control, layout, history, companions });
    scene.staged.notes.forEach(note);
    if (!command) return scene;
    const { env, timeout: seconds } = assignment.settings;
    const { root } = workspace.repository;
    const setup = { command, root, case: kase, env, seconds, signal: calls.stopped };
    return { ...scene, ...withDependencies(scene, setup) };
  }

  /** The dependencies that a program had to do without. It may then find nothing, and not say why. */
  private async lacked(
    { staged, control }: Reviewed,
    outcome: RunRecord["outcome"],
  ): Promise<string | undefined> {
    const { of, revision } = this.owed.assignment;
    // bebug's own linter reads no dependency.
    if (
      of.instrument.runner !== "command" ||
      of.instrument.setup ||
      revision.command?.[0] === "oxlint"
    )
      return undefined;
    const lacked = await lackingDependencies(this.session.history, staged);
    if (lacked && !control && !(outcome.valid && outcome.findings.length > 0))
      this.session.note(
        `${of.pass} found nothing in a sandbox that has no ${lacked}. If it needs dependencies, install them with \`setup\` in the pass.`,
      );
    return lacked;
  }

  private async release(): Promise<void> {
    for (const scene of this.scenes.values()) await (await scene).release();
    this.scenes.clear();
  }

  private identity(slot: number): unknown {
    return ["run", this.owed.assignment.of, this.owed.case.id, slot];
  }

  private title(slot: number): string {
    const { of, settings } = this.owed.assignment;
    const purpose = of.purpose === "verdict" ? "" : ` (${of.framing ?? of.purpose})`;
    // A slot in the progress line would show the person who answers packets which is the control.
    const run = RUNNER_KINDS[settings.runner].byHand
      ? "a review"
      : slot === CONTROL_SLOT
        ? "control"
        : `run ${slot}`;
    return `${of.pass}${purpose}, case ${this.owed.case.id}, ${run}`;
  }
}
