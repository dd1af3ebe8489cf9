// What every test of the gate is given, and what it reports.

import type { Place } from "../../report/commands.ts";
import type { Ledger } from "../../scoring/ledger.ts";
import type { Workspace } from "../../workspace/workspace.ts";

export interface Gate {
  workspace: Workspace;
  ledger: Ledger;
  place: Place;
}

export interface Problem<
  Kind = "no-keep" | "no-control" | "retired" | "vanished" | "untriaged" | "no-pass",
> {
  kind: Kind;
  /** The id of the pass or of the journal entry, or the path of the file. */
  subject: string;
  reason: string;
  /** What to do before the command, if anything. */
  first?: string;
  command: string;
}

export type Warning = Problem<"unmeasured" | "narrowed" | "unverified">;
