import { opensWithPlace, placesIn, withoutPlaces } from "../citations.ts";
import type { ReviewedTree } from "../tree.ts";
import { type Block, cellsOf, withoutMarker } from "./blocks.ts";
import { isVerdict } from "./phrases.ts";
import { type Field, fieldOf, kindOfTitle, labelOf, type TitleKind } from "./titles.ts";

/** A review in prose, and the tree that it is about. */
export interface Review {
  lines: readonly string[];
  tree: ReviewedTree;
}

/** What the headings above a passage say of it. */
export interface Setting {
  kind: TitleKind;
  file: string | null;
}

/** Blocks that belong together and may be one finding. */
export interface Passage extends Setting {
  blocks: [Block, ...Block[]];
  /** Running text, which no heading, bullet, bold title or label sets apart. */
  plain: boolean;
}

export function textOf({ lines }: Review, blocks: readonly Block[]): string {
  return lines
    .slice(blocks[0]?.from, blocks.at(-1)?.to ?? 0)
    .join("\n")
    .trim();
}

export function firstLine({ lines }: Review, block: Block): string {
  return withoutMarker(lines[block.from] ?? "");
}

export function citesLine(text: string, tree: ReviewedTree): boolean {
  return placesIn(text, tree, "").some(({ line }) => line !== null);
}

/** The file of a title that says little else: "`src/a.ts` (2 issues)". */
export function fileOfTitle(title: string, tree: ReviewedTree): string | null {
  const places = title.length < 400 ? placesIn(title, tree) : [];
  if (places.length === 0 || places.some(({ line }) => line !== null)) return null;
  const rest = withoutPlaces(title, tree).replace(/\([^()]*\)/g, "");
  const bare = !/\p{L}/u.test(rest) || fieldOf(rest) === "place" || kindOfTitle(rest) !== "other";
  return bare ? (places[0]?.file ?? null) : null;
}

export function fieldOfBlock(review: Review, block: Block): Field | null {
  if (block.kind === "code" || block.kind === "rule") return null;
  const line = firstLine(review, block);
  if (block.kind === "row")
    return block.header.length === 2 ? fieldOf(cellsOf(line)[0] ?? "") : null;
  return fieldOf(labelOf(line)?.label ?? (block.kind === "heading" ? line : ""));
}

/** The kind of aside that a label opens, as in "**Verdict:** approve". */
export function asideOf(review: Review, block: Block): "fine" | "summary" | null {
  if (block.kind !== "paragraph" && block.kind !== "item") return null;
  const kind = kindOfTitle(labelOf(firstLine(review, block))?.label ?? "");
  if (kind === "fine" || kind === "summary") return kind;
  return block.kind === "paragraph" && isVerdict(textOf(review, [block])) ? "summary" : null;
}

export function isTitled(review: Review, block: Block): boolean {
  const line = firstLine(review, block);
  const label = labelOf(line);
  const numbered = /^\p{L}{1,12} [#№]?\d{1,3}$/u.test(label?.label ?? "");
  const graded =
    /^[^\p{L}]{0,4}\[[\p{L}\d ]{1,12}\] /u.test(line) ||
    kindOfTitle(label?.label ?? "") === "problems";
  return label?.bold === true || numbered || graded || opensWithPlace(line, review.tree);
}

/** Whether blocks hold several findings, and not the steps, places or reasons of one. */
export function holdsSeveral(review: Review, blocks: readonly Block[]): boolean {
  const leads = blocks.filter(
    (block) =>
      fieldOfBlock(review, block) === null &&
      asideOf(review, block) === null &&
      (block.kind === "item" ||
        block.kind === "row" ||
        (block.kind === "paragraph" && isTitled(review, block))),
  );
  const whole = leads.filter((block) => {
    const text = textOf(review, [block]);
    const words = withoutPlaces(text.slice(0, 1000), review.tree).match(/\p{L}+/gu) ?? [];
    return (
      words.length >= 3 &&
      citesLine(block.kind === "row" ? labelledRow(review, block) : text, review.tree)
    );
  });
  const problems = blocks.filter((block) => fieldOfBlock(review, block) === "problem");
  return problems.length > 1 || (whole.length > 1 && whole.length * 2 > leads.length);
}

/** A row with "line" before the number in its column of lines, so that it reads as prose. */
export function labelledRow(review: Review, row: Block & { kind: "row" }): string {
  return cellsOf(review.lines[row.from] ?? "")
    .map((cell, at) => {
      const field = fieldOf(row.header[at] ?? "");
      return field === "line" || (field === "place" && /^\d/.test(cell)) ? `line ${cell}` : cell;
    })
    .join(" | ");
}
