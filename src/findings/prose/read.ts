// Reads the findings of a review in Markdown or plain prose, by its structure.

import type { Finding } from "../../model/finding.ts";
import { givesAllClear, isAllClear, isProgress } from "../all-clear.ts";
import { namesFile, placesIn, withoutPlaces } from "../citations.ts";
import { findingAt } from "../locations.ts";
import { inDoubt, type Reading, unreadable } from "../reading.ts";
import type { ReviewedTree } from "../tree.ts";
import { linesOf } from "./blocks.ts";
import { type Part, partsOf, wordsIn } from "./parts.ts";
import { type Passage, passagesOf, within } from "./passages.ts";

/** Far beyond any review. The parser's time grows faster than the number of list items. */
const MOST_LINES = 4000;
const MOST_CHARACTERS = 1_000_000;

/** An error message may cite the line at which a reviewer gave up. */
const OPENS_AS_ERROR = /^.{0,40}?(?:error|exception|fatal|fail|skip|could not|unable)/i;
/** Under a title that clears it, a passage with one of these may be a finding all the same. */
const TURNS =
  /\b(?:but|however|except|though|although|not?|never|without|missing|lacks?|should)\b|n['’]t\b|[❌✗⚠]|(?<!\p{L})(?:но|однако|нет?|без)(?!\p{L})/iu;

interface Read {
  passage: Passage;
  finding: Finding;
}

export function readProse(text: string, tree: ReviewedTree): Reading {
  const lines =
    text.length > MOST_CHARACTERS ? null : unwrapped(linesOf(withoutComments(text, tree)), tree);
  if (lines === null || lines.length > MOST_LINES) {
    return unreadable(
      "the output is in no known format and too long for a review in prose; " +
        "have the reviewer print only its findings",
    );
  }
  const all = passagesOf(partsOf(lines, tree)).map((passage) => ({
    passage,
    finding: findingOf(passage, lines, tree),
  }));
  const placed = all.filter(({ finding }) => finding.line !== null);
  if (placed.length === 0) {
    // A notice may list files too, so the one finding of such a text is left open.
    const { file } = placesIn(text, tree).find(({ file }) => tree.changed.includes(file)) ?? {};
    return file ? asProse([{ file, line: null, text: text.trim() }], false) : inDoubt(text);
  }
  // "At line 3" alone is how parsers and shells word their errors.
  const named = namesFile(text, tree) || placed.some(({ passage }) => passage.parts[0].placeFirst);
  return asProse(findingsIn(all, text, tree), !named);
}

function asProse(findings: Finding[], doubtful: boolean): Reading {
  return { readable: true, format: "markdown", prose: true, doubtful, findings };
}

function findingsIn(all: readonly Read[], whole: string, tree: ReviewedTree): Finding[] {
  const clear = all.some(
    ({ passage, finding }) => passage.standing !== "topic" && givesAllClear(finding.text),
  );
  const findings: Finding[] = [];
  const remarks: Read[] = [];
  let complains = false;
  for (const read of all) {
    const { passage, finding } = read;
    if (finding.line === null) {
      if (isListed(read)) findings.push(finding);
      else if (saysSomething(read, tree)) remarks.push(read);
    } else if (passage.standing === "cleared") {
      findings.push({ ...finding, aside: true, ...(TURNS.test(finding.text) && { unsure: true }) });
    } else if (clear || isAccount(read)) findings.push({ ...finding, unsure: true });
    else {
      findings.push(finding);
      const [lead] = passage.parts;
      const failed = lead.from === 0 && isPlain(lead) && OPENS_AS_ERROR.test(lead.said);
      complains ||= !failed && passage.parts.some(({ words }) => words > 0);
    }
  }
  // With neither a complaint nor an all-clear, it may be an overview or a notice that cites lines.
  const unsettled = !complains && !clear;
  if (remarks.length === 0 && !unsettled) return findings;
  // An opening or a closing sentence has the same form as a finding with no line.
  const unsure = unsettled || remarks.some(isRunningText);
  const text = unsettled ? whole.trim() : remarks.map(({ finding }) => finding.text).join("\n\n");
  return [...findings, { file: null, line: null, text, aside: true, ...(unsure && { unsure }) }];
}

/** A summary, or running text that goes through many places, may only say what was looked at. */
function isAccount({ passage, finding }: Read): boolean {
  const running = isPlain(passage.parts[0]) && passage.parts[0].label === null;
  return passage.standing === "account" || (running && (finding.also?.length ?? 0) > 1);
}

function isPlain({ kind, titled, placeFirst }: Part): boolean {
  return kind === "paragraph" && !titled && !placeFirst;
}

function isFraming({ standing, folded }: Passage): boolean {
  return folded || standing === "account" || standing === "cleared";
}

/** Whether a passage with no line is set apart as findings are, or is about a file. */
function isListed({ passage, finding }: Read): boolean {
  const [lead] = passage.parts;
  if (isFraming(passage) || passage.parts.every(({ words }) => words < 2)) return false;
  if (isAllClear(finding.text.replace(/^[^:]{1,40}:/, ""))) return false;
  if (lead.depth !== undefined) return lead.numbered && passage.parts.length > 1;
  return lead.kind === "item" || lead.numbered || (lead.file !== null && lead.words > 3);
}

/** Small print says nothing, and a title, a count or a setting has few words and no full stop. */
function saysSomething({ passage, finding }: Read, tree: ReviewedTree): boolean {
  const [lead] = passage.parts;
  if (lead.kind === "section" && passage.standing === "topic" && lead.words > 1) {
    if (within(lead).every(({ cites, words }) => !cites && words > 1)) return true;
  }
  const plain = passage.parts.every(({ titled, label }) => !titled && label === null);
  return finding.text.split("\n").some((line) => {
    const words = wordsIn(withoutPlaces(line, tree).replace(/^[^:]{1,40}:(?=.)/, "")).length;
    const sentence = /[.!?。]\W{0,4}$/.test(line.slice(-8)) || (plain && !/\d|:$|^</.test(line));
    const least = sentence ? 2 : /^(?:<|#|\*\*)/.test(line) ? 8 : 5;
    return words >= least && !/^<su[bp]>/.test(line) && !isProgress(line) && !isAllClear(line);
  });
}

function isRunningText({ passage, finding }: Read): boolean {
  return !isFraming(passage) && !/:\**$/.test(finding.text);
}

function findingOf({ parts, file }: Passage, lines: string[], tree: ReviewedTree): Finding {
  // A section that leads a passage gives only its title to it.
  const [lead, ...rest] = parts;
  const to = rest.at(-1)?.to ?? (lead.depth === undefined ? lead.to : lead.from + 1);
  const text = lines
    .slice(lead.from, to)
    .join("\n")
    .replace(/\n{3,}/g, "\n\n")
    .trim();
  // Code is full of things that look like places, so it counts only if nothing else names one.
  const said = [lead, ...rest.flatMap(within)].map((part) => part.said).join("\n");
  const finding = findingAt(placesIn(said, tree, file), text);
  if (finding.line !== null || !/```|~~~/.test(text)) return finding;
  const inCode = findingAt(placesIn(text, tree, file ?? finding.file), text);
  return inCode.line === null ? finding : inCode;
}

/** Bots keep their bookkeeping in HTML comments, and some keep a finding's place there. */
function withoutComments(text: string, tree: ReviewedTree): string {
  return text.replace(/^[ >]{0,8}<!--[\s\S]*?(-->|$(?![\s\S]))/gm, (comment, end: string) => {
    if (end === "") return comment;
    const places = placesIn(comment, tree, "").filter(({ file, line }) => file && line);
    return places
      .map(({ file, line, endLine }) => `\n${file}:${line}${endLine ? `-${endLine}` : ""}\n`)
      .join("");
  });
}

/** Takes away a fence that holds the review itself, as a charter's template shows it. */
function unwrapped(lines: string[], tree: ReviewedTree): string[] {
  const isFence = (line: string): boolean => line.startsWith("```");
  const [first, last] = [lines.findIndex(isFence), lines.findLastIndex(isFence)];
  if (first < 0 || !/^`+(?:markdown|md|text)?$/.test(lines[first]?.trim() ?? "")) return lines;
  const outside = [...lines.slice(0, first), ...(last > first ? lines.slice(last + 1) : [])];
  if (placesIn(outside.join("\n"), tree).length > 0) return lines;
  const bare = lines[first]?.trim() === "```";
  return lines.map((line, at) =>
    at === first || at === last || (bare && line === "```") ? "" : line,
  );
}
