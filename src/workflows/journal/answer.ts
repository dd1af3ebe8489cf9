// What a pass's runs on an escaped defect amount to.

import type { Answer } from "../../model/journal.ts";
import { type Evidence, mayLackDefect } from "../../scoring/evidence.ts";

/** There is no answer while a missing run, an unjudged finding or a wrong commit could change it. */
export function answerOf(evidence: Evidence): Answer {
  const { runs, hits, missingRuns } = evidence;
  const misses = runs.filter(({ hit }) => hit === "no").length;
  if (missingRuns > 0 || mayLackDefect(evidence)) return "undecided";
  if (hits > 0 && misses > 0) return "sometimes";
  if (hits === runs.length) return "caught";
  return misses === runs.length ? "missed" : "undecided";
}
