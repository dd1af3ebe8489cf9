// The one-line prompt, and how it does on a pass's cases.

import { groupBy } from "../model/lists.ts";
import { type Revision, revisionOf } from "../model/pass.ts";
import { type Evidence, evidenceOf, type Tally, tallyOf } from "./evidence.ts";
import type { Ledger, RunsOf } from "./ledger.ts";
import type { Standing } from "./verdict.ts";

/** What anybody would type. Its runs are stored under its id, so other words would orphan them. */
export const BASELINE: Revision = revisionOf({
  charter: "Review this change and report any problems.",
  companions: {},
  catches: [],
  scope: "all",
  commandFiles: {},
});

export function isPlainPrompt({ charter, command }: Revision): boolean {
  return charter.trim() === BASELINE.charter && !command;
}

/** The generic prompt on a pass's cases. It enters no verdict. */
export interface Baseline extends Tally {
  /** The pass itself on the same cases. */
  charter: Tally;
  /** It hits as often as the charter, with no more false findings. Null until all runs are in. */
  asGood: boolean | null;
  /** The classes on whose cases that holds. */
  asGoodOn: string[];
}

export function baselineRuns({ pass, instrument }: Pick<RunsOf, "pass" | "instrument">): RunsOf {
  return { pass, instrument, revision: BASELINE.id, purpose: "baseline" };
}

/** Null if it was never run on these cases. */
export function baselineOf(ledger: Ledger, standing: Standing): Baseline | null {
  const how = {
    control: false,
    judge: standing.series.plans.at(-1)?.judge ?? null,
    revision: BASELINE,
  };
  // Cases that joined after the baseline was run are no part of the comparison.
  const pairs = standing.cases
    .filter(({ provesNothing }) => !provesNothing)
    .map((one) => ({
      one,
      generic: evidenceOf(ledger, baselineRuns(standing), one.planned, how),
    }))
    .filter(({ generic }) => generic.runs.length + generic.invalid.length > 0);
  const whole = compared(pairs);
  const byClass = [...groupBy(pairs, ({ one }) => one.case.class)];
  const asGoodOn = byClass.flatMap(([name, same]) => (compared(same).asGood ? [name] : []));
  return whole.runs === 0 ? null : { ...whole, asGoodOn };
}

function compared(
  pairs: readonly { one: Evidence; generic: Evidence }[],
): Omit<Baseline, "asGoodOn"> {
  const [own, generic] = [pairs.map(({ one }) => one), pairs.map((pair) => pair.generic)];
  const [theirs, ours] = [tallyOf(generic), tallyOf(own)];
  const known = [...generic, ...own].every(
    ({ missingRuns, runs }) =>
      missingRuns === 0 && runs.every(({ hit, awaitsJudge }) => hit !== "maybe" && !awaitsJudge),
  );
  const asGood =
    theirs.hits * ours.runs >= ours.hits * theirs.runs &&
    theirs.falseFindings * ours.runs <= ours.falseFindings * theirs.runs;
  return { ...theirs, charter: ours, asGood: known ? asGood : null };
}
