import { createContext, Script } from "node:vm";
import { codeOf, InputError } from "../model/errors.ts";
import { LIMITS } from "../model/limits.ts";
import type { Probe } from "../model/probe.ts";
import { type PathTest, pathTest } from "../system/globs.ts";

const context = createContext({});
const call = new Script("work()");
let running = false;

/** Runs a probe's regular expressions under a time limit, which only `vm` can set on them. */
export function guarded<T>(probe: Probe, work: () => T): T {
  // Each limit costs a thread, and the outer one covers whatever runs inside it.
  if (probe.builtIn || running) return work();
  context.work = work;
  running = true;
  try {
    return call.runInContext(context, { timeout: LIMITS.patternMs }) as T;
  } catch (error) {
    if (error instanceof SyntaxError) {
      throw new InputError(
        `${probe.locate("variants")}: once its template is filled in: ${error.message}.`,
        "A lookup's pattern has to compile for every branch, and for an empty capture too.",
      );
    }
    if (codeOf(error) !== "ERR_SCRIPT_EXECUTION_TIMEOUT") throw error;
    throw new InputError(
      `${probe.locate("variants")}: a regular expression or glob of this probe ran for over ${LIMITS.patternMs / 1000} s.`,
      "Look for a repeat inside a repeat, such as (a+)+ or (.*,)*, and make it match in one way only.",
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
