// `bebug calibrate`: its flags and exit code.

import type { Command } from "commander";
import {
  type CalibrateOptions,
  type CalibrateResult,
  calibrate,
} from "../../workflows/calibrate/calibrate.ts";
import { dryRun } from "../../workflows/calibrate/dry-run.ts";
import { renderCalibration, withShard } from "../calibration.ts";
import { act, examples, repeated, wholeNumber } from "../command.ts";
import { dryRunOutput, showing } from "../dry-run.ts";
import { EXIT, exitCodeOfMeasured } from "../exit-codes.ts";
import { type SpendingFlags, spend, withSpending } from "../spending.ts";

interface Flags extends CalibrateOptions, SpendingFlags {
  probe?: string[];
  model?: string[];
  exitZero?: boolean;
}

export function define(command: Command): void {
  command
    .description("inject defects, review them blind, and give verdicts")
    .argument("[pass...]", "a pass's id or a charter's path (default: the default profile)")
    .option("--profile <name>", "the passes of this profile")
    .option("--probe <name>", "take new cases from this probe or class (repeatable)", repeated)
    .option("--cases <n>", "the fewest cases for each class (default: 1)", wholeNumber(1))
    .option("--seed <seed>", "add a case that this seed chooses")
    .option("--commit <ref>", "add a case in this commit")
    .option("--patch <file>", "add a case with a defect that you wrote")
    .option("--model <id>", "calibrate on this model (repeatable)", repeated)
    .option("--baseline", "also run the cases under a one-line generic prompt")
    .option("--no-control", "leave out the review of the commit without its defect")
    .option("--reopen <reason>", "start a new series for a dropped pass");
  withShard(withSpending(command)).option("--exit-zero", "exit 0 whatever the verdicts");
  examples(
    command,
    "bebug calibrate --profile offline",
    "bebug calibrate .claude/agents/reviewer.md --probe dropped-timeout --dry-run",
    "bebug calibrate ops --cases 3 --model sonnet --model haiku",
  );
  act<Flags>(command, async (flags, passes: string[]) => {
    const options = { ...flags, passes, probes: flags.probe, models: flags.model };
    const code = await spend(flags, {
      ...dryRunOutput,
      dry: (watching) => dryRun({ ...options, ...watching, ...showing(flags) }),
      run: ({ beforeCalls, ...watching }) =>
        calibrate({ ...options, ...watching, confirm: beforeCalls }),
      render: (screen, result: CalibrateResult) => renderCalibration(screen, result, flags),
      exitCode: exitCodeOfMeasured,
    });
    return flags.exitZero ? EXIT.ok : code;
  });
}
