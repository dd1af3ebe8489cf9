// Shows a workflow's events on standard error while it runs.

import type { SearchProgress, WorkflowEvent } from "../calls/events.ts";
import { count, figure, oneLine } from "../model/wording.ts";
import { fold, paint, plain } from "../report/terminal/screen.ts";
import { screenOf } from "./output.ts";

export interface Progress {
  onEvent(event: WorkflowEvent): void;
  /** Takes the live line off the screen until the next event. */
  clear(): void;
}

const SPINNER = "⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏";
const ERASE_LINE = "\r\x1b[2K";

/** On a terminal, one line that rewrites itself. A pipe gets only the notes and the invalid runs. */
export function startProgress(stream: NodeJS.WriteStream = process.stderr): Progress {
  const screen = screenOf(stream);
  const live = stream.isTTY && process.env.TERM !== "dumb";
  const started = Date.now();
  let queued = 0;
  let done = 0;
  let latest = "";
  let search = "";
  let ticker: NodeJS.Timeout | undefined;

  const draw = (): void => {
    const elapsed = Date.now() - started;
    const frame = SPINNER[Math.floor(elapsed / 100) % SPINNER.length];
    const status = [queued > 0 && `${done}/${queued} calls`, search || latest]
      .filter(Boolean)
      .join(" · ");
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

  const onEvent = (event: WorkflowEvent): void => {
    if (event.type === "note") keep(paint(screen, "yellow", "note: "), event.message);
    else if (event.type === "searching") {
      // Left to the ticker: a search reports every commit, and goes on while a question is asked.
      search = event.ended ? "" : searchWords(event);
      if (event.ended) latest = "";
    } else {
      if (event.type === "queued") queued += event.calls;
      else latest = event.message;
      if (event.type === "called" && !event.retrying) done++;
      if (event.type === "called" && !event.valid)
        keep(live ? "" : `[${done}/${queued}] `, event.message);
      if (!live) return;
      ticker ??= setInterval(draw, 100).unref();
      draw();
    }
  };
  return { onEvent, clear };
}

function searchWords({ read, tried, found, wanted }: SearchProgress): string {
  return `${found} of ${count(wanted, "case")} found, ${count(read, "commit")} read, ${figure(tried)} tried`;
}
