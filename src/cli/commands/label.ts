import { type Command, Option } from "commander";
import { InputError } from "../../model/errors.ts";
import { LABELS } from "../../model/finding.ts";
import { renderVerdicts } from "../../report/terminal/verdicts.ts";
import { type LabelOptions, label } from "../../workflows/label.ts";
import { act, examples } from "../command.ts";
import { EXIT } from "../exit-codes.ts";
import { printResult } from "../output.ts";

type Flags = Partial<Pick<LabelOptions, "as" | "reason">>;

export const position = 30;

export function define(command: Command): void {
  command
    .description("correct the label of a finding, or take a bad case out")
    .argument("<id...>", "findings or cases")
    .addOption(
      new Option("--as <label>", "the label; void is for a case").choices([...LABELS, "void"]),
    )
    .option("--reason <text>", "why; needed for void");
  examples(
    command,
    "bebug label 3fa9c01b22 --as false",
    'bebug label 7c1d90e4aa --as void --reason "the caller sets a deadline"',
  );
  act<Flags>(command, async ({ as, ...flags }, ids: string[]) => {
    if (!as)
      throw new InputError(
        "No label was given.",
        `Add --as with one of: ${LABELS.join(", ")}, void.`,
      );
    const result = await label({ ...flags, as, ids });
    printResult(flags.json, result, (screen) => {
      const done = result.labelled.map(({ kind, id }) => `The ${kind} ${id} is now ${as}.`);
      return `${done.join("\n")}\n\n${renderVerdicts(screen, result.passes)}`;
    });
    return EXIT.ok;
  });
}
