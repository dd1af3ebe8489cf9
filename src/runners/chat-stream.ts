// Puts the streamed pieces of a chat completion together into one answer.

import * as z from "zod";
import { NO_USAGE, type Usage } from "../model/call.ts";
import { LIMITS } from "../model/limits.ts";
import { oneLine } from "../model/wording.ts";

// Servers differ in what they leave out and what they send as null, so every field is optional.
const text = z.string().nullish();
const count = z.number().nullish();

const Delta = z.object({
  content: text,
  refusal: text,
  reasoning_content: text,
  tool_calls: z
    .array(
      z.object({
        index: count,
        id: text,
        function: z.object({ name: text, arguments: text }).nullish(),
      }),
    )
    .nullish(),
});

const Chunk = z.object({
  model: text,
  error: z.unknown().optional(),
  choices: z
    .array(z.object({ delta: Delta.nullish(), message: Delta.nullish(), finish_reason: text }))
    .nullish(),
  usage: z
    .object({
      prompt_tokens: count,
      completion_tokens: count,
      prompt_tokens_details: z.object({ cached_tokens: count }).nullish(),
    })
    .nullish(),
});

/** One answer of a chat completions server, put together from its pieces. */
export interface Completion {
  content: string;
  refusal: string;
  reasoning: string;
  calls: { id: string; index: number | null | undefined; name: string; arguments: string }[];
  /** Null if the server never said that the reply was over. */
  finish: string | null;
  usage: Usage;
  model: string | null;
}

/** Null if the reply passes the size limit. Throws an error that the server sends in its place. */
export async function readCompletion(
  response: Response,
  onStart: () => void,
): Promise<Completion | null> {
  const completion: Completion = {
    content: "",
    refusal: "",
    reasoning: "",
    calls: [],
    finish: null,
    usage: NO_USAGE,
    model: null,
  };
  // Some servers answer in one piece although they were asked to stream.
  const whole = /\bjson\b/.test(response.headers.get("content-type") ?? "");
  let pending = "";
  let started = false;
  const take = (data: string): void => {
    if (!data || data === "[DONE]") return;
    add(completion, chunkOf(data));
    if (!started) onStart();
    started = true;
  };
  for await (const piece of response.body?.pipeThrough(new TextDecoderStream()) ?? []) {
    pending += piece;
    if (!whole && piece.includes("\n")) {
      const lines = pending.split("\n");
      pending = lines.pop() ?? "";
      for (const data of lines.map(dataOf)) {
        // A proxy may hold the response open after this.
        if (data === "[DONE]") return sizeOf(completion) > LIMITS.reviewBytes ? null : completion;
        take(data);
      }
    }
    if (pending.length + sizeOf(completion) > LIMITS.reviewBytes) return null;
  }
  take(whole ? pending : dataOf(pending));
  return completion;
}

function dataOf(line: string): string {
  return line.startsWith("data:") ? line.slice("data:".length).trim() : "";
}

function sizeOf({ content, refusal, reasoning, calls }: Completion): number {
  const said = content.length + refusal.length + reasoning.length;
  return calls.reduce((size, call) => size + call.arguments.length, said);
}

function chunkOf(data: string): z.infer<typeof Chunk> {
  try {
    return Chunk.parse(JSON.parse(data));
  } catch {
    throw new Error(`the server sent something that is no chat completion: ${oneLine(data, 100)}`);
  }
}

function add(completion: Completion, chunk: z.infer<typeof Chunk>): void {
  if (chunk.error) throw new Error(JSON.stringify(chunk.error));
  const choice = chunk.choices?.[0];
  const delta = choice?.delta ?? choice?.message;
  completion.model = chunk.model || completion.model;
  completion.finish = choice?.finish_reason || completion.finish;
  completion.content += delta?.content ?? "";
  completion.refusal += delta?.refusal ?? "";
  completion.reasoning += delta?.reasoning_content ?? "";
  for (const { index, id, function: part } of delta?.tool_calls ?? []) {
    const { calls } = completion;
    let call = calls.findLast((open) => open.index === (index ?? open.index));
    // Some servers give every call the index 0, or none; then only a name shows where one starts.
    if (!call || (part?.name && call.name && id !== call.id)) {
      call = { id: id || `call_${calls.length}`, index, name: "", arguments: "" };
      calls.push(call);
    }
    call.name ||= part?.name ?? "";
    call.arguments += part?.arguments ?? "";
  }
  if (chunk.usage) {
    const cached = chunk.usage.prompt_tokens_details?.cached_tokens ?? 0;
    const input = (chunk.usage.prompt_tokens ?? cached) - cached;
    completion.usage = { input, cached, output: chunk.usage.completion_tokens ?? 0 };
  }
}
