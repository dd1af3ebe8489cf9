// Reads Claude Code's stream-json output into a reply, and checks that it ran isolated.

import type { Writable } from "node:stream";
import * as z from "zod";
import type { ToolCall, Usage } from "../model/call.ts";
import { InputError } from "../model/errors.ts";
import { LIMITS } from "../model/limits.ts";
import { sumOf } from "../model/lists.ts";
import { oneLine } from "../model/wording.ts";
import { permissionFor } from "./claude-permissions.ts";
import { EMPTY, endless, FLOODED, REFUSED, RESULT_KEPT } from "./conversation.ts";
import { explainHttp, HttpError } from "./http-failure.ts";
import type { Failure, Reply, Trace } from "./runner.ts";

// The output has many more events and fields; these schemas hold only what is read.

const Block = z.object({
  type: z.string(),
  text: z.string().optional(),
  id: z.string().optional(),
  name: z.string().optional(),
  input: z.unknown().optional(),
  tool_use_id: z.string().optional(),
  content: z.unknown().optional(),
});

const Message = z.object({
  id: z.string().optional(),
  model: z.string().optional(),
  content: z.array(Block).catch([]),
});

const Init = z.object({
  tools: z.array(z.string()),
  mcp_servers: z.array(z.object({ name: z.string() })),
  slash_commands: z.array(z.string()),
  skills: z.array(z.string()).default([]),
  permissionMode: z.string(),
});

const Result = z.object({
  subtype: z.string(),
  is_error: z.boolean(),
  result: z.string().default(""),
  stop_reason: z.string().nullish(),
  api_error: z.string().nullish(),
  api_error_status: z.number().nullish(),
  usage: z
    .object({
      input_tokens: z.number(),
      cache_creation_input_tokens: z.number().default(0),
      cache_read_input_tokens: z.number().default(0),
      output_tokens: z.number(),
    })
    .optional(),
});

/** For each model, with the agents' calls, which `usage` leaves out. */
const ModelUsage = z.record(
  z.string(),
  z.object({
    inputTokens: z.number(),
    cacheCreationInputTokens: z.number(),
    cacheReadInputTokens: z.number(),
    outputTokens: z.number(),
  }),
);

const Event = z.looseObject({ type: z.string(), subtype: z.string().optional() });

interface Expected {
  tools: readonly string[];
  model: string;
  maxTurns?: number;
  /** It asks for permissions, and waits for input until that is closed. */
  asks: boolean;
  onStart(): void;
}

export interface Transcript {
  /** Takes one line of output. Throws if it shows that the program is not isolated. */
  add(line: string, input: Writable): void;
  /** `unfinished` is the cause to give if the program never came to a result. */
  reply(unfinished: Failure): Reply;
}

export function transcript(expected: Expected): Transcript {
  const toolCalls = new Map<string | undefined, ToolCall>();
  /** The text of each message since the last result of a tool. */
  const said = new Map<string | undefined, string>();
  const interim: string[] = [];
  let isolated = false;
  let refused = false;
  let answeredBy: string | null = null;
  let errorKind: unknown;
  let lostAgent: Failure | undefined;
  let usage: Usage | null = null;
  let result: z.infer<typeof Result> | undefined;

  function add(line: string, input: Writable): void {
    const event = eventOf(line);
    if (!event) return;
    const message = Message.safeParse(event.message).data;
    if (event.subtype === "init") {
      checkIsolation(event, expected);
      isolated = true;
    }
    if (event.type === "stream_event") expected.onStart();
    // After a refusal Claude Code asks again, or asks another model. Neither answer is the one
    // under test.
    if (event.refusal_retry || event.subtype?.includes("refusal")) refused = true;
    if (event.type === "control_request") input.write(`${permissionFor(event)}\n`);
    if (event.type === "result") {
      input.end();
      result = Result.safeParse(event).data;
      usage = usageOf(result, ModelUsage.safeParse(event.modelUsage).data);
    }
    // The reviewer goes on without a failed agent, and its silence would then count as a miss.
    if (event.subtype === "task_notification" && event.status !== "completed")
      lostAgent ??= agentFailure(`${event.summary}`, expected.model);
    if (event.parent_tool_use_id) addAgentsTools(message?.content ?? []);
    else if (event.type === "assistant" && event.error) errorKind = event.error;
    else if (event.type === "assistant" && message) addAnswer(message);
    else if (event.type === "user" && message) addResults(message);
  }

  /** What an agent says is for the reviewer, and no part of the review. */
  function addAgentsTools(blocks: z.infer<typeof Block>[]): void {
    for (const block of blocks) {
      if (block.type === "tool_use")
        toolCalls.set(block.id, { name: block.name ?? "", input: block.input });
      addResult(block);
    }
  }

  function addAnswer({ id, model, content }: z.infer<typeof Message>): void {
    answeredBy = model ?? answeredBy;
    for (const { type, text, id: use, name = "", input } of content) {
      if (type === "tool_use") toolCalls.set(use, { name, input });
      if (type === "text" && text?.trim()) said.set(id, (said.get(id) ?? "") + text);
    }
  }

  function addResults({ content: blocks }: z.infer<typeof Message>): void {
    if (blocks.filter(addResult).length === 0) return;
    interim.push(...said.values());
    said.clear();
  }

  /** Returns whether the block was the result of a call. */
  function addResult({ type, tool_use_id: use, content }: z.infer<typeof Block>): boolean {
    const call = toolCalls.get(use);
    if (type !== "tool_result" || !call) return false;
    const text = typeof content === "string" ? content : JSON.stringify(content ?? "");
    call.result = text.slice(0, RESULT_KEPT);
    return true;
  }

  function failure(end: z.infer<typeof Result>, output: string): Failure | undefined {
    if (refused || end.stop_reason === "refusal") return REFUSED;
    if (end.subtype === "error_max_turns") {
      const { maxTurns } = expected;
      return endless(maxTurns);
    }
    if (end.is_error || end.subtype !== "success") return explain(end, errorKind, expected.model);
    if (!isolated) throw notIsolated("it sent no init event");
    if (lostAgent) return lostAgent;
    // When a reply breaks off, Claude Code has the model go on, and reports the last part alone as
    // a success.
    if (said.size > 1) return { cause: "cut-off", detail: "the reply broke off and was resumed" };
    if (output.length > LIMITS.reviewBytes) return FLOODED;
    return output.trim() ? undefined : EMPTY;
  }

  function reply(unfinished: Failure): Reply {
    const output = [...said.values()].join("\n") || (result?.is_error ? "" : result?.result) || "";
    const trace: Trace = {
      output: output.slice(0, LIMITS.reviewBytes),
      ...(interim.length > 0 && { interim: interim.join("\n\n") }),
      toolCalls: [...toolCalls.values()],
      usage,
      answeredBy,
    };
    const failed = result ? failure(result, output) : unfinished;
    return failed ? { status: "invalid", ...failed, ...trace } : { status: "complete", ...trace };
  }

  return { add, reply };
}

function usageOf(
  end?: z.infer<typeof Result>,
  byModel: z.infer<typeof ModelUsage> = {},
): Usage | null {
  const all = Object.values(byModel);
  if (all.length > 0) {
    return {
      input: sumOf(all, (one) => one.inputTokens + one.cacheCreationInputTokens),
      cached: sumOf(all, (one) => one.cacheReadInputTokens),
      output: sumOf(all, (one) => one.outputTokens),
    };
  }
  const spent = end?.usage;
  return spent
    ? {
        input: spent.input_tokens + spent.cache_creation_input_tokens,
        cached: spent.cache_read_input_tokens,
        output: spent.output_tokens,
      }
    : null;
}

/** Claude Code tells of an agent's failure only in a sentence. */
function agentFailure(summary: string, reviewer: string): Failure {
  const [, status, model = reviewer] =
    /\bHTTP (\d{3})\b(?:.*model sent to the API: ([^\s)]+))?/.exec(summary) ?? [];
  const { cause } = status
    ? explainHttp(new HttpError(Number(status), undefined, summary), {
        keyName: "ANTHROPIC_API_KEY",
        model,
      })
    : ({ cause: "crash" } as const);
  return { cause, detail: `one of its agents failed: ${oneLine(summary, 300)}` };
}

function eventOf(line: string): z.infer<typeof Event> | undefined {
  try {
    return Event.parse(JSON.parse(line));
  } catch {
    // A wrapper script or an update notice may print a line of its own.
    return undefined;
  }
}

function checkIsolation(event: unknown, { tools: allowed, asks }: Expected): void {
  const init = Init.safeParse(event).data;
  if (!init) throw notIsolated("its init event does not say what it has loaded");
  const modes = ["dontAsk", ...(asks ? ["default", "manual"] : [])];
  const extras = [
    ...init.tools.filter((name) => !allowed.includes(name)).map((name) => `the tool ${name}`),
    ...init.mcp_servers.map(({ name }) => `the MCP server ${name}`),
    ...[...init.skills, ...init.slash_commands].map((name) => `the command /${name}`),
    ...(modes.includes(init.permissionMode) ? [] : [`the permission mode ${init.permissionMode}`]),
  ];
  if (extras.length > 0) throw notIsolated(`it started with ${oneLine(extras.join(", "), 200)}`);
}

function notIsolated(why: string): InputError {
  return new InputError(
    `Claude Code is not isolated: ${why}.`,
    "Look for managed settings or a wrapper around `claude`, or use the anthropic runner.",
  );
}

function explain(end: z.infer<typeof Result>, kind: unknown, model: string): Failure {
  const detail = oneLine(end.result || end.subtype, 300);
  if (kind === "authentication_failed") {
    throw new InputError(
      `Claude Code has no working login: ${detail}`,
      "Run `claude auth login`, or check ANTHROPIC_API_KEY. Finished runs are kept.",
    );
  }
  if (end.api_error === "max_output_tokens") return { cause: "cut-off", detail };
  if (kind === undefined) return { cause: "crash", detail };
  const status = end.api_error_status ?? (kind === "rate_limit" ? 429 : 0);
  const error = new HttpError(status, undefined, end.result);
  return explainHttp(error, { keyName: "ANTHROPIC_API_KEY", model });
}
