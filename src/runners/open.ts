// The list of runners, by name.

import type { RunnerName, RunnerSettings } from "../model/instrument.ts";
import type { OpenRunner, Runner } from "./runner.ts";

/** Each is loaded only when used: an SDK takes long to import. */
const RUNNERS: Record<RunnerName, () => Promise<{ open: OpenRunner }>> = {
  anthropic: () => import("./anthropic.ts").finally(loadFetch),
  "claude-code": () => import("./claude-code.ts"),
  openai: () => import("./openai.ts").finally(loadFetch),
  command: () => import("./command.ts"),
  manual: () => import("./manual.ts"),
};

/** Node loads its HTTP client when one of its classes is first used. */
function loadFetch(): void {
  new Headers();
}

/** Loads a runner's code ahead of its use. It checks nothing: a fault shows when it is opened. */
export function preloadRunner({ runner }: RunnerSettings): void {
  RUNNERS[runner]().catch(() => undefined);
}

export async function openRunner(
  settings: RunnerSettings,
  repositoryRoot: string,
): Promise<Runner> {
  const { open } = await RUNNERS[settings.runner]();
  return open(settings, repositoryRoot);
}
