// Chat completions, the API that most servers speak.

import { type Completion, readCompletion } from "./chat-stream.ts";
import { REFUSED, stoppedWith, type Turn } from "./conversation.ts";
import { UNFINISHED } from "./http-failure.ts";
import { type Api, inputOf } from "./openai-api.ts";

/** What servers call a reply that the model itself ended. */
const ENDED = /^(stop|stop_sequence|eos|eos_token|end_turn)$/;

export const CHAT: Api = {
  path: "/chat/completions",
  body: ({ model, effort, system, task, history, tools, schema }) => ({
    model,
    messages: [
      ...(system ? [{ role: "system", content: system }] : []),
      { role: "user", content: task },
      ...history,
    ],
    tools: tools?.map(({ schema: parameters, ...tool }) => ({
      type: "function",
      function: { ...tool, parameters },
    })),
    stream: true,
    stream_options: { include_usage: true },
    reasoning_effort: effort,
    response_format: schema && { type: "json_schema", json_schema: { name: "answer", schema } },
  }),
  async read(response, onStart) {
    const completion = await readCompletion(response, onStart);
    return { turn: turnOf(completion), said: [assistantMessage(completion)] };
  },
  toolResult: ({ id, text }) => ({ role: "tool", tool_call_id: id, content: text }),
};

/** DeepSeek, OpenRouter and Gemini each refuse a later turn that lacks the model's reasoning. */
function assistantMessage({ content, reasoning, details, calls }: Completion): object {
  return {
    role: "assistant",
    content,
    reasoning_content: reasoning || undefined,
    reasoning_details: details.length > 0 ? details : undefined,
    tool_calls: calls.map(({ id, name, arguments: input, extra }) => ({
      id,
      type: "function",
      // Servers parse the arguments of earlier turns, and fail on those that are not JSON.
      function: { name, arguments: JSON.stringify(inputOf(input)) },
      extra_content: extra,
    })),
  };
}

function turnOf({ content, refusal, calls, finish, usage, model }: Completion): Turn {
  if (!finish) throw new Error(UNFINISHED);
  const turn = { text: content, uses: [], usage, model };
  if (refusal || finish === "content_filter") return { ...turn, failure: REFUSED };
  if (!ENDED.test(finish) && !(finish === "tool_calls" && calls.length > 0))
    return { ...turn, failure: stoppedWith(finish) };
  const uses = calls.map(({ id, name, arguments: input }) => ({ id, name, input: inputOf(input) }));
  return { ...turn, uses };
}
