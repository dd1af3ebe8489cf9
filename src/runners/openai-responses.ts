// The Responses API, the only one in which OpenAI's own models both reason and use tools.

import * as z from "zod";
import { checkSize, REFUSED, stoppedWith, type Turn } from "./conversation.ts";
import { eventsOf } from "./event-stream.ts";
import { UNFINISHED } from "./http-failure.ts";
import { type Api, count, inputOf, text, usageOf } from "./openai-api.ts";

/** A message, a tool call or reasoning. It keeps all its fields, since it is sent back. */
const Item = z.looseObject({
  type: z.string(),
  phase: text,
  content: z.array(z.looseObject({ text, refusal: text })).nullish(),
  call_id: text,
  name: text,
  arguments: text,
});
type Item = z.infer<typeof Item>;

const Answer = z.object({
  status: text,
  model: text,
  error: z.unknown().optional(),
  incomplete_details: z.object({ reason: text }).nullish(),
  output: z.array(Item).nullish(),
  usage: z
    .object({
      input_tokens: count,
      output_tokens: count,
      input_tokens_details: z.object({ cached_tokens: count }).nullish(),
    })
    .nullish(),
});
type Answer = z.infer<typeof Answer>;

/** A server that does not stream sends the answer itself in place of events. */
const Event = Answer.extend({
  type: text,
  code: z.unknown().optional(),
  message: text,
  delta: text,
  item: Item.nullish(),
  response: Answer.nullish(),
});

export const RESPONSES: Api = {
  path: "/responses",
  body: ({ model, effort, system, task, history, tools, schema, sealedReasoning }) => ({
    model,
    instructions: system || undefined,
    input: [{ role: "user", content: task }, ...history],
    // Strict is the default here, and would make the model fill in every optional argument.
    tools: tools?.map(({ schema: parameters, ...tool }) => ({
      type: "function",
      ...tool,
      parameters,
      strict: false,
    })),
    stream: true,
    // By default the server would keep the user's code.
    store: false,
    include: tools && sealedReasoning ? ["reasoning.encrypted_content"] : undefined,
    reasoning: effort && { effort },
    text: schema && { format: { type: "json_schema", name: "answer", schema, strict: false } },
  }),
  async read(response, onStart) {
    const items: Item[] = [];
    let size = 0;
    for await (const event of eventsOf(response, Event, onStart)) {
      const answer = event.response ?? event;
      if (answer.error || event.type === "error")
        throw new Error(JSON.stringify(answer.error ?? event));
      size += event.delta?.length ?? 0;
      checkSize(size);
      if (event.type === "response.output_item.done" && event.item) items.push(event.item);
      const status = answer.status ?? event.type?.replace(/^response\./, "");
      if (status !== "completed" && status !== "incomplete") continue;
      // Some gateways leave the last event's list empty.
      const said = answer.output?.length ? answer.output : items;
      return { turn: turnOf({ ...answer, status }, said), said };
    }
    throw new Error(UNFINISHED);
  },
  toolResult: ({ id, text }) => ({ type: "function_call_output", call_id: id, output: text }),
};

function turnOf({ status, incomplete_details, usage, model }: Answer, items: Item[]): Turn {
  const messages = items.filter(({ type }) => type === "message");
  // The model may first say what it is about to do, which would spoil a judge's JSON.
  const final = messages.filter(({ phase }) => phase !== "commentary");
  const parts = (final.length > 0 ? final : messages).map(({ content }) => content ?? []);
  const cached = usage?.input_tokens_details?.cached_tokens;
  const turn = {
    text: parts.map((some) => some.map((part) => part.text ?? "").join("")).join("\n\n"),
    uses: [],
    usage: usageOf(usage?.input_tokens, cached, usage?.output_tokens),
    model: model ?? null,
  };
  const reason = incomplete_details?.reason;
  if (reason === "content_filter" || parts.flat().some(({ refusal }) => refusal))
    return { ...turn, failure: REFUSED };
  if (status !== "completed") return { ...turn, failure: stoppedWith(reason ?? "no reason") };
  const uses = items
    .filter(({ type }) => type === "function_call")
    .map(({ call_id: id, name, arguments: input }) => ({
      id: id ?? "",
      name: name ?? "",
      input: inputOf(input ?? ""),
    }));
  return { ...turn, uses };
}
