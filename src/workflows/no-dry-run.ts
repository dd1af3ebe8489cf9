// The library's `calibrate` and `audit` have no dry run, and must not spend when they are asked for one.

import { InputError } from "../model/errors.ts";

export function refuseDryRun(options: object): void {
  if (!("dryRun" in options && options.dryRun)) return;
  throw new InputError(
    "This function has no dry run.",
    "Use the command's --dry-run --json, or throw from `beforeCalls`, which is told the calls first.",
  );
}
