// The runners, their settings, and the instrument that those make.

import * as z from "zod";

export const RUNNERS = ["anthropic", "claude-code", "openai", "command", "manual"] as const;
export const RunnerName = z.enum(RUNNERS);
export type RunnerName = z.infer<typeof RunnerName>;

/** What the rest of bebug has to know of a runner. */
export interface RunnerKind {
  /** bebug itself puts the prompt to a model, so calls cost money and leave a trace of tools. */
  callsModel: boolean;
  /** A model reads the charter, so `--model` and the baseline apply. */
  hasModel: boolean;
  /** It knows Claude's model aliases and effort levels. */
  claude: boolean;
  /** Somebody else answers, later: a call lays out a packet, costs nothing and is not retried. */
  byHand: boolean;
}

const MODEL: RunnerKind = { callsModel: true, hasModel: true, claude: false, byHand: false };

export const RUNNER_KINDS: Record<RunnerName, RunnerKind> = {
  anthropic: { ...MODEL, claude: true },
  "claude-code": { ...MODEL, claude: true },
  openai: MODEL,
  command: { ...MODEL, callsModel: false, hasModel: false },
  manual: { ...MODEL, callsModel: false, byHand: true },
};

export const Layout = z.enum(["committed", "unstaged", "staged"]);
export type Layout = z.infer<typeof Layout>;

export const Effort = z.enum(["none", "low", "medium", "high", "xhigh", "max"]);
export type Effort = z.infer<typeof Effort>;

/** A program and its arguments. No shell reads them. */
export const Command = z.array(z.string()).min(1);

/** The keys that choose and set up a runner, for a pass and for the judge alike. */
export const runnerKeys = {
  runner: RunnerName.optional().describe("What does the review."),
  model: z.string().min(1).optional().describe("The model's id, or sonnet, opus, haiku or fable."),
  effort: Effort.optional().describe("How hard the model thinks; none sends no such setting."),
  baseUrl: z
    .url({ protocol: /^https?$/, error: "expected an address such as http://127.0.0.1:8080" })
    .optional()
    .describe("The address of the model's server."),
  command: Command.optional().describe("The program and its arguments, for the command runner."),
  diffOnly: z.boolean().optional().describe("Give the model no tools, only the diff."),
  timeout: z.number().positive().max(86_400).optional().describe("Seconds allowed for one review."),
  exitCodes: z
    .array(z.int().min(1).max(255))
    .optional()
    .describe("Exit codes besides 1 with which the program reports findings."),
  env: z
    .array(z.string().regex(/^[A-Za-z_]\w*$/, "expected a variable's name, without its value"))
    .optional()
    .describe("Names of environment variables to pass on to the program."),
};

export const RunnerKeys = z.strictObject(runnerKeys);
export type RunnerKeys = z.infer<typeof RunnerKeys>;

/** Runner keys with the defaults filled in. */
export interface RunnerSettings extends RunnerKeys {
  runner: RunnerName;
  timeout: number;
}

/** What a sandbox holds, beside the change. */
export const SandboxShape = z.object({
  layout: Layout,
  history: z.literal(true).optional(),
  setup: Command.optional(),
});
export type SandboxShape = z.infer<typeof SandboxShape>;

/** What a pass ran on. Each has a series of its own. */
export const Instrument = z.object({
  runner: RunnerName,
  model: z.string().nullable(),
  effort: z.string().nullable(),
  ...SandboxShape.shape,
  diffOnly: z.literal(true).optional(),
});
export type Instrument = z.infer<typeof Instrument>;

export function instrumentOf(settings: RunnerSettings, shape: SandboxShape): Instrument {
  const { runner, model = null, effort = null, diffOnly } = settings;
  return withoutIgnored({ runner, model, effort, ...shape, ...(diffOnly && { diffOnly }) });
}

/** Equal for instruments that review alike. */
export function instrumentKey(instrument: Instrument): string {
  const { runner, model, effort, layout, diffOnly, history, setup } = withoutIgnored(instrument);
  return JSON.stringify([
    runner,
    model,
    effort === "none" ? null : effort,
    layout,
    diffOnly ?? false,
    ...(history || setup ? [history ?? false, setup ?? null] : []),
  ]);
}

/** A key that the runner ignores must not start a new series, and with it a new counter. */
function withoutIgnored(instrument: Instrument): Instrument {
  const { callsModel, hasModel } = RUNNER_KINDS[instrument.runner];
  const { diffOnly: _, ...rest } = instrument;
  if (!hasModel) return { ...rest, model: null, effort: null };
  return callsModel ? instrument : { ...instrument, effort: null };
}

export function describeInstrument({
  runner,
  model,
  effort,
  layout,
  diffOnly,
  history,
  setup,
}: Instrument): string {
  const thinking = effort && effort !== "none" && `${effort} effort`;
  const shown = layout !== "committed" && layout;
  const holds = [history && "with history", setup && `after ${setup.join(" ")}`];
  return [runner, model, thinking, shown, ...holds, diffOnly && "diff only"]
    .filter(Boolean)
    .join(", ");
}
