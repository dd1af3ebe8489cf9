import type { Watching } from "../../calls/events.ts";
import { openCalls } from "../../calls/queue.ts";
import { withSession } from "../../calls/session.ts";
import { supplyCases } from "../../cases/supply.ts";
import { chosenCommit, describeRejections } from "../../cases/template/find-cases.ts";
import type { Case, Rejected } from "../../model/case.ts";
import { namedProbes } from "../../plan/roster.ts";
import type { Packet } from "../../runners/runner.ts";
import { workspaceJudge } from "../../workspace/settings.ts";
import { openStore } from "../../workspace/store.ts";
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
    const { workspace, probes } = session;
    const author = workspaceJudge(workspace.config);
    const ask = {
      ...namedProbes(probes, options.probe),
      count: options.count ?? 1,
      seed: options.seed,
      author,
    };
    const commit =
      options.commit === undefined ? undefined : await chosenCommit(session, options.commit);
    const calls = openCalls(session, {});
    const [found] = await supplyCases(
      { ...session, store: openStore(workspace), calls },
      [ask],
      commit,
    );
    const { cases = [], rejected = {} } = found ?? {};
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
