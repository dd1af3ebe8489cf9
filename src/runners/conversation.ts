// The loop of model turns and tool calls that the API runners share.

import { setTimeout as sleep } from "node:timers/promises";
import { addUsage, NO_USAGE, type ToolCall, type Usage } from "../model/call.ts";
import { InputError } from "../model/errors.ts";
import { LIMITS, megabytes } from "../model/limits.ts";
import { watchPrompt } from "./cut-prompt.ts";
import { explainHttp, isOutage, type Target } from "./http-failure.ts";
import type { Failure, Reply, Request, Trace } from "./runner.ts";
import { withoutThoughts } from "./thoughts.ts";
import { type ToolResult, useTool } from "./tools.ts";

export interface ToolUse {
  id: string;
  name: string;
  input: unknown;
}

/** One answer of the model. With no `uses` and no `failure`, its text is the review. */
export interface Turn {
  text: string;
  uses: ToolUse[];
  usage: Usage;
  model: string | null;
  failure?: Failure;
}

/** What a tool gave for the use with this id. */
export type Answered = ToolResult & { id: string };

/** One model's side of a review. It keeps the messages so far. */
export interface Dialogue {
  /** Sends the messages and adds the answer to them. If it throws, they are as they were. */
  ask(signal: AbortSignal): Promise<Turn>;
  add(results: Answered[]): void;
}

export const MOST_TURNS = 60;
/** How much of a tool's answer goes into the record. */
export const RESULT_KEPT = 500;
/** The wait before each new try of a later turn, unless the server names one. */
const BACK_OFF_MS = [500, 4000];
const LONGEST_WAIT_MS = 60_000;

/** The tool loop: asks, runs the tools that the model wants, and asks again until it is done. */
export async function converse(
  dialogue: Dialogue,
  target: Target,
  request: Request,
  seconds: number,
): Promise<Reply> {
  const toolCalls: ToolCall[] = [];
  const trace: Trace = { output: "", toolCalls, usage: NO_USAGE, answeredBy: null };
  const invalid = (failure: Failure): Reply => ({
    status: "invalid",
    ...failure,
    ...trace,
  });
  const deadline = new AbortController();
  const timer = setTimeout(() => deadline.abort(), seconds * 1000);
  const signal = AbortSignal.any([request.signal, deadline.signal]);
  const prompt = watchPrompt();
  prompt.add(`${request.system}\n${request.task}`);
  try {
    for (let turns = 0; turns < (request.maxTurns ?? MOST_TURNS); turns++) {
      if (turns > 0) await request.pace();
      // A failed first request is retried as a new run. A later one is retried here, so that the
      // turns already paid for are not lost.
      const turn = await nextTurn(dialogue, target, turns > 0 ? BACK_OFF_MS : [], signal).catch(
        (error: unknown): Failure => {
          request.signal.throwIfAborted();
          if (!signal.aborted) throw error;
          return { cause: "timeout", detail: `no result within ${seconds} s` };
        },
      );
      if ("cause" in turn) return invalid(turn);
      trace.output = turn.text;
      trace.usage = addUsage(trace.usage ?? NO_USAGE, turn.usage);
      trace.answeredBy = turn.model;
      const failure = prompt.check(turn.usage) ?? turn.failure;
      if (failure) return invalid(failure);
      if (turn.uses.length === 0) {
        return turn.text.trim() ? { status: "complete", ...trace } : invalid(EMPTY);
      }
      if (turn.text.trim()) trace.interim = [trace.interim ?? [], turn.text].flat().join("\n\n");
      const results: Answered[] = [];
      for (const { id, name, input } of turn.uses) {
        const result = await useTool(request, name, input);
        toolCalls.push({ name, input, result: result.text.slice(0, RESULT_KEPT) });
        results.push({ id, ...result });
        prompt.add(result.text);
      }
      dialogue.add(results);
    }
    return invalid(endless(request.maxTurns));
  } finally {
    clearTimeout(timer);
  }
}

/** Asks once, and after an outage once more for each of `waits`. */
async function nextTurn(
  dialogue: Dialogue,
  target: Target,
  waits: readonly number[],
  signal: AbortSignal,
): Promise<Turn | Failure> {
  try {
    const turn = await dialogue.ask(signal);
    target.answered = true;
    return { ...turn, text: withoutThoughts(turn.text) };
  } catch (error) {
    if (signal.aborted || error instanceof InputError) throw error;
    if (error instanceof Flood) return FLOODED;
    const failure = explainHttp(error, target);
    const wait = failure.retryAfterMs ?? waits[0] ?? 0;
    if (waits.length === 0 || wait > LONGEST_WAIT_MS || !isOutage(error, failure)) return failure;
    await sleep(wait, undefined, { signal });
    return nextTurn(dialogue, target, waits.slice(1), signal);
  }
}

class Flood extends Error {}

/** Ends the run if a reply has grown beyond the limit. */
export function checkSize(characters: number): void {
  if (characters > LIMITS.reviewBytes) throw new Flood();
}

export function stoppedWith(reason: string | null): Failure {
  return { cause: "cut-off", detail: `the reply stopped with ${reason}` };
}

export const FLOODED = {
  cause: "too-long",
  detail: `the reply passed ${megabytes(LIMITS.reviewBytes)}`,
} as const;

export const REFUSED = { cause: "refusal", detail: "the model declined to answer" } as const;

export const EMPTY = { cause: "empty", detail: "the model's reply was empty" } as const;

export function endless(maxTurns?: number): { cause: "cut-off"; detail: string } {
  const detail = maxTurns
    ? `it used up its maxTurns of ${maxTurns}`
    : `still using tools after ${MOST_TURNS} turns`;
  return { cause: "cut-off", detail };
}
