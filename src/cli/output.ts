// Prints a result as JSON or as text, in the width and colours that the terminal allows.

import { fold, paint, type Screen } from "../report/terminal/screen.ts";

const WIDEST = 100;

export function screenOf(stream: NodeJS.WriteStream): Screen {
  const { FORCE_COLOR, NO_COLOR } = process.env;
  const colour = FORCE_COLOR
    ? FORCE_COLOR !== "0"
    : !NO_COLOR && stream.isTTY && stream.hasColors();
  // In a pipe nothing is folded, so that a line can be searched for.
  return {
    colour: Boolean(colour),
    width: stream.isTTY ? Math.min(stream.columns || 80, WIDEST) : Number.POSITIVE_INFINITY,
  };
}

/** Prints a command's result on standard output: as JSON if asked, else as `render` has it. */
export function printResult(
  json: boolean | undefined,
  result: unknown,
  render: (screen: Screen) => string,
): void {
  const text = json ? JSON.stringify(result, null, 2) : render(screenOf(process.stdout));
  if (text) process.stdout.write(`${text}\n`);
}

export function printProblem(problem: string, advice: string): void {
  const screen = screenOf(process.stderr);
  const lead = paint(screen, ["bold", "red"], "error: ");
  process.stderr.write(`${fold(screen, lead, problem)}\n${fold(screen, "       ", advice)}\n`);
}

/** Whether there is a person to ask. */
export function isInteractive(): boolean {
  return Boolean(process.stdin.isTTY && process.stderr.isTTY) && !process.env.CI;
}
