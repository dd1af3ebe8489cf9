// `verify`: compares an edited pass with what it was.

import { type Session, withLockedSession, withSession } from "../../calls/session.ts";
import { NOISE } from "../../model/case.ts";
import { InputError } from "../../model/errors.ts";
import { describeInstrument, type RunnerSettings } from "../../model/instrument.ts";
import type { Revision } from "../../model/pass.ts";
import type { Estimate } from "../../plan/cost.ts";
import { type MeasureOptions, measure } from "../../plan/measure.ts";
import { type Target, targetsOf } from "../../plan/targets.ts";
import { commandLine } from "../../report/commands.ts";
import { type Comparison, comparisonOf } from "../../report/comparison.ts";
import { decisionOn } from "../../report/verify-advice.ts";
import { lacksRuns } from "../../scoring/evidence.ts";
import { previousRevision, wasMeasured } from "../../scoring/revisions.ts";
import type { Standing } from "../../scoring/verdict.ts";
import { withScratch } from "../../system/scratch.ts";
import { loadPass } from "../../workspace/passes.ts";
import { unredacted } from "../../workspace/records/secrets.ts";
import { type CalibrateOptions, type CalibrateResult, resultOf } from "../calibrate/calibrate.ts";
import { rehearse } from "../calibrate/dry-run.ts";
import { comparing, type Edit, editOf, pairsOf } from "./edit.ts";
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

/** Measures an edited pass on its known cases and on fresh ones, and compares it with what it was. */
export function verify(options: VerifyOptions): Promise<VerifyResult> {
  return withLockedSession(options, (session) =>
    withScratch(async (scratch) => {
      const { probes } = session;
      const { edit, settings, asked } = await prepare(session, options, scratch);
      const { pass } = edit.target;
      const measured = await measure(session, [pass], asked);

      const [standing] = measured.standings as [Standing];
      const pairs = pairsOf(session.store.ledger(), edit, standing);
      const compared = pairs.filter((pair) => settings || !lacksRuns(pair.before));
      const revisions = { before: edit.earlier, after: pass.revision };
      const fresh = pairs.filter((pair) => pair.fresh).map(({ after }) => after.case);
      const withoutFresh = [
        ...standing.classes
          .filter((name) => name === NOISE || probes.classes.includes(name))
          .filter((name) => !fresh.some((kase) => kase.class === name)),
        ...edit.kinds
          .map(({ probe }) => probe.id)
          .filter((id) => !fresh.some((kase) => kase.probe === id)),
      ];
      const comparison = comparisonOf(revisions, pairs, compared);
      const again = ["verify", pass.id, ...(options.against ? ["--against", options.against] : [])];
      const facts = {
        standing,
        comparison,
        withoutFresh: [...new Set(withoutFresh)],
        compared,
        again,
        fresh: options.fresh ?? 1,
      };
      return {
        ...resultOf(session, measured, options, again),
        noSite: withoutFresh.length > 0 && standing.verdict !== "drop",
        comparison,
        decision: decisionOn(facts, options),
      };
    }),
  );
}

/** What `verify` would cost. It shows no case: a fresh one that the editor has seen is fresh no more. */
export function dryVerify(options: VerifyOptions): Promise<Estimate> {
  return withSession(options, (session) =>
    withScratch(async (scratch) => {
      const { edit, asked } = await prepare(session, options, scratch);
      const { formatVersion, dryRun, calls, cost } = await rehearse(
        session,
        [edit.target.pass],
        asked,
      );
      return { formatVersion, dryRun, calls, cost };
    }),
  );
}

/** `settings` run the earlier revision, and are null if nothing can. */
async function prepare(
  session: Session,
  options: VerifyOptions,
  scratch: string,
): Promise<{ edit: Edit; settings: RunnerSettings | null; asked: MeasureOptions }> {
  const { workspace, store, note } = session;
  const pass = loadPass(workspace, options.pass);
  const [target] = targetsOf(workspace, store.ledger(), pass) as [Target];
  const earlier = await earlierOf(session, target, options);
  const settings = await earlierSettings(session, earlier, target, scratch);
  if (!settings) {
    note(
      `No commit holds the earlier version of what the command of ${pass.id} runs, so only its stored runs are compared. Commit a script before you edit it.`,
    );
  }
  const edit = editOf(session, target, earlier.revision);
  const { reopen, beforeCalls, fresh = 1 } = options;
  return {
    edit,
    settings,
    asked: { reopen, beforeCalls, ...comparing(session, edit, settings, fresh) },
  };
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
