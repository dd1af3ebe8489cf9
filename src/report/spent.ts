// What a command that may ask the author has spent, as `--json` prints it.

import type { Usage } from "../model/call.ts";
import type { Packet } from "../runners/runner.ts";
import type { Cost } from "./terminal/cost.ts";

export interface Spent {
  waiting: Packet[];
  calls: number;
  tokens: Usage;
}

/** For a command whose dry run gives the same result. `calls` is then what it would spend. */
export interface SpentOrDry extends Spent {
  dryRun?: true;
  cost?: Cost;
}
