// `bebug diagnose`: its flags, output and exit code.

import type { Command } from "commander";
import { renderDiagnosis } from "../../report/terminal/diagnosis.ts";
import { fold } from "../../report/terminal/screen.ts";
import {
  type DiagnoseOptions,
  type DiagnoseResult,
  diagnose,
  dryDiagnose,
} from "../../workflows/diagnose/diagnose.ts";
import { describeSpend, unlessWaiting } from "../calibration.ts";
import { act, examples, repeated } from "../command.ts";
import { EXIT } from "../exit-codes.ts";
import { spend, withSpending } from "../spending.ts";

export function define(command: Command): void {
  command
    .description("say which lines of a charter to change, from its runs")
    .argument("<pass>", "a pass's id or a charter's path")
    .option("--floor", "spend three runs to measure the instrument's own noise")
    .option("--steps", "make new runs, and check their tool calls against the charter")
    .option("--case <id>", "the case for --steps (default: the last used, else the most missed)")
    .option("--model <id>", "diagnose on this model (repeatable)", repeated);
  withSpending(command);
  examples(
    command,
    "bebug diagnose ops",
    "bebug diagnose reimpl --steps --model sonnet --model haiku",
  );
  act<DiagnoseOptions & { model?: string[] }>(command, (flags, pass: string) => {
    const options = { ...flags, pass, models: flags.model };
    return spend(flags, {
      dry: (watching) => dryDiagnose({ ...options, ...watching }),
      run: (given) => diagnose({ ...options, ...given }),
      render: unlessWaiting<DiagnoseResult>((screen, result) => {
        const gap = result.complete ? "" : " INCOMPLETE: run it again for what is missing.";
        return `${renderDiagnosis(screen, result)}\n\n${fold(screen, "", describeSpend(result) + gap)}`;
      }),
      exitCode: ({ complete }) => (complete ? EXIT.ok : EXIT.undecided),
    });
  });
}
