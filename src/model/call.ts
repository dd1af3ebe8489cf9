// What one call to a reviewer, judge or author is sent, and how it can end.

import * as z from "zod";

/** All that a model or a program is told. */
export interface Prompt {
  /** Its instructions. For a reviewer, the charter with its placeholders and git commands filled in. */
  system: string;
  task: string;
}

export const ToolCall = z.object({
  name: z.string(),
  input: z.unknown(),
  /** The start of what the tool answered, where the runner shows it. */
  result: z.string().optional(),
});
export type ToolCall = z.infer<typeof ToolCall>;

/** Tokens. `input` leaves out those read from a prompt cache. */
export const Usage = z.object({ input: z.number(), cached: z.number(), output: z.number() });
export type Usage = z.infer<typeof Usage>;

export const NO_USAGE: Usage = { input: 0, cached: 0, output: 0 };

export function addUsage(a: Usage, b: Usage): Usage {
  return { input: a.input + b.input, cached: a.cached + b.cached, output: a.output + b.output };
}

/** Why a review did not complete. */
export const Cause = z.enum([
  "crash",
  "timeout",
  "rate-limit",
  "server-error",
  "refusal",
  "cut-off",
  "empty",
  "too-long",
  "unreadable",
  "no-review",
]);
export type Cause = z.infer<typeof Cause>;

export const Invalid = z.object({ valid: z.literal(false), cause: Cause, detail: z.string() });
export type Invalid = z.infer<typeof Invalid>;
