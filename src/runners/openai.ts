// The `openai` runner: a review through any chat completions server.

import { setTimeout as sleep } from "node:timers/promises";
import { NO_USAGE } from "../model/call.ts";
import { InputError, messageOf } from "../model/errors.ts";
import type { RunnerSettings } from "../model/instrument.ts";
import { type Completion, readCompletion } from "./chat-stream.ts";
import { converse, type Dialogue, FLOODED, REFUSED, type Turn } from "./conversation.ts";
import {
  checkAddress,
  explainHttp,
  HttpError,
  isPage,
  retryAfter,
  UNFINISHED,
} from "./http-failure.ts";
import type { OpenRunner, Request } from "./runner.ts";
import { toolDefinitions } from "./tools.ts";

const OPENAI = "https://api.openai.com";
/** The wait before each new try of a later turn, unless the server names one. */
const BACK_OFF_MS = [500, 4000];
/** What servers call a reply that the model itself ended. */
const ENDED = /^(stop|stop_sequence|eos|eos_token|end_turn)$/;

interface Server {
  url: string;
  key: string | undefined;
  /** False once it has turned a JSON Schema down. */
  takesSchema: boolean;
  /** True once the model has answered, which shows that its name and the address are right. */
  answered: boolean;
}

/** Any server that speaks chat completions, with tools that read the sandbox. */
export const open: OpenRunner = (settings) => {
  if (!settings.model) {
    throw new InputError(
      "The openai runner has no `model`.",
      "Name one in the pass or in bebug.yaml, or give --model.",
    );
  }
  const key = process.env.OPENAI_API_KEY?.trim() || undefined;
  const base = settings.baseUrl ?? (process.env.OPENAI_BASE_URL?.trim() || undefined);
  if (!key && !base) {
    throw new InputError(
      "The openai runner has neither a key nor a server: OPENAI_API_KEY and `baseUrl` are not set.",
      "For a local server, set `baseUrl`, such as http://127.0.0.1:11434 for Ollama.",
    );
  }
  const server = { url: endpointOf(base ?? OPENAI), key, takesSchema: true, answered: false };
  return (request) => converse(dialogue(server, settings, request), request, settings.timeout);
};

function endpointOf(base: string): string {
  checkAddress(base, "OPENAI_BASE_URL");
  const url = new URL(base);
  const path = url.pathname.replace(/(\/chat\/completions)?\/*$/, "");
  url.pathname = `${path || "/v1"}/chat/completions`;
  return url.href;
}

function dialogue(server: Server, settings: RunnerSettings, request: Request): Dialogue {
  const model = settings.model as string;
  const messages: object[] = [
    ...(request.system ? [{ role: "system", content: request.system }] : []),
    { role: "user", content: request.task },
  ];
  const tools = settings.diffOnly
    ? undefined
    : toolDefinitions(request).map(({ schema, ...tool }) => ({
        type: "function",
        function: { ...tool, parameters: schema },
      }));

  /** Null if the reply passes the size limit. */
  async function send(waits: readonly number[], signal: AbortSignal): Promise<Completion | null> {
    const schema = server.takesSchema ? request.schema : undefined;
    const body = {
      model,
      messages,
      tools,
      stream: true,
      stream_options: { include_usage: true },
      reasoning_effort: settings.effort === "none" ? undefined : settings.effort,
      response_format: schema && { type: "json_schema", json_schema: { name: "answer", schema } },
    };
    try {
      const completion = await readCompletion(await post(server, body, signal), request.onStart);
      if (completion && !completion.finish) throw new Error(UNFINISHED);
      server.answered = true;
      return completion;
    } catch (error) {
      if (schema && refusesSchema(error)) {
        server.takesSchema = false;
        return send(waits, signal);
      }
      const [wait, ...later] = waits;
      if (wait === undefined || !isOutage(error)) throw error;
      await sleep(retryAfter((error as Partial<HttpError>).headers) ?? wait, undefined, { signal });
      return send(later, signal);
    }
  }

  return {
    async next(results, signal) {
      for (const { id, text } of results)
        messages.push({ role: "tool", tool_call_id: id, content: text });
      // A failed first request is retried as a new run. A later one is retried here, so that the
      // turns already paid for are not lost.
      const completion = await send(results.length > 0 ? BACK_OFF_MS : [], signal);
      if (!completion) return { text: "", uses: [], usage: NO_USAGE, model, failure: FLOODED };
      messages.push(assistantMessage(completion));
      return turnOf(completion);
    },
    explain: (error) =>
      explainHttp(error, {
        keyName: "OPENAI_API_KEY",
        model,
        url: server.url,
        answered: server.answered,
      }),
  };
}

function refusesSchema(error: unknown): boolean {
  if (!(error instanceof HttpError) || isPage(error.headers)) return false;
  return /response_format|json_schema|grammar/i.test(error.message);
}

/** Whether a server that took the turn before may take this one a little later. */
function isOutage(error: unknown): boolean {
  if (error instanceof HttpError)
    return [404, 408, 429].includes(error.status) || error.status >= 500;
  // fetch reports a connection that failed or broke as a TypeError with a cause.
  return error instanceof TypeError ? error.cause !== undefined : messageOf(error) === UNFINISHED;
}

async function post({ url, key }: Server, body: object, signal: AbortSignal): Promise<Response> {
  const response = await fetch(url, {
    method: "POST",
    headers: { "content-type": "application/json", ...(key && { authorization: `Bearer ${key}` }) },
    body: JSON.stringify(body),
    signal,
  });
  const { ok, status, headers } = response;
  if (ok && !isPage(headers)) return response;
  const said = await response.text().catch(() => "and then the connection broke");
  throw new HttpError(status, headers, `${status} ${said}`);
}

function assistantMessage({ content, reasoning, calls }: Completion): object {
  return {
    role: "assistant",
    content,
    // DeepSeek refuses a later turn without it.
    reasoning_content: reasoning || undefined,
    tool_calls: calls.map(({ id, name, arguments: input }) => ({
      id,
      type: "function",
      // Servers parse the arguments of earlier turns, and fail on those that are not JSON.
      function: { name, arguments: JSON.stringify(inputOf(input)) },
    })),
  };
}

/** Arguments that are not JSON count as none, and the tool then says what it lacks. */
function inputOf(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return {};
  }
}

function turnOf({ content, refusal, calls, finish, usage, model }: Completion): Turn {
  // Where a server leaves a model's thoughts in its reply, they are no part of the review.
  const text = content.replace(/^\s*<think>[\s\S]*?(<\/think>\s*|$)/, "");
  const turn = { text, uses: [], usage, model };
  if (refusal || finish === "content_filter") return { ...turn, failure: REFUSED };
  if (!ENDED.test(finish ?? "") && !(finish === "tool_calls" && calls.length > 0))
    return { ...turn, failure: { cause: "cut-off", detail: `the reply stopped with ${finish}` } };
  const uses = calls.map(({ id, name, arguments: input }) => ({ id, name, input: inputOf(input) }));
  return { ...turn, uses };
}
