// What every command that can spend has: its limits, `--dry-run`, and the question before a large spend.

import type { Command } from "commander";
import type { Watching } from "../calls/events.ts";
import type { Estimate } from "../plan/cost.ts";
import { type Cost, renderCost, renderDry } from "../report/terminal/cost.ts";
import type { Screen } from "../report/terminal/screen.ts";
import { type CommonFlags, watched, wholeNumber } from "./command.ts";
import { EXIT } from "./exit-codes.ts";
import { isInteractive, printResult, screenOf } from "./output.ts";
import type { Progress } from "./progress.ts";

export interface SpendingFlags extends CommonFlags {
  maxCalls?: number;
  dryRun?: boolean;
}

/** From this many model calls, a person at a terminal is asked first. */
const LARGE_SPEND = 50;

export function withSpending(command: Command): Command {
  return command
    .option("--jobs <n>", "calls at a time (default: 4)", wholeNumber(1))
    .option("--max-calls <n>", "stop after this many calls; run again to go on", wholeNumber(0))
    .option("--dry-run", "say what it would cost; make no call and write nothing");
}

export interface Spender<Result, Dry extends Estimate> {
  dry(watching: Watching): Promise<Dry>;
  /** What stands above the cost. */
  renderDry?(screen: Screen, dry: Dry): string;
  dryExitCode?(dry: Dry): number;
  run(given: Watching & { beforeCalls(calls: number): Promise<void> }): Promise<Result>;
  render(screen: Screen, result: Result): string;
  exitCode(result: Result): number;
}

/** Carries a command out, or its dry run; prints the result, and returns the exit code. */
export async function spend<Result, Dry extends Estimate>(
  flags: SpendingFlags,
  command: Spender<Result, Dry>,
): Promise<number> {
  if (flags.dryRun) {
    const dry = await watched(command.dry);
    printResult(flags.json, dry, (screen) =>
      [command.renderDry?.(screen, dry), renderDry(screen, dry.cost)].filter(Boolean).join("\n\n"),
    );
    return command.dryExitCode?.(dry) ?? EXIT.ok;
  }
  const result = await watched((watching, progress) =>
    command.run({ ...watching, beforeCalls: askBeforeSpending(progress, flags, command.dry) }),
  );
  printResult(flags.json, result, (screen) => command.render(screen, result));
  return command.exitCode(result);
}

/**
 * A `beforeCalls` that asks before a large spend, unless `--max-calls` has set a limit. It is told
 * the most calls that there can be, and shows the dry run's own figures.
 */
export function askBeforeSpending(
  progress: Progress,
  { maxCalls }: SpendingFlags,
  dry: (watching: Watching) => Promise<{ cost?: Cost }>,
  from = LARGE_SPEND,
): (calls: number) => Promise<void> {
  return async (most) => {
    if (most < from || maxCalls !== undefined || !isInteractive()) return;
    progress.onEvent({ type: "working", message: "Working out the cost" });
    const { cost } = await dry({});
    if (!cost || cost.calls < from) return;
    progress.clear();
    process.stderr.write(`${renderCost(screenOf(process.stderr), cost)}\n`);
    const { confirm } = await import("@clack/prompts");
    if ((await confirm({ message: "Go on?", output: process.stderr })) !== true)
      process.exit(EXIT.interrupted);
  };
}
