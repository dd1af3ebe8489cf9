import type { Finding } from "../../model/finding.ts";
import { placesIn, withoutPlaces } from "../citations.ts";
import { findingAt } from "../locations.ts";
import { withoutMarker } from "./blocks.ts";
import { citesLine, type Passage, type Review, textOf } from "./passages.ts";
import {
  complains,
  concludesAllClear,
  isApproving,
  isOnlyAllClear,
  isPreface,
  isTally,
  objects,
  opensWithNoFindings,
  rejects,
  reportsHarm,
  saysAllClear,
  sentencesOf,
  speaksOfTheRest,
} from "./phrases.ts";
import { fieldOf, kindOfTitle, labelOf } from "./titles.ts";

interface Candidate {
  passage: Passage;
  finding: Finding;
}

/** The passages that are findings. Null if the review is not clean and yet states no problem. */
export function chosen(review: Review, all: Candidate[]): Finding[] | null {
  const body = all.filter((each) => !isAside(each) && !isHarmless(review, each));
  // Under one of several headings, "None." speaks only for its own section.
  const headings = review.lines.filter((line) => line.startsWith("#")).length;
  const whole = review.lines
    .filter((line) => !line.startsWith("#"))
    .join("\n")
    .trim();
  const clear = headings <= 1 && concludesAllClear(whole);
  const denied = clear && opensWithNoFindings(whole);
  const findings = body.filter((each) => standsOut(each, each.finding.line ? denied : clear));
  const [first, second] = findings;
  if (first && second?.finding.line && isOpening(first, all)) findings.shift();
  if (findings.length > 0) return findings.map(({ finding }) => finding);

  // A heading such as "Failed" may stand above an empty list.
  const rejected = review.lines.some(
    (line) => !/^#+ \S+$/.test(line) && rejects(withoutMarker(line)),
  );
  const doubts = doubtful(review, all, clear && !rejected, rejected).map(({ finding }) => finding);
  const placed = doubts.filter(({ line }) => line !== null);
  if (placed.length > 0) return placed;
  const text = doubts.map((finding) => finding.text).join("\n\n");
  if (text !== "") return [findingAt(placesIn(text, review.tree), text)];
  return rejected || !/[\p{L}✅✔✓👍]/u.test(review.lines.join("")) ? null : [];
}

/** A first paragraph that only leads in to the findings after it. */
function isOpening(candidate: Candidate, all: readonly Candidate[]): boolean {
  const { passage, finding } = candidate;
  const early = all.slice(0, all.indexOf(candidate)).every((each) => each.finding.line === null);
  return (
    early &&
    passage.blocks[0].kind === "paragraph" &&
    finding.line === null &&
    isPreface(finding.text)
  );
}

function isAside({ passage, finding }: Candidate): boolean {
  return passage.kind === "summary" || (passage.kind === "fine" && !objects(finding.text));
}

/**
 * What may report a problem in a review where nothing stands out as a finding. To read it as clean
 * would be a miss, so the less of an all-clear it gives, the more of it is kept.
 */
function doubtful(
  review: Review,
  all: Candidate[],
  clear: boolean,
  rejected: boolean,
): Candidate[] {
  const allClears = rejected ? [] : all.filter((each) => givesAllClear(review, each));
  const approved = clear || allClears.some((each) => !isAboutOneTopic(each));
  return all.filter((candidate) => {
    const { kind } = candidate.passage;
    const { text } = candidate.finding;
    if (reportsHarm(text)) return kind !== "fine" || !approved;
    if (kind === "fine" || clear || isBareVerdict(text)) return false;
    const harmless = isHarmless(review, candidate);
    if (allClears.length > 0)
      return !harmless && complains(text) && !(approved && kind === "summary");
    return !harmless || !sentencesOf(text).slice(1).every(isApproving);
  });
}

function givesAllClear(review: Review, candidate: Candidate): boolean {
  const { text } = candidate.finding;
  const says = saysAllClear(text) || isOnlyAllClear(labelOf(withoutMarker(text))?.rest ?? "");
  return says && !speaksOfTheRest(text) && isHarmless(review, candidate);
}

/** "Security: no concerns" */
function isAboutOneTopic({ passage, finding }: Candidate): boolean {
  const label = labelOf(withoutMarker(finding.text))?.label ?? "";
  return passage.kind === "topic" || passage.kind === "fine" || kindOfTitle(label) === "topic";
}

/** "Request changes." and "Found 2 issues:" say that there are findings, and are none. */
function isBareVerdict(text: string): boolean {
  return (
    isTally(text) ||
    (rejects(text) && (text.match(/\p{L}+/gu) ?? []).length <= 3 && !/:\d/.test(text))
  );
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
