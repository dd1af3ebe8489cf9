import type { RunnerSettings } from "../model/instrument.ts";
import type { OpenRunner, Runner } from "./runner.ts";

const ENDING = import.meta.url.slice(-3);

/** Each runner is the file of its name, loaded only when used: an SDK takes long to import. */
export async function openRunner(
  settings: RunnerSettings,
  repositoryRoot: string,
): Promise<Runner> {
  const { open } = (await import(`./${settings.runner}${ENDING}`)) as { open: OpenRunner };
  return open(settings, repositoryRoot);
}
