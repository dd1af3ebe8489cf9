// The `anthropic` runner: a review through the Messages API.

import Anthropic, { APIError } from "@anthropic-ai/sdk";
import { InputError } from "../model/errors.ts";
import type { RunnerSettings } from "../model/instrument.ts";
import { LIMITS } from "../model/limits.ts";
import {
  checkSize,
  converse,
  type Dialogue,
  REFUSED,
  stoppedWith,
  type Turn,
} from "./conversation.ts";
import { checkAddress, HttpError, isPage, UNFINISHED } from "./http-failure.ts";
import { fetchFor } from "./proxy.ts";
import type { Request, Runner } from "./runner.ts";
import { toolDefinitions } from "./tools.ts";

const ANTHROPIC = "https://api.anthropic.com";
/** Thinking counts against it, so it is far above the length of any review. */
const MAX_TOKENS = 32_000;
/** What Anthropic advises for the two highest efforts. */
const MAX_TOKENS_AT_TOP_EFFORT = 64_000;
/** Claude 4.6 and later. Earlier ones refuse adaptive thinking, and other models may. */
const THINKS = /claude-[a-z]+-(4[-.][6-9]\b|[5-9]|preview)/;
const CACHE = { type: "ephemeral" } as const;

/** The Messages API, streamed, with tools that read the sandbox. */
export async function open(settings: RunnerSettings): Promise<Runner> {
  const apiKey = process.env.ANTHROPIC_API_KEY?.trim() || null;
  const authToken = (!apiKey && process.env.ANTHROPIC_AUTH_TOKEN?.trim()) || null;
  // Without an explicit key the client would go looking for one in profiles on disk.
  if (!apiKey && !authToken) {
    throw new InputError(
      "The anthropic runner needs a key, and ANTHROPIC_API_KEY is not set.",
      "Set it (a local server takes any value), or choose another `runner`. --dry-run and --profile offline need no key.",
    );
  }
  const base = settings.baseUrl ?? (process.env.ANTHROPIC_BASE_URL?.trim() || ANTHROPIC);
  // The SDK adds /v1 itself, and people copy the address from an OpenAI client.
  const url = base.replace(/\/v1(\/messages)?\/*$/, "");
  checkAddress(url, "ANTHROPIC_BASE_URL");
  const client = new Anthropic({
    apiKey,
    authToken,
    baseURL: url,
    fetch: await fetchFor(url),
    // The SDK would not retry a stream that breaks off, and would retry a spend limit.
    maxRetries: 0,
    logLevel: "off",
    openTelemetry: false,
  });
  const target = { keyName: "ANTHROPIC_API_KEY", model: settings.model as string, url };
  return (request) => {
    const tools = settings.diffOnly
      ? undefined
      : toolDefinitions(request).map(({ schema, ...tool }) => ({
          ...tool,
          input_schema: { ...schema, type: "object" as const },
        }));
    return converse(dialogue(client, settings, request, tools), target, request, settings.timeout);
  };
}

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
    add(results) {
      const content = results.map(({ id, text, failed }) => ({
        type: "tool_result" as const,
        tool_use_id: id,
        content: text,
        is_error: failed,
      }));
      messages.push({ role: "user", content });
    },
    async ask(signal) {
      const stream = client.messages.stream(
        {
          model,
          max_tokens:
            effort === "xhigh" || effort === "max" ? MAX_TOKENS_AT_TOP_EFFORT : MAX_TOKENS,
          system: request.system || undefined,
          messages,
          tools,
          // Unless asked to, Claude 4.6 to 4.8 do not think at any effort.
          ...(effort && THINKS.test(model) && { thinking: { type: "adaptive" } }),
          ...((effort || format) && { output_config: { effort, format } }),
          ...(messages.length > 1 && { cache_control: CACHE }),
        },
        { signal },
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
        checkSize(size);
        const { response } = stream;
        if (response && isPage(response.headers))
          throw new HttpError(response.status, response.headers, "");
        const silent = response && !(error instanceof APIError || (error as Error).cause);
        throw silent ? new Error(UNFINISHED) : error;
      });
      checkSize(size);
      if (!stopped) throw new Error(UNFINISHED);
      messages.push({ role: "assistant", content: message.content });
      return turnOf(message);
    },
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
  return { ...turn, failure: reason === "refusal" ? REFUSED : stoppedWith(reason) };
}
