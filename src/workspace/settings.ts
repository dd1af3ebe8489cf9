// Works out how a pass and its judge are run, from their keys and the workspace's defaults.

import type { Config } from "../model/config.ts";
import {
  RUNNER_KINDS,
  type RunnerKeys,
  type RunnerName,
  type RunnerSettings,
} from "../model/instrument.ts";
import type { Pass } from "../model/pass.ts";

const ALIASES: Record<string, string> = {
  sonnet: "claude-sonnet-5-6",
  opus: "claude-opus-5-6",
  haiku: "claude-haiku-5-5",
};
const DEFAULT_MODEL = "sonnet";
/** Set, because the default differs by model and could change under a series. */
const DEFAULT_EFFORT = "high";
const KNOWS_NO_EFFORT = /^claude-(3|(haiku|sonnet)-4(-5|-0|-2\d+|$)|opus-4(-0|-1|-2\d+|$))/;
const DEFAULT_SECONDS = 600;

/** How a pass is run: by its own keys, then its charter's model, then the workspace's defaults. */
export function settingsOf(config: Config, pass: Pass, model?: string): RunnerSettings {
  const runner = pass.keys.runner ?? config.runner ?? "anthropic";
  const asked = RUNNER_KINDS[runner].claude ? pass.charterModel : undefined;
  return complete(config, { ...pass.keys, runner, model: model ?? pass.keys.model ?? asked });
}

/** Null for the rule alone. `compared` are the models of `--model`, which have to share one judge. */
export function judgeOf(
  config: Config,
  pass: Pass,
  compared: readonly string[] = [],
): RunnerSettings | null {
  if (config.judge === "none") return null;
  const named = pass.keys.model ?? pass.charterModel ?? config.model;
  const own = settingsOf(config, pass, named === undefined ? compared[0] : undefined);
  if (!config.judge) return RUNNER_KINDS[own.runner].callsModel ? own : null;
  return beside(config, config.judge, own);
}

/** The model that reads claims and writes defects, for a pass or for the workspace. Null if none. */
export function authorOf(
  config: Config,
  pass?: Pass,
  compared?: readonly string[],
): RunnerSettings | null {
  const keys = config.author ?? config.judge;
  if (keys === "none") return null;
  if (keys) return beside(config, keys, pass && settingsOf(config, pass));
  return pass ? judgeOf(config, pass, compared) : null;
}

/** A judge or author runs where the passes do, unless its keys say otherwise. */
function beside(config: Config, keys: RunnerKeys, own?: RunnerSettings): RunnerSettings {
  const usual = [config.runner, own?.runner].find(
    (runner) => runner && RUNNER_KINDS[runner].callsModel,
  );
  const runner = keys.runner ?? (keys.command ? "command" : (usual ?? "anthropic"));
  const settings = complete(config, { ...keys, runner });
  return runner === own?.runner
    ? { ...settings, baseUrl: settings.baseUrl ?? own.baseUrl }
    : settings;
}

function complete(config: Config, keys: RunnerKeys & { runner: RunnerName }): RunnerSettings {
  const { runner } = keys;
  const { callsModel, hasModel, claude } = RUNNER_KINDS[runner];
  // A default model or address that was meant for another runner would be wrong here.
  const meant = config.runner === undefined ? callsModel : config.runner === runner;
  const defaults = meant && hasModel ? config : {};
  const named = keys.model ?? defaults.model ?? (claude ? DEFAULT_MODEL : undefined);
  const model = (claude && ALIASES[named?.toLowerCase() ?? ""]) || named;
  const thinks = claude && !KNOWS_NO_EFFORT.test(model ?? "");
  return {
    ...keys,
    model,
    effort: keys.effort ?? (thinks ? DEFAULT_EFFORT : undefined),
    baseUrl: keys.baseUrl ?? defaults.baseUrl,
    timeout: keys.timeout ?? DEFAULT_SECONDS,
  };
}
