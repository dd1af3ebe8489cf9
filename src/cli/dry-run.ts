// What a dry run of `calibrate` or `onboard` shows above its cost.

import { count } from "../model/wording.ts";
import { renderCase } from "../report/terminal/cases.ts";
import { fold, paint, plain, type Screen } from "../report/terminal/screen.ts";
import { renderHeading } from "../report/terminal/verdicts.ts";
import { wholePrompt } from "../runners/runner.ts";
import type { DryPass, DryRun, Showing } from "../workflows/calibrate/dry-run.ts";
import { EXIT } from "./exit-codes.ts";
import type { SpendingFlags } from "./spending.ts";

/** The question before a large spend needs no prompts. */
export function showing({ dryRun, json }: SpendingFlags): Showing {
  return dryRun ? { prompts: json ? "all" : "one pass" } : {};
}

export const dryRunOutput = {
  dryExitCode: ({ noSite }: DryRun): number => (noSite ? EXIT.undecided : EXIT.ok),
  /** One pass has its cases and first prompt shown. Of several, only what stands in their way. */
  renderDry(screen: Screen, { passes, hidden }: DryRun): string {
    if (new Set(passes.map(({ pass }) => pass)).size > 1) {
      const lacking = passes.filter(({ uncovered }) => uncovered.length > 0);
      const lines = lacking.map(
        ({ pass, uncovered }) => `${pass} has NO CASE of ${uncovered.join(", ")}.`,
      );
      return fold(
        screen,
        "",
        [...new Set(lines), "Name one pass to see its cases and prompt."].join("\n"),
      );
    }
    const note = fold(screen, "", `Hidden from the reviewer: ${hidden.join(", ")}.`);
    return [...passes.flatMap((pass) => blocksOf(screen, pass)), note].join("\n\n");
  },
};

function blocksOf(screen: Screen, pass: DryPass): string[] {
  const rule = (words: string): string => paint(screen, "dim", `──── ${words} ────`);
  const labeller = pass.judge ? `a judge (${pass.judge.model ?? pass.judge.runner})` : "the rule";
  return [
    renderHeading(screen, pass) + paint(screen, "dim", plain(`; labelled by ${labeller}`)),
    ...pass.uncovered.map((name) => `NO CASE of ${plain(name)}.`),
    ...pass.toWrite.map(
      (one) => `The author is to write ${count(one.count, "case")} of ${plain(one.class)}.`,
    ),
    ...pass.cases.flatMap(({ prompt, ...kase }, index) => [
      renderCase(screen, kase),
      // The others differ only in their commits, and would fill thousands of lines.
      ...(prompt && index === 0
        ? [`${rule("the prompt")}\n${plain(wholePrompt(prompt))}${rule("end of the prompt")}`]
        : []),
    ]),
  ];
}
