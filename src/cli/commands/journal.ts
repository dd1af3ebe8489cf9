// `bebug journal add`, `triage`, `import` and `mine`: their flags, output and exit codes.

import type { Command } from "commander";
import { listed } from "../../model/wording.ts";
import { renderAdded, renderProposals, renderTriaged } from "../../report/terminal/journal.ts";
import { fold, type Screen } from "../../report/terminal/screen.ts";
import { type AddOptions, addEntry } from "../../workflows/journal/add.ts";
import { type MineOptions, mine } from "../../workflows/journal/mine.ts";
import { type TriageOptions, type TriageResult, triage } from "../../workflows/journal/triage.ts";
import type { Location } from "../../workspace/workspace.ts";
import {
  askBeforeSpending,
  renderCalibration,
  renderPackets,
  withCallLimits,
} from "../calibration.ts";
import { act, examples, watched, wholeNumber } from "../command.ts";
import { EXIT, exitCodeFor } from "../exit-codes.ts";
import { printProblem, printResult } from "../output.ts";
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
    .option(
      "--introduced <commit>",
      "the commit that introduced it (default: by the author or blame)",
    );
  withCallLimits(command);
  examples(command, "bebug journal add --fix 3f2a9c1 --class dropped-timeout");
  act<AddOptions>(command, async (flags) => {
    const result = await watched((watching) => addEntry({ ...flags, ...watching }));
    printResult(flags.json, result, (screen) =>
      result.waiting.length > 0
        ? renderPackets(screen, result.waiting)
        : renderAdded(screen, result),
    );
    return result.pending ? EXIT.undecided : EXIT.ok;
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
    for (const { message, advice } of result.problems) printProblem(message, advice);
    const answers = result.entries.map(({ answer }) => answer);
    if (result.problems.length > 0) return EXIT.badInput;
    if (answers.includes("undecided") || result.waiting.length > 0) return EXIT.undecided;
    const failed = answers.includes("missed") || answers.includes("unclaimed");
    return Math.max(exitCodeFor(result.passes), failed ? EXIT.failed : EXIT.ok);
  });
}

function renderTriage(screen: Screen, result: TriageResult, location: Location): string {
  const { entries, passes, probes, problems, waiting } = result;
  // While a person has packets to review, the entries would tell them what to look for.
  if (waiting.length > 0) return renderPackets(screen, waiting);
  if (entries.length + problems.length === 0)
    return "No entry waits for triage. `bebug journal add --fix COMMIT` writes one.";
  return [
    renderTriaged(screen, entries),
    probes.length > 0 &&
      fold(screen, "", `Wrote ${listed(probes)}, for fresh defects of the same kind.`),
    passes.length > 0 && renderCalibration(screen, result, location),
  ]
    .filter(Boolean)
    .join("\n\n");
}

function defineMine(command: Command): void {
  command
    .description("propose entries from the history's fixes and reverts")
    .option("--count <n>", "how many (default: 10)", wholeNumber(1))
    .option("--add", "write an entry for each");
  examples(withCallLimits(command), "bebug journal mine --count 5 --add");
  act<MineOptions>(command, async (flags) => {
    const result = await watched((watching) => mine({ ...flags, ...watching }));
    printResult(flags.json, result, (screen) =>
      result.waiting.length > 0
        ? renderPackets(screen, result.waiting)
        : renderProposals(screen, result),
    );
    return result.pending ? EXIT.undecided : EXIT.ok;
  });
}
