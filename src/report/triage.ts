// Says whether a pass catches an escaped defect, and what to do about it.

import type { Case } from "../model/case.ts";
import type { Answer, JournalEntry } from "../model/journal.ts";
import { oneLine } from "../model/wording.ts";
import type { Evidence } from "../scoring/evidence.ts";
import { commandLine, type Place } from "./commands.ts";

export interface Nearest {
  pass: string;
  because: string;
}

/** The answer on one escaped defect and one pass. A field is only ever added. */
export interface Triaged {
  id: string;
  case: string;
  class: string;
  answer: Answer;
  /** The pass that should have caught it; null where none was run. */
  pass: string | null;
  hits: number;
  runs: number;
  /** Where no pass claims the class. */
  nearest: Nearest | null;
  reason: string;
  next: string[];
}

interface About {
  entry: JournalEntry;
  kase: Case;
  location: Place;
}

type Outcome =
  | { answer: "not-reviewable"; reason: string }
  | { answer: "unclaimed"; nearest: Nearest | null; builtIn: string | null }
  | { answer: Answer; pass: string; evidence: Evidence };

type Words = Pick<Triaged, "reason" | "next">;

export function triagedOf(about: About, outcome: Outcome): Triaged {
  const run = "evidence" in outcome ? outcome : null;
  return {
    id: about.entry.id,
    case: about.kase.id,
    class: about.kase.class,
    answer: outcome.answer,
    pass: run?.pass ?? null,
    hits: run?.evidence.hits ?? 0,
    runs: run?.evidence.runs.length ?? 0,
    nearest: "nearest" in outcome ? outcome.nearest : null,
    ...wordsOn(about, outcome),
  };
}

function wordsOn({ entry, kase, location }: About, outcome: Outcome): Words {
  const command = (...args: string[]): string => `\`${commandLine(location, ...args)}\``;
  const again = command("journal", "triage", entry.id);
  if ("reason" in outcome)
    return { reason: `A person took the case out: ${oneLine(outcome.reason)}`, next: [] };
  if ("nearest" in outcome) {
    const { nearest, builtIn } = outcome;
    const lack = entry.class
      ? `No pass claims ${entry.class}.`
      : "The entry names no class, so no pass claims it.";
    const close = nearest ? ` The nearest is ${nearest.pass}: ${nearest.because}.` : "";
    const remedy = entry.class ? "add the class to the `catches` of a pass" : "set `class` there";
    return {
      reason: lack + close,
      next: [
        `Set \`pass: ${nearest?.pass ?? "PASS"}\` in ${entry.path}, or ${remedy}; then run ${again}.`,
        ...(builtIn ? [`The built-in ${builtIn} claims it: ${command("onboard", builtIn)}.`] : []),
      ],
    };
  }
  const { answer, pass, evidence } = outcome;
  const figure = `${pass} reports it in ${evidence.hits} of ${evidence.runs.length} runs`;
  const verify = command("verify", pass);
  if (answer === "caught") {
    return {
      reason: `${figure}, so its charter is not why the defect escaped.`,
      next: [
        `Ask whether ${pass} ran on ${kase.onTop ? "the change" : kase.commit.slice(0, 7)}, and whether its finding was acted on.`,
      ],
    };
  }
  if (answer === "sometimes") {
    return {
      reason: `${figure}, so one review can let it through.`,
      next: [`Make the charter ask for it plainly, then run ${verify}.`],
    };
  }
  if (answer === "missed") {
    const unfair = command("label", kase.id, "--as", "void", "--reason", "WHY");
    return {
      reason: `${figure}.`,
      next: [
        ...(kase.onTop
          ? []
          : [`Make sure that ${kase.commit.slice(0, 7)} holds the defect: blame can be wrong.`]),
        `Retune it, then run ${verify}.`,
        `If no reviewer could have seen it: ${unfair}.`,
      ],
    };
  }
  return evidence.missingRuns > 0
    ? { reason: `${pass} lacks valid runs of the case.`, next: [`Run ${again} again.`] }
    : {
        reason: `${pass} has unjudged findings that could be this defect.`,
        next: [`Label them with ${command("label")}, then run ${again}.`],
      };
}
