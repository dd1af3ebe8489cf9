// Describes each block of a review by its form: whether it has a title, a label, a place, words.

import { withoutFences } from "../../model/finding.ts";
import { opensWithPlace, placesIn, withoutPlaces } from "../citations.ts";
import type { ReviewedTree } from "../tree.ts";
import { type Block, blocksOf, cellsOf, withoutMarker } from "./blocks.ts";

export interface Part extends Omit<Block, "children"> {
  children: Part[];
  /** Its text without code, or the title alone of a section. */
  said: string;
  /** How many words that has, apart from its label and its places. */
  words: number;
  indent: number;
  /** The first file that it names. */
  file: string | null;
  /** It names a line. */
  cites: boolean;
  /** It names a place and says nothing of it. */
  pointer: boolean;
  /** A few words before a colon, in lower case: "fix". */
  label: string | null;
  /** It is a heading, or opens in bold. */
  titled: boolean;
  numbered: boolean;
  /** It opens with a file and a line. */
  placeFirst: boolean;
}

const TAG = /<\/?[a-z][^<>]{0,2000}>|&\w{2,6};/gi;
/** In scripts without spaces, each character counts as a word. */
const WORD = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]|\p{L}[\p{L}\p{M}'’]*/gu;
const LABEL = /^[^\p{L}`]{0,8}(\p{L}[\p{L}() -]{0,30}?)(?:(?:\*\*|__)?:(?:\*\*|__)?(?=\s|$)| \| )/u;
const BOLD = /^(?:[^\p{L}*_]{0,20}|\[\w{1,12}\] )(?:\*\*|__)/u;
const NUMBERED =
  /^[^\p{L}\d`]{0,8}(?:\d{1,3}[.)]|(?!lines? )\p{L}{1,12} [#№]?\d{1,3}(?! ?[\p{L}\d-])|\[\w{1,12}\] )/iu;

export function wordsIn(text: string): string[] {
  return (
    text
      .replace(TAG, " ")
      .replace(/https?:\S+/g, " ")
      .match(WORD) ?? []
  );
}

function openingOf(line: string): string {
  return withoutMarker(
    line
      .slice(0, 1000)
      .replace(/<\/?(?:strong|b)>/g, "**")
      .replace(/<\/?(?!http)[a-z][^<>]*>|&nbsp;/gi, ""),
  );
}

function labelOf(opening: string): string | null {
  const label = LABEL.exec(opening)?.[1]?.trim().toLowerCase();
  // In "**Bug: the call hangs**" the bold type goes on past the colon, and makes a title.
  const inTitle = BOLD.test(opening) && !/^[^:]*(?::\*\*|\*\*:|:__|__:)/.test(opening);
  return label === undefined || inTitle || label.split(" ").length > 4 ? null : label;
}

export function partsOf(lines: readonly string[], tree: ReviewedTree): Part[] {
  const indentOf = (at: number): number => lines[at]?.search(/\S/) ?? 0;

  // A line that was merely wrapped follows one that has not ended.
  const leads = (at: number, first: number): boolean => {
    if (indentOf(at) < indentOf(first) && opensWithPlace(lines[first] ?? "", tree)) return true;
    const [line = "", previous = "", opening = ""] = [at, at - 1, first].map((each) =>
      openingOf(lines[each] ?? ""),
    );
    const markOf = (text: string): string | null =>
      labelOf(text) !== null
        ? "label"
        : BOLD.test(text)
          ? "bold"
          : opensWithPlace(text, tree)
            ? "place"
            : null;
    const short = at === first + 1 && wordsIn(withoutPlaces(previous, tree)).length < 4;
    const ended = short || /[.!?:)`*]$/.test(previous) || indentOf(at) < indentOf(at - 1);
    const mark = markOf(line);
    if (indentOf(at) > indentOf(first)) return short && opensWithPlace(line, tree);
    return mark !== null && (ended || mark === markOf(opening));
  };

  const describe = (block: Block): Part => {
    const heading = block.depth !== undefined;
    const source = lines.slice(block.from, heading ? block.from + 1 : block.to).join("\n");
    const said = block.kind === "row" ? rowAsProse(source, block) : withoutFences(source);
    const opening = openingOf(lines[block.from] ?? "");
    const isField = block.kind === "row" ? block.header?.length === 2 : !heading;
    const label = isField ? labelOf(opening) : null;
    const places = placesIn(said, tree, "");
    const file = places.find((place) => place.file !== "")?.file ?? null;
    const cites = places.some(({ line }) => line !== null);
    // A link's few words, as in "[View](…)" or "See a.ts:3", say nothing.
    const rest = withoutPlaces(said, tree).replace(
      /\[[^[\]]{0,12}\]\(|\(\d[^()]{0,20}\)|\bsee\b/gi,
      "",
    );
    const words = Math.max(0, wordsIn(rest).length - wordsIn(label ?? "").length);
    return {
      ...block,
      children: block.children.map(describe),
      said,
      words,
      indent: indentOf(block.from),
      file,
      cites,
      pointer: words === 0 && (cites || file !== null),
      label,
      titled: heading || (block.kind !== "rule" && label === null && BOLD.test(opening)),
      numbered: NUMBERED.test(
        source
          .slice(0, 60)
          .replace(TAG, "")
          .replace(/^\s*- /, ""),
      ),
      placeFirst: opensWithPlace(opening, tree),
    };
  };
  return blocksOf(lines, leads).map(describe);
}

/** Puts "line" before the number in a column of lines. */
function rowAsProse(row: string, { header = [] }: Block): string {
  const holdsLines = /line|location|where|строк/i;
  return cellsOf(row)
    .map((cell, at) =>
      holdsLines.test(header[at] ?? "") ? cell.replace(/^`?\d/, "line $&") : cell,
    )
    .join(" | ");
}
