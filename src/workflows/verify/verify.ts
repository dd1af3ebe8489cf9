// `verify`: compares an edited pass with what it was.

import { type Session, withLockedSession } from "../../calls/session.ts";
import { NOISE } from "../../model/case.ts";
import { InputError } from "../../model/errors.ts";
import { describeInstrument, type RunnerSettings } from "../../model/instrument.ts";
import type { Revision } from "../../model/pass.ts";
import type { PlannedCase } from "../../model/records.ts";
import { measure } from "../../plan/measure.ts";
import type { PlanOptions } from "../../plan/options.ts";
import { countedCases } from "../../plan/plan.ts";
import { type Target, targetsOf } from "../../plan/targets.ts";
import { commandLine } from "../../report/commands.ts";
import { type Comparison, comparisonOf } from "../../report/comparison.ts";
import { decisionOn } from "../../report/verify-advice.ts";
import type { Pair } from "../../scoring/comparison.ts";
import { type Evidence, evidenceOf, lacksRuns } from "../../scoring/evidence.ts";
import type { Ledger, RunsOf } from "../../scoring/ledger.ts";
import { plansOn, previousRevision, wasMeasured } from "../../scoring/revisions.ts";
import type { Standing } from "../../scoring/verdict.ts";
import { withScratch } from "../../system/scratch.ts";
import { loadPass } from "../../workspace/passes.ts";
import { unredacted } from "../../workspace/records/secrets.ts";
import { type CalibrateOptions, type CalibrateResult, resultOf } from "../calibrate/calibrate.ts";
import { earlierSettings, revisionAt } from "./previous-revision.ts";

type Shared = "repo" | "dir" | "onEvent" | "signal" | "jobs" | "maxCalls" | "beforeCalls";

export interface VerifyOptions extends Pick<CalibrateOptions, Shared | "reopen"> {
  /** The pass's id, or a charter's path. */
  pass: string;
  /** Compare with the pass in this commit, and not with the last revision that was measured. */
  against?: string;
  /** The fewest fresh cases for each class; 1 by default. */
  fresh?: number;
}

export interface VerifyResult extends CalibrateResult {
  comparison: Comparison;
  /** The next step, in words. */
  decision: string;
}

/** The two revisions of a pass, and what tells their cases apart. */
interface Edit {
  target: Target;
  earlier: Revision;
  isFresh(planned: PlannedCase): boolean;
}

/** Measures an edited pass on its known cases and on fresh ones, and compares it with what it was. */
export function verify(options: VerifyOptions): Promise<VerifyResult> {
  return withLockedSession(options, (session) =>
    withScratch(async (scratch) => {
      const { workspace, probes, note } = session;
      const before = session.store.ledger();
      const pass = loadPass(workspace, options.pass);
      const [target] = targetsOf(workspace, before, pass) as [Target];
      const earlier = await earlierOf(session, target, options);
      const settings = await earlierSettings(session, earlier, target.settings, scratch);
      if (!settings) {
        note(
          `No commit holds the earlier version of what the command of ${pass.id} runs, so only its stored runs are compared. Commit a script before you edit it.`,
        );
      }
      const edit = { target, earlier: earlier.revision, isFresh: freshness(before, target) };
      const { reopen, beforeCalls, fresh = 1 } = options;
      const asked = { reopen, beforeCalls, ...comparing(edit, settings, fresh) };
      const measured = await measure(session, [pass], asked);

      const [standing] = measured.standings as [Standing];
      const pairs = pairsOf(session.store.ledger(), edit, standing);
      const compared = pairs.filter((pair) => settings || !lacksRuns(pair.before));
      const revisions = { before: earlier.revision, after: pass.revision };
      const withoutFresh = standing.classes
        .filter((name) => name === NOISE || probes.classes.includes(name))
        .filter((name) => !pairs.some((pair) => pair.fresh && pair.after.case.class === name));
      const comparison = comparisonOf(revisions, pairs, compared);
      const again = ["verify", pass.id, ...(options.against ? ["--against", options.against] : [])];
      const facts = { standing, comparison, withoutFresh, compared, again, fresh };
      return {
        ...resultOf(session, measured, options, again),
        noSite: withoutFresh.length > 0 && standing.verdict !== "drop",
        comparison,
        decision: decisionOn(facts, options),
      };
    }),
  );
}

async function earlierOf(
  session: Session,
  { pass, instrument }: Target,
  options: VerifyOptions,
): Promise<{ revision: Revision; commit?: string }> {
  const ledger = session.store.ledger();
  if (options.against !== undefined) {
    const earlier = await revisionAt(session, pass, options.against);
    if (earlier.revision.id !== pass.revision.id) return earlier;
    throw new InputError(
      `${pass.id} has not been edited since ${options.against}.`,
      "Name a commit from before the edit, or leave --against out.",
    );
  }
  const revision = previousRevision(ledger, pass.id, instrument, pass.revision);
  if (revision) return { revision: unredacted(revision) };
  const command = commandLine(
    options,
    wasMeasured(ledger, pass.id) ? "calibrate" : "onboard",
    pass.id,
  );
  throw new InputError(
    `There is no edit to verify: no other revision of ${pass.id} has been measured on ${describeInstrument(instrument)}.`,
    `Measure it as it is with \`${command}\`, or name a commit that holds an earlier revision with --against.`,
  );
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

/** Asks for fresh cases, and has the earlier revision review those that it has not. */
function comparing(edit: Edit, settings: RunnerSettings | null, wanted: number): PlanOptions {
  return {
    adjust(plan, name) {
      const fresh = countedCases(plan, name).filter(({ planned }) => edit.isFresh(planned));
      // The edit itself is the seed, so `inject` could not have shown the case beforehand.
      return { count: wanted - fresh.length, seed: edit.target.pass.revision.id };
    },
    beside(own, ledger) {
      if (!settings) return [];
      const cases = own.cases.filter((one) => !stored(ledger, edit, one));
      return [
        { ...own, of: earlierRuns(edit, "comparison"), revision: edit.earlier, settings, cases },
      ];
    },
  };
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

function pairsOf(ledger: Ledger, edit: Edit, { cases }: Standing): Pair[] {
  const how = { control: true, judge: edit.target.judge, revision: edit.earlier };
  return cases.map((after) => ({
    fresh: edit.isFresh(after.planned),
    before:
      stored(ledger, edit, after.planned) ??
      evidenceOf(ledger, earlierRuns(edit, "comparison"), after.planned, how),
    after,
  }));
}
