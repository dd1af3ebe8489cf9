// `bebug init`: its flags, and the question of which charters to write passes for.

import type { Command } from "commander";
import { renderInit } from "../../report/terminal/init.ts";
import { plain } from "../../report/terminal/screen.ts";
import { type InitOptions, init } from "../../workflows/init.ts";
import { act, examples, watched } from "../command.ts";
import { EXIT } from "../exit-codes.ts";
import { isInteractive, printResult } from "../output.ts";

export function define(command: Command): void {
  command
    .description("find the charters a repository already has and set up a workspace")
    .argument("[charter...]", "charters to write passes for (default: all that review code)")
    .option("-y, --yes", "take every charter without asking");
  examples(command, "bebug init", "bebug init docs/review/security.md");
  act<{ yes?: boolean }>(command, async (flags, charters: string[]) => {
    const asks = isInteractive() && !flags.yes && !flags.json && charters.length === 0;
    const result = await watched((watching) =>
      init({ ...flags, ...watching, charters, choose: asks ? choose : undefined }),
    );
    printResult(flags.json, result, (screen) => renderInit(screen, result));
    return EXIT.ok;
  });
}

const choose: InitOptions["choose"] = async (offered): Promise<string[]> => {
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
