import type { Finding } from "../model/finding.ts";
import { blocksOf, withoutMarker } from "./blocks.ts";
import { opensWithPlace, placesIn, withoutPlaces } from "./citations.ts";
import { findingAt } from "./locations.ts";
import {
  citesLine,
  fileOfTitle,
  labelledRow,
  type Passage,
  type Review,
  textOf,
} from "./passages.ts";
import { type Reading, unreadable } from "./reading.ts";
import {
  complains,
  concludesAllClear,
  isApproving,
  isTally,
  isVerdict,
  opensWithNoFindings,
  saysAllClear,
} from "./remarks.ts";
import { passagesOf } from "./sections.ts";
import { fieldOf, kindOfTitle, labelOf } from "./titles.ts";
import type { ReviewedTree } from "./tree.ts";

/** Far beyond any review. The parser's time grows faster than the number of list items. */
const MOST_LINES = 10_000;
const MOST_CHARACTERS = 1_000_000;

interface Candidate {
  passage: Passage;
  finding: Finding;
}

/** Splits Markdown or plain prose into findings by its structure. */
export function readMarkdown(text: string, tree: ReviewedTree): Reading {
  const lines = text.length > MOST_CHARACTERS ? null : unwrapped(text.split("\n"), tree);
  if (lines === null || lines.length > MOST_LINES) {
    return unreadable(
      "the output is in no known format and too long for a review in prose; " +
        "have the reviewer print only its findings",
    );
  }
  const review = { lines, tree };
  const blocks = blocksOf(lines, (at, first) => leads(review, at, first));
  const candidates = passagesOf(review, blocks)
    .filter(({ kind }) => kind !== "fine")
    .map((passage) => ({ passage, finding: findingOf(review, passage) }));
  return { readable: true, format: "markdown", prose: true, findings: chosen(review, candidates) };
}

/** Takes away a fence that holds the review itself, as a charter's template shows it. */
function unwrapped(lines: string[], tree: ReviewedTree): string[] {
  const isFence = (line: string): boolean => line.startsWith("```");
  const [first, last] = [lines.findIndex(isFence), lines.findLastIndex(isFence)];
  if (first < 0 || !/^`+(?:markdown|md|text)?$/.test(lines[first]?.trim() ?? "")) return lines;
  const outside = [...lines.slice(0, first), ...(last > first ? lines.slice(last + 1) : [])].join(
    "\n",
  );
  if (outside.length > 200 || placesIn(outside, tree).length > 0 || complains(outside))
    return lines;
  const bare = lines[first]?.trim() === "```";
  return lines.map((line, at) =>
    at === first || at === last || (bare && line === "```") ? "" : line,
  );
}

/** Whether a line within a paragraph opens something new, and was not merely wrapped there. */
function leads({ lines, tree }: Review, at: number, first: number): boolean {
  const [line = "", previous = "", opening = ""] = [at, at - 1, first].map((each) =>
    withoutMarker(lines[each]?.slice(0, 400) ?? ""),
  );
  const isTitle = (text: string): boolean =>
    kindOfTitle(text) !== "other" || fileOfTitle(text, tree) !== null;
  if (
    at === first + 1 &&
    (isTitle(previous) || (labelOf(previous)?.bold && labelOf(previous)?.rest === ""))
  )
    return true;
  const label = labelOf(line);
  if (label && (fieldOf(label.label) !== null || kindOfTitle(label.label) !== "other")) return true;
  const ended = /[.!?:)`*]$/.test(lines[at - 1]?.trimEnd().slice(-1) ?? "");
  if (label?.bold) return ended || labelOf(opening)?.bold === true;
  if (opensWithPlace(line, tree)) return ended || opensWithPlace(opening, tree);
  return (ended && isVerdict(line)) || (opensWithPlace(opening, tree) && isTitle(line));
}

function findingOf(review: Review, { blocks, file }: Passage): Finding {
  const text = textOf(review, blocks);
  const [lead] = blocks;
  const row = lead.kind === "row" && blocks.length === 1 ? labelledRow(review, lead) : null;
  // Code is full of things that look like places, so it counts only if nothing else names one.
  const words =
    row ??
    text
      .split(/^[ \t]{0,16}```.*$/m)
      .filter((_, at) => at % 2 === 0)
      .join("\n");
  const finding = findingAt(placesIn(words, review.tree, file), text);
  if (finding.line !== null || words === text) return finding;
  const inCode = findingAt(placesIn(text, review.tree, file ?? finding.file), text);
  return inCode.line === null ? finding : inCode;
}

function chosen(review: Review, all: Candidate[]): Finding[] {
  const candidates = all.filter((candidate) => !isHarmless(review, candidate));
  const body = candidates.filter(({ passage }) => passage.kind !== "summary");
  // Under one of several headings, "None." speaks only for its own section.
  const headings = review.lines.filter((line) => line.startsWith("#")).length;
  const whole = review.lines
    .filter((line) => !line.startsWith("#"))
    .join("\n")
    .trim();
  const clear = headings <= 1 && concludesAllClear(whole);
  const denied = clear && opensWithNoFindings(whole);
  const findings = body.filter((each) => standsOut(each, each.finding.line ? denied : clear));
  if (findings.length > 0) return findings.map(({ finding }) => finding);

  // A short review may give its findings in the summary, or in running text with no place.
  const announced = candidates.some(({ finding }) => isTally(finding.text));
  const summaries = candidates.filter(
    ({ passage, finding }) =>
      passage.kind === "summary" && (complains(finding.text) || (announced && !passage.plain)),
  );
  const placed = summaries.filter(({ finding }) => finding.line !== null);
  const approved = all.some((each) => saysAllClear(each.finding.text) && isHarmless(review, each));
  if (placed.length > 0 && !approved) return placed.map(({ finding }) => finding);
  const rest = [...body, ...(approved ? [] : summaries)].filter(
    ({ finding }) => !approved || complains(finding.text),
  );
  if (rest.length === 0 || clear) return [];
  const text = rest.map(({ finding }) => finding.text).join("\n\n");
  return [findingAt(placesIn(text, review.tree), text)];
}

function isHarmless(review: Review, { passage, finding }: Candidate): boolean {
  const [lead, ...body] = passage.blocks;
  if (!/\p{L}/u.test(finding.text)) return finding.line === null;
  if (lead.kind === "row" && finding.line === null && body.length === 0) {
    const listsProblems = lead.header.some((cell) => fieldOf(cell) === "problem");
    if (!listsProblems && !complains(finding.text)) return true;
  }
  if (lead.kind === "heading" && /^[^\p{L}]{0,12}(?:✅|✔|✓)/u.test(finding.text)) return true;
  const words = withoutPlaces(withoutMarker(finding.text), review.tree);
  // A count by severity: "Critical: 0".
  if (finding.line === null && /^[^:]{1,30}:[* ]{0,4}\d{1,4}[*. ]{0,4}$/.test(words)) return true;
  const answer = lead.kind === "heading" ? textOf(review, body) : (labelOf(words)?.rest ?? "");
  if (finding.line === null && isApproving(answer) && !complains(words)) return true;
  // What is filed as a problem at a line is one, whatever kind words it has.
  if (passage.kind === "problems" && finding.line !== null && words.length > 80) return false;
  if (!isApproving(words)) return false;
  // Praise in one sentence does not excuse the line that a later one cites.
  const sentences = withoutMarker(finding.text).split(/(?<=[.!])\s/);
  const cited = sentences.findLastIndex((each) => citesLine(each, review.tree));
  return cited <= 0 || isApproving(sentences.slice(cited).join(" "));
}

/** Whether a passage is a finding by its own marks: a place, a title, or the heading above it. */
function standsOut({ passage, finding }: Candidate, clear: boolean): boolean {
  const { text, file, line } = finding;
  if (clear && passage.kind !== "problems" && !complains(text)) return false;
  if (line !== null || !passage.plain) return true;
  if (text.endsWith(":")) return false;
  return passage.kind === "problems" || (file !== null && complains(text));
}
