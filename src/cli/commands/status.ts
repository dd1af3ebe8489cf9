// `bebug status`: prints the verdicts that the records give.

import type { Command } from "commander";
import { commandLine } from "../../report/commands.ts";
import { NOTHING_YET, summaryOf } from "../../report/summary.ts";
import { fold } from "../../report/terminal/screen.ts";
import { renderVerdicts } from "../../report/terminal/verdicts.ts";
import { status } from "../../workflows/status.ts";
import { act, examples } from "../command.ts";
import { EXIT } from "../exit-codes.ts";
import { printResult } from "../output.ts";

export function define(command: Command): void {
  command
    .description("show the verdicts that the records give; name a pass to see it in full")
    .argument(
      "[pass...]",
      "a pass's id or a charter's path (default: the default profile, and all with records)",
    );
  examples(command, "bebug status", "bebug status ops --json");
  act<object>(command, async (flags, passes: string[]) => {
    const report = await status({ ...flags, passes });
    printResult(flags.json, report, (screen) =>
      report.passes.length > 0
        ? `${renderVerdicts(screen, report.passes, { ...flags, passes })}\n\n${fold(screen, "", summaryOf(report.passes))}`
        : fold(
            screen,
            "",
            `${NOTHING_YET} \`${commandLine(flags, "onboard", "PASS")}\` gives a verdict, which an audit does not. With no pass of your own, try \`${commandLine(flags, "calibrate", "--profile", "offline")}\`.`,
          ),
    );
    return EXIT.ok;
  });
}
