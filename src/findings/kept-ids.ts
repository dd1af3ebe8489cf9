// Reads which of the findings that it was given a triage pass has kept.

import { spaced } from "./json/generic-json.ts";
import { jsonValuesIn } from "./json/json-in-prose.ts";
import { answerIn } from "./read.ts";

// A triage pass answers in its charter's own format, and often also names what it threw out. An id
// that is merely mentioned has not survived.

const OUT =
  /\b(drop|discard|dismiss|reject|remov|omit|exclud|skip|ignor|filtered.out|merg|fold|dup|cut\b|left out|leave out|not (kept|keep|worth|real|a bug)|nits?\b|noise|taste|false.positive)|отброш|отклон|убра|удал|дубл|пропущ|исключ|объедин|шум/iu;
const IN =
  /\b(keep|kept|surviv|retain|remain|real|final|confirmed|must.fix|after|without|triaged)|после|остав|сохран|итог/iu;
/** Words after which an id is only a reference. */
const REFERS =
  /(\b(same|also|see|covers?|with|of|into|supersed\w+|restate\w*|repeats?|reword\w*|absorbs?|includ\w+)( (as|by|it|this|findings?|\w+ as))?|то же,? что|также|см)[^\p{L}]*$/iu;
/** Words that a verdict may have beside its own. Any other makes it a title: "Dropped timeout". */
const FILLER =
  /^(i|we|the|these|those|following|other|rest|all|and|or|that|is|are|was|were|have|be|to|it|out|left|leave|not|kept|keep\w*|worth|real|an?|bug|false|positives?|filtered|findings?|items?|ids?|issues?|style|minor|verdict|decision|замечания|находки)$/i;
/** What follows one of these is the reason for a verdict. */
const REASON = /\s(?:as|of|into|with|because|since|for|due|как)\b.*/iu;

/** A line in bold, or one that ends in a colon: a heading below all that Markdown has. */
const LABEL = /^\*\*.*\*\*:?\s*$|^\S.*:\**\s*$/;
const LABEL_LEVEL = 7;

/** The ids that a triage pass kept, in its order; null if it cites none at all. */
export function survivorsIn(output: string, ids: readonly string[]): string[] | null {
  const text = answerIn(output) ?? "";
  const pattern = new RegExp(`\\b(?:${ids.join("|")})\\b`, "gi");
  const idsIn = (part: string): string[] =>
    (part.match(pattern) ?? []).map((id) => id.toLowerCase());
  if (idsIn(text).length === 0) return null;
  const json = jsonValuesIn(text).filter((value) => idsIn(JSON.stringify(value)).length > 0);
  return [
    ...new Set(
      json.length > 0 ? json.flatMap((value) => inJson(value, idsIn)) : inProse(text, pattern),
    ),
  ];
}

/** Whether a label such as "Dropped" or "Kept, duplicates merged" throws out what follows it. */
function throwsOut(label: string): boolean {
  const [out, kept] = [label.search(OUT), label.search(IN)];
  if (out < 0 || (kept >= 0 && kept < out)) return false;
  return label.split(/[:,.;()|—–]| - /).some((clause) => {
    const verdict = clause.replace(REASON, "");
    const words = verdict.match(/\p{L}+/gu) ?? [];
    return OUT.test(verdict) && words.every((word) => OUT.test(word) || FILLER.test(word));
  });
}

function inJson(value: unknown, idsIn: (text: string) => string[]): string[] {
  if (typeof value === "string") return idsIn(value).slice(0, 1);
  if (Array.isArray(value)) return value.flatMap((item) => inJson(item, idsIn));
  if (value === null || typeof value !== "object") return [];
  const entries = Object.entries(value).map(([key, item]): [string, unknown] => [
    spaced(key),
    item,
  ]);
  const refused = ([key, item]: [string, unknown]): boolean =>
    typeof item === "boolean"
      ? (item ? OUT : IN).test(key)
      : typeof item === "string" &&
        /^(verdict|decision|action|status|label|result)$/i.test(key) &&
        throwsOut(item);
  if (entries.some(refused)) return [];
  const own = entries.find(([key]) => /^(finding ?)?id$/i.test(key));
  if (own) return inJson(own[1], idsIn);
  return entries.flatMap(([key, item]) => {
    if (idsIn(key).length > 0)
      return item === false || (typeof item === "string" && throwsOut(firstWords(item)))
        ? []
        : idsIn(key);
    return throwsOut(key) || /summary|reason|note|why/i.test(key) ? [] : inJson(item, idsIn);
  });
}

function inProse(text: string, pattern: RegExp): string[] {
  const kept: string[] = [];
  /** The level of the heading that opened a list of what was thrown out; 0 outside one. */
  let dropped = 0;
  for (const line of text.split("\n")) {
    const cited = [...line.matchAll(pattern)];
    const [first] = cited;
    if (!first) {
      const level = /^#+/.exec(line)?.[0].length ?? (LABEL.test(line) ? LABEL_LEVEL : 0);
      if (level === 0) continue;
      const within = dropped > 0 && !IN.test(line) && (level > dropped || level === LABEL_LEVEL);
      if (!within) dropped = throwsOut(line) ? level : 0;
      continue;
    }
    const lead = line.slice(0, first.index);
    const tail = line.slice(first.index + first[0].length);
    const said = `${labelOf(lead)}: ${firstWords(tail)}`;
    if (throwsOut(said) || (dropped > 0 && !IN.test(said))) continue;
    if (REFERS.test(lead.slice(-80))) continue;
    // Only a bare list of ids keeps more than the first.
    let end = first.index;
    for (const { 0: id, index } of cited) {
      if (!/^([\W_]|\band\b)*$/.test(line.slice(end, index)) || /[(=]/.test(line.slice(end, index)))
        break;
      kept.push(id.toLowerCase());
      end = index + id.length;
    }
  }
  return kept;
}

/** The words before an id, unless they are the finding's own text, which may say "dropped" too. */
function labelOf(lead: string): string {
  return /\w[./]\w+:\d/.test(lead) ? "" : lead;
}

/** A verdict that stands by itself just after an id: "drop", "| duplicate |", "is a duplicate". */
function firstWords(tail: string): string {
  const rest = tail.replace(/^[\W_]*([\w./-]+:\d+[\W_]*)?/u, (lead) =>
    /\p{L}{2}/u.test(lead) && !/:\d/.test(lead) ? lead : "",
  );
  return (
    /^(?:(?:is|was) (?:an? )?)?(\p{L}+)(?=\s*(?:[|:*(,.—–-]|of\b|into\b|with\b|as\b|$))/iu.exec(
      rest,
    )?.[1] ?? ""
  );
}
