// `bebug retire`: its flags and output.

import type { Command } from "commander";
import { fold } from "../../report/terminal/screen.ts";
import { retire } from "../../workflows/retire.ts";
import { act, examples } from "../command.ts";
import { EXIT } from "../exit-codes.ts";
import { printResult } from "../output.ts";

export function define(command: Command): void {
  command
    .description("take a pass out of the profiles, and record why")
    .argument("<pass>", "a pass's id or a charter's path")
    .option("--reason <text>", "why; needed unless it was dropped, or an audit finds it covered");
  examples(command, "bebug retire ops", 'bebug retire idiom --reason "the linter does this now"');
  act<{ reason?: string }>(command, async (flags, pass: string) => {
    const result = await retire({ ...flags, pass });
    const { profiles } = result;
    const where =
      profiles.length > 0
        ? `It has left the profile${profiles.length > 1 ? "s" : ""} ${profiles.join(", ")}.`
        : "No profile lists it.";
    const lines = [
      `${result.pass} is retired: ${result.reason}`,
      `${where} Its records stay, and you may delete its charter. Commit the workspace.`,
    ];
    printResult(flags.json, result, (screen) => fold(screen, "", lines.join("\n")));
    return EXIT.ok;
  });
}
