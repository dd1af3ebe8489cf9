// Reads a server's streamed answer as a sequence of JSON values.

import { createParser } from "eventsource-parser";
import type * as z from "zod";
import { LIMITS } from "../model/limits.ts";
import { oneLine } from "../model/wording.ts";
import { checkSize } from "./conversation.ts";

/** The events of a response. `onStart` is called once the reader has accepted the first. */
export async function* eventsOf<Event>(
  response: Response,
  schema: z.ZodType<Event>,
  onStart: () => void,
): AsyncGenerator<Event> {
  const text = response.body?.pipeThrough(new TextDecoderStream()) ?? [];
  // Some servers answer in one piece although they were asked to stream.
  const isWhole = /\bjson\b/.test(response.headers.get("content-type") ?? "");
  let started = false;
  for await (const data of isWhole ? whole(text) : streamed(text)) {
    // A proxy may hold the response open after this.
    if (data === "[DONE]") return;
    if (!data) continue;
    yield parsed(data, schema);
    if (!started) onStart();
    started = true;
  }
}

type Pieces = AsyncIterable<string> | string[];

async function* whole(pieces: Pieces): AsyncGenerator<string> {
  let text = "";
  for await (const piece of pieces) {
    text += piece;
    checkSize(text.length);
  }
  yield text;
}

async function* streamed(pieces: Pieces): AsyncGenerator<string> {
  const ready: string[] = [];
  const parser = createParser({
    maxBufferSize: LIMITS.reviewBytes,
    onEvent: ({ data }) => ready.push(data.trim()),
    onError: ({ type }) => type === "max-buffer-size-exceeded" && checkSize(Infinity),
  });
  for await (const piece of pieces) {
    parser.feed(piece);
    yield* ready.splice(0);
  }
  // Some servers leave out the blank line that ends the last event.
  parser.feed("\n\n");
  yield* ready;
}

function parsed<Event>(data: string, schema: z.ZodType<Event>): Event {
  try {
    return schema.parse(JSON.parse(data));
  } catch {
    throw new Error(`the server sent something that is no model's reply: ${oneLine(data, 100)}`);
  }
}
