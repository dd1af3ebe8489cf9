// Knows the few titles that say what stands under them. Any other title is a topic or a finding.

import { wordsIn } from "./parts.ts";

export type Standing =
  /** Under a title that clears it: "Strengths", "Checked and fine". */
  | "cleared"
  /** An account of the change or of the review, which may or may not complain: "Summary". */
  | "account"
  /** Under no title, or one that covers the whole review: "Findings". */
  | "plain"
  /** Under any other title, so that "No issues" there speaks for that topic alone. */
  | "topic";

// A title counts only as a whole: "Summary endpoint hangs" is a finding.
const TITLES: [Standing, RegExp][] = [
  [
    "cleared",
    /^(?:strengths|positives?(?: observations| aspects| notes)?|praise|what(?:'s| is| was)? (?:good|done well|looks good|works well)|(?:checked|verified|considered)(?: and)?(?: found)? (?:fine|ok|correct|sound|dismissed)|non issues|false positives|passed|что сделано хорошо|сильные стороны|проверено (?:и в порядке|проблем нет))$/,
  ],
  [
    "account",
    /^(?:(?:(?:code )?review|pull request|pr|overall|final) )?(?:summary|overview|walkthrough|verdict|conclusion|assessment|checklist|(?:reviewed )?changes|(?:what i |also )?(?:checked|verified)|итог|вердикт|проверено)(?: of (?:the )?changes?)?$/,
  ],
  ["plain", /^(?:(?:code )?review|(?:issues|findings|problems)(?: found)?|ревью|замечания)$/],
];

export function standingUnder(title: string): Standing | null {
  if (title.length > 200) return null;
  const [name = ""] = title.replaceAll("’", "'").split(/(?<=verdict):/i);
  const phrase = wordsIn(name).join(" ").toLowerCase();
  return TITLES.find(([, pattern]) => pattern.test(phrase))?.[0] ?? null;
}
