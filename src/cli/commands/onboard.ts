// `bebug onboard`: its flags, output and exit code.

import type { Command } from "commander";
import { fold } from "../../report/terminal/screen.ts";
import { renderVerdicts } from "../../report/terminal/verdicts.ts";
import {
  dryOnboard,
  type OnboardOptions,
  type OnboardResult,
  onboard,
} from "../../workflows/onboard.ts";
import { describeSpend, unlessWaiting } from "../calibration.ts";
import { act, examples, repeated } from "../command.ts";
import { dryRunOutput, showing } from "../dry-run.ts";
import { exitCodeOfMeasured } from "../exit-codes.ts";
import { spend, withSpending } from "../spending.ts";

export function define(command: Command): void {
  command
    .description("calibrate a new pass, and add it to the default profile if it is kept")
    .argument("<pass>", "a pass's id or a charter's path")
    .option("--probe <name>", "take new cases from this probe or class (repeatable)", repeated)
    .option("--reopen <reason>", "start a new series for a dropped pass");
  withSpending(command);
  examples(
    command,
    "bebug onboard lint-errors",
    "bebug onboard .claude/agents/reviewer.md --probe dropped-timeout",
  );
  act<OnboardOptions & { probe?: string[] }>(command, (flags, pass: string) => {
    const options = { ...flags, pass, probes: flags.probe };
    return spend(flags, {
      ...dryRunOutput,
      dry: (watching) => dryOnboard({ ...options, ...watching, ...showing(flags) }),
      run: (given) => onboard({ ...options, ...given }),
      render: unlessWaiting<OnboardResult>(
        (screen, result) =>
          `${renderVerdicts(screen, result.passes)}\n\n${fold(screen, "", `${result.decision} ${describeSpend(result)}`)}`,
      ),
      exitCode: exitCodeOfMeasured,
    });
  });
}
