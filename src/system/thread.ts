// Runs one job on a worker thread, and sees that neither it nor a process it started is left behind.

import { on } from "node:events";
import {
  MessageChannel,
  type MessagePort,
  parentPort,
  receiveMessageOnPort,
  Worker,
  workerData,
} from "node:worker_threads";
import { InputError } from "../model/errors.ts";
import { endAllGroups, groups, killGroup } from "./process.ts";

/** What a job can use on the main thread, one call at a time. Only plain data goes either way. */
export type Services = Record<string, (...args: never[]) => unknown>;

export type Call<S extends Services> = <K extends keyof S & string>(
  name: K,
  ...args: Parameters<S[K]>
) => Promise<Awaited<ReturnType<S[K]>>>;

type FromThread =
  | { type: "call"; name: string; args: never[] }
  | { type: "done"; result: unknown }
  | { type: "refused"; problem: string; advice: string }
  | { type: "failed"; error: unknown };

type ToThread = { type: "answer"; result: unknown } | { type: "stop" };

/** With a limit of 2 GB or more, as by default, V8 lets a heap grow fourfold between collections. */
const HEAP = { maxYoungGenerationSizeMb: 12, maxOldGenerationSizeMb: 768 };
/** How long a thread has to end by itself, which lets it collect its processes' exit codes. */
const STOP_MS = 500;

/** Runs the module `entry`, which calls `serveJob`. Every way out waits for the thread's end. */
export async function runInThread<Result>(
  entry: URL,
  job: unknown,
  services: Services,
  signal?: AbortSignal,
): Promise<Result> {
  signal?.throwIfAborted();
  const { port1: processLog, port2 } = new MessageChannel();
  const worker = new Worker(loadable(entry), {
    workerData: { job, processLog: port2 },
    transferList: [port2],
    resourceLimits: HEAP,
    // The host's flags are for its own program: `--input-type` would fail here, a preload run twice.
    execArgv: [],
  });
  const ended = new Promise((resolve) => worker.on("error", () => {}).once("exit", resolve));
  const send = (message: ToThread): void => worker.postMessage(message);
  // When the process exits, a worker's own `exit` listeners do not run.
  const endProcesses = (): void => endListed(processLog);
  process.prependListener("exit", endProcesses);
  try {
    for await (const [received] of on(worker, "message", { signal, close: ["exit"] })) {
      const message = received as FromThread;
      signal?.throwIfAborted();
      if (message.type === "done") return message.result as Result;
      if (message.type === "refused") throw new InputError(message.problem, message.advice);
      if (message.type === "failed") throw message.error;
      send({ type: "answer", result: await services[message.name]?.(...message.args) });
    }
    throw new Error("A worker thread ended before its job did.");
  } catch (error) {
    throw signal?.aborted ? signal.reason : error;
  } finally {
    send({ type: "stop" });
    const timer = setTimeout(() => worker.terminate(), STOP_MS);
    await ended;
    clearTimeout(timer);
    endProcesses();
    process.off("exit", endProcesses);
    processLog.close();
  }
}

/** Run from its source, a worker has to load tsx for itself: Node 20 does not pass loaders on. */
function loadable(entry: URL): URL {
  if (!entry.pathname.endsWith(".ts")) return entry;
  const [tsx, module] = [import.meta.resolve("tsx/esm/api"), entry].map((url) =>
    JSON.stringify(url),
  );
  const code = `(await import(${tsx})).register(); await import(${module});`;
  return new URL(`data:text/javascript,${encodeURIComponent(code)}`);
}

/** Nothing listens to the log, so all of it can be read here at once, even during an exit. */
function endListed(processLog: MessagePort): void {
  const alive = new Map<number, boolean>();
  for (let next = receiveMessageOnPort(processLog); next; next = receiveMessageOnPort(processLog))
    alive.set(...(next.message as [number, boolean]));
  for (const [pid, living] of alive) if (living) killGroup(pid);
}

/** The worker's side of `runInThread`. `signal` aborts when the main thread wants no more. */
export async function serveJob<Job, S extends Services>(
  work: (job: Job, call: Call<S>, signal: AbortSignal) => Promise<unknown>,
): Promise<void> {
  const port = parentPort as MessagePort;
  const { job, processLog } = workerData as { job: Job; processLog: MessagePort };
  const send = (message: FromThread): void => port.postMessage(message);
  const waiting: ((result: never) => void)[] = [];
  const stop = new AbortController();
  groups.on("change", (...change) => processLog.postMessage(change));
  port.on("message", (message: ToThread) => {
    if (message.type === "answer") return waiting.shift()?.(message.result as never);
    stop.abort();
    endAllGroups();
    port.unref();
  });
  const call: Call<S> = (name, ...args) =>
    new Promise((resolve) => {
      waiting.push(resolve);
      send({ type: "call", name, args });
    });
  try {
    send({ type: "done", result: await work(job, call, stop.signal) });
  } catch (error) {
    // A copy of an error keeps its message and stack, but not its class or other fields.
    if (error instanceof InputError)
      send({ type: "refused", problem: error.message, advice: error.advice });
    else send({ type: "failed", error });
  }
}
