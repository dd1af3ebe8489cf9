// `bebug lint`: its flags, output and exit code.

import type { Command } from "commander";
import { renderLint } from "../../report/terminal/lint.ts";
import { lint } from "../../workflows/lint.ts";
import { act, examples, watched } from "../command.ts";
import { EXIT } from "../exit-codes.ts";
import { printResult } from "../output.ts";

export function define(command: Command): void {
  command
    .description("say which lines of a charter are vague or untested, with no model")
    .argument("[pass...]", "a pass's id or a charter's path (default: the default profile)")
    .option("--profile <name>", "lint the passes of this profile")
    .option("--strict", "exit 1 if drift, density or a checklist is past its limit");
  examples(command, "bebug lint .claude/agents/reviewer.md", "bebug lint --strict");
  act<{ profile?: string; strict?: boolean }>(command, async (flags, passes: string[]) => {
    const result = await watched((watching) => lint({ ...flags, ...watching, passes }));
    printResult(flags.json, result, (screen) =>
      result.passes.map((pass) => renderLint(screen, pass)).join("\n\n"),
    );
    const failed = flags.strict && result.passes.some(({ pastLimit }) => pastLimit);
    return failed ? EXIT.failed : EXIT.ok;
  });
}
