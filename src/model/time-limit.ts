// A time limit for the regular expressions that users write.

import { createContext, Script } from "node:vm";
import { codeOf } from "./errors.ts";
import { LIMITS } from "./limits.ts";

const call = new Script("work()");
let context: { work?: () => unknown } | undefined;

/** Runs a user's regular expressions under a time limit, which only `vm` can set on them. */
export function timeLimited<T>(work: () => T, tooSlow: () => T): T {
  context ??= createContext({});
  context.work = work;
  try {
    return call.runInContext(context, { timeout: LIMITS.patternMs }) as T;
  } catch (error) {
    if (codeOf(error) !== "ERR_SCRIPT_EXECUTION_TIMEOUT") throw error;
    return tooSlow();
  }
}
