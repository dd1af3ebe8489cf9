// Shows a workflow's events on standard error while it runs.

import type { WorkflowEvent } from "../calls/events.ts";
import { oneLine } from "../model/wording.ts";
import { fold, paint, plain } from "../report/terminal/screen.ts";
import { screenOf } from "./output.ts";

export interface Progress {
  onEvent(event: WorkflowEvent): void;
  /** Takes the live line off the screen until the next event. */
  clear(): void;
}

const SPINNER = "⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏";
const ERASE_LINE = "\r\x1b[2K";

/** One line that rewrites itself on a terminal, and plain lines in a pipe. */
export function startProgress(): Progress {
  const stream = process.stderr;
  const screen = screenOf(stream);
  const live = stream.isTTY && process.env.TERM !== "dumb";
  const started = Date.now();
  let queued = 0;
  let done = 0;
  let status = "";
  let ticker: NodeJS.Timeout | undefined;

  const draw = (): void => {
    const elapsed = Date.now() - started;
    const frame = SPINNER[Math.floor(elapsed / 100) % SPINNER.length];
    const line = oneLine(
      `${frame} ${Math.floor(elapsed / 1000)}s ${plain(status)}`,
      screen.width - 1,
    );
    stream.write(ERASE_LINE + paint(screen, "dim", line));
  };
  const clear = (): void => {
    if (ticker) stream.write(ERASE_LINE);
    clearInterval(ticker);
    ticker = undefined;
  };
  const keep = (lead: string, text: string): void => {
    stream.write(`${ticker ? ERASE_LINE : ""}${fold(screen, lead, text)}\n`);
  };
  const show = (text: string): void => {
    status = text;
    ticker ??= setInterval(draw, 100).unref();
    draw();
  };

  const onEvent = (event: WorkflowEvent): void => {
    if (event.type === "note") keep(paint(screen, "yellow", "note: "), event.message);
    else if (event.type === "working") live ? show(event.message) : keep("", event.message);
    else if (event.type === "queued") {
      queued += event.calls;
      if (live) show(`${done}/${queued} calls`);
    } else {
      if (!event.retrying) done++;
      if (!live || !event.valid) keep(live ? "" : `[${done}/${queued}] `, event.message);
      if (live) show(`${done}/${queued} calls · ${event.message}`);
    }
  };
  return { onEvent, clear };
}
