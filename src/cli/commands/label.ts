// `bebug label`: labels what is named, or lists or steps through the unjudged findings.

import { type Command, Option } from "commander";
import { InputError } from "../../model/errors.ts";
import { LABELS } from "../../model/finding.ts";
import { renderClosing, renderUnjudged } from "../../report/terminal/unjudged.ts";
import { renderVerdicts } from "../../report/terminal/verdicts.ts";
import { type LabelOptions, label } from "../../workflows/label/label.ts";
import { openLabelling } from "../../workflows/label/one-by-one.ts";
import { act, type CommonFlags, examples } from "../command.ts";
import { EXIT } from "../exit-codes.ts";
import { isInteractive, printResult } from "../output.ts";
import { stepOnTerminal } from "../stepper.ts";

type Flags = Partial<Pick<LabelOptions, "as" | "reason">>;

export function define(command: Command): void {
  command
    .description("correct a label, take a bad case out, or step through unjudged findings")
    .argument("[id...]", "findings, runs or cases (default: step through the unjudged findings)")
    .addOption(
      new Option(
        "--as <label>",
        "the label; clean and invalid are for a run, void is for a case",
      ).choices([...LABELS, "clean", "invalid", "void"]),
    )
    .option("--reason <text>", "why; needed for void");
  examples(
    command,
    "bebug label",
    "bebug label 3fa9c01b22 --as false",
    'bebug label 7c1d90e4aa --as void --reason "the caller sets a deadline"',
  );
  act<Flags>(command, async ({ as, ...flags }, ids: string[]) => {
    if (ids.length === 0) {
      if (!as && flags.reason === undefined) return unjudged(flags);
      throw new InputError(
        "No finding or case was named.",
        "Name one by its id, or run `bebug label` alone to go through the unjudged findings.",
      );
    }
    if (!as)
      throw new InputError(
        "No label was given.",
        `Add --as with one of: ${LABELS.join(", ")}, clean, invalid, void.`,
      );
    const result = await label({ ...flags, as, ids });
    printResult(flags.json, result, (screen) => {
      const done = result.labelled.map(({ kind, id }) => `The ${kind} ${id} is now ${as}.`);
      return `${done.join("\n")}\n\n${renderVerdicts(screen, result.passes)}`;
    });
    return EXIT.ok;
  });
}

async function unjudged(flags: CommonFlags): Promise<number> {
  const labelling = await openLabelling(flags);
  const asks = isInteractive() && process.stdout.isTTY && !flags.json;
  if (asks && labelling.unjudged().length > 0) {
    const labelled = await stepOnTerminal(labelling);
    const { passes } = labelling.report();
    const left = labelling.unjudged().length;
    printResult(false, null, (screen) => renderClosing(screen, labelled, left, passes));
    return EXIT.ok;
  }
  const result = { ...labelling.report(), unjudged: labelling.unjudged() };
  printResult(flags.json, result, (screen) => renderUnjudged(screen, result.unjudged, flags));
  return EXIT.ok;
}
