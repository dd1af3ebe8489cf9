// `status`: the verdicts that the records give.

import { entriesOf } from "../plan/standings.ts";
import { type Report, reportOf } from "../report/report.ts";
import { openRecorded } from "../workspace/records/recorded.ts";
import type { Location } from "../workspace/workspace.ts";

export interface StatusOptions extends Location {
  /** With none: the default profile, and every pass that has records. */
  passes?: readonly string[];
}

/** The verdicts that the records give. It makes no call and writes nothing. */
export async function status(options: StatusOptions = {}): Promise<Report> {
  const { workspace, store } = await openRecorded(options);
  const ledger = store.ledger();
  return reportOf(ledger, entriesOf(workspace, ledger, options, options.passes));
}
