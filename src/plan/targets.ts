// The instruments that a pass is measured on, with its judge and its author.

import {
  type Instrument,
  instrumentKey,
  instrumentOf,
  RUNNER_KINDS,
  type RunnerSettings,
} from "../model/instrument.ts";
import { uniqueBy } from "../model/lists.ts";
import type { Pass } from "../model/pass.ts";
import type { Ledger } from "../scoring/ledger.ts";
import { authorOf, judgeOf, settingsOf } from "../workspace/settings.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { sandboxShapeOf } from "./sandbox-shape.ts";

/** A pass on one instrument. */
export interface Target {
  pass: Pass;
  settings: RunnerSettings;
  instrument: Instrument;
  judge: RunnerSettings | null;
  author: RunnerSettings | null;
}

/** The pass as configured or, with `models`, on each of them. A command takes no model. */
export function targetsOf(
  { config }: Workspace,
  ledger: Ledger,
  pass: Pass,
  models: readonly string[] = [],
): Target[] {
  const shape = sandboxShapeOf(ledger, pass);
  const own = settingsOf(config, pass);
  const compared = RUNNER_KINDS[own.runner].hasModel ? models : [];
  const judge = judgeOf(config, pass, compared);
  const all =
    compared.length > 0 ? compared.map((model) => settingsOf(config, pass, model)) : [own];
  const targets = all.map((settings) => ({
    pass,
    settings,
    instrument: instrumentOf(settings, shape),
    judge,
    author: authorOf(config, pass, compared),
  }));
  return uniqueBy(targets, ({ instrument }) => instrumentKey(instrument));
}
