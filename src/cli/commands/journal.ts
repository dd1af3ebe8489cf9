// `bebug journal add`, `triage`, `import` and `mine`: their flags, output and exit codes.

import type { Command } from "commander";
import { renderAdded, renderProposals, renderTriaged } from "../../report/terminal/journal.ts";
import type { Screen } from "../../report/terminal/screen.ts";
import { type AddOptions, addEntry } from "../../workflows/journal/add.ts";
import { type MineOptions, mine } from "../../workflows/journal/mine.ts";
import { type TriageOptions, type TriageResult, triage } from "../../workflows/journal/triage.ts";
import type { Location } from "../../workspace/workspace.ts";
import { askBeforeSpending, renderCalibration, withCallLimits } from "../calibration.ts";
import { act, examples, watched, wholeNumber } from "../command.ts";
import { EXIT, exitCodeFor } from "../exit-codes.ts";
import { printResult } from "../output.ts";
import { defineImport } from "./journal-import.ts";

export function define(command: Command): void {
  command.description("turn escaped defects into cases");
  examples(command, "bebug journal add --fix 3f2a9c1", "bebug journal triage");
  defineAdd(command.command("add"));
  defineTriage(command.command("triage"));
  defineImport(command.command("import"));
  defineMine(command.command("mine"));
}

function defineAdd(command: Command): void {
  command
    .description("write an entry for a fix, and find the commit that introduced the defect")
    .requiredOption("--fix <commit>", "the commit that fixed it")
    .option("--class <class>", "the class of the defect")
    .option("--pass <pass>", "the pass that should have caught it (default: by class)")
    .option("--introduced <commit>", "the commit that introduced it (default: by blame)");
  examples(command, "bebug journal add --fix 3f2a9c1 --class dropped-timeout");
  act<AddOptions>(command, async (flags) => {
    const result = await watched((watching) => addEntry({ ...flags, ...watching }));
    printResult(flags.json, result, (screen) => renderAdded(screen, result));
    return EXIT.ok;
  });
}

function defineTriage(command: Command): void {
  command
    .description("calibrate the pass that should have caught each entry on its case")
    .argument("[entry...]", "an entry's id, or a part of it (default: all not yet triaged)");
  examples(withCallLimits(command), "bebug journal triage");
  act<TriageOptions>(command, async (flags, entries: string[]) => {
    const result = await watched((watching, progress) => {
      const beforeCalls = askBeforeSpending(progress, flags.maxCalls);
      return triage({ ...flags, ...watching, entries, beforeCalls });
    });
    printResult(flags.json, result, (screen) => renderTriage(screen, result, flags));
    const answers = result.entries.map(({ answer }) => answer);
    if (answers.includes("undecided")) return EXIT.undecided;
    const failed = answers.includes("missed") || answers.includes("unclaimed");
    return Math.max(exitCodeFor(result.passes), failed ? EXIT.failed : EXIT.ok);
  });
}

function renderTriage(screen: Screen, result: TriageResult, location: Location): string {
  if (result.entries.length === 0)
    return "No entry waits for triage. `bebug journal add --fix COMMIT` writes one.";
  const verdicts = result.passes.length > 0 ? [renderCalibration(screen, result, location)] : [];
  // While a person has packets to review, the entries would tell them what to look for.
  const answers = result.waiting.length > 0 ? [] : [renderTriaged(screen, result.entries)];
  return [...verdicts, ...answers].join("\n\n");
}

function defineMine(command: Command): void {
  command
    .description("propose entries from the history's fixes and reverts")
    .option("--count <n>", "how many (default: 10)", wholeNumber(1));
  examples(command, "bebug journal mine --count 5");
  act<MineOptions>(command, async (flags) => {
    const result = await watched((watching) => mine({ ...flags, ...watching }));
    printResult(flags.json, result, (screen) => renderProposals(screen, result));
    return EXIT.ok;
  });
}
