// `onboard`: admits a pass to the default profile once it has earned its place.

import { type Session, withLockedSession, withSession } from "../calls/session.ts";
import type { Case } from "../model/case.ts";
import { RUNNER_KINDS } from "../model/instrument.ts";
import type { Pass } from "../model/pass.ts";
import { count } from "../model/wording.ts";
import { type MeasureOptions, measure } from "../plan/measure.ts";
import type { PlanOptions } from "../plan/options.ts";
import { countedCases } from "../plan/plan.ts";
import { type Target, targetsOf } from "../plan/targets.ts";
import { commandLine } from "../report/commands.ts";
import { retiredReason } from "../scoring/ledger.ts";
import { type Standing, standingOf } from "../scoring/verdict.ts";
import { loadPass, ownCopyOf } from "../workspace/passes.ts";
import { addToProfile } from "../workspace/profiles.ts";
import { shown } from "../workspace/text-file.ts";
import { type CalibrateOptions, type CalibrateResult, resultOf } from "./calibrate/calibrate.ts";
import { type DryRun, rehearse, type Showing } from "./calibrate/dry-run.ts";
import { retirementOf } from "./retire.ts";

type Shared = "repo" | "dir" | "onEvent" | "signal" | "jobs" | "maxCalls" | "beforeCalls";

export interface OnboardOptions extends Pick<CalibrateOptions, Shared | "probes" | "reopen"> {
  /** The pass's id, or a charter's path. */
  pass: string;
}

export interface OnboardResult extends CalibrateResult {
  /** It earned its place, and the default profile lists it. */
  admitted: boolean;
  /** The decision and the next step, in words. */
  decision: string;
  /** Where a built-in pass was copied to. */
  copiedTo: string | null;
}

/** A pass that catches half of the defects keeps half the time on one case, and a quarter on three. */
const COMMITS = 3;

/** Calibrates a new pass on three commits a class, and adds it to the default profile if it is kept. */
export function onboard(options: OnboardOptions): Promise<OnboardResult> {
  return withLockedSession(options, async (session) => {
    const { workspace, store } = session;
    const pass = loadPass(workspace, options.pass);
    const measured = await measure(session, [pass], askedFor(session, pass, options));
    const copiedTo = pass.builtIn ? ownCopyOf(workspace, pass).path : null;
    if (copiedTo) {
      session.note(`Copied ${pass.id} to ${shown(copiedTo)}, so that no upgrade changes it.`);
      measured.passes = [loadPass(workspace, pass.id)];
    }

    const [standing] = measured.standings as [Standing];
    const short = standing.verdict === "keep" ? shortfallsOf(standing) : [];
    const waits = session.calls.waiting.length > 0;
    const admitted = standing.verdict === "keep" && short.length === 0 && !waits;
    const added = admitted && addToProfile(workspace, "default", pass.id);
    if (admitted && retiredReason(session.store.ledger(), pass.id) !== null)
      await store.save(retirementOf(session.store.ledger(), pass.id));
    const decision = admitted
      ? `${pass.id} is ${added ? "now" : "already"} in the default profile of ${shown(workspace.configPath)}. Commit the workspace.`
      : refusal(standing, short, options);
    const result = resultOf(session, measured, options, ["onboard", pass.id]);
    return { ...result, noSite: short.length > 0, admitted, decision, copiedTo };
  });
}

/** What `onboard` would do. It makes no call, needs no key and writes nothing. */
export function dryOnboard(options: OnboardOptions & Showing): Promise<DryRun> {
  return withSession(options, (session) => {
    const pass = loadPass(session.workspace, options.pass);
    return rehearse(session, [pass], { ...options, ...askedFor(session, pass, options) });
  });
}

function askedFor(
  { workspace, store }: Session,
  pass: Pass,
  { probes, reopen, beforeCalls }: OnboardOptions,
): MeasureOptions {
  const [{ settings, instrument }] = targetsOf(workspace, store.ledger(), pass) as [Target];
  return {
    ...{ probes, reopen, beforeCalls },
    baseline: RUNNER_KINDS[settings.runner].hasModel,
    adjust: fromEnoughCommits(standingOf(store.ledger(), pass.id, instrument, pass.revision)),
  };
}

/** Asks for what each class lacks to have cases in enough commits. */
function fromEnoughCommits({ verdict, cases }: Standing): PlanOptions["adjust"] {
  // Only a keep makes up for cases that proved nothing; a failing pass would get more on every run.
  const spent = verdict === "keep" ? cases.filter(({ provesNothing }) => provesNothing) : [];
  return (plan, name) => {
    const counted = countedCases(plan, name).map((one) => one.case);
    const commits = commitsOf(counted.filter(({ id }) => !spent.some((one) => one.case.id === id)));
    return { count: COMMITS - commits.size, besides: [...commits] };
  };
}

function commitsOf(cases: readonly Case[]): Set<string> {
  return new Set(cases.map(({ commit }) => commit));
}

/** Each class whose sound cases come from too few commits, in words. */
function shortfallsOf({ classes, cases }: Standing): string[] {
  const sound = cases.filter(({ provesNothing }) => !provesNothing).map((one) => one.case);
  return classes.flatMap((name) => {
    const { size } = commitsOf(sound.filter((kase) => kase.class === name));
    return size < COMMITS ? [`${name} has ${count(size, "commit")}`] : [];
  });
}

function refusal(
  { pass, verdict }: Standing,
  short: readonly string[],
  options: OnboardOptions,
): string {
  const lead = `${pass} was not added to the default profile`;
  const again = `run \`${commandLine(options, "onboard", pass)}\` again`;
  if (verdict === "drop") return `${lead}: it was dropped.`;
  if (verdict === "retune") return `${lead}: it has to be retuned first.`;
  if (short.length === 0)
    return `${lead}: its calibration is not complete. Supply what is missing, and ${again}.`;
  const patch = commandLine(options, "calibrate", pass, "--patch", "FILE");
  return `${lead}: it needs cases from ${COMMITS} commits for each class, and ${short.join(", ")}. Where the history has no further site, write a defect in another commit and add it with \`${patch}\`. Then ${again}.`;
}
