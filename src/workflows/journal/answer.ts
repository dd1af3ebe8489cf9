// What a pass's runs on an escaped defect amount to.

import type { Answer } from "../../model/journal.ts";
import type { Evidence } from "../../scoring/evidence.ts";

/** There is no answer while a missing run or an unjudged finding could change it. */
export function answerOf({ runs, hits, missingRuns }: Evidence): Answer {
  const misses = runs.filter(({ hit }) => hit === "no").length;
  if (missingRuns > 0) return "undecided";
  if (hits > 0 && misses > 0) return "sometimes";
  if (hits === runs.length) return "caught";
  return misses === runs.length ? "missed" : "undecided";
}
