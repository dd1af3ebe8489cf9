// What the two APIs of the `openai` runner have in common.

import * as z from "zod";
import type { Usage } from "../model/call.ts";
import type { Answered, Turn } from "./conversation.ts";
import type { toolDefinitions } from "./tools.ts";

/** All that one request says. */
export interface Question {
  model: string;
  effort: string | undefined;
  system: string;
  task: string;
  /** What the model and its tools have said since the task, in the API's own form. */
  history: readonly object[];
  tools: ReturnType<typeof toolDefinitions> | undefined;
  schema: object | undefined;
  /** Whether to ask for the model's reasoning, sealed, in order to send it back. */
  sealedReasoning: boolean;
}

/** One way to write a request and to read its answer. */
export interface Api {
  path: string;
  body(question: Question): object;
  /** `said` is the answer as the next request has to repeat it. */
  read(response: Response, onStart: () => void): Promise<{ turn: Turn; said: object[] }>;
  toolResult(result: Answered): object;
}

// Servers differ in what they leave out and what they send as null, so every field is optional.
export const text = z.string().nullish();
export const count = z.number().nullish();
type Count = z.infer<typeof count>;

export function usageOf(prompt: Count, fromCache: Count, output: Count): Usage {
  const [all, cached] = [prompt ?? 0, fromCache ?? 0];
  // The prompt's count holds the cached tokens too, except at some gateways.
  return { input: all < cached ? all : all - cached, cached, output: output ?? 0 };
}

/** Arguments that are not JSON count as none, and the tool then says what it lacks. */
export function inputOf(json: string): unknown {
  try {
    return JSON.parse(json);
  } catch {
    return {};
  }
}
