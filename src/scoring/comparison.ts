// Whether an edit made a pass better or worse.

import { groupBy } from "../model/lists.ts";
import { chanceOf, type Scores } from "./chance.ts";
import { type Evidence, lacksRuns, tallyOf } from "./evidence.ts";
import type { ScoredRun } from "./labels.ts";

/** One case under the earlier revision and under the edit. */
export interface Pair {
  /** The editor could not have seen it. */
  fresh: boolean;
  before: Evidence;
  after: Evidence;
}

/** `known` is a gain that the fresh cases do not share; `untested`, one that none could check. */
export type Trend = "better" | "worse" | "known" | "untested" | "same";

export type Change =
  | { trend: Trend; by: "hits" | "false" }
  /** It gains in one way and loses in another. */
  | { trend: "trades"; loses: "false" }
  | { trend: "trades"; loses: "hits"; class: string }
  | { trend: "open"; lacks: "runs" | "labels" };

/** A change is clear if an edit that changed nothing would show it one time in twenty at most. */
const CLEAR = 0.05;
/** The fresh cases share a gain from here on, which on one case is two more hits in three. */
const SHARED = 0.2;

/** What an edit changed. It enters no verdict. */
export function changeOf(pairs: readonly Pair[]): Change {
  const sides = pairs.flatMap(({ before, after }) => [before, after]);
  if (sides.some(lacksRuns)) return { trend: "open", lacks: "runs" };
  if (sides.some(lacksLabels)) return { trend: "open", lacks: "labels" };

  const hits = trendOf(pairs, hitScores);
  // An unjudged finding could be anything, and rewording a false one must not pass for a gain.
  const judged = pairs.filter(({ before, after }) => tallyOf([before, after]).unjudged === 0);
  const falses = trendOf(judged, falseScores);
  if (hits === "worse") return { trend: hits, by: "hits" };
  if (falses === "worse" && hits !== "better") return { trend: falses, by: "false" };
  const { findings, falseFindings } = tallyOf(pairs.map(({ after }) => after));
  if (falses === "worse" && 3 * falseFindings > findings)
    return { trend: "trades", loses: "false" };

  const byFalse = hits === "same" ? falses !== "same" : hits !== "better" && falses === "better";
  const trend = byFalse ? falses : hits;
  const [lost] =
    [...groupBy(pairs, ({ after }) => after.case.class)].find(
      ([, group]) => trendOf(group, hitScores) === "worse",
    ) ?? [];
  if (trend === "better" && lost) return { trend: "trades", loses: "hits", class: lost };
  return { trend, by: byFalse ? "false" : "hits" };
}

/**
 * An edit follows a bad result, so the known cases tend to look better by luck alone. That is why
 * a gain has to show on the fresh ones too.
 */
function trendOf(pairs: readonly Pair[], scores: (pair: Pair) => Scores): Trend {
  const fresh = pairs.filter((pair) => pair.fresh).map(scores);
  const known = pairs.filter((pair) => !pair.fresh).map(scores);
  const { asHigh, asLow } = chanceOf([...known, ...fresh]);
  if (asLow <= CLEAR) return "worse";
  if (asHigh <= CLEAR && chanceOf(fresh).asHigh <= SHARED) return "better";
  if (chanceOf(known).asHigh > CLEAR) return "same";
  return fresh.length > 0 ? "known" : "untested";
}

function hitScores({ before, after }: Pair): Scores {
  // One control voids all hits of a case at once, so they are one observation and not three.
  const whole = before.provesNothing || after.provesNothing;
  const scores = ({ runs, hits, provesNothing }: Evidence): number[] =>
    whole
      ? [provesNothing ? 0 : Math.round((3 * hits) / runs.length)]
      : runs.map(({ hit }) => Number(hit === "yes"));
  return { before: scores(before), after: scores(after) };
}

function falseScores({ before, after }: Pair): Scores {
  const score = ({ findings }: ScoredRun): number =>
    -findings.filter(({ label }) => label === "false").length;
  return { before: before.runs.map(score), after: after.runs.map(score) };
}

function lacksLabels({ control, runs }: Evidence): boolean {
  return control === "maybe" || runs.some(({ hit }) => hit === "maybe");
}
