// Holds calls back while a server is busy, or until its cache is filled.

import { setTimeout as sleep } from "node:timers/promises";

/** When calls may go. One is shared by all workers. */
export interface Pacing {
  /** Holds every call back for that long. */
  coolDown(ms: number): void;
  /** Resolves once no cool-down is in force. */
  pace(): Promise<void>;
  /**
   * The first caller with a name passes at once. The others wait, for `mostMs` at the longest,
   * until it calls the function that it was given.
   */
  lead(name: string, mostMs: number): Promise<() => void>;
}

/** A server may ask for any wait; a later calibration is the better way to honour a long one. */
const LONGEST_COOL_DOWN_MS = 60_000;

export function startPacing(signal: AbortSignal): Pacing {
  const leaders = new Map<string, Promise<void>>();
  let resumeAt = 0;
  return {
    coolDown(ms) {
      resumeAt = Math.max(resumeAt, Date.now() + Math.min(ms, LONGEST_COOL_DOWN_MS));
    },
    async pace() {
      while (Date.now() < resumeAt) await sleep(resumeAt - Date.now(), undefined, { signal });
    },
    async lead(name, mostMs) {
      const leader = leaders.get(name);
      if (leader) return leader.then(() => () => undefined);
      let letGo = (): void => undefined;
      const gone = new Promise<void>((resolve) => {
        letGo = resolve;
        setTimeout(resolve, mostMs).unref();
      });
      leaders.set(name, gone);
      return letGo;
    },
  };
}
