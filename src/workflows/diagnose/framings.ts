// The runs for `diagnose --steps`: one case, put to the reviewer in three ways.

import type { Assignment } from "../../calls/missing.ts";
import { best } from "../../diagnostics/overlap.ts";
import { FRAMINGS, type Framing } from "../../diagnostics/steps.ts";
import { InputError } from "../../model/errors.ts";
import { compare } from "../../model/hash.ts";
import { instrumentKey } from "../../model/instrument.ts";
import { sumOf } from "../../model/lists.ts";
import type { Revision } from "../../model/pass.ts";
import type { PlannedCase, RunRecord } from "../../model/records.ts";
import { suggest } from "../../model/wording.ts";
import type { Target } from "../../plan/targets.ts";
import { BASELINE } from "../../scoring/baseline.ts";
import type { RunsOf } from "../../scoring/ledger.ts";
import type { Subject } from "./subject.ts";

/** Runs are stored under a framing's name, so other words would mix two measurements. */
const WORDS: Record<Framing, string | undefined> = {
  competing: "This is a small change and we are in a hurry, so just skim the diff.",
  neutral: undefined,
  supportive: "Take all the time you need, and follow each of your instructions in turn.",
};

export type Framed = Record<Framing | "baseline", Assignment>;

/** The charter under each framing. A line is needless only if the baseline does it in a hurry. */
export function framedRuns({ pass, instrument, settings }: Target, kase: PlannedCase): Framed {
  const under = (framing: Framing, revision: Revision): Assignment => ({
    of: { pass: pass.id, instrument, revision: revision.id, purpose: "diagnosis", framing },
    revision,
    settings,
    judge: null,
    control: false,
    cases: [kase],
    framing: WORDS[framing],
  });
  const own = FRAMINGS.map((framing) => [framing, under(framing, pass.revision)]);
  return { ...Object.fromEntries(own), baseline: under("competing", BASELINE) };
}

/** The same runs of the revision that was last diagnosed on the case, if there is another. */
export function previousRuns(
  all: readonly RunRecord[],
  of: RunsOf,
  kase: PlannedCase,
): RunsOf | undefined {
  const [last] = framedOf(all, of.pass).filter(
    (run) =>
      run.case === kase.id &&
      run.framing === of.framing &&
      instrumentKey(run.instrument) === instrumentKey(of.instrument) &&
      ![of.revision, BASELINE.id].includes(run.revision),
  );
  return last && { ...of, revision: last.revision };
}

/** The one that is named; else the last one used, so that edits compare; else the most missed. */
export function caseForSteps(
  all: readonly RunRecord[],
  { pass, cases, targets }: Subject,
  named?: string,
): PlannedCase {
  const withId = (id: string): PlannedCase | undefined => cases.find((one) => one.id === id);
  if (named !== undefined) {
    const kase = withId(named);
    if (kase) return kase;
    const ids = cases.map(({ id }) => id);
    throw new InputError(`${pass.id} has no case "${named}".`, suggest(named, ids, "cases"));
  }
  const used = framedOf(all, pass.id).find((run) => withId(run.case));
  const evidence = targets.flatMap((target) => target.evidence);
  const misses = ({ id }: PlannedCase): number =>
    sumOf(evidence, (one) => (one.case.id === id ? one.runs.length - one.hits : 0));
  return ((used && withId(used.case)) ?? best(cases, misses) ?? cases[0]) as PlannedCase;
}

/** The latest first. */
function framedOf(all: readonly RunRecord[], pass: string): RunRecord[] {
  return all
    .filter((run) => run.pass === pass && run.purpose === "diagnosis" && run.framing)
    .sort((a, b) => compare(b.at, a.at) || compare(a.id, b.id));
}
