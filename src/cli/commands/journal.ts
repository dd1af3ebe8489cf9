// `bebug journal add`, `triage`, `import` and `mine`: their flags, output and exit codes.

import type { Command } from "commander";
import { listed } from "../../model/wording.ts";
import { renderAdded, renderProposals, renderTriaged } from "../../report/terminal/journal.ts";
import { fold, type Screen } from "../../report/terminal/screen.ts";
import { type AddOptions, addEntry, dryAdd } from "../../workflows/journal/add.ts";
import { dryMine, type MineOptions, mine } from "../../workflows/journal/mine.ts";
import {
  dryTriage,
  type TriageOptions,
  type TriageResult,
  triage,
} from "../../workflows/journal/triage.ts";
import type { Location } from "../../workspace/workspace.ts";
import { renderCalibration, unlessWaiting } from "../calibration.ts";
import { act, examples, wholeNumber } from "../command.ts";
import { EXIT, exitCodeFor } from "../exit-codes.ts";
import { printProblem } from "../output.ts";
import { spend, withSpending } from "../spending.ts";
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
  withSpending(command);
  examples(command, "bebug journal add --fix 3f2a9c1 --class dropped-timeout");
  act<AddOptions>(command, (flags) =>
    spend(flags, {
      dry: (watching) => dryAdd({ ...flags, ...watching }),
      run: (given) => addEntry({ ...flags, ...given }),
      render: unlessWaiting(renderAdded),
      exitCode: (result) => exitCodeOf(result, flags),
    }),
  );
}

function defineTriage(command: Command): void {
  command
    .description("calibrate the pass that should have caught each entry on its case")
    .argument("[entry...]", "an entry's id, or a part of it (default: all not yet triaged)");
  examples(withSpending(command), "bebug journal triage");
  act<TriageOptions>(command, (flags, entries: string[]) =>
    spend(flags, {
      dry: (watching) => dryTriage({ ...flags, ...watching, entries }),
      run: (given) => triage({ ...flags, ...given, entries }),
      render: (screen, result) => renderTriage(screen, result, flags),
      exitCode({ entries: triaged, problems, waiting, passes }) {
        for (const { message, advice } of problems) printProblem(message, advice);
        if (problems.length > 0) return EXIT.badInput;
        const answers = triaged.map(({ answer }) => answer);
        if (answers.includes("undecided") || waiting.length > 0) return EXIT.undecided;
        const failed = answers.includes("missed") || answers.includes("unclaimed");
        return Math.max(exitCodeFor(passes), failed ? EXIT.failed : EXIT.ok);
      },
    }),
  );
}

function renderTriage(screen: Screen, result: TriageResult, location: Location): string {
  const { entries, passes, probes, problems, waiting } = result;
  if (entries.length + problems.length === 0)
    return "No entry waits for triage. `bebug journal add --fix COMMIT` writes one.";
  // While a person has packets to review, an open entry would tell them what to look for.
  const shown = entries.filter(({ answer }) => waiting.length === 0 || answer !== "undecided");
  return [
    renderTriaged(screen, shown),
    probes.length > 0 &&
      waiting.length === 0 &&
      fold(screen, "", `Wrote ${listed(probes)}, for fresh defects of the same kind.`),
    (passes.length > 0 || waiting.length > 0) && renderCalibration(screen, result, location),
  ]
    .filter(Boolean)
    .join("\n\n");
}

function defineMine(command: Command): void {
  command
    .description("propose entries from the history's fixes and reverts")
    .option("--count <n>", "how many (default: 10)", wholeNumber(1))
    .option("--add", "write an entry for each");
  examples(withSpending(command), "bebug journal mine --count 5 --add");
  act<MineOptions>(command, (flags) =>
    spend(flags, {
      dry: (watching) => dryMine({ ...flags, ...watching }),
      run: (given) => mine({ ...flags, ...given }),
      render: unlessWaiting(renderProposals),
      exitCode: (result) => exitCodeOf(result, flags),
    }),
  );
}

/** Where the author's server is down, blame's answer stands and the command has done its job. */
function exitCodeOf(
  { pending, waiting }: { pending: boolean; waiting: readonly unknown[] },
  { maxCalls, add }: MineOptions,
): number {
  return pending && (waiting.length > 0 || maxCalls !== undefined || add)
    ? EXIT.undecided
    : EXIT.ok;
}
