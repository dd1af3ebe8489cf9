// Starts child processes, and ends each with all that it started.

import { type ChildProcessWithoutNullStreams, spawnSync } from "node:child_process";
import { EventEmitter } from "node:events";
import type { Writable } from "node:stream";
import { isMainThread } from "node:worker_threads";
import spawn from "cross-spawn";
import { startWatchdog } from "./watchdog.ts";

export interface ProcessOptions {
  cwd: string;
  env: NodeJS.ProcessEnv;
  input?: string | Buffer;
  timeoutMs?: number;
  /** The process is ended once it has printed more than this on standard output. */
  maxBytes?: number;
  signal?: AbortSignal;
}

export interface ProcessResult {
  /** Why it ended: by itself, or because it was stopped here. */
  ending: "exit" | "timeout" | "flood";
  /** Null when a signal ended it. */
  code: number | null;
  signal: NodeJS.Signals | null;
  stdout: Buffer;
  /** The end of standard error: as much as `maxBytes`, since some linters report there. */
  stderr: string;
}

const STDERR_KEPT = 64 * 1024;
/** How long to wait for pipes that a process outside the group still holds open. */
const DRAIN_MS = 1000;

const living = new Set<ChildProcessWithoutNullStreams>();
let watchdog: Writable | undefined;
// Ahead of the listener that removes scratch folders, which these processes may be writing to.
process.prependListener("exit", endAllGroups);

/** Says when a group has started, and when it has been ended. */
export const groups = new EventEmitter<{ change: [pid: number, alive: boolean] }>();
groups.on("change", () =>
  watchdog?.write(`${[...living].flatMap(({ pid }) => pid ?? []).join(" ")}\n`),
);

/** Starts a program in a group of its own, so that whatever it starts ends with it. */
export function start(
  program: string,
  args: readonly string[],
  { cwd, env }: Pick<ProcessOptions, "cwd" | "env">,
): ChildProcessWithoutNullStreams {
  // Windows has no groups, and by itself ends the children that are not detached.
  const detached = process.platform !== "win32";
  // A worker thread starts only git, which ends by itself once its pipes close.
  if (detached && isMainThread) watchdog ??= startWatchdog();
  // Node itself cannot start the .cmd files that npm installs on Windows.
  const child = spawn(program, args, { cwd, env, detached }) as ChildProcessWithoutNullStreams;
  living.add(child);
  if (child.pid !== undefined) groups.emit("change", child.pid, true);
  child.on("error", () => living.delete(child));
  child.on("exit", () => endGroup(child));
  // A program may exit without reading its input; its exit code tells the rest.
  child.stdin.on("error", () => child.stdin.destroy());
  return child;
}

export function endGroup(child: ChildProcessWithoutNullStreams): void {
  if (!living.delete(child) || child.pid === undefined) return;
  // Windows finds a tree by its living root, and soon gives the id of a dead one to another process.
  if (process.platform === "win32" && child.exitCode === null && child.signalCode === null)
    spawnSync("taskkill", ["/pid", `${child.pid}`, "/t", "/f"], { windowsHide: true });
  if (!killGroup(child.pid)) child.kill("SIGKILL");
  groups.emit("change", child.pid, false);
}

/** Ends what this thread has started. */
export function endAllGroups(): void {
  living.forEach(endGroup);
}

/** False if the group is gone, or the system has no groups. */
export function killGroup(pid: number): boolean {
  try {
    return process.kill(-pid, "SIGKILL");
  } catch {
    return false;
  }
}

/** Runs a program to its end. Rejects only if it cannot start or `signal` aborts. */
export function run(
  program: string,
  args: readonly string[],
  options: ProcessOptions,
): Promise<ProcessResult> {
  return new Promise((resolve, reject) => {
    options.signal?.throwIfAborted();
    const child = start(program, args, options);
    const chunks: Buffer[] = [];
    let room = options.maxBytes ?? Number.POSITIVE_INFINITY;
    let stderr = "";
    let ending: ProcessResult["ending"] = "exit";

    const stop = (why: ProcessResult["ending"]): void => {
      if (ending === "exit") ending = why;
      endGroup(child);
    };
    const abort = (): void => endGroup(child);
    let timer = options.timeoutMs ? setTimeout(stop, options.timeoutMs, "timeout") : undefined;
    options.signal?.addEventListener("abort", abort);

    child.stdout.on("data", (chunk: Buffer) => {
      room -= chunk.length;
      if (room < 0) stop("flood");
      else chunks.push(chunk);
    });
    child.stderr.setEncoding("utf8").on("data", (text: string) => {
      stderr = (stderr + text).slice(-(options.maxBytes ?? STDERR_KEPT));
    });
    child.on("error", reject);
    child.on("exit", () => {
      clearTimeout(timer);
      // One more turn of the event loop lets it read what is already in the pipes.
      timer = setTimeout(setImmediate, DRAIN_MS, () => {
        child.stdout.destroy();
        child.stderr.destroy();
      });
    });
    child.on("close", (code, signal) => {
      clearTimeout(timer);
      options.signal?.removeEventListener("abort", abort);
      if (options.signal?.aborted) reject(options.signal.reason);
      else resolve({ ending, code, signal, stdout: Buffer.concat(chunks), stderr });
    });
    child.stdin.end(options.input);
  });
}

export function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "EPERM";
  }
}
