// The result of `journal import`, as `--json` prints it: a field is only ever added.

import type { PassedOver } from "../workspace/logs/item.ts";
import type { SpentOrDry } from "./spent.ts";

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

export interface ImportResult extends SpentOrDry {
  formatVersion: 1;
  log: string;
  /** False for a log outside the repository, which no sandbox holds anyway. */
  hidden: boolean;
  /** Null while the author's answer is still to come. */
  readBy: "structure" | "author" | null;
  entries: Imported[];
  passedOver: PassedOver[];
  next: string;
}
