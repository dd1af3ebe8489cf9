import { InputError } from "../model/errors.ts";
import { oneLine } from "../model/wording.ts";
import type { Incomplete } from "./runner.ts";

export interface HttpFailure {
  /** Absent where the connection failed or broke. */
  status?: number;
  headers?: Headers;
  message: string;
}

/** What a model server's error means for a run. Throws what would fail every other run too. */
export function explainHttp(
  { status, headers, message }: HttpFailure,
  { keyName, model }: { keyName: string; model: string },
): Pick<Incomplete, "cause" | "detail" | "retryAfterMs"> {
  const page = /<(!doctype|html|body)/i.test(message);
  const detail = page
    ? `${status ?? "the server"} answered with an HTML page`
    : oneLine(message, 300);
  if (status === 401 || status === 403) {
    throw new InputError(
      `The server refused the key: ${detail}`,
      `Check ${keyName} and baseUrl. Finished runs are kept.`,
    );
  }
  if (status === 404) {
    throw new InputError(
      `The server knows no model "${model}" at that address: ${detail}`,
      "Check `model` and `baseUrl`.",
    );
  }
  if (status === 429 || status === 529 || /overloaded_error|rate_limit_error/.test(message)) {
    return { cause: "rate-limit", detail, retryAfterMs: retryAfter(headers) };
  }
  const tooLong =
    status === 413 || (status === 400 && /too long|context (length|size|window)/i.test(message));
  return { cause: tooLong ? "too-long" : "server-error", detail };
}

function retryAfter(headers: Headers | undefined): number | undefined {
  const value = headers?.get("retry-after");
  if (!value) return undefined;
  const ms = Number.isNaN(Number(value)) ? Date.parse(value) - Date.now() : Number(value) * 1000;
  return Number.isNaN(ms) ? undefined : Math.max(0, ms);
}
