// Makes calls: a few at a time, with retries, within the limits.

import { setMaxListeners } from "node:events";
import { join } from "node:path";
import pLimit from "p-limit";
import type { Prompt } from "../model/call.ts";
import { addUsage, type Cause, type Invalid, NO_USAGE, type Usage } from "../model/call.ts";
import { compare, hashOf } from "../model/hash.ts";
import { RUNNER_KINDS, type RunnerSettings } from "../model/instrument.ts";
import type { Called } from "../model/records.ts";
import { openRunner } from "../runners/open.ts";
import type { Failure, Packet, Reply, Runner } from "../runners/runner.ts";
import { BASE } from "../sandbox/sandbox.ts";
import { makeScratch, removeScratch } from "../system/scratch.ts";
import { shown } from "../workspace/text-file.ts";
import type { Workspace } from "../workspace/workspace.ts";
import type { Voice } from "./events.ts";
import { startPacing } from "./pacing.ts";
import type { Scene } from "./scene.ts";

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
  /** How many of its tries this invocation has used. */
  tried?: number;
  /** Reads and records a reply. `root` is the sandbox that it speaks of, if one was made. */
  answer(
    reply: Ended,
    root: string | null,
    called: Called,
  ): Promise<{ outcome: Valid | Invalid; kept: string }>;
}

type Ended = Exclude<Reply, { status: "waiting" }>;

export function failureOf({ cause, detail }: Failure): Invalid {
  return { valid: false, cause, detail };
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
  /** Tells the progress line of so many more calls. A packet counts only once it has come back. */
  announce(settings: RunnerSettings, calls: number): void;
  /** No further call is started, and `work` throws the first fault. */
  stop(fault: unknown): void;
  /** Aborted with the first fault, or by the user. */
  stopped: AbortSignal;
  /** Null if there is no valid answer yet. */
  ask<Valid extends { valid: true }>(call: Call<Valid>): Promise<Valid | null>;
  /** The manual runner's packets that have no answer yet, in no telling order. */
  readonly waiting: Packet[];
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

export function openCalls(
  workspace: Workspace,
  voice: Voice,
  { jobs, maxCalls }: CallLimits,
): Calls {
  const signal = AbortSignal.any(voice.signal ? [voice.signal] : []);
  setMaxListeners(0, signal);
  const limit = pLimit(jobs ?? DEFAULT_JOBS);
  const pacing = startPacing(signal);
  const runners = new Map<string, Promise<Runner>>();
  const waiting: Packet[] = [];
  const spent = { calls: 0, tokens: NO_USAGE };
  const faulted = new AbortController();
  const stopped = AbortSignal.any([signal, faulted.signal]);
  const stop = (fault: unknown): void => faulted.abort(fault);

  function prepare(settings: RunnerSettings): Promise<Runner> {
    const key = hashOf(settings);
    const runner = runners.get(key) ?? openRunner(settings, workspace.repository.root);
    runners.set(key, runner);
    return runner;
  }

  async function work(tasks: readonly (() => Promise<void>)[]): Promise<void> {
    await limit.map(tasks, async (task) => {
      if (!stopped.aborted) await task().catch(stop);
    });
    signal.throwIfAborted();
    stopped.throwIfAborted();
  }

  function announce({ runner }: RunnerSettings, calls: number): void {
    if (calls > 0 && !RUNNER_KINDS[runner].byHand) voice.emit({ type: "queued", calls });
  }

  /** A server's first call goes alone, to try the key; so does a long prompt's, to fill the cache. */
  async function waitForTurn({ settings, prompt }: Call<never>): Promise<() => void> {
    if (!RUNNER_KINDS[settings.runner].callsModel) return () => undefined;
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
    if (faulted.signal.aborted) return false;
    if (RUNNER_KINDS[runner].byHand) return true;
    if (maxCalls !== undefined && spent.calls >= maxCalls) {
      voice.note(`Stopped at --max-calls ${maxCalls}. Run it again to go on from here.`);
      return false;
    }
    spent.calls++;
    return true;
  }

  async function ask<Valid extends { valid: true }>(call: Call<Valid>): Promise<Valid | null> {
    const runner = await prepare(call.settings);
    const onStart = await waitForTurn(call as Call<never>);
    try {
      for (let tries = (call.tried ?? 0) + 1; tries <= TRIES; tries++) {
        await pacing.pace();
        if (!mayCall(call.settings)) return null;
        const outcome = await attempt(call, runner, tries, onStart);
        if (outcome?.valid !== false) return outcome;
        onStart();
      }
      return null;
    } catch (fault) {
      // Noted before the waiting calls are let go, so that they do not try a wrong key too.
      stop(fault);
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
    const { byHand } = RUNNER_KINDS[call.settings.runner];
    const started = Date.now();
    const key = hashOf(
      [workspace.dir, call.identity, call.failures + tries - (call.tried ?? 0)],
      16,
    );
    const sandbox = lazySandbox(scene);
    const { diff, changed } = scene.staged;
    const { layOut, history } = scene;
    const given = { ...prompt, diff, changed, base: BASE, history, schema: call.schema };
    try {
      const reply = await runner({
        ...given,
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
      if (byHand) voice.emit({ type: "queued", calls: 1 });
      if (reply.status === "invalid") {
        pacing.coolDown(reply.retryAfterMs ?? (BACK_OFF_MS[reply.cause] ?? 0) * tries);
      }
      spent.tokens = addUsage(spent.tokens, reply.usage ?? NO_USAGE);
      const root = (reply.status === "complete" && reply.root) || sandbox.path();
      const { outcome, kept } = await call.answer(reply, root, calledOf(prompt, reply, started));
      if (reply.status === "complete") await reply.settle?.();

      const retrying = !outcome.valid && tries < TRIES && !byHand;
      const message = outcome.valid
        ? title
        : `${title}: INVALID (${outcome.cause}): ${outcome.detail}${reply.output && `; the raw text is in ${shown(kept)}`}`;
      voice.emit({ type: "called", message, valid: outcome.valid, retrying });
      return outcome;
    } finally {
      await sandbox.remove();
    }
  }

  return {
    prepare,
    work,
    announce,
    stop,
    stopped,
    ask,
    spent,
    get waiting() {
      return waiting.toSorted((a, b) => compare(a.prompt, b.prompt));
    },
  };
}

function calledOf({ system, task }: Prompt, reply: Ended, started: number): Called {
  const { output, interim, toolCalls, usage, answeredBy } = reply;
  const seconds = (Date.now() - started) / 1000;
  return {
    at: new Date(started).toISOString(),
    seconds,
    sent: { system, task },
    output,
    interim,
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
