// `bebug verify`: its flags, output and exit code.

import type { Command } from "commander";
import { renderComparison } from "../../report/terminal/comparison.ts";
import { fold, type Screen } from "../../report/terminal/screen.ts";
import { renderVerdicts } from "../../report/terminal/verdicts.ts";
import {
  dryVerify,
  type VerifyOptions,
  type VerifyResult,
  verify,
} from "../../workflows/verify/verify.ts";
import { describeSpend, unlessWaiting } from "../calibration.ts";
import { act, examples, wholeNumber } from "../command.ts";
import { EXIT, exitCodeOfMeasured } from "../exit-codes.ts";
import { spend, withSpending } from "../spending.ts";

export function define(command: Command): void {
  command
    .description("measure an edited charter, and compare it with the one before")
    .argument("<pass>", "a pass's id or a charter's path")
    .option("--against <ref>", "compare with this commit (default: the last measured revision)")
    .option("--fresh <n>", "the fewest fresh cases for each class (default: 1)", wholeNumber(1))
    .option("--reopen <reason>", "start a new series for a dropped pass");
  withSpending(command);
  examples(command, "bebug verify ops", "bebug verify ops --against origin/main --fresh 3");
  act<VerifyOptions>(command, (flags, pass: string) =>
    spend(flags, {
      dry: (watching) => dryVerify({ ...flags, ...watching, pass }),
      run: (given) => verify({ ...flags, ...given, pass }),
      render: unlessWaiting(render),
      exitCode: (result) =>
        result.comparison.outcome === "undecided" ? EXIT.undecided : exitCodeOfMeasured(result),
    }),
  );
}

function render(screen: Screen, result: VerifyResult): string {
  return [
    renderVerdicts(screen, result.passes),
    renderComparison(screen, result.comparison),
    fold(screen, "", `${result.decision} ${describeSpend(result)}`),
  ].join("\n\n");
}
