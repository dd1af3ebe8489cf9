// The result of `journal import`, as `--json` prints it: a field is only ever added.

export interface Imported {
  id: string;
  path: string;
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
  entries: Imported[];
  next: string;
}
