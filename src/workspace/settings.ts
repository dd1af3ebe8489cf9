// Works out how a pass and its judge are run, from their keys and the workspace's defaults.

import type { Config } from "../model/config.ts";
import {
  type Effort,
  RUNNER_KINDS,
  type RunnerKeys,
  type RunnerName,
  type RunnerSettings,
} from "../model/instrument.ts";
import type { Pass } from "../model/pass.ts";
import { loginOf } from "../system/claude-settings.ts";
import { claudeModel } from "./charters/charter.ts";

/** A model and its effort, either of which may be open. */
type Choice = Pick<RunnerKeys, "model" | "effort">;

/** How a release settles model and effort on the two Claude runners. */
export interface Defaults {
  /** What it takes from a charter's frontmatter. */
  asked(pass: Pass): Choice;
  /** Resolves an alias, and fills in what is open. Without `pass`, it is for a judge or an author. */
  settle(named: Choice, runner: RunnerName, pass?: Pass): Choice;
}

const ALIASES = new Map([
  ["sonnet", "claude-sonnet-5-6"],
  ["opus", "claude-opus-5-6"],
  ["haiku", "claude-haiku-5-5"],
  ["fable", "claude-fable-5-2"],
]);
const KNOWS_NO_EFFORT = /claude-(3|(haiku|sonnet)-4(-5|-0|[-@]2\d+|$)|opus-4(-0|-1|[-@]2\d+|$))/;
/** Claude Code's own, where it is not high. It is always sent, lest it change under a series. */
const USUAL_EFFORT: [RegExp, Effort][] = [
  [/claude-((opus|sonnet|haiku)-5-[56]|fable-5-2)/, "medium"],
  [/claude-opus-4-7/, "xhigh"],
];
const DEFAULT_SECONDS = 600;
const SECONDS_WITH_AGENTS = 1800;

export const TODAY: Defaults = {
  asked: (pass) => ({ model: claudeModel(pass.charterModel), effort: pass.charterEffort }),
  settle(named, runner, pass) {
    const project = pass?.project;
    const env = runner === "claude-code" ? { ...loginOf().env, ...project?.env } : {};
    const tool = pass?.revision.origin?.tool;
    const native =
      pass && (runner === "claude-code" || tool === "claude" || tool === "claude-agent");
    const chosen = env.ANTHROPIC_MODEL || project?.model || "default";
    const usual = chosen === "default" ? "opus" : (claudeModel(chosen) ?? chosen);
    const name = named.model ?? (native ? usual : "sonnet");
    const alias = ALIASES.get(name.toLowerCase());
    const model = alias ? env[`ANTHROPIC_DEFAULT_${name.toUpperCase()}_MODEL`] || alias : name;
    const own = project?.effort ?? USUAL_EFFORT.find(([models]) => models.test(model))?.[1];
    const effort = named.effort ?? (native ? own : undefined) ?? "high";
    return { model, effort: KNOWS_NO_EFFORT.test(model) ? undefined : effort };
  },
};

/** How a pass is run: by its own keys, then its charter's frontmatter, then the workspace's defaults. */
export function settingsOf(
  config: Config,
  pass: Pass,
  model?: string,
  defaults: Defaults = TODAY,
): RunnerSettings {
  const runner = pass.keys.runner ?? config.runner ?? "anthropic";
  const timeout = pass.keys.timeout ?? (pass.revision.agents && SECONDS_WITH_AGENTS);
  return complete(
    config,
    { ...pass.keys, runner, timeout, model: model ?? pass.keys.model },
    defaults,
    pass,
  );
}

/** Null for the rule alone. `compared` are the models of `--model`, which have to share one judge. */
export function judgeOf(
  config: Config,
  pass: Pass,
  compared: readonly string[] = [],
  defaults: Defaults = TODAY,
): RunnerSettings | null {
  if (config.judge === "none") return null;
  const named = pass.keys.model ?? defaults.asked(pass).model ?? config.model;
  const own = settingsOf(config, pass, named === undefined ? compared[0] : undefined, defaults);
  if (!config.judge) return RUNNER_KINDS[own.runner].callsModel ? own : null;
  return beside(config, config.judge, defaults, own);
}

/** The model that reads claims and writes defects, for a pass or for the workspace. Null if none. */
export function authorOf(
  config: Config,
  pass?: Pass,
  compared?: readonly string[],
  defaults: Defaults = TODAY,
): RunnerSettings | null {
  const keys = config.author ?? config.judge;
  if (keys === "none") return null;
  if (keys) return beside(config, keys, defaults, pass && settingsOf(config, pass));
  return pass ? judgeOf(config, pass, compared, defaults) : null;
}

/** A judge or author runs where the passes do, unless its keys say otherwise. */
function beside(
  config: Config,
  keys: RunnerKeys,
  defaults: Defaults,
  own?: RunnerSettings,
): RunnerSettings {
  const usual = [config.runner, own?.runner].find(
    (runner) => runner && RUNNER_KINDS[runner].callsModel,
  );
  const runner = keys.runner ?? (keys.command ? "command" : (usual ?? "anthropic"));
  const settings = complete(config, { ...keys, runner }, defaults);
  return runner === own?.runner
    ? { ...settings, baseUrl: settings.baseUrl ?? own.baseUrl }
    : settings;
}

function complete(
  config: Config,
  keys: RunnerKeys & { runner: RunnerName },
  defaults: Defaults,
  pass?: Pass,
): RunnerSettings {
  const { runner } = keys;
  const { callsModel, hasModel, claude } = RUNNER_KINDS[runner];
  // A default model or address that was meant for another runner would be wrong here.
  const meant = config.runner === undefined ? callsModel : config.runner === runner;
  const shared = meant && hasModel ? config : {};
  const asked = claude && pass ? defaults.asked(pass) : {};
  const named = {
    model: keys.model ?? asked.model ?? shared.model,
    effort: asked.effort ?? shared.effort,
  };
  const { model, effort } = claude ? defaults.settle(named, runner, pass) : named;
  return {
    ...keys,
    model,
    effort: keys.effort ?? effort,
    baseUrl: keys.baseUrl ?? shared.baseUrl,
    env: keys.env ?? config.env,
    timeout: keys.timeout ?? DEFAULT_SECONDS,
  };
}
