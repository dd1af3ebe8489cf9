// `bebug init`: its flags, and the question of which charters to write passes for.

import type { Command } from "commander";
import { type InitResult, renderInit } from "../../report/terminal/init.ts";
import { plain } from "../../report/terminal/screen.ts";
import { type InitOptions, init } from "../../workflows/init/init.ts";
import { renderPackets } from "../calibration.ts";
import { act, examples, watched } from "../command.ts";
import { EXIT } from "../exit-codes.ts";
import { isInteractive, printResult } from "../output.ts";
import { askBeforeSpending, withSpending } from "../spending.ts";

export function define(command: Command): void {
  command
    .description("find the charters a repository already has and set up a workspace")
    .argument("[charter...]", "charters to write passes for (default: all that review code)")
    .option("-y, --yes", "take every charter without asking");
  withSpending(command);
  examples(command, "bebug init", "bebug init docs/review/security.md");
  act<{ yes?: boolean; maxCalls?: number }>(command, async (flags, charters: string[]) => {
    const asks = isInteractive() && !flags.yes && !flags.json;
    let chosen: readonly string[] | undefined;
    const dry = (): Promise<InitResult> =>
      init({ ...flags, charters, dryRun: true, choose: chosen && (async () => chosen ?? []) });
    const result = await watched((watching, progress) =>
      init({
        ...{ ...flags, ...watching, charters },
        choose:
          asks && charters.length === 0
            ? async (offered) => {
                chosen = await choose(offered);
                return chosen;
              }
            : undefined,
        // Nobody expects a set-up command to spend, so it asks before a single call.
        beforeCalls: asks ? askBeforeSpending(progress, flags, dry, 1) : undefined,
      }),
    );
    const { waiting } = result;
    printResult(flags.json, result, (screen) =>
      waiting.length > 0 ? renderPackets(screen, waiting) : renderInit(screen, result),
    );
    return waiting.length > 0 ? EXIT.undecided : EXIT.ok;
  });
}

const choose: NonNullable<InitOptions["choose"]> = async (offered): Promise<string[]> => {
  const { isCancel, multiselect } = await import("@clack/prompts");
  const answer = await multiselect({
    message: "Write a pass for which charters?",
    options: offered.map(({ charter, tool }) => ({
      value: charter,
      label: plain(charter),
      hint: tool,
    })),
    initialValues: offered.map(({ charter }) => charter),
    required: false,
    output: process.stderr,
  });
  return isCancel(answer) ? process.exit(EXIT.interrupted) : answer;
};
