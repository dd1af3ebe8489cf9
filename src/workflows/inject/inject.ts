// `inject`: shows cases without reviewing them.

import type { Watching } from "../../calls/events.ts";
import { type CallLimits, TRIES } from "../../calls/queue.ts";
import { withLockedSession, withSession } from "../../calls/session.ts";
import { chosenCommit } from "../../cases/context.ts";
import { type Found, findCases, isPending, mostCallsFor, restOf } from "../../cases/find.ts";
import { likelyCallsFor } from "../../cases/guide/source.ts";
import { describeRejections } from "../../cases/template/source.ts";
import type { Usage } from "../../model/call.ts";
import { type Case, type CaseFacts, factsOf, type Rejected } from "../../model/case.ts";
import { costOf } from "../../plan/cost.ts";
import { namedProbes } from "../../plan/gather.ts";
import type { Cost } from "../../report/terminal/cost.ts";
import type { Packet } from "../../runners/runner.ts";
import { authorOf } from "../../workspace/settings.ts";
import { type Location, openWorkspace } from "../../workspace/workspace.ts";

export interface InjectOptions extends Location, Watching, CallLimits {
  /** A probe's id, or a class. */
  probe: string;
  /** How many cases to show; 1 by default. */
  count?: number;
  commit?: string;
  seed?: string;
  /** Make no call, and say how many the author could make. */
  dryRun?: boolean;
}

export type ShownCase = CaseFacts & Pick<Case, "checked" | "listed">;

export interface InjectResult {
  formatVersion: 1;
  cases: ShownCase[];
  /** How many sites each check turned down. */
  rejected: Rejected;
  /** Where the manual runner waits for the author or the checker. */
  waiting: Packet[];
  /** What this invocation spent. */
  calls: number;
  tokens: Usage;
  /** In a dry run: how many calls the missing cases could cost, with every retry. */
  mostCalls?: number;
  cost?: Cost;
}

/** Finds cases without reviewing them. It records nothing but what a model was paid to write. */
export async function inject(options: InjectOptions): Promise<InjectResult> {
  const mayPay = !options.dryRun && authorOf((await openWorkspace(options)).config);
  return (mayPay ? withLockedSession : withSession)(options, async (session) => {
    const { workspace, probes, calls } = session;
    const request = {
      ...namedProbes(probes, options.probe),
      count: options.count ?? 1,
      seed: options.seed,
      commit: await chosenCommit(session, options.commit),
      author: authorOf(workspace.config),
    };
    const how = options.dryRun ? { dry: true } : { spend: async (): Promise<void> => undefined };
    const [found] = (await findCases(session, [request], how)) as [Found];
    const { cases, accounts } = found;
    const rejected: Rejected = Object.assign({}, ...accounts.map((one) => one.rejected));
    if (cases.length > 0) describeRejections({ rejected }).forEach(session.note);
    const open = isPending(found) ? [restOf(found)] : [];
    const most = TRIES * open.flatMap(mostCallsFor).length;
    const due = open.flatMap((rest) => likelyCallsFor(rest, null));
    return {
      formatVersion: 1,
      cases: cases.map(shownCase),
      rejected,
      waiting: calls.waiting,
      ...calls.spent,
      ...(options.dryRun && {
        mostCalls: Math.min(most, options.maxCalls ?? most),
        cost: costOf(session.store.records, due),
      }),
    };
  });
}

export function shownCase(kase: Case): ShownCase {
  const { checked, listed } = kase;
  return { ...factsOf(kase), checked, ...(listed && { listed }) };
}
