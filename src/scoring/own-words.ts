// Tells what a finding says in its own words from the code, paths and links that it quotes.

import { type Finding, spansOf } from "../model/finding.ts";

const QUOTED = new RegExp(
  [
    // Fenced, also if the fence is never closed.
    "^[ \\t>]{0,16}(```+|~~~+)[^`\\n]*$[^]*?(?:^[ \\t>]{0,16}\\1|(?![^]))",
    "<(code|pre)>[^]{0,2000}?</\\2>|</?[a-z!][^<>]{0,2000}>",
    // In "has no `timeout`", the one word is part of the sentence.
    "`(?<!\\b(?:no|without|missing|без|нет) `(?=\\p{L}+`))(?<!\\b(?:no|without|missing) `\\p{L}{1,40}`)[^`\\n]{1,400}`",
    "(?<!\\p{L})['\"‘“][\\w.$()]{1,80}['\"’”]",
    // Source with its line number, and a diff or a statement that has no fence.
    "^ {0,16}(?:\\d+ {0,4}[|│┆]|\\+).*|^(?: {4}|\\t).{0,400}[;{}]$",
  ].join("|"),
  "gimu",
);

/**
 * Ways to say that a thing is no problem. They only ever turn a hit into an open finding, so one
 * that is taken wrongly costs a label.
 */
const DENIAL = new RegExp(
  [
    "^\\P{L}*(?:(?:ok|okay|fine|good|pass|correct)(?! \\p{L})|nice|good use|praise|lgtm|every|all)\\b|[✅✔✓👍](?! ?(?:add|fix|propos|sugg))",
    "\\b(?:i|we) (?:\\w+ )?(?:checked|looked|verified|considered|confirmed)\\b|^\\P{L}*(?:checked|verified)\\b",
    "(?:\\b(?:none|no|not|nothing)|n['’]t) (?:[\\w-]+ ){0,4}(?:needed|necessary|required|warranted)\\b",
    "(?:\\bno|\\bnot|n['’]t) (?:need|require|matter)s?\\b|\\bneeds? no(?:ne)?\\b|\\bfalse (?:positive|alarm)|\\balready (?:has|sets|passes)",
    "(?:\\bno|\\bnot|n['’]t|\\bnon)[ -](?:an? )?(?:real )?(?:issue|problem|concern|bug|defect|risk|flagg)",
    "(?<!\\b(?:assum|hop|pretend|as if|as though|think|trust)[^.;]{0,60})(?:\\b(?:is|are|looks?|seems?)|['’]s) (?:\\w+ly |already |still )?(?:fine|ok|okay|good|correct|acceptable|harmless|intentional|deliberate|safe|unnecessary|in place|bounded|covered|handled)\\b",
    "(?<!(?:not|n['’]t|never) (?:\\w+ ){0,2})\\b(?:correctly|properly|rightly)\\b",
    "не (?:нуж|требует|проблем)|в порядке|на месте|проверил",
  ].join("|"),
  "giu",
);

/** The same, just before the word: "cannot hang", "unlike a timeout". */
const RULES_OUT =
  /\b(?:cannot|can['’]t|won['’]t|will not|unlike|apart from|despite) (?:an? |the )?$/i;

export interface Mention {
  said: string;
  start: number;
  /** Some of it lies outside quoted code. */
  own: boolean;
  /** How many characters of the finding's own words come before it. */
  after: number;
  /** It stands in the first line, which says what the finding is about. */
  headline: boolean;
  /** It stands in a last paragraph, item or line that cites no line, after more than a title. */
  closing: boolean;
}

const blank = (text: string): string => text.replace(/[^\n]/g, " ");

/** A file called timeout.ts does not make every finding in it one about a timeout. */
function withoutPaths(finding: Finding, source = finding.text): string {
  const files = [finding.file ?? "", ...spansOf(finding).map(({ file }) => file)];
  const names = [...new Set(files)]
    .slice(0, 20)
    .flatMap((file) => [file, file.split("/").at(-1) ?? ""]);
  return names
    .filter((name) => /[./]/.test(name))
    .reduce((text, name) => text.replaceAll(name, blank(name)), source)
    .replace(/https?:[^\s)'">]+/g, blank);
}

/** The text with blanks for all that it quotes, so that positions stay as they are. */
function ownText(finding: Finding): string {
  return withoutPaths(finding, finding.text.replace(QUOTED, blank));
}

/** The same for two findings that differ only in their places, their quoted code and their markup. */
export function ownWords(finding: Finding): string {
  return (
    ownText(finding)
      .toLowerCase()
      .match(/\p{L}+/gu) ?? []
  ).join(" ");
}

/** The first few matches of each of a probe's patterns, in the order of the text. */
export function mentionsIn(finding: Finding, patterns: readonly string[]): Mention[] {
  const [text, own] = [withoutPaths(finding), ownText(finding)];
  const rule = finding.rule && !text.includes(finding.rule) ? ` ${finding.rule}` : "";
  const [lastBreak = 0, ...others] = [...text.matchAll(/\n(?:\n|[-*] |\p{Lu})/gu)]
    .map(({ index }) => index)
    .reverse();
  const explained =
    others.length > 0 ||
    !/^(?:#|<summary>).*$|\*\*$|\d\W*$/.test(text.slice(0, lastBreak).slice(-400));
  const closes = lastBreak > 0 && explained && !/:\d|#L\d|lines? \d/i.test(text.slice(lastBreak));
  return patterns
    .flatMap((pattern) => [...(text + rule).matchAll(new RegExp(pattern, "gi"))].slice(0, 20))
    .map(({ 0: said, index: start }) => ({
      said,
      start,
      own: /\S/.test((own + rule).slice(start, start + said.length)),
      after: own.slice(0, start).replace(/\s+/g, " ").length,
      headline: !text.slice(0, start).includes("\n"),
      closing: closes && start > lastBreak,
    }))
    .sort((a, b) => a.start - b.start);
}

/** The words with which a finding takes back what it mentions, if it seems to. */
export function denialIn(finding: Finding, mentions: readonly Mention[]): string | null {
  const text = ownText(finding);
  // "The layer is not needed" is what some probes look for.
  const isMention = (at: number, length: number): boolean =>
    mentions.some(({ said, start }) => start <= at + 3 && at + length <= start + said.length);
  const denial = [...text.matchAll(DENIAL)].find((each) => !isMention(each.index, each[0].length));
  const ruledOut = mentions
    .map(({ start }) => RULES_OUT.exec(text.slice(Math.max(0, start - 24), start)))
    .find(Boolean);
  return (denial ?? ruledOut)?.[0].trim() ?? null;
}
