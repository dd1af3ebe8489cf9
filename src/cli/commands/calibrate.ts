// `bebug calibrate`: its flags and exit code, and how a dry run is shown.

import type { Command } from "commander";
import { count } from "../../model/wording.ts";
import { renderCase } from "../../report/terminal/cases.ts";
import { fold, paint, plain, type Screen } from "../../report/terminal/screen.ts";
import { renderHeading } from "../../report/terminal/verdicts.ts";
import { wholePrompt } from "../../runners/runner.ts";
import { type CalibrateOptions, calibrate } from "../../workflows/calibrate/calibrate.ts";
import { type DryRun, dryRun } from "../../workflows/calibrate/dry-run.ts";
import { askBeforeSpending, renderCalibration, withCallLimits, withShard } from "../calibration.ts";
import { act, type CommonFlags, examples, repeated, watched, wholeNumber } from "../command.ts";
import { EXIT, exitCodeFor } from "../exit-codes.ts";
import { printResult } from "../output.ts";

interface Flags extends CalibrateOptions, CommonFlags {
  probe?: string[];
  model?: string[];
  dryRun?: boolean;
  exitZero?: boolean;
}

export function define(command: Command): void {
  command
    .description("inject defects, review them blind, and give verdicts")
    .argument("[pass...]", "a pass's id or a charter's path (default: the default profile)")
    .option("--profile <name>", "the passes of this profile")
    .option("--probe <name>", "take new cases from this probe or class (repeatable)", repeated)
    .option("--cases <n>", "the fewest cases for each class (default: 1)", wholeNumber(1))
    .option("--seed <seed>", "add a case that this seed chooses")
    .option("--commit <ref>", "add a case in this commit")
    .option("--patch <file>", "add a case with a defect that you wrote")
    .option("--model <id>", "calibrate on this model (repeatable)", repeated)
    .option("--baseline", "also run the cases under a one-line generic prompt")
    .option("--no-control", "leave out the review of the commit without its defect")
    .option("--reopen <reason>", "start a new series for a dropped pass");
  withShard(withCallLimits(command))
    .option("--dry-run", "show the cases, the prompt and the calls; make none")
    .option("--exit-zero", "exit 0 whatever the verdicts");
  examples(
    command,
    "bebug calibrate --profile offline",
    "bebug calibrate .claude/agents/reviewer.md --probe dropped-timeout --dry-run",
    "bebug calibrate ops --cases 3 --model sonnet --model haiku",
  );
  act<Flags>(command, async (flags, passes: string[]) => {
    const options = { ...flags, passes, probes: flags.probe, models: flags.model };
    const code = await (flags.dryRun ? showDryRun : run)(options);
    return flags.exitZero ? EXIT.ok : code;
  });
}

async function run(flags: Flags): Promise<number> {
  const result = await watched((watching, progress) =>
    calibrate({ ...flags, ...watching, confirm: askBeforeSpending(progress, flags.maxCalls) }),
  );
  printResult(flags.json, result, (screen) => renderCalibration(screen, result, flags));
  return result.noSite || result.waiting.length > 0 ? EXIT.undecided : exitCodeFor(result.passes);
}

async function showDryRun(flags: Flags): Promise<number> {
  const result = await watched((watching) => dryRun({ ...flags, ...watching }));
  printResult(flags.json, result, (screen) => renderDryRun(screen, result));
  return result.noSite ? EXIT.undecided : EXIT.ok;
}

function renderDryRun(screen: Screen, { passes, hidden, calls, mostCalls }: DryRun): string {
  const rule = (words: string): string => paint(screen, "dim", `──── ${words} ────`);
  const blocks = passes.flatMap((pass) => [
    `${renderHeading(screen, pass)}${paint(screen, "dim", plain(`; labelled by ${pass.judge ? `a judge (${pass.judge.model ?? pass.judge.runner})` : "the rule"}`))}`,
    ...pass.uncovered.map((name) => `NO CASE of ${plain(name)}.`),
    ...pass.toWrite.map(
      (one) => `The author is to write ${count(one.count, "case")} of ${plain(one.class)}.`,
    ),
    ...pass.cases.flatMap((kase) => [
      renderCase(screen, kase),
      `${rule("the prompt")}\n${plain(wholePrompt(kase.prompt))}${rule("end of the prompt")}`,
    ]),
  ]);
  const closing = [
    `Hidden from the reviewer: ${hidden.join(", ")}.`,
    `It would make ${count(calls, "call")}, and at most ${mostCalls} with every retry and replaced case. This dry run made none and wrote nothing.`,
  ];
  return [...blocks, fold(screen, "", closing.join("\n"))].join("\n\n");
}
