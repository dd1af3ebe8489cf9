import type { Finding } from "../../model/finding.ts";
import { opensWithPlace, placesIn } from "../citations.ts";
import { findingAt } from "../locations.ts";
import { excerpt, type Reading, unreadable } from "../reading.ts";
import type { ReviewedTree } from "../tree.ts";
import { blocksOf, withoutMarker } from "./blocks.ts";
import { fileOfTitle, labelledRow, type Passage, type Review, textOf } from "./passages.ts";
import { complains, isVerdict } from "./phrases.ts";
import { passagesOf } from "./sections.ts";
import { chosen } from "./select.ts";
import { fieldOf, kindOfTitle, labelOf } from "./titles.ts";

/** Far beyond any review. The parser's time grows faster than the number of list items. */
const MOST_LINES = 4000;
const MOST_CHARACTERS = 1_000_000;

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
  const candidates = passagesOf(review, blocks).map((passage) => ({
    passage,
    finding: findingOf(review, passage),
  }));
  const findings = chosen(review, candidates);
  if (findings !== null) return { readable: true, format: "markdown", prose: true, findings };
  return unreadable(
    `the review states no problem, and yet is not clean: ${excerpt(text)}; have the reviewer print its findings`,
  );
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
