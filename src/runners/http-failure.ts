// Sorts a model server's errors into those worth another try and those that stop all calls.

import { codeOf, InputError, messageOf } from "../model/errors.ts";
import { oneLine } from "../model/wording.ts";
import type { Failure } from "./runner.ts";

/** A server's answer that is not a model's reply. The Anthropic SDK's errors have this shape too. */
export class HttpError extends Error {
  readonly status: number;
  readonly headers: Headers | undefined;

  constructor(status: number, headers: Headers | undefined, message: string) {
    super(message);
    this.status = status;
    this.headers = headers;
  }
}

/** What a message needs in order to say which setting is at fault. */
export interface Target {
  keyName: string;
  model: string;
  url?: string;
  /** Whether the model has already answered at that address. */
  answered?: boolean;
}

export const UNFINISHED = "the stream ended in the middle of the reply";

const NO_CREDIT = /insufficient_quota|credit balance is too low|billing_error/i;
const SPEND_LIMIT = /spend_limit_(reached|exceeded)|reached your specified[\w ]* usage limits/i;
const FLAGGED = /flagged_input|input was flagged|moderation|content_(filter|policy)/i;
const NO_TOOLS = /(not|n't) support\w* (tool|function)|tool\w* (param|choice)\W* requires/i;
const TOO_LONG = /too long|context[ _](length|size|window)/i;

/** What a model server's error means for a run. Throws what would fail every other run too. */
export function explainHttp(error: unknown, target: Target): Failure {
  const { keyName, model, url, answered } = target;
  // The SDK keeps the body apart from its message.
  const { status, headers, error: body } = error as Partial<HttpError> & { error?: unknown };
  const message = messageOf(error);
  const page = isPage(headers) || /^\D*\d*\s*<(!doctype|html)/i.test(message);
  const detail = page
    ? `the server answered ${status ?? "it"} with an HTML page`
    : (brokenConnection(error, url) ?? oneLine(message, 300));
  const stop = (problem: string, advice: string): never => {
    throw new InputError(`${problem}: ${detail}`, `${advice} Finished runs are kept.`);
  };

  // An HTML page comes from something in front of the model server, so it stops no other run. A
  // firewall's 403 may object to one diff only, and a gateway's 404 may be over in a minute.
  const said = page ? "" : `${message} ${body ? JSON.stringify(body) : ""}`;
  // First, since such an error quotes the input, which may hold any of the words below.
  if ((status === 400 || status === 403) && FLAGGED.test(said)) return { cause: "refusal", detail };
  if (SPEND_LIMIT.test(said))
    stop("The account has reached its spend limit", "Raise it and run the same command again.");
  if (status === 401 || (status === 403 && !page))
    stop("The server refused the key", `Check ${keyName} and \`baseUrl\`.`);
  if (status === 402 || NO_CREDIT.test(said))
    stop("The account has run out of credit", "Add some and run the same command again.");
  if (NO_TOOLS.test(said))
    stop(`The server gives "${model}" no tools`, "Turn them on there, or set `diffOnly: true`.");
  if (status === 404 && !page && !answered)
    stop(`The server knows no model "${model}" at that address`, "Check `model` and `baseUrl`.");
  if (status === 400 && /effort/i.test(said))
    stop(`"${model}" does not take this effort`, "Choose another, or set `effort: none`.");

  const retryAfterMs = retryAfter(headers) ?? retryDelay(said);
  if (status === 429 || status === 529 || /overloaded_error|rate_limit_(error|exceeded)/.test(said))
    return { cause: "rate-limit", detail, retryAfterMs };
  if (status === 413 || TOO_LONG.test(said)) return { cause: "too-long", detail };
  return { cause: "server-error", detail, retryAfterMs };
}

/** Whether a server that took the turn before may take this one a little later. */
export function isOutage(error: unknown, { cause }: Failure): boolean {
  // There is no status if the connection failed, or the error came in the middle of the stream.
  const { status = 500 } = error as Partial<HttpError>;
  if (cause !== "server-error") return cause === "rate-limit";
  return status >= 500 || [404, 408, 409].includes(status);
}

/** fetch says only "fetch failed" or "terminated", and keeps the reason some causes down. */
function brokenConnection(error: unknown, url: string | undefined): string | undefined {
  let root = error;
  while (root instanceof Error && root.cause && !codeOf(root)) root = root.cause;
  if (root === error || !url) return undefined;
  const reason = oneLine(messageOf(root), 200) || codeOf(root);
  return `the connection to ${new URL(url).host} failed: ${reason}`;
}

/** Refuses a bad address before fetch does, whose message would show a password in it. */
export function checkAddress(address: string, variable: string): void {
  const url = /^https?:\/\//i.test(address) && URL.canParse(address) ? new URL(address) : null;
  if (url && !url.username && !url.password) return;
  throw new InputError(
    url
      ? `\`baseUrl\` or ${variable} holds a user name or password.`
      : `${variable} is not an address.`,
    "Write one such as http://127.0.0.1:8080, and keep the key in its own variable.",
  );
}

export function isPage(headers: Headers | undefined): boolean {
  return /^text\/html/i.test(headers?.get("content-type") ?? "");
}

/** Gemini names its wait in the body. */
function retryDelay(body: string): number | undefined {
  const seconds = /retryDelay\W+(\d+(\.\d+)?)s/.exec(body)?.[1];
  return seconds === undefined ? undefined : Number(seconds) * 1000;
}

function retryAfter(headers: Headers | undefined): number | undefined {
  const value = headers?.get("retry-after");
  if (!value) return undefined;
  const ms = Number.isNaN(Number(value)) ? Date.parse(value) - Date.now() : Number(value) * 1000;
  return Number.isNaN(ms) ? undefined : Math.max(0, ms);
}
