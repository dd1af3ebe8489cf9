// The `anthropic` runner: a review through the Messages API.

import Anthropic, { APIError } from "@anthropic-ai/sdk";
import { NO_USAGE } from "../model/call.ts";
import { InputError } from "../model/errors.ts";
import type { RunnerSettings } from "../model/instrument.ts";
import { LIMITS } from "../model/limits.ts";
import { converse, type Dialogue, FLOODED, REFUSED, type Turn } from "./conversation.ts";
import { checkAddress, explainHttp, HttpError, isPage, UNFINISHED } from "./http-failure.ts";
import type { OpenRunner, Request } from "./runner.ts";
import { toolDefinitions } from "./tools.ts";

/** Thinking counts against it, so it is far above the length of any review. */
const MAX_TOKENS = 32_000;
const CACHE = { type: "ephemeral" } as const;

/** The Messages API, streamed, with tools that read the sandbox. */
export const open: OpenRunner = (settings) => {
  const apiKey = process.env.ANTHROPIC_API_KEY?.trim() || null;
  const authToken = (!apiKey && process.env.ANTHROPIC_AUTH_TOKEN?.trim()) || null;
  // Without an explicit key the client would go looking for one in profiles on disk.
  if (!apiKey && !authToken) {
    throw new InputError(
      "The anthropic runner needs a key, and ANTHROPIC_API_KEY is not set.",
      "Set it (a local server takes any value), or choose another `runner`. --dry-run and --profile offline need no key.",
    );
  }
  const client = new Anthropic({
    apiKey,
    authToken,
    // The SDK adds /v1 itself, and people copy the address from an OpenAI client.
    baseURL: settings.baseUrl?.replace(/\/v1\/?$/, ""),
    logLevel: "off",
    openTelemetry: false,
  });
  checkAddress(client.baseURL, "ANTHROPIC_BASE_URL");
  return (request) => {
    const tools = settings.diffOnly
      ? undefined
      : toolDefinitions(request).map(({ schema, ...tool }) => ({
          ...tool,
          input_schema: { ...schema, type: "object" as const },
        }));
    return converse(dialogue(client, settings, request, tools), request, settings.timeout);
  };
};

function dialogue(
  client: Anthropic,
  settings: RunnerSettings,
  request: Request,
  tools: Anthropic.Tool[] | undefined,
): Dialogue {
  const model = settings.model as string;
  const effort = settings.effort === "none" ? undefined : settings.effort;
  const format = request.schema && { type: "json_schema" as const, schema: request.schema };
  const messages: Anthropic.MessageParam[] = [
    { role: "user", content: [{ type: "text", text: request.task, cache_control: CACHE }] },
  ];

  return {
    async next(results, signal) {
      const later = messages.length > 1;
      if (results.length > 0) {
        const content = results.map(({ id, text, failed }) => ({
          type: "tool_result" as const,
          tool_use_id: id,
          content: text,
          is_error: failed,
        }));
        messages.push({ role: "user", content });
      }
      const stream = client.messages.stream(
        {
          model,
          max_tokens: MAX_TOKENS,
          system: request.system || undefined,
          messages,
          tools,
          ...((effort || format) && { output_config: { effort, format } }),
          ...(later && { cache_control: CACHE }),
        },
        // A failed first request is retried as a new run. A later one is retried here, so that the
        // turns already paid for are not lost.
        { signal, maxRetries: later ? 2 : 0 },
      );
      let size = 0;
      let stopped = false;
      stream.on("streamEvent", (event) => {
        if (event.type === "message_start") request.onStart();
        if (event.type === "message_stop") stopped = true;
        if (event.type === "content_block_delta") size += JSON.stringify(event.delta).length;
        if (size > LIMITS.reviewBytes) stream.abort();
      });
      const message = await stream.finalMessage().catch((error: unknown) => {
        if (size > LIMITS.reviewBytes) return null;
        const { response } = stream;
        if (response && isPage(response.headers))
          throw new HttpError(response.status, response.headers, "");
        const silent = response && !(error instanceof APIError || (error as Error).cause);
        throw silent ? new Error(UNFINISHED) : error;
      });
      if (!message) return { text: "", uses: [], usage: NO_USAGE, model, failure: FLOODED };
      if (!stopped) throw new Error(UNFINISHED);
      messages.push({ role: "assistant", content: message.content });
      return turnOf(message);
    },
    explain: (error) =>
      explainHttp(error, { keyName: "ANTHROPIC_API_KEY", model, url: client.baseURL }),
  };
}

function turnOf({ content, usage, model, stop_reason: reason }: Anthropic.Message): Turn {
  const uses = content.flatMap((block) => (block.type === "tool_use" ? [block] : []));
  const turn: Turn = {
    text: content.map((block) => (block.type === "text" ? block.text : "")).join(""),
    uses: reason === "tool_use" ? uses : [],
    usage: {
      input: (usage?.input_tokens ?? 0) + (usage?.cache_creation_input_tokens ?? 0),
      cached: usage?.cache_read_input_tokens ?? 0,
      output: usage?.output_tokens ?? 0,
    },
    model: model ?? null,
  };
  if (reason === "end_turn" || reason === "stop_sequence" || turn.uses.length > 0) return turn;
  const failure =
    reason === "refusal"
      ? REFUSED
      : { cause: "cut-off" as const, detail: `the reply stopped with ${reason}` };
  return { ...turn, failure };
}
