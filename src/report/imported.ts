// The result of `journal import`, as `--json` prints it: a field is only ever added.

import type { Usage } from "../model/call.ts";
import type { Packet } from "../runners/runner.ts";
import type { PassedOver } from "../workspace/logs/item.ts";
import type { Cost } from "./terminal/cost.ts";

export interface Imported {
  /** Both are empty for an entry that a dry run would create. */
  id: string;
  path: string;
  /** Where it starts in the log. */
  line: number;
  title: string;
  fix: string | null;
  class: string | null;
  created: boolean;
  /** Why it has no fix commit; null if it has one. */
  needsFix: string | null;
}

export interface ImportResult {
  formatVersion: 1;
  log: string;
  /** False for a log outside the repository, which no sandbox holds anyway. */
  hidden: boolean;
  /** Null while the author's answer is still to come. */
  readBy: "structure" | "author" | null;
  entries: Imported[];
  passedOver: PassedOver[];
  next: string;
  waiting: Packet[];
  /** What this invocation spent or, in a dry run, would spend. */
  calls: number;
  tokens: Usage;
  dryRun?: true;
  cost?: Cost;
}
