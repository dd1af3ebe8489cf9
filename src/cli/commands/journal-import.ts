// `bebug journal import`: its flags, output and exit codes.

import type { Command } from "commander";
import { renderImported } from "../../report/terminal/imported.ts";
import { importLog } from "../../workflows/journal/import.ts";
import { act, examples, watched } from "../command.ts";
import { EXIT } from "../exit-codes.ts";
import { printResult } from "../output.ts";

export function defineImport(command: Command): void {
  command
    .description("make entries of the log of escaped defects that you already keep")
    .argument("<file>", "a Markdown file with a table or with headings");
  examples(command, "bebug journal import docs/escaped-defects.md");
  act(command, async (flags, file: string) => {
    const result = await watched((watching) => importLog({ ...flags, ...watching, file }));
    printResult(flags.json, result, (screen) => renderImported(screen, result));
    return EXIT.ok;
  });
}
