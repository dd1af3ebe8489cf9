// Keeps two calibrations in one workspace from running at once.

import { readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { hostname, tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { codeOf } from "../model/errors.ts";
import { hashOf } from "../model/hash.ts";
import { isAlive } from "../system/process.ts";

const POLL_MS = 200;
/** How long a lock may stay empty before its maker counts as killed. */
const WRITING_MS = 2000;

/**
 * Runs `work` while no other process on this machine holds the same name. Records cannot conflict;
 * the lock only stops two calibrations from paying for the same runs.
 */
export async function withLock<T>(
  name: unknown,
  { onWait, signal }: { onWait(pid: number): void; signal?: AbortSignal },
  work: () => Promise<T>,
): Promise<T> {
  const path = join(tmpdir(), `work-${hashOf([name, hostname(), process.getuid?.()])}.lock`);
  for (let holder = acquire(path); holder !== null; holder = acquire(path)) {
    if (holder > 0) onWait(holder);
    await sleep(holder > 0 ? POLL_MS : 10, undefined, { signal });
  }
  const release = (): void => rmSync(path, { force: true });
  process.on("exit", release);
  try {
    return await work();
  } finally {
    process.off("exit", release);
    release();
  }
}

/** Null once the lock is ours; else the holder's process id, or 0 if it is worth trying again. */
function acquire(path: string): number | null {
  try {
    writeFileSync(path, `${process.pid}`, { flag: "wx" });
    return null;
  } catch (error) {
    if (codeOf(error) !== "EEXIST") throw error;
  }
  try {
    const holder = Number(readFileSync(path, "utf8"));
    if (holder ? isAlive(holder) : Date.now() - statSync(path).mtimeMs < WRITING_MS) return holder;
    rmSync(path);
  } catch (error) {
    if (codeOf(error) !== "ENOENT") throw error;
  }
  return 0;
}
