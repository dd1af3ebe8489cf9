// Makes the reviews of a case, and has each judged.

import { shuffled } from "../model/hash.ts";
import { RUNNER_KINDS, type RunnerSettings } from "../model/instrument.ts";
import { groupBy } from "../model/lists.ts";
import { CONTROL_SLOT, type RunRecord, sealed } from "../model/records.ts";
import { promptOf } from "../sandbox/prompt.ts";
import { isValid, type ScoredRun, scoreRun } from "../scoring/labels.ts";
import type { Ledger } from "../scoring/ledger.ts";
import { shown } from "../workspace/text-file.ts";
import { judge } from "./judge.ts";
import { type Assignment, type Owed, owedBy } from "./missing.ts";
import { outcomeOf, type Reviewed } from "./outcome.ts";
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
  const tasks = owedBy(ledger, assignments).flatMap((owed) =>
    new CaseReview(session, ledger, owed).tasks(),
  );
  for (const [settings, own] of groupBy(tasks, (task) => task.settings))
    session.calls.announce(settings, own.length);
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
      ...slots.map((slot) =>
        task(this.identity(slot.slot), assignment.settings, () => this.run(slot)),
      ),
      ...unjudged.map((run) =>
        task(run.record.id, assignment.judge as RunnerSettings, () => this.judge(run)),
      ),
    ];
  }

  private async run({ slot, failures }: Owed["slots"][number]): Promise<void> {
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
    let record: RunRecord | undefined;
    await calls.ask({
      title: this.title(slot),
      settings,
      scene: await this.scene(reviewed.control),
      prompt: await promptOf(history, spec),
      identity: this.identity(slot),
      failures,
      read: (reply, root) => outcomeOf(reply, root, reviewed),
      async save(outcome, called) {
        record = await store.save(
          sealed({ kind: "run", ...of, case: kase.id, slot, outcome, ...called }),
          settings.env,
        );
        return shown(store.pathOf(record));
      },
    });
    if (!record || !isValid(record)) return;
    const run = scoreRun(this.ledger, record, assignment);
    if (!run.awaitsJudge || !assignment.judge) return;
    calls.announce(assignment.judge, 1);
    await this.judge(run);
  }

  private async judge(run: ScoredRun): Promise<void> {
    const settings = this.owed.assignment.judge;
    if (!settings) return;
    await judge(this.session, {
      settings,
      run,
      reviewed: await this.reviewed(run.record.slot),
      scene: await this.scene(false),
      title: `${this.title(run.record.slot)}, judged`,
      failures: this.ledger.judgements(run.record.id).length,
    });
  }

  private async reviewed(slot: number): Promise<Reviewed> {
    const control = slot === CONTROL_SLOT;
    const { staged } = await this.scene(control);
    return { case: this.owed.case, control, staged, scope: this.owed.assignment.revision.scope };
  }

  private scene(control: boolean): Promise<Scene> {
    const { of, revision } = this.owed.assignment;
    const spec = {
      case: this.owed.case,
      control,
      layout: of.instrument.layout,
      companions: revision.companions,
    };
    const scene = this.scenes.get(control) ?? sceneOf(this.session, spec);
    this.scenes.set(control, scene);
    return scene;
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
