// What every command is defined with: its action, its progress, its examples and flag parsers.

import { type Command, InvalidArgumentError } from "commander";
import type { Watching } from "../calls/events.ts";
import type { Location } from "../workspace/workspace.ts";
import { type Progress, startProgress } from "./progress.ts";

/** The flags that every command takes. */
export interface CommonFlags extends Location {
  json?: boolean;
}

/** Sets a command's action, which gets all flags and returns the exit code. */
export function act<Flags>(
  command: Command,
  action: (flags: Flags & CommonFlags, ...args: never[]) => Promise<number>,
): void {
  command.action(async () => {
    process.exitCode = await action(
      command.optsWithGlobals(),
      ...(command.processedArgs as never[]),
    );
  });
}

/** Runs a workflow with its progress on standard error. */
export async function watched<T>(
  workflow: (watching: Watching, progress: Progress) => Promise<T>,
): Promise<T> {
  const progress = startProgress();
  process.on("exit", progress.clear);
  try {
    return await workflow({ onEvent: progress.onEvent }, progress);
  } finally {
    progress.clear();
  }
}

export function examples(command: Command, ...lines: string[]): void {
  command.addHelpText("after", `\nExample${lines.length > 1 ? "s" : ""}:\n  ${lines.join("\n  ")}`);
}

/** A parser for a flag whose value is a whole number of at least `least`. */
export function wholeNumber(least: number): (value: string) => number {
  return (value) => {
    if (/^\d{1,9}$/.test(value) && Number(value) >= least) return Number(value);
    throw new InvalidArgumentError(`Give a whole number, ${least} or more.`);
  };
}

/** A parser for a flag that may be given several times. */
export function repeated(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}
