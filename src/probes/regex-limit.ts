// Puts a time limit on the regular expressions and globs of a user's probe.

import { InputError } from "../model/errors.ts";
import { LIMITS } from "../model/limits.ts";
import type { Probe } from "../model/probe.ts";
import { timeLimited } from "../model/time-limit.ts";
import { type PathTest, pathTest } from "../system/globs.ts";

let running = false;

/** Runs a probe's regular expressions, and blames the probe if they break or take too long. */
export function guarded<T>(probe: Probe, work: () => T): T {
  // Node starts a watchdog thread for each time limit, so none is set inside another.
  if (probe.builtIn || running) return work();
  running = true;
  try {
    return timeLimited(work, () => {
      throw new InputError(
        `${probe.locate("variants")}: a regular expression or glob of this probe ran for over ${LIMITS.patternMs / 1000} s.`,
        "Look for a repeat inside a repeat, such as (a+)+ or (.*,)*, and make it match in one way only.",
      );
    });
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
    throw new InputError(
      `${probe.locate("variants")}: once its template is filled in: ${error.message}.`,
      "A lookup's pattern has to compile for every branch, and for an empty capture too.",
    );
  } finally {
    running = false;
  }
}

/** A glob becomes a regular expression, and can be as slow as one. Each path is tested once. */
export function guardedGlobs(probe: Probe, globs: readonly string[]): PathTest {
  const test = pathTest(globs);
  const answers = new Map<string, boolean>();
  return (path) => {
    const answer = answers.get(path) ?? guarded(probe, () => test(path));
    answers.set(path, answer);
    return answer;
  };
}
