// `bebug retune`: its flags and its exit code.

import type { Command } from "commander";
import { renderRetune } from "../../report/terminal/retune.ts";
import { type RetuneOptions, retune } from "../../workflows/retune/retune.ts";
import { renderPackets, withCallLimits } from "../calibration.ts";
import { act, examples, watched } from "../command.ts";
import { EXIT } from "../exit-codes.ts";
import { printResult } from "../output.ts";

export function define(command: Command): void {
  command
    .description("say why a pass failed, and draft one small edit as a patch")
    .argument("<pass>", "a pass's id or a charter's path");
  examples(withCallLimits(command), "bebug retune ops");
  act<Omit<RetuneOptions, "pass">>(command, async (flags, pass: string) => {
    const result = await watched((watching) => retune({ ...flags, ...watching, pass }));
    printResult(flags.json, result, (screen) =>
      result.waiting.length > 0
        ? renderPackets(screen, result.waiting)
        : renderRetune(screen, result),
    );
    return result.outcome === "pending" ? EXIT.undecided : EXIT.ok;
  });
}
