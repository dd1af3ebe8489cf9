// Puts the streamed pieces of a chat completion together into one answer.

import * as z from "zod";
import { NO_USAGE, type Usage } from "../model/call.ts";
import { checkSize } from "./conversation.ts";
import { eventsOf } from "./event-stream.ts";
import { count, text, usageOf } from "./openai-api.ts";

/** Mistral's reasoning models send a list, in which the thoughts are parts without `text`. */
const Parts = z
  .array(z.object({ type: text, text }))
  .transform((parts) => parts.map((part) => (part.type === "text" && part.text) || "").join(""));

/** A piece of reasoning as OpenRouter sends it. It keeps all its fields, since it is sent back. */
const Detail = z.looseObject({ type: text, index: count, text, summary: text, signature: text });
type Detail = z.infer<typeof Detail>;

const Delta = z.object({
  content: z.union([text, Parts]),
  refusal: text,
  reasoning_content: text,
  reasoning_details: z.array(Detail).nullish(),
  tool_calls: z
    .array(
      z.object({
        index: count,
        id: text,
        function: z.object({ name: text, arguments: text }).nullish(),
        extra_content: z.unknown().optional(),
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

interface Call {
  id: string;
  index: number | null | undefined;
  name: string;
  arguments: string;
  /** Where Gemini puts the signature of its thoughts. */
  extra?: unknown;
}

/** One answer of a chat completions server, put together from its pieces. */
export interface Completion {
  content: string;
  refusal: string;
  reasoning: string;
  details: Detail[];
  calls: Call[];
  /** Null if the server never said that the reply was over. */
  finish: string | null;
  usage: Usage;
  model: string | null;
}

/** Throws an error that the server sends in place of the reply. */
export async function readCompletion(response: Response, onStart: () => void): Promise<Completion> {
  const completion: Completion = {
    content: "",
    refusal: "",
    reasoning: "",
    details: [],
    calls: [],
    finish: null,
    usage: NO_USAGE,
    model: null,
  };
  for await (const chunk of eventsOf(response, Chunk, onStart)) {
    add(completion, chunk);
    checkSize(sizeOf(completion));
  }
  return completion;
}

function sizeOf({ content, refusal, reasoning, details, calls }: Completion): number {
  const texts = [
    ...details.map((detail) => detail.text ?? detail.summary ?? ""),
    ...calls.map((call) => call.arguments),
  ];
  return [content, refusal, reasoning, ...texts].reduce((size, { length }) => size + length, 0);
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
  for (const detail of delta?.reasoning_details ?? []) addDetail(completion.details, detail);
  for (const { index, id, function: part, extra_content: extra } of delta?.tool_calls ?? []) {
    const { calls } = completion;
    let call = calls.findLast((open) => open.index === (index ?? open.index));
    // Some servers give every call the index 0, or none; then only a name shows where one starts.
    if (!call || (part?.name && call.name && id !== call.id)) {
      call = { id: id || `call_${calls.length}`, index, name: "", arguments: "" };
      calls.push(call);
    }
    call.name ||= part?.name ?? "";
    call.arguments += part?.arguments ?? "";
    call.extra ??= extra ?? undefined;
  }
  if (chunk.usage) {
    const { prompt_tokens, prompt_tokens_details, completion_tokens } = chunk.usage;
    const cached = prompt_tokens_details?.cached_tokens;
    completion.usage = usageOf(prompt_tokens, cached, completion_tokens);
  }
}

/** A text comes in pieces, and its signature, which comes last, holds only for the whole. */
function addDetail(details: Detail[], piece: Detail): void {
  const last = details.at(-1);
  const field = piece.type === "reasoning.summary" ? "summary" : "text";
  const goesOn = last && last.type === piece.type && last.index === piece.index && !last.signature;
  if (!goesOn || piece.type === "reasoning.encrypted") {
    details.push(piece);
    return;
  }
  const whole = (last[field] ?? "") + (piece[field] ?? "");
  for (const [name, value] of Object.entries(piece)) last[name] ||= value;
  last[field] = whole;
}
