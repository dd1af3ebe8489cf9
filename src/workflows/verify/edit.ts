// Which cases and reviews it takes to compare two revisions of a pass, and what they show.

import type { Session } from "../../calls/session.ts";
import { caseKindOf, NOISE } from "../../model/case.ts";
import type { RunnerSettings } from "../../model/instrument.ts";
import { uniqueBy } from "../../model/lists.ts";
import type { Revision } from "../../model/pass.ts";
import type { Probe } from "../../model/probe.ts";
import type { PlannedCase } from "../../model/records.ts";
import type { PlanOptions } from "../../plan/options.ts";
import { countedCases, type Member, membersOf, type Plan } from "../../plan/plan.ts";
import { plainRequest } from "../../plan/requests.ts";
import type { Target } from "../../plan/targets.ts";
import type { Pair } from "../../scoring/comparison.ts";
import { type Evidence, evidenceOf, lacksRuns } from "../../scoring/evidence.ts";
import type { Ledger, RunsOf } from "../../scoring/ledger.ts";
import { plansOn } from "../../scoring/revisions.ts";
import { isClaimed, type Standing } from "../../scoring/verdict.ts";
import { readEntries } from "../../workspace/journal.ts";

/** The two revisions of a pass, and what tells their cases apart. */
export interface Edit {
  target: Target;
  earlier: Revision;
  isFresh(planned: PlannedCase): boolean;
  kinds: Kind[];
}

/** The probe that was written for one of the pass's escaped defects. */
interface Kind {
  probe: Probe;
  /** The defect's fix, which the editor has seen as well. */
  fix: string;
}

export function editOf(session: Session, target: Target, earlier: Revision): Edit {
  const ledger = session.store.ledger();
  const journal = readEntries(session.workspace).entries;
  const kinds = membersOf(ledger, target.pass.id).flatMap((one): Kind[] => {
    const entry = journal.find(({ id }) => caseKindOf(one.case).alone && id === one.case.probe);
    const probe = !one.void && entry?.probe && session.probes.byId(entry.probe);
    return probe ? [{ probe, fix: entry.fix ?? "" }] : [];
  });
  const isFresh = freshness(ledger, target);
  return { target, earlier, isFresh, kinds: uniqueBy(kinds, ({ probe }) => probe.id) };
}

/**
 * A case is fresh if bebug picked it and no other revision has planned it. That follows from the
 * records alone, so a second invocation finds the same fresh cases and picks no more.
 */
function freshness(ledger: Ledger, { pass }: Target): Edit["isFresh"] {
  const others = ledger.plans(pass.id).filter(({ revision }) => revision.id !== pass.revision.id);
  const known = new Set(others.flatMap(({ cases }) => cases.map(({ id }) => id)));
  return ({ id, chosenBy }) => chosenBy === "bebug" && !known.has(id);
}

/**
 * Asks for fresh cases: of each class, and of the kind of each escaped defect. The earlier revision
 * reviews those that it has not. `settings` are null if it can no longer be run.
 */
export function comparing(
  { probes }: Session,
  edit: Edit,
  settings: RunnerSettings | null,
  wanted: number,
): PlanOptions {
  // The edit itself is the seed, so `inject` could not have shown the case beforehand.
  const seed = edit.target.pass.revision.id;
  const lacking = (plan: Plan, name: string, fits: (probe: string) => boolean): number =>
    wanted -
    countedCases(plan, name).filter((one) => edit.isFresh(one.planned) && fits(one.case.probe))
      .length;
  const isOfKind = (id: string): boolean => edit.kinds.some(({ probe }) => probe.id === id);
  return {
    adjust(plan, name) {
      const others = probes.ofClass(name).filter(({ id }) => !isOfKind(id));
      const count =
        others.length > 0 || name === NOISE ? lacking(plan, name, (id) => !isOfKind(id)) : 0;
      return { count, seed, probes: others };
    },
    further: (plan) =>
      edit.kinds.map(({ probe, fix }) => ({
        ...plainRequest({ probes }, plan, probe.class),
        count: lacking(plan, probe.class, (id) => id === probe.id),
        probes: [probe],
        besides: [fix, ...plan.cases.map((one) => one.case.commit)],
        seed,
      })),
    beside(own, ledger, plan) {
      const unclaimed = unclaimedIn(plan.cases, plan.classes, edit);
      const cases = [...own.cases, ...unclaimed].filter((one) => !stored(ledger, edit, one));
      const before = { ...own, of: earlierRuns(edit, "comparison"), revision: edit.earlier, cases };
      return [
        ...(settings ? [{ ...before, settings }] : []),
        ...(unclaimed.length > 0 ? [{ ...own, of: laterRuns(edit), cases: unclaimed }] : []),
      ];
    },
  };
}

/** The fresh cases of a kind that the pass does not claim. They are compared, and enter no verdict. */
function unclaimedIn(
  cases: readonly Member[],
  classes: readonly string[],
  edit: Edit,
): PlannedCase[] {
  return cases
    .filter((one) => !one.void && !one.unfit && !isClaimed(one.case, classes))
    .filter((one) => edit.kinds.some(({ probe }) => probe.id === one.case.probe))
    .map(({ planned }) => planned)
    .filter(edit.isFresh);
}

function laterRuns(edit: Edit): RunsOf {
  return { ...earlierRuns(edit, "comparison"), revision: edit.target.pass.revision.id };
}

function earlierRuns({ target, earlier }: Edit, purpose: RunsOf["purpose"]): RunsOf {
  return { pass: target.pass.id, instrument: target.instrument, revision: earlier.id, purpose };
}

/** The runs that the earlier revision made for its own verdict, if they are complete. */
function stored(ledger: Ledger, edit: Edit, planned: PlannedCase): Evidence | null {
  const { target, earlier } = edit;
  const plan = plansOn(ledger, target.pass.id, target.instrument).findLast(
    ({ revision }) => revision.id === earlier.id,
  );
  const how = {
    control: false,
    judge: plan?.judge ?? null,
    prefers: target.judge,
    revision: earlier,
  };
  const evidence = evidenceOf(ledger, earlierRuns(edit, "verdict"), planned, how);
  return lacksRuns(evidence) ? null : evidence;
}

export function pairsOf(
  ledger: Ledger,
  edit: Edit,
  { pass, classes, cases, revision }: Standing,
): Pair[] {
  const how = { control: true, judge: edit.target.judge, revision: edit.earlier };
  const unclaimed = unclaimedIn(membersOf(ledger, pass), classes, edit).map((planned) =>
    evidenceOf(ledger, laterRuns(edit), planned, { ...how, revision }),
  );
  return [...cases, ...unclaimed].map((after) => ({
    fresh: edit.isFresh(after.planned),
    before:
      stored(ledger, edit, after.planned) ??
      evidenceOf(ledger, earlierRuns(edit, "comparison"), after.planned, how),
    after,
  }));
}
