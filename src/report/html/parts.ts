// The badges, marks and links that several views of the HTML page share.

import { siteOf } from "../../model/case.ts";
import { hashOf } from "../../model/hash.ts";
import { instrumentKey } from "../../model/instrument.ts";
import { count, oneLine } from "../../model/wording.ts";
import { type Content, type Markup, markup } from "../markup.ts";
import type { CaseReport, FindingReport, Mark, PassReport } from "../report.ts";
import { CONTROL_WORDS, decidingOf, MARK_SIGNS, placeOf, verdictWords } from "../summary.ts";

// URL fragments depend on content alone, so a link still works in a later report.

export function passFragment({ pass }: PassReport): string {
  return `pass-${hashOf(pass, 8)}`;
}

/** Whose runs a case's view shows. */
export type Reviewer = Pick<PassReport, "pass" | "instrument" | "revision">;

export function caseFragment({ pass, instrument, revision }: Reviewer, kase: CaseReport): string {
  return `case-${kase.id}-${hashOf([pass, instrumentKey(instrument), revision], 6)}`;
}

export function findingFragment({ id }: FindingReport): string {
  return `finding-${id}`;
}

export function badge(of: Parameters<typeof verdictWords>[0]): Markup {
  const retired = typeof of.retired === "string";
  return markup`<span class="verdict ${retired ? "retired" : of.verdict}">${retired ? "retired" : verdictWords(of)}</span>`;
}

export function mark(kind: Mark): Markup {
  return markup`<span class="mark ${kind}">${MARK_SIGNS[kind]}</span>`;
}

export const CONTROL_FINDS = markup`<span class="mark finds">!</span>`;

/** A mark for each run, as a link to the case. */
export function caseMarks(pass: Reviewer, kase: CaseReport): Markup {
  const words = `${siteOf(kase)}: ${kase.marks.join(", ")}; ${CONTROL_WORDS[kase.control].toLowerCase()}`;
  return markup`<a class="marks" href="#${caseFragment(pass, kase)}" title="${words}" aria-label="${words}">${kase.marks.map(mark)}${kase.control === "finds" && CONTROL_FINDS}</a>`;
}

export function labelTag({ label }: FindingReport): Markup {
  return markup`<span class="label ${label}">${label}</span>`;
}

/** Text with its code and its bold words set as such. All other Markdown stays as it was typed. */
export function prose(text: string): Content {
  return text.split(/(`[^`\n]+`|\*\*[^*\n]+\*\*)/).map((part, index) => {
    if (index % 2 === 0) return part;
    if (part.startsWith("**")) return markup`<b>${prose(part.slice(2, -2))}</b>`;
    return markup`<code>${part.slice(1, -1)}</code>`;
  });
}

/** Links to the first findings that the verdict rests on. */
export function decidingLinks(pass: PassReport, most: number): Content {
  const all = decidingOf(pass);
  const item = (finding: FindingReport): Markup =>
    markup`<li><a href="#${findingFragment(finding)}">${labelTag(finding)} <code>${placeOf(finding).split("/").at(-1)}</code> <span>${oneLine(finding.text.replace(/^#+ |\*\*|`/g, ""), 160)}</span></a></li>`;
  const rest =
    all.length > most &&
    markup`<li class="quiet">and ${count(all.length - most, "more finding")}</li>`;
  return all.length > 0 && markup`<ul class="deciding">${all.slice(0, most).map(item)}${rest}</ul>`;
}

/** A row of a description list; nothing if there is nothing to say. */
export function fact(term: string, content: Content): Content {
  return content && markup`<dt>${term}</dt><dd>${content}</dd>`;
}

const LONGEST = 100_000;

/** One reviewer that prints megabytes must not make the page too heavy to open. */
export function clipped(text: string): string {
  if (text.length <= LONGEST) return text;
  return `${text.slice(0, LONGEST)}\n… and ${count(text.length - LONGEST, "more character")}: see bebug report --json\n`;
}
