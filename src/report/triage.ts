// Says whether a pass catches an escaped defect, and what to do about it.

import { UNCLASSIFIED } from "../model/case.ts";
import { type Answer, caseIdOf, type JournalEntry } from "../model/journal.ts";
import { oneLine } from "../model/wording.ts";
import { type Evidence, hopedMargin, mayLackDefect } from "../scoring/evidence.ts";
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
  location: Place;
}

type Outcome =
  | { answer: "not-reviewable"; reason: string }
  | { answer: "not-reviewable"; dismissed: string }
  | { answer: "undecided"; unread: true }
  | { answer: "unclaimed"; nearest: Nearest | null; builtIn: string | null }
  | { answer: Answer; pass: string; evidence: Evidence };

type Words = Pick<Triaged, "reason" | "next">;

export function triagedOf(about: About, outcome: Outcome): Triaged {
  const run = "evidence" in outcome ? outcome : null;
  return {
    id: about.entry.id,
    case: caseIdOf(about.entry),
    class: about.entry.class ?? UNCLASSIFIED,
    answer: outcome.answer,
    pass: run?.pass ?? null,
    hits: run?.evidence.hits ?? 0,
    runs: run?.evidence.runs.length ?? 0,
    nearest: "nearest" in outcome ? outcome.nearest : null,
    ...wordsOn(about, outcome),
  };
}

function wordsOn({ entry, location }: About, outcome: Outcome): Words {
  const command = (...args: string[]): string => `\`${commandLine(location, ...args)}\``;
  const again = command("journal", "triage", entry.id);
  if ("unread" in outcome)
    return { reason: "The author has yet to read the fix.", next: [`Run ${again} again.`] };
  if ("dismissed" in outcome) {
    const next = [`To test a review on it anyway, delete \`dismissed\` in ${entry.path}.`];
    return { reason: oneLine(outcome.dismissed), next };
  }
  if ("reason" in outcome)
    return {
      reason: `A person took the case out: ${oneLine(outcome.reason)}`,
      next: [`${command("label", caseIdOf(entry), "--as", "valid")} brings it back.`],
    };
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
  const kase = evidence.case;
  const commit = kase.commit.slice(0, 7);
  const retune = `${command("retune", pass)} drafts an edit, and ${command("verify", pass)} tests it.`;
  if (answer === "caught") {
    return {
      reason: `${figure}, so its charter is not why the defect escaped.`,
      next: [
        `Ask whether ${pass} ran on ${kase.onTop ? "the change" : commit}, and whether its finding was acted on.`,
      ],
    };
  }
  if (answer === "sometimes") {
    return {
      reason: `${figure}, so one review can let it through.`,
      next: [retune],
    };
  }
  if (answer === "missed") {
    const unfair = command("label", kase.id, "--as", "void", "--reason", "WHY");
    return {
      reason: `${figure}.`,
      next: [
        ...(kase.onTop || entry.confirmed ? [] : [`Make sure that ${commit} holds the defect.`]),
        retune,
        `If no reviewer could have seen it: ${unfair}.`,
      ],
    };
  }
  if (mayLackDefect(evidence) && hopedMargin(evidence) < 0) {
    return {
      reason: `${figure}, but it is a close call whether ${commit} introduced it.`,
      next: [
        `Read \`git show ${commit}\`. If the defect is there, set \`confirmed: true\` in ${entry.path}; if not, correct \`introduced\` too. Then run ${again}.`,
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
