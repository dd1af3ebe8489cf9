// `calibrate`: measures passes, and gives each a verdict.

import type { Watching } from "../../calls/events.ts";
import type { CallLimits } from "../../calls/queue.ts";
import { type Session, withLockedSession } from "../../calls/session.ts";
import type { Usage } from "../../model/call.ts";
import { type Measurement, measure, type Spending } from "../../plan/measure.ts";
import type { PlanFlags } from "../../plan/options.ts";
import { entryOf } from "../../plan/standings.ts";
import { type Report, reportOf } from "../../report/report.ts";
import type { Packet } from "../../runners/runner.ts";
import { selectPasses } from "../../workspace/passes.ts";
import type { Location } from "../../workspace/workspace.ts";
import { refuseDryRun } from "../no-dry-run.ts";

export interface CalibrateOptions extends Location, Watching, CallLimits, PlanFlags, Spending {
  /** Ids of passes, or paths of charters. With none and no profile, the default profile. */
  passes?: readonly string[];
  profile?: string;
  /** @internal Like `beforeCalls`, but told the most that it can be, so reviews need not wait for the search. */
  confirm?(modelCalls: number): Promise<void>;
}

export interface CalibrateResult extends Report {
  /** The commit that was named has no site. */
  noSite: boolean;
  /** The reviews that the manual runner waits for, in no telling order. */
  waiting: Packet[];
  /** What this invocation spent. */
  calls: number;
  tokens: Usage;
}

/** Measures passes on real commits, and gives each a verdict. */
export function calibrate(options: CalibrateOptions = {}): Promise<CalibrateResult> {
  return withLockedSession(options, async (session) => {
    refuseDryRun(options);
    const passes = selectPasses(session.workspace, options.passes, options.profile);
    const { beforeCalls = options.confirm } = options;
    const asked = { ...options, beforeCalls, searchFirst: options.beforeCalls !== undefined };
    return resultOf(session, await measure(session, passes, asked), options);
  });
}

export function resultOf(
  session: Session,
  { standings, noSite, passes }: Measurement,
  location: Location,
  command?: string[],
): CalibrateResult {
  const { calls, workspace } = session;
  const ledger = session.store.ledger();
  const entries = standings.map((standing) => ({
    ...entryOf(
      workspace,
      ledger,
      location,
      standing,
      passes.find(({ id }) => id === standing.pass) ?? null,
    ),
    command,
  }));
  return {
    ...reportOf(ledger, entries),
    noSite,
    waiting: calls.waiting,
    ...calls.spent,
  };
}
