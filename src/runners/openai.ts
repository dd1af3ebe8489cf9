// The `openai` runner: a review through OpenAI's API, or any server that imitates it.

import { InputError } from "../model/errors.ts";
import type { RunnerSettings } from "../model/instrument.ts";
import { oneLine } from "../model/wording.ts";
import { converse, type Dialogue, type Turn } from "./conversation.ts";
import { checkAddress, HttpError, isPage, type Target } from "./http-failure.ts";
import type { Api } from "./openai-api.ts";
import { CHAT } from "./openai-chat.ts";
import { RESPONSES } from "./openai-responses.ts";
import { fetchFor } from "./proxy.ts";
import type { Request, Runner } from "./runner.ts";
import { toolDefinitions } from "./tools.ts";

const OPENAI = "https://api.openai.com";
/** What a review can do without, and how a server that turns it down names it. */
const EXTRAS = {
  schema: /response_format|text\.format|json_schema|grammar/i,
  sealedReasoning: /encrypted[ _]content/i,
};
type Extra = keyof typeof EXTRAS;

/** One server, and what its answers have shown of it so far. */
interface Server extends Target {
  /** Without the API's own path. */
  url: string;
  key: string | undefined;
  fetch: typeof fetch;
  api: Api;
  declined: Set<Extra>;
  /** The error with which it sent us from chat completions to the Responses API. */
  referral?: string;
}

/** The model's server, with tools that read the sandbox. */
export async function open(settings: RunnerSettings): Promise<Runner> {
  const { model } = settings;
  if (!model) {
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
  const { url, api } = endpointOf(base ?? OPENAI);
  const server: Server = {
    url,
    api,
    keyName: "OPENAI_API_KEY",
    key,
    model,
    fetch: await fetchFor(url),
    declined: new Set(),
  };
  return (request) =>
    converse(dialogue(server, settings, request), server, request, settings.timeout);
}

/**
 * The API that the address ends in; else Responses at OpenAI and chat completions elsewhere. A
 * model's name says nothing: gateways serve OpenAI's models through either.
 */
export function endpointOf(base: string): { url: string; api: Api } {
  checkAddress(base, "OPENAI_BASE_URL");
  const url = new URL(base);
  const path = url.pathname.replace(/\/+$/, "");
  const named = [CHAT, RESPONSES].find((api) => path.endsWith(api.path));
  url.pathname = (named ? path.slice(0, -named.path.length) : path) || "/v1";
  const own = /(^|\.)api\.openai\.com$/.test(url.hostname);
  return { url: url.href, api: named ?? (own ? RESPONSES : CHAT) };
}

function dialogue(server: Server, settings: RunnerSettings, request: Request): Dialogue {
  const history: object[] = [];
  const tools = settings.diffOnly ? undefined : toolDefinitions(request);
  const effort = settings.effort === "none" ? undefined : settings.effort;
  const { system, task } = request;
  let { api } = server;

  async function ask(signal: AbortSignal): Promise<Turn> {
    const extras = {
      schema: server.declined.has("schema") ? undefined : request.schema,
      sealedReasoning: !server.declined.has("sealedReasoning"),
    };
    const body = api.body({ model: server.model, effort, system, task, history, tools, ...extras });
    try {
      const { turn, said } = await api.read(await post(server, api, body, signal), request.onStart);
      history.push(...said);
      return turn;
    } catch (error) {
      if (!(error instanceof HttpError)) throw error;
      if (api === RESPONSES) checkReferral(server, error);
      if (isPage(error.headers)) throw error;
      const declined = (Object.keys(EXTRAS) as Extra[]).find(
        (name) => extras[name] && EXTRAS[name].test(error.message),
      );
      if (api === CHAT && history.length === 0 && refersToResponses(error)) {
        server.referral = error.message;
        api = server.api = RESPONSES;
      } else if (declined) {
        server.declined.add(declined);
      } else throw error;
      return ask(signal);
    }
  }

  return { ask, add: (results) => history.push(...results.map(api.toolResult)) };
}

function refersToResponses({ status, message }: HttpError): boolean {
  return [400, 404].includes(status) && /v1\/responses|Responses API/i.test(message);
}

/** A gateway may pass OpenAI's advice on, and yet have no such API itself. */
function checkReferral({ referral, answered, model }: Server, { status }: HttpError): void {
  if (!referral || answered || ![404, 405, 501].includes(status)) return;
  throw new InputError(
    `"${model}" needs the Responses API, which this server lacks: ${oneLine(referral, 300)}`,
    "Set `baseUrl` to a server that has it, or set `diffOnly: true`. Finished runs are kept.",
  );
}

async function post(
  { url: base, key, fetch }: Server,
  api: Api,
  body: object,
  signal: AbortSignal,
): Promise<Response> {
  const url = new URL(base);
  url.pathname += api.path;
  const response = await fetch(url.href, {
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
