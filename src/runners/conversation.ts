// The loop of model turns and tool calls that the API runners share.

import { addUsage, NO_USAGE, type ToolCall, type Usage } from "../model/call.ts";
import { LIMITS, megabytes } from "../model/limits.ts";
import type { Failure, Reply, Request, Trace } from "./runner.ts";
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

/** One model's side of a review. It keeps the messages so far. */
export interface Dialogue {
  /** Sends the results of the last turn's tools, none the first time, and reads the next turn. */
  next(results: (ToolResult & { id: string })[], signal: AbortSignal): Promise<Turn>;
  /** What an error thrown by `next` means. It throws what no second try can mend. */
  explain(error: unknown): Failure;
}

export const MOST_TURNS = 60;
/** How much of a tool's answer goes into the record. */
export const RESULT_KEPT = 500;

/** The tool loop: asks, runs the tools that the model wants, and asks again until it is done. */
export async function converse(
  dialogue: Dialogue,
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
  try {
    let results: Parameters<Dialogue["next"]>[0] = [];
    for (let turns = 0; turns < MOST_TURNS; turns++) {
      if (turns > 0) await request.pace();
      let turn: Turn;
      try {
        turn = await dialogue.next(results, signal);
      } catch (error) {
        request.signal.throwIfAborted();
        return invalid(
          signal.aborted
            ? { cause: "timeout", detail: `no result within ${seconds} s` }
            : dialogue.explain(error),
        );
      }
      trace.output = turn.text;
      trace.usage = addUsage(trace.usage ?? NO_USAGE, turn.usage);
      trace.answeredBy = turn.model;
      if (turn.failure) return invalid(turn.failure);
      if (turn.uses.length === 0) {
        return turn.text.trim() ? { status: "complete", ...trace } : invalid(EMPTY);
      }
      if (turn.text.trim()) trace.interim = [trace.interim ?? [], turn.text].flat().join("\n\n");
      results = [];
      for (const { id, name, input } of turn.uses) {
        const result = await useTool(request, name, input);
        toolCalls.push({ name, input, result: result.text.slice(0, RESULT_KEPT) });
        results.push({ id, ...result });
      }
    }
    return invalid(ENDLESS);
  } finally {
    clearTimeout(timer);
  }
}

export const FLOODED = {
  cause: "too-long",
  detail: `the reply passed ${megabytes(LIMITS.reviewBytes)}`,
} as const;

export const REFUSED = { cause: "refusal", detail: "the model declined to answer" } as const;

export const EMPTY = { cause: "empty", detail: "the model's reply was empty" } as const;

export const ENDLESS = {
  cause: "cut-off",
  detail: `still using tools after ${MOST_TURNS} turns`,
} as const;
