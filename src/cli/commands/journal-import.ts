// `bebug journal import`: its flags, output and exit codes.

import type { Command } from "commander";
import { renderImported } from "../../report/terminal/imported.ts";
import { type ImportOptions, importLog } from "../../workflows/journal/import.ts";
import { renderPackets } from "../calibration.ts";
import { act, examples, watched } from "../command.ts";
import { EXIT } from "../exit-codes.ts";
import { printResult } from "../output.ts";
import { withSpending } from "../spending.ts";

export function defineImport(command: Command): void {
  command
    .description("make entries of the log of escaped defects that you already keep")
    .argument("<file>", "a Markdown file with a table, headings or a list");
  withSpending(command);
  examples(command, "bebug journal import docs/escaped-defects.md");
  act<Omit<ImportOptions, "file">>(command, async (flags, file: string) => {
    const result = await watched((watching) => importLog({ ...flags, ...watching, file }));
    printResult(flags.json, result, (screen) =>
      result.waiting.length > 0
        ? renderPackets(screen, result.waiting)
        : renderImported(screen, result),
    );
    return result.readBy || result.dryRun ? EXIT.ok : EXIT.undecided;
  });
}
