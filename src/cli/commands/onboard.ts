// `bebug onboard`: its flags, output and exit code.

import type { Command } from "commander";
import { fold } from "../../report/terminal/screen.ts";
import { renderVerdicts } from "../../report/terminal/verdicts.ts";
import { type OnboardOptions, onboard } from "../../workflows/onboard.ts";
import { askBeforeSpending, describeSpend, renderPackets, withCallLimits } from "../calibration.ts";
import { act, examples, repeated, watched } from "../command.ts";
import { EXIT, exitCodeFor } from "../exit-codes.ts";
import { printResult } from "../output.ts";

export function define(command: Command): void {
  command
    .description("calibrate a new pass, and add it to the default profile if it is kept")
    .argument("<pass>", "a pass's id or a charter's path")
    .option("--probe <name>", "take new cases from this probe or class (repeatable)", repeated)
    .option("--reopen <reason>", "start a new series for a dropped pass");
  withCallLimits(command);
  examples(
    command,
    "bebug onboard lint-errors",
    "bebug onboard .claude/agents/reviewer.md --probe dropped-timeout",
  );
  act<OnboardOptions & { probe?: string[] }>(command, async (flags, pass: string) => {
    const result = await watched((watching, progress) =>
      onboard({
        ...flags,
        ...watching,
        pass,
        probes: flags.probe,
        beforeCalls: askBeforeSpending(progress, flags.maxCalls),
      }),
    );
    const { waiting, passes, decision, noSite } = result;
    printResult(flags.json, result, (screen) =>
      waiting.length > 0
        ? renderPackets(screen, waiting)
        : `${renderVerdicts(screen, passes)}\n\n${fold(screen, "", `${decision} ${describeSpend(result)}`)}`,
    );
    return noSite || waiting.length > 0 ? EXIT.undecided : exitCodeFor(passes);
  });
}
