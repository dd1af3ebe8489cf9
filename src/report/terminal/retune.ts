// The result of `retune`, and how the terminal shows it.

import type { Diagnosis } from "../../diagnostics/diagnosis.ts";
import { listed } from "../../model/wording.ts";
import type { Spent } from "../spent.ts";
import { renderDiagnosis } from "./diagnosis.ts";
import { fold, paint, paintDiff, plain, type Screen } from "./screen.ts";

const REMEDIES = {
  narrow: "narrows the input",
  question: "asks a question",
  oracle: "gives the pass an oracle",
};

/** What `retune --json` prints: a field is only ever added. */
export interface RetuneResult extends Spent {
  formatVersion: 1;
  pass: string;
  outcome: "drafted" | "advice" | "nothing to mend" | "pending";
  edit: {
    /** Why the pass failed, by the author. */
    why: string;
    /** The missed classes that the author does not find claimed in the charter. */
    unclaimed: string[];
    remedy: keyof typeof REMEDIES;
    patch: string;
    /** Where the patch is saved, and the command that applies it. */
    path: string;
    apply: string;
  } | null;
  /** Where nobody can draft an edit. */
  diagnosis: Diagnosis | null;
  next: string;
}

export function renderRetune(screen: Screen, result: RetuneResult): string {
  const { pass, outcome, edit, diagnosis, next } = result;
  if (diagnosis) {
    const advice = `Narrow the input, replace the checklist with a question, or give the pass an oracle. Then run \`${next}\`.`;
    return `${renderDiagnosis(screen, diagnosis)}\n\n${fold(screen, "", advice)}`;
  }
  if (!edit) {
    const words =
      outcome === "pending"
        ? `UNDECIDED: there is no edit yet. Run \`${next}\` again.`
        : `${pass} has no certain miss and no false finding on record, so there is nothing to mend.`;
    return fold(screen, "", words);
  }
  const doubt = `First, is ${listed(edit.unclaimed)} really its job? The author does not find that in the charter. If it is not, take it out of \`catches\`, or name another pass in the journal, and leave the charter as it is.`;
  return [
    `${paint(screen, "bold", plain(pass))}\n${fold(screen, "  ", edit.why)}`,
    ...(edit.unclaimed.length > 0 ? [fold(screen, "", doubt)] : []),
    paintDiff(screen, edit.patch),
    fold(screen, "", `This edit ${REMEDIES[edit.remedy]}. It is not applied. Read it, then:`),
    [edit.apply, next].map((line) => `  ${paint(screen, "cyan", plain(line))}`).join("\n"),
  ].join("\n\n");
}
