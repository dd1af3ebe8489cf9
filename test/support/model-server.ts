import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";

/**
 * A loopback server that streams the Messages, chat completions and Responses protocols. It ends
 * with the test file. It lives in the test's process, so start a client with `spawn`, not `spawnSync`.
 *
 * `script(call)` decides each answer, and may be async. A call is
 *   { system, task, model, tools, results, turn, schema, path, headers, body }
 * where `tools` are the names on offer, `results` are `{ text, failed }` for each tool used so far,
 * `turn` counts from 0 in each conversation, and `schema` is the JSON Schema asked for, if any.
 *
 * An answer is a text, or `{ text, uses: [{ name, input }], stop, usage }`, or one of FAULTS.
 */
export async function modelServer(script) {
  const calls = [];
  const server = createServer(async (request, response) => {
    const path = request.url.split("?")[0];
    const protocol = PROTOCOLS[path];
    if (!protocol || request.method !== "POST") return send(response, failing(404, "not_found"));
    const body = await json(request);
    const turn = (body.messages ?? body.input).filter(({ role }) => role === "assistant").length;
    const { headers } = request;
    const call = { ...protocol.read(body), model: body.model, turn, path, headers, body };
    const id = calls.push(call);
    // A script that has run out must fail the test, not leave its client waiting.
    const given = (await script(call)) ?? failing(500, "the script has no answer");
    const answer = typeof given === "string" ? { text: given } : given;
    if (answer.status) return send(response, answer);

    const uses = (answer.uses ?? []).map((use, index) => ({ id: `use_${id}_${index}`, ...use }));
    const stop = answer.stop ?? (uses.length > 0 ? "tool_use" : "end_turn");
    const { text = "", usage = USAGE } = answer;
    const events = protocol.write({ id, model: body.model, text, uses, stop, usage });
    response.writeHead(200, { "content-type": "text/event-stream" });
    if (!answer.breaks) return response.end(events.join(""));
    response.write(events.slice(0, 3).join(""), () => BREAKS[answer.breaks](response));
  });
  server.on("connection", (socket) => socket.unref());
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  const url = `http://127.0.0.1:${server.address().port}`;
  const env = {
    ANTHROPIC_BASE_URL: url,
    ANTHROPIC_API_KEY: "test-key-anthropic",
    OPENAI_BASE_URL: `${url}/v1`,
    OPENAI_API_KEY: "test-key-openai",
  };
  return { url, calls, env };
}

/** A script that gives these answers in order, and the last one from then on. */
export function inOrder(...answers) {
  return () => (answers.length > 1 ? answers.shift() : answers[0]);
}

/** An HTTP error in the shape that both protocols share. */
export function failing(status, type, message = type, headers = {}) {
  const body = JSON.stringify({ type: "error", error: { type: `${type}_error`, message } });
  return { status, body, headers: { "content-type": "application/json", ...headers } };
}

const page = (status) => ({
  status,
  headers: { "content-type": "text/html" },
  body: "<!doctype html><html><body>Sign in to the network</body></html>",
});

const HALF = "src/a.ts:1: The request has no";

export const FAULTS = {
  unauthorized: failing(401, "authentication", "invalid key"),
  rateLimited: failing(429, "rate_limit", "slow down", { "retry-after": "1" }),
  overloaded: failing(529, "overloaded"),
  htmlPage: page(200),
  badGateway: page(502),
  reset: { text: HALF, breaks: "reset" },
  stall: { text: HALF, breaks: "stall" },
  /** The response ends in good order, but the reply in it does not. */
  unfinished: { text: HALF, breaks: "end" },
  overloadedMidStream: { text: HALF, breaks: "error" },
  refusal: { stop: "refusal" },
  cutOff: { text: HALF, stop: "max_tokens" },
  empty: { text: "" },
};

/** What an answer says that it cost, unless it has a `usage`. */
export const USAGE = { input: 100, cached: 40, output: 20 };

const BREAKS = {
  reset: (response) => response.destroy(),
  stall: () => {},
  end: (response) => response.end(),
  error: (response) => response.end(`event: error\ndata: ${FAULTS.overloaded.body}\n\n`),
};

function send(response, { status, headers, body }) {
  response.writeHead(status, headers).end(body);
}

const blocksOf = (content) =>
  typeof content === "string" ? [{ type: "text", text: content }] : (content ?? []);
const textOf = (content) =>
  blocksOf(content)
    .flatMap((block) => block.text ?? [])
    .join("\n");
const saidBy = (role, messages) => messages.filter((message) => message.role === role);
/** Real servers send a text in pieces, which the client has to join. */
const halves = (text) => [text.slice(0, text.length >> 1), text.slice(text.length >> 1)];

const event = (type, data) => `event: ${type}\ndata: ${JSON.stringify({ type, ...data })}\n\n`;

const messagesProtocol = {
  read: ({ system, messages, tools = [], output_config }) => ({
    system: textOf(system),
    task: saidBy("user", messages)
      .map(({ content }) => textOf(content))
      .filter(Boolean)
      .join("\n"),
    tools: tools.map(({ name }) => name),
    schema: output_config?.format?.schema,
    results: messages
      .flatMap(({ content }) => blocksOf(content))
      .filter(({ type }) => type === "tool_result")
      // Claude Code sends them in the order in which they ended.
      .sort((a, b) => a.tool_use_id.localeCompare(b.tool_use_id, "en", { numeric: true }))
      .map(({ content, is_error }) => ({ text: textOf(content), failed: is_error === true })),
  }),
  write({ id, model, text, uses, stop, usage: { input, cached, output } }) {
    const blocks = uses.map(({ input, ...use }) => ({
      start: { type: "tool_use", ...use, input: {} },
      deltas: halves(JSON.stringify(input)).map((partial_json) => ({
        type: "input_json_delta",
        partial_json,
      })),
    }));
    if (text) {
      const deltas = halves(text).map((text) => ({ type: "text_delta", text }));
      blocks.unshift({ start: { type: "text", text: "" }, deltas });
    }
    const usage = { input_tokens: input, cache_read_input_tokens: cached, output_tokens: 1 };
    const message = { id: `msg_${id}`, type: "message", role: "assistant", content: [] };
    return [
      event("message_start", { message: { ...message, model, stop_reason: null, usage } }),
      ...blocks.flatMap(({ start, deltas }, index) => [
        event("content_block_start", { index, content_block: start }),
        ...deltas.map((delta) => event("content_block_delta", { index, delta })),
        event("content_block_stop", { index }),
      ]),
      event("message_delta", {
        delta: { stop_reason: stop, stop_sequence: null },
        usage: { output_tokens: output },
      }),
      event("message_stop"),
    ];
  },
};

const FINISH_REASONS = {
  end_turn: "stop",
  tool_use: "tool_calls",
  max_tokens: "length",
  refusal: "content_filter",
};

const chatProtocol = {
  read: ({ messages, tools = [], response_format }) => ({
    system: textOf(saidBy("system", messages)[0]?.content),
    task: textOf(saidBy("user", messages)[0].content),
    tools: tools.map((tool) => tool.function.name),
    schema: response_format?.json_schema?.schema,
    // This protocol has no way to mark a tool's failure.
    results: saidBy("tool", messages).map(({ content }) => ({ text: textOf(content) })),
  }),
  write({ model, text, uses, stop, usage: { input, cached, output } }) {
    const event = (data) => `data: ${JSON.stringify({ model, ...data })}\n\n`;
    const delta = (delta, finish_reason = null) => event({ choices: [{ delta, finish_reason }] });
    const usage = {
      prompt_tokens: input + cached,
      prompt_tokens_details: { cached_tokens: cached },
      completion_tokens: output,
    };
    return [
      delta({ role: "assistant", content: null }),
      ...halves(text).map((content) => delta({ content })),
      ...uses.flatMap(({ id, name, input }, index) => [
        delta({ tool_calls: [{ index, id, type: "function", function: { name } }] }),
        ...halves(JSON.stringify(input)).map((part) =>
          delta({ tool_calls: [{ index, function: { arguments: part } }] }),
        ),
      ]),
      delta({}, FINISH_REASONS[stop] ?? stop),
      event({ choices: [], usage }),
      "data: [DONE]\n\n",
    ];
  },
};

const INCOMPLETE = { max_tokens: "max_output_tokens", refusal: "content_filter" };

const responsesProtocol = {
  read: ({ instructions = "", input, tools = [], text }) => ({
    system: instructions,
    task: textOf(saidBy("user", input)[0].content),
    tools: tools.map(({ name }) => name),
    schema: text?.format?.schema,
    results: input.flatMap(({ type, output }) =>
      type === "function_call_output" ? { text: output } : [],
    ),
  }),
  write({ id, model, text, uses, stop, usage: { input, cached, output } }) {
    const items = [
      { type: "reasoning", id: `rs_${id}`, summary: [], encrypted_content: `sealed_${id}` },
      { type: "message", role: "assistant", content: [{ type: "output_text", text }] },
      ...uses.map(({ id, name, input }) => ({
        type: "function_call",
        call_id: id,
        name,
        arguments: JSON.stringify(input),
      })),
    ];
    const reason = INCOMPLETE[stop];
    const status = reason ? "incomplete" : "completed";
    const usage = {
      input_tokens: input + cached,
      input_tokens_details: { cached_tokens: cached },
      output_tokens: output,
    };
    const incomplete_details = reason ? { reason } : null;
    return [
      event("response.created", { response: { status: "in_progress", error: null, output: [] } }),
      ...halves(text).map((delta) => event("response.output_text.delta", { delta })),
      ...items.map((item) => event("response.output_item.done", { item })),
      event(`response.${status}`, {
        response: { status, model, error: null, incomplete_details, output: items, usage },
      }),
    ];
  },
};

const PROTOCOLS = {
  "/v1/messages": messagesProtocol,
  "/v1/chat/completions": chatProtocol,
  "/v1/responses": responsesProtocol,
};
