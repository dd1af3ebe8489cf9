// `journal triage`: would the passes have caught each escaped defect?

import type { Watching } from "../../calls/events.ts";
import type { CallLimits } from "../../calls/queue.ts";
import { type Session, withLockedSession, withSession } from "../../calls/session.ts";
import type { Case } from "../../model/case.ts";
import { groupBy, uniqueBy } from "../../model/lists.ts";
import type { Pass } from "../../model/pass.ts";
import { sealed } from "../../model/records.ts";
import type { Estimate } from "../../plan/cost.ts";
import { type Measurement, measure, type Spending } from "../../plan/measure.ts";
import { type Triaged, triagedOf } from "../../report/triage.ts";
import { voidReason } from "../../scoring/ledger.ts";
import { shown } from "../../workspace/text-file.ts";
import type { Location } from "../../workspace/workspace.ts";
import { type CalibrateResult, resultOf } from "../calibrate/calibrate.ts";
import { rehearse } from "../calibrate/dry-run.ts";
import { answerOf } from "./answer.ts";
import { applyCorrections } from "./corrections.ts";
import { type Job, jobsFor, type Problem } from "./jobs.ts";
import { builtInFor, nearestPass } from "./nearest.ts";
import { lacksProbe, writeProbe } from "./probe.ts";

export interface TriageOptions extends Location, Watching, CallLimits, Spending {
  /** Ids or paths of entries, or a part of each id. With none, those not yet triaged. */
  entries?: readonly string[];
}

export interface TriageResult extends CalibrateResult {
  /** One for each entry and pass that should have caught it. */
  entries: Triaged[];
  /** The paths of the probes that the author wrote. */
  probes: string[];
  /** The entries that cannot be triaged as they are written. */
  problems: Problem[];
}

/** Calibrates the passes that should have caught each escaped defect on its case. */
export function triage(options: TriageOptions = {}): Promise<TriageResult> {
  return withLockedSession(options, async (session) => {
    const { store } = session;
    const { jobs, problems } = await jobsFor(session, options);
    for (const { entry } of jobs) await applyCorrections(session, entry);
    const { passes, given } = casesByPass(jobs);
    const measurement = await measure(session, passes, { beforeCalls: options.beforeCalls, given });
    // The case of a defect that no pass claims is the record that it was triaged.
    for (const { case: kase } of jobs) {
      if (kase) await store.save(sealed({ kind: "case", ...kase }));
      if (kase?.untriaged) await store.save(sealed({ kind: "mark", case: kase.id, as: "triaged" }));
    }
    const probes = await probesFor(session, jobs);
    const entries = jobs.flatMap((job) => answersTo(session, job, measurement, options));
    return { ...resultOf(session, measurement, options), entries, probes, problems };
  });
}

/** What `triage` would cost. It shows no case, since the one who reads it may be the one who reviews. */
export function dryTriage(options: TriageOptions): Promise<Estimate> {
  return withSession(options, async (session) => {
    const { jobs, problems } = await jobsFor(session, { ...options, dryRun: true });
    for (const { message } of problems) session.note(message);
    if (session.unasked.size > 0)
      session.note("The author may name a pass for an entry, whose reviews are not counted here.");
    await probesFor(session, jobs);
    const { passes, given } = casesByPass(jobs);
    const dry = await rehearse(session, passes, { given }, [...session.unasked.values()]);
    return { formatVersion: 1, dryRun: true, calls: dry.calls, cost: dry.cost };
  });
}

function casesByPass(jobs: readonly Job[]): { passes: Pass[]; given: Map<string, Case[]> } {
  const pairs = jobs.flatMap((job) => job.passes.map((pass) => ({ pass, kase: job.case as Case })));
  const groups = [...groupBy(pairs, ({ pass }) => pass.id)];
  return {
    passes: uniqueBy(pairs, ({ pass }) => pass.id).map(({ pass }) => pass),
    given: new Map(groups.map(([id, own]) => [id, own.map(({ kase }) => kase)])),
  };
}

/** One at a time, so that two of one class do not take the same name. */
async function probesFor(session: Session, jobs: readonly Job[]): Promise<string[]> {
  const paths: string[] = [];
  for (const { entry, case: kase, reader } of jobs) {
    if (!reader || !kase || !lacksProbe(entry)) continue;
    if (voidReason(session.store.ledger(), kase.id) !== null) continue;
    const path = await writeProbe(session, reader, entry, kase);
    if (path) paths.push(path);
  }
  return paths;
}

function answersTo(
  session: Session,
  { entry, case: kase, passes }: Job,
  { standings }: Measurement,
  location: Location,
): Triaged[] {
  const ledger = session.store.ledger();
  const about = { entry: { ...entry, path: shown(entry.path) }, location };
  if (entry.dismissed !== undefined)
    return [triagedOf(about, { answer: "not-reviewable", dismissed: entry.dismissed })];
  if (!kase) return [triagedOf(about, { answer: "undecided", unread: true })];
  const reason = voidReason(ledger, kase.id);
  if (reason !== null) return [triagedOf(about, { answer: "not-reviewable", reason })];
  if (passes.length === 0) {
    const nearest = nearestPass(session, ledger, kase);
    const builtIn = builtInFor(session, ledger, kase.class);
    return [triagedOf(about, { answer: "unclaimed", nearest, builtIn })];
  }
  return standings
    .filter(({ pass }) => passes.some(({ id }) => id === pass))
    .flatMap(({ pass, cases }) =>
      cases
        .filter((one) => one.case.id === kase.id)
        .map((evidence) => triagedOf(about, { answer: answerOf(evidence), pass, evidence })),
    );
}
