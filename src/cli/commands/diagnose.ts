// `bebug diagnose`: its flags, output and exit code.

import type { Command } from "commander";
import { renderDiagnosis } from "../../report/terminal/diagnosis.ts";
import { fold } from "../../report/terminal/screen.ts";
import { type DiagnoseOptions, diagnose } from "../../workflows/diagnose/diagnose.ts";
import { askBeforeSpending, describeSpend, renderPackets, withCallLimits } from "../calibration.ts";
import { act, examples, repeated, watched } from "../command.ts";
import { EXIT } from "../exit-codes.ts";
import { printResult } from "../output.ts";

export function define(command: Command): void {
  command
    .description("say which lines of a charter to change, from its runs")
    .argument("<pass>", "a pass's id or a charter's path")
    .option("--floor", "spend three runs to measure the instrument's own noise")
    .option("--steps", "make new runs, and check their tool calls against the charter")
    .option("--case <id>", "the case for --steps (default: the last used, else the most missed)")
    .option("--model <id>", "diagnose on this model (repeatable)", repeated);
  withCallLimits(command);
  examples(
    command,
    "bebug diagnose ops",
    "bebug diagnose reimpl --steps --model sonnet --model haiku",
  );
  act<DiagnoseOptions & { model?: string[] }>(command, async (flags, pass: string) => {
    const result = await watched((watching, progress) => {
      const beforeCalls = askBeforeSpending(progress, flags.maxCalls);
      return diagnose({ ...flags, ...watching, pass, models: flags.model, beforeCalls });
    });
    printResult(flags.json, result, (screen) => {
      if (result.waiting.length > 0) return renderPackets(screen, result.waiting);
      const gap = result.complete ? "" : " INCOMPLETE: run it again for what is missing.";
      return `${renderDiagnosis(screen, result)}\n\n${fold(screen, "", describeSpend(result) + gap)}`;
    });
    return result.complete ? EXIT.ok : EXIT.undecided;
  });
}
