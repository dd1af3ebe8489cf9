// `bebug retune`: its flags and its exit code.

import type { Command } from "commander";
import { renderRetune } from "../../report/terminal/retune.ts";
import { dryRetune, type RetuneOptions, retune } from "../../workflows/retune/retune.ts";
import { unlessWaiting } from "../calibration.ts";
import { act, examples } from "../command.ts";
import { EXIT } from "../exit-codes.ts";
import { spend, withSpending } from "../spending.ts";

export function define(command: Command): void {
  command
    .description("say why a pass failed, and draft one small edit as a patch")
    .argument("<pass>", "a pass's id or a charter's path");
  examples(withSpending(command), "bebug retune ops");
  act<RetuneOptions>(command, (flags, pass: string) =>
    spend(flags, {
      dry: (watching) => dryRetune({ ...flags, ...watching, pass }),
      run: (given) => retune({ ...flags, ...given, pass }),
      render: unlessWaiting(renderRetune),
      exitCode: ({ outcome }) => (outcome === "pending" ? EXIT.undecided : EXIT.ok),
    }),
  );
}
