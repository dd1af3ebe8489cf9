// `inject`: shows cases without reviewing them.

import type { Watching } from "../../calls/events.ts";
import { withSession } from "../../calls/session.ts";
import { chosenCommit } from "../../cases/context.ts";
import { type Found, findCases } from "../../cases/find.ts";
import { describeRejections } from "../../cases/template/source.ts";
import type { Case, Rejected } from "../../model/case.ts";
import { namedProbes } from "../../plan/gather.ts";
import type { Packet } from "../../runners/runner.ts";
import { workspaceJudge } from "../../workspace/settings.ts";
import type { Location } from "../../workspace/workspace.ts";

export interface InjectOptions extends Location, Watching {
  /** A probe's id, or a class. */
  probe: string;
  /** How many cases to show; 1 by default. */
  count?: number;
  commit?: string;
  seed?: string;
}

export type ShownCase = Pick<
  Case,
  | "id"
  | "probe"
  | "class"
  | "commit"
  | "subject"
  | "defect"
  | "patch"
  | "anchors"
  | "checked"
  | "listed"
>;

export interface InjectResult {
  formatVersion: 1;
  cases: ShownCase[];
  /** How many sites each check turned down. */
  rejected: Rejected;
  /** Where the manual runner waits for a guided defect. */
  waiting: Packet[];
}

/** Finds cases without reviewing them. It records nothing but what a model was paid to write. */
export function inject(options: InjectOptions): Promise<InjectResult> {
  return withSession(options, async (session) => {
    const { workspace, probes, calls } = session;
    const request = {
      ...namedProbes(probes, options.probe),
      count: options.count ?? 1,
      seed: options.seed,
      commit: await chosenCommit(session, options.commit),
      author: workspaceJudge(workspace.config),
    };
    const spend = async (): Promise<void> => undefined;
    const [{ cases, accounts }] = (await findCases(session, [request], { spend })) as [Found];
    const rejected: Rejected = Object.assign({}, ...accounts.map((one) => one.rejected));
    if (cases.length > 0) describeRejections({ rejected }).forEach(session.note);
    return { formatVersion: 1, cases: cases.map(shownCase), rejected, waiting: calls.waiting };
  });
}

export function shownCase(kase: Case): ShownCase {
  const { id, probe, commit, subject, defect, patch, anchors, checked, listed } = kase;
  return {
    id,
    probe,
    class: kase.class,
    commit,
    subject,
    defect,
    patch,
    anchors,
    checked,
    ...(listed && { listed }),
  };
}
