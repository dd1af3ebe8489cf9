import { setMaxListeners } from "node:events";
import { join } from "node:path";
import pLimit from "p-limit";
import { addUsage, type Cause, type Invalid, NO_USAGE, type Usage } from "../model/call.ts";
import { hashOf } from "../model/hash.ts";
import { callsModel, type RunnerSettings } from "../model/instrument.ts";
import type { Called } from "../model/records.ts";
import { openRunner } from "../runners/open.ts";
import type { Complete, Packet, Reply, Runner } from "../runners/runner.ts";
import type { Prompt } from "../sandbox/prompt.ts";
import { BASE } from "../sandbox/sandbox.ts";
import { makeScratch, removeScratch } from "../system/scratch.ts";
import { startPacing } from "./pacing.ts";
import type { Scene } from "./scene.ts";
import type { Session } from "./session.ts";

/** One question for a reviewer or a judge, and what to make of the answer. */
export interface Call<Valid extends { valid: true }> {
  /** For the progress line. */
  title: string;
  settings: RunnerSettings;
  scene: Scene;
  prompt: Prompt;
  schema?: Record<string, unknown>;
  /** Any JSON value that is the same whenever this very call is asked for. */
  identity: unknown;
  /** How many invalid answers to it are on record. */
  failures: number;
  /** `root` is the sandbox that the answer speaks of, if one was made. */
  read(reply: Complete, root: string | null): Valid | Invalid;
  /** Returns where the answer is now kept. */
  save(outcome: Valid | Invalid, called: Called): Promise<string>;
}

export interface CallLimits {
  /** Calls at a time; 4 by default. */
  jobs?: number;
  /** No call is started beyond this many. A later calibration goes on from there. */
  maxCalls?: number;
}

/** Makes the calls of one invocation: a few at a time, with retries, within the limits. */
export interface Calls {
  /** Throws now if the runner lacks its key or program. */
  prepare(settings: RunnerSettings): Promise<unknown>;
  /** Shares the tasks out among the workers. After a fault, those under way still finish. */
  work(tasks: readonly (() => Promise<void>)[]): Promise<void>;
  /** Null if there is no valid answer yet. */
  ask<Valid extends { valid: true }>(call: Call<Valid>): Promise<Valid | null>;
  /** The manual runner's packets that have no answer yet. */
  waiting: Packet[];
  spent: { calls: number; tokens: Usage };
}

export const TRIES = 3;
const DEFAULT_JOBS = 4;
/** By the number of tries so far, where the server does not say how long to wait. */
const BACK_OFF_MS: Partial<Record<Cause, number>> = { "rate-limit": 2000, "server-error": 250 };
/** A shorter prompt is not cached, so there is nothing to wait for. */
const CACHED_FROM_CHARACTERS = 4000;
const KEY_CHECK_MS = 3000;
const CACHE_WAIT_MS = 30_000;

export function openCalls(session: Session, { jobs, maxCalls }: CallLimits): Calls {
  const signal = AbortSignal.any(session.signal ? [session.signal] : []);
  setMaxListeners(0, signal);
  const limit = pLimit(jobs ?? DEFAULT_JOBS);
  const pacing = startPacing(signal);
  const runners = new Map<string, Promise<Runner>>();
  const waiting: Packet[] = [];
  const spent = { calls: 0, tokens: NO_USAGE };
  const faults: unknown[] = [];

  function prepare(settings: RunnerSettings): Promise<Runner> {
    const key = hashOf(settings);
    const runner = runners.get(key) ?? openRunner(settings, session.workspace.repository.root);
    runners.set(key, runner);
    return runner;
  }

  async function work(tasks: readonly (() => Promise<void>)[]): Promise<void> {
    await limit.map(tasks, async (task) => {
      if (faults.length === 0 && !signal.aborted) await task().catch((fault) => faults.push(fault));
    });
    signal.throwIfAborted();
    if (faults.length > 0) throw faults[0];
  }

  /** A server's first call goes alone, to try the key; so does a long prompt's, to fill the cache. */
  async function waitForTurn({ settings, prompt }: Call<never>): Promise<() => void> {
    if (!callsModel(settings.runner)) return () => undefined;
    const cached = prompt.system.length + prompt.task.length >= CACHED_FROM_CHARACTERS;
    const leads = [
      cached ? await pacing.lead(hashOf([settings, prompt]), CACHE_WAIT_MS) : undefined,
      await pacing.lead(hashOf(settings), KEY_CHECK_MS),
    ];
    return () => {
      for (const letGo of leads) letGo?.();
    };
  }

  function mayCall({ runner }: RunnerSettings): boolean {
    if (faults.length > 0) return false;
    if (runner === "manual") return true;
    if (maxCalls !== undefined && spent.calls >= maxCalls) {
      session.note(`Stopped at --max-calls ${maxCalls}. Run it again to go on from here.`);
      return false;
    }
    spent.calls++;
    return true;
  }

  async function ask<Valid extends { valid: true }>(call: Call<Valid>): Promise<Valid | null> {
    const runner = await prepare(call.settings);
    const onStart = await waitForTurn(call as Call<never>);
    try {
      for (let tries = 1; tries <= TRIES; tries++) {
        await pacing.pace();
        if (!mayCall(call.settings)) return null;
        const outcome = await attempt(call, runner, tries, onStart);
        if (outcome?.valid !== false) return outcome;
        onStart();
      }
      return null;
    } catch (fault) {
      // Noted before the waiting calls are let go, so that they do not try a wrong key too.
      faults.push(fault);
      throw fault;
    } finally {
      onStart();
    }
  }

  async function attempt<Valid extends { valid: true }>(
    call: Call<Valid>,
    runner: Runner,
    tries: number,
    onStart: () => void,
  ): Promise<Valid | Invalid | null> {
    const { scene, prompt, title } = call;
    const started = Date.now();
    const key = hashOf([session.workspace.dir, call.identity, call.failures + tries], 16);
    const sandbox = lazySandbox(scene);
    const { diff, changed } = scene.staged;
    const { layOut } = scene;
    const shown = { ...prompt, diff, changed, base: BASE, schema: call.schema };
    try {
      const reply = await runner({
        ...shown,
        key,
        sandbox: sandbox.make,
        layOut,
        pace: pacing.pace,
        onStart,
        signal,
      });
      if (reply.status === "waiting") {
        waiting.push(reply.packet);
        return null;
      }
      // A packet joins the count only once it has come back.
      if (call.settings.runner === "manual") session.emit({ type: "queued", calls: 1 });
      const outcome: Valid | Invalid =
        reply.status === "complete"
          ? call.read(reply, reply.root ?? sandbox.path())
          : { valid: false, cause: reply.cause, detail: reply.detail };
      if (reply.status === "invalid") {
        pacing.coolDown(reply.retryAfterMs ?? (BACK_OFF_MS[reply.cause] ?? 0) * tries);
      }
      spent.tokens = addUsage(spent.tokens, reply.usage ?? NO_USAGE);
      const kept = await call.save(outcome, calledOf(prompt, reply, started));
      if (reply.status === "complete") await reply.settle?.();

      const retrying = !outcome.valid && tries < TRIES && call.settings.runner !== "manual";
      const message = outcome.valid
        ? title
        : `${title}: INVALID (${outcome.cause}): ${outcome.detail}${reply.output && `; the raw text is in ${kept}`}`;
      session.emit({ type: "called", message, valid: outcome.valid, retrying });
      return outcome;
    } finally {
      await sandbox.remove();
    }
  }

  return { prepare, work, ask, waiting, spent };
}

function calledOf(
  sent: Prompt,
  reply: Exclude<Reply, { status: "waiting" }>,
  started: number,
): Called {
  const { output, toolCalls, usage, answeredBy } = reply;
  const seconds = (Date.now() - started) / 1000;
  return {
    at: new Date(started).toISOString(),
    seconds,
    sent,
    output,
    toolCalls,
    usage,
    answeredBy,
  };
}

interface LazySandbox {
  make(): Promise<string>;
  /** Null if nobody asked for it. */
  path(): string | null;
  remove(): Promise<void>;
}

/** A model that reads only the diff never costs a checkout. */
function lazySandbox(scene: Scene): LazySandbox {
  let scratch: string | undefined;
  let making: Promise<void> | undefined;
  const path = (): string | null => (scratch ? join(scratch, "repo") : null);
  return {
    path,
    async make() {
      scratch ??= makeScratch();
      making ??= scene.layOut(path() as string);
      await making;
      return path() as string;
    },
    async remove() {
      if (scratch) await removeScratch(scratch);
    },
  };
}
