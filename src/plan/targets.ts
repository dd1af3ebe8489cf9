// The instruments that a pass is measured on, with its judge and its author.

import {
  describeInstrument,
  type Instrument,
  instrumentKey,
  instrumentOf,
  RUNNER_KINDS,
  type RunnerSettings,
} from "../model/instrument.ts";
import { uniqueBy } from "../model/lists.ts";
import type { Pass } from "../model/pass.ts";
import { isSameJudge } from "../model/records.ts";
import type { Ledger } from "../scoring/ledger.ts";
import { FORMER, howToUpgrade, isFormer } from "../workspace/former.ts";
import { authorOf, type Defaults, judgeOf, settingsOf, TODAY } from "../workspace/settings.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { sandboxShapeOf } from "./sandbox-shape.ts";

/** A pass on one instrument. */
export interface Target {
  pass: Pass;
  settings: RunnerSettings;
  instrument: Instrument;
  judge: RunnerSettings | null;
  author: RunnerSettings | null;
  /** Says that a series keeps earlier defaults, and how to move. */
  note?: string;
}

/** The pass as configured or, with `models`, on each of them. A command takes no model. */
export function targetsOf(
  workspace: Workspace,
  ledger: Ledger,
  pass: Pass,
  models: readonly string[] = [],
): Target[] {
  const { config } = workspace;
  const shape = sandboxShapeOf(ledger, pass);
  const compared = RUNNER_KINDS[settingsOf(config, pass).runner].hasModel ? models : [];
  const instrumentBy = (defaults: Defaults, model?: string): Instrument =>
    instrumentOf(settingsOf(config, pass, model, defaults), shape);

  // A series keeps the instrument and the judge that it began with. Models that are compared with
  // it run at its effort.
  const begun = pass.upgrade ? [] : ledger.plans(pass.id).filter(isFormer);
  const kept = [undefined, ...compared]
    .map((model) => ({ was: instrumentBy(FORMER, model), now: instrumentBy(TODAY, model) }))
    .filter(({ was, now }) => instrumentKey(was) !== instrumentKey(now))
    .find(({ was }) => begun.some((plan) => instrumentKey(plan.instrument) === instrumentKey(was)));
  const formerJudge = judgeOf(config, pass, compared, FORMER);
  const hadJudge =
    config.judge && begun.some((plan) => plan.judge && isSameJudge(plan.judge, formerJudge));
  const beside = kept || hadJudge ? FORMER : TODAY;
  const judge = judgeOf(config, pass, compared, beside);
  const todaysJudge = judgeOf(config, pass, compared);
  const staying = kept
    ? `stays on ${describeInstrument(kept.was)}, as its series began; the default is now ${describeInstrument(kept.now)}`
    : !isSameJudge(judge, todaysJudge) &&
      `keeps its judge, ${judge?.model}; the default is now ${todaysJudge?.model}`;

  const targets = (compared.length > 0 ? compared : [undefined]).map((model) => {
    const settings = settingsOf(config, pass, model, kept ? FORMER : TODAY);
    return {
      pass,
      settings,
      instrument: instrumentOf(settings, shape),
      judge,
      author: authorOf(config, pass, compared, beside),
      note: staying ? `${pass.id} ${staying}. ${howToUpgrade(workspace, pass)}` : undefined,
    };
  });
  return uniqueBy(targets, ({ instrument }) => instrumentKey(instrument));
}
