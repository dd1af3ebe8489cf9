// `status`: the verdicts that the records give.

import { entriesOf } from "../plan/standings.ts";
import { type Report, reportOf } from "../report/report.ts";
import { openStore } from "../workspace/store.ts";
import { type Location, openWorkspace } from "../workspace/workspace.ts";

export interface StatusOptions extends Location {
  /** With none: the default profile, and every pass that has records. */
  passes?: readonly string[];
}

/** The verdicts that the records give. It makes no call and writes nothing. */
export async function status(options: StatusOptions = {}): Promise<Report> {
  const workspace = await openWorkspace(options);
  const ledger = openStore(workspace).ledger();
  return reportOf(ledger, entriesOf(workspace, ledger, options, options.passes));
}
