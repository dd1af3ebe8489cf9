// The results of `journal add` and `mine`, and the words on why a commit is blamed.

import type { Span } from "../model/finding.ts";
import { CLEAR_LEAD, type ClueKind, isDirect } from "../model/journal.ts";
import { count, oneLine } from "../model/wording.ts";
import type { Spent } from "./spent.ts";

// What `journal add` and `mine` print with `--json`: a field is only ever added.

export interface SuspectReport {
  commit: string;
  subject: string;
  /** Its part of the evidence, from 0 to 1. */
  share: number;
  /** Each line as it stood in that commit; `past` are the formatting commits that touched it since. */
  clues: {
    kind: ClueKind;
    file: string;
    line: number;
    code: string;
    past: string[];
  }[];
}

export interface TraceReport {
  introduced: string | null;
  subject: string;
  foundBy: "blame" | "person" | "message" | "author";
  /** What blame found, the likeliest first. */
  suspects: SuspectReport[];
  /** Why the case reverses the fix; null where it replays the commit. */
  reversedBecause: string | null;
  anchors: Span[];
}

export interface AddResult extends Spent {
  formatVersion: 1;
  entry: {
    id: string;
    path: string;
    fix: string;
    introduced: string | null;
    /** False while a miss on it would be undecided. */
    confirmed: boolean;
    places: string[];
    class: string | null;
    pass: string | null;
    defect: string;
    /** Why the author would test no review on it. */
    dismissed: string | null;
  };
  /** False if the journal had this fix already. */
  created: boolean;
  /** No class is guessed. The field stays for programs that read it. */
  classBecause: null;
  evidence: TraceReport;
  /** The author's answer is still to come. */
  pending: boolean;
  next: string;
}

export interface Proposal {
  fix: string;
  subject: string;
  introduced: string;
  introducedSubject: string;
  class: string | null;
  /** The author has confirmed the commit; the fix's message or a clear lead names it; or neither. */
  sure: "confirmed" | "likely" | "doubtful";
  /** In the author's words. */
  defect: string | null;
  evidence: string[];
  command: string;
  /** The entry that `--add` wrote. */
  path?: string;
}

export interface MineResult extends Spent {
  formatVersion: 1;
  /** How many of the latest commits were read. */
  searched: number;
  proposals: Proposal[];
  /** The fixes that the author turned down. */
  dismissed: { fix: string; subject: string; why: string }[];
  /** Some of the author's answers are still to come. */
  pending: boolean;
}

const CLUES_SHOWN = 4;
const FOUND = {
  blame: "found by blame",
  person: "as given",
  message: "as the fix's message says",
  author: "as the author read the history",
};
const KINDS = {
  changed: "the fix changes",
  beside: "the fix adds code next to",
  close: "the fix lies close to its edit of",
  elsewhere: "the fix is in the same file as its edit of",
  restored: "the fix puts back",
};

/** Why that commit is held to have introduced the defect, as lines of Markdown. */
export function evidenceLines(trace: TraceReport): string[] {
  const { introduced, subject, foundBy, suspects, reversedBecause } = trace;
  const titled = (commit: string, words: string): string =>
    `${commit.slice(0, 7)} (${oneLine(words, 72)})`;
  const { clues = [], share = 1 } = suspects.find(({ commit }) => commit === introduced) ?? {};
  const direct = clues.filter(isDirect);
  const best = direct.length > 0 ? direct : clues.slice(0, 2);
  const past = [...new Set(best.flatMap((clue) => clue.past))].map((id) => id.slice(0, 7));
  return [
    introduced && `Introduced by ${titled(introduced, subject)}, ${FOUND[foundBy]}.`,
    ...best
      .slice(0, CLUES_SHOWN)
      .map(
        ({ kind, file, line, code }) =>
          `- ${file}:${line}: ${KINDS[kind]} \`${oneLine(code, 80)}\``,
      ),
    best.length > CLUES_SHOWN && `- and ${count(best.length - CLUES_SHOWN, "more line")}`,
    past.length > 0 && `- looked past formatting in ${past.join(", ")}`,
    foundBy === "blame" &&
      best.length > 0 &&
      direct.length === 0 &&
      "- weak evidence: the fix changes no line of that commit, so check that the defect is in it",
    foundBy === "blame" &&
      share < CLEAR_LEAD &&
      "- close call: other commits fit too, so read them, and give --introduced if you know better",
    ...suspects
      .filter(({ commit }) => commit !== introduced)
      .map((other) => `- also suspected: ${titled(other.commit, other.subject)}`),
    "",
    reversedBecause === null
      ? "The case replays that commit."
      : `The case reverses the fix, without its tests, because ${reversedBecause}.`,
  ].filter((line) => typeof line === "string");
}
