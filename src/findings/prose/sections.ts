import { placesIn } from "../citations.ts";
import type { Block } from "./blocks.ts";
import { passagesIn } from "./grouping.ts";
import {
  asideOf,
  citesLine,
  fieldOfBlock,
  fileOfTitle,
  firstLine,
  holdsSeveral,
  type Passage,
  type Review,
  type Setting,
  textOf,
} from "./passages.ts";
import { isApproving, isVerdict } from "./phrases.ts";
import { fieldOf, kindOfTitle, labelOf, type TitleKind } from "./titles.ts";

interface Section {
  heading: Block;
  depth: number;
  body: Block[];
  sections: Section[];
}

/** Lines that serve as headings rank below the real ones. */
const KIND_LINE = 7;
const FILE_LINE = 8;
const BOLD_LINE = 9;

/** Splits a review into passages by its headings. */
export function passagesOf(review: Review, blocks: readonly Block[]): Passage[] {
  const top = { body: [] as Block[], sections: [] as Section[] };
  const open: Section[] = [];
  for (const [at, block] of blocks.entries()) {
    const depth = depthOf(review, block, blocks[at + 1]);
    if (depth === null) {
      (open.at(-1) ?? top).body.push(block);
      continue;
    }
    while ((open.at(-1)?.depth ?? 0) >= depth) open.pop();
    const section = { heading: block, depth, body: [], sections: [] };
    (open.at(-1) ?? top).sections.push(section);
    open.push(section);
  }
  return passagesUnder(review, top, { kind: "other", file: null });
}

function depthOf(review: Review, block: Block, next: Block | undefined): number | null {
  if (block.kind === "heading") return block.depth;
  if (block.kind !== "paragraph" || block.to - block.from > 1 || !next) return null;
  const line = firstLine(review, block);
  const label = labelOf(line);
  if (fieldOf(label?.label ?? line) !== null) return null;
  if (fileOfTitle(line, review.tree) !== null) return FILE_LINE;
  if (kindOfTitle(line) !== "other" && !/\p{L}/u.test(label?.rest.replace(/\(.*/, "") ?? ""))
    return KIND_LINE;
  return label?.bold && label.rest === "" && !isVerdict(line) ? BOLD_LINE : null;
}

function passagesUnder(
  review: Review,
  parent: Pick<Section, "body" | "sections">,
  setting: Setting,
): Passage[] {
  const own = passagesIn(review, parent.body, setting);
  const below = parent.sections.map((section) => {
    const passages = passagesOfSection(review, section, setting);
    return { section, passages };
  });
  // "## Problem" and "## Fix" side by side are one finding.
  const passages = own;
  for (const { section, passages: more } of below) {
    const last = passages.at(-1);
    const detail = fieldOfBlock(review, section.heading) === "detail";
    const adjoins =
      last?.blocks[0].kind === "heading" && fieldOfBlock(review, last.blocks[0]) !== null;
    for (const passage of more) {
      if (last && detail && adjoins) last.blocks.push(...passage.blocks);
      else passages.push(passage);
    }
  }
  return passages;
}

function kindOfHeading(review: Review, title: string): TitleKind {
  const whole = kindOfTitle(title);
  if (whole !== "other" || citesLine(title, review.tree)) return whole;
  // "Verdict: request changes", "Review of the retry change"
  const labelled = kindOfTitle(labelOf(title)?.label ?? "");
  if (labelled === "summary" || labelled === "fine") return labelled;
  const named =
    /^[^\p{L}\d]{0,8}(?:[\w-]{1,20} ){0,2}(?:review|audit|ревью)(?:$|:| [—–(-]| of | for | изменени| коммита)/iu;
  return named.test(title) ? "topic" : "other";
}

function passagesOfSection(review: Review, section: Section, above: Setting): Passage[] {
  const title = firstLine(review, section.heading);
  const kind = kindOfHeading(review, title);
  const named = fileOfTitle(title, review.tree);
  // A summary often titles the whole review, so it does not pass to the headings below it.
  const inherited = above.kind === "summary" && section.depth < BOLD_LINE ? "other" : above.kind;
  if (kind !== "other" || named !== null) {
    const passesOn = named !== null || (kind === "topic" && above.kind === "fine");
    return passagesUnder(review, section, {
      kind: passesOn ? inherited : kind,
      file: named ?? above.file,
    });
  }

  const setting = { kind: inherited, file: above.file };
  const cited = citesLine(title, review.tree);
  const placed = cited || citesLine(textOf(review, section.body), review.tree);
  const parts = leadingParts(review, section, placed);
  const body = [...section.body, ...parts.flatMap(blocksOfSection)];
  const sections = section.sections.slice(parts.length);
  const opensWithField = body[0] !== undefined && fieldOfBlock(review, body[0]) !== null;
  const numbered = /^[^\p{L}]{0,6}(?:\p{L}{1,12} [#№]?)?\d/u.test(
    review.lines[section.heading.from]?.slice(0, 40) ?? "",
  );
  const explained =
    body[0]?.kind === "paragraph" && citesLine(textOf(review, body.slice(0, 1)), review.tree);
  const single = cited || (numbered && (opensWithField || explained));
  if (
    (!single && holdsSeveral(review, section.body)) ||
    (!placed && parts.length === 0 && sections.length > 0)
  ) {
    const file = placesIn(title, review.tree)[0]?.file ?? above.file;
    return passagesUnder(review, section, { ...setting, file });
  }

  const end = endOfFinding(review, body);
  const finding: Passage = {
    ...setting,
    blocks: [section.heading, ...body.slice(0, end)],
    plain: false,
  };
  const empty = end === 0 && !cited && !numbered && inherited !== "problems";
  return [
    { ...finding, plain: empty },
    ...passagesUnder(review, { body: body.slice(end), sections }, setting),
  ];
}

/** The first subsections, as far as they are parts of their heading's finding. */
function leadingParts(review: Review, { sections, depth }: Section, placed: boolean): Section[] {
  const placedBelow = sections.filter((each) =>
    citesLine(textOf(review, blocksOfSection(each)), review.tree),
  );
  const end = sections.findIndex((each) => {
    const title = firstLine(review, each.heading);
    if (fieldOf(title) !== null) return false;
    if (each.depth < KIND_LINE) return true;
    const kind = kindOfTitle(title);
    if (kind === "other") return !(placed || placedBelow.length < 2) || depth === 1;
    return !placed || kind === "fine" || kind === "summary" || placedBelow.includes(each);
  });
  return end < 0 ? sections : sections.slice(0, end);
}

function blocksOfSection({ heading, body, sections }: Section): Block[] {
  return [heading, ...body, ...sections.flatMap(blocksOfSection)];
}

/** The last finding of a review is often followed by a verdict with no heading of its own. */
function endOfFinding(review: Review, body: readonly Block[]): number {
  const lastField = body.findLastIndex((block) => fieldOfBlock(review, block) !== null);
  const end = body.findIndex((block, at) => {
    if (at === 0 || at <= lastField) return false;
    if (block.kind !== "paragraph") return block.kind === "rule";
    // "Summary:" straight after the place is the finding's own.
    const own = at === lastField + 1 && /^\W{0,4}summary/i.test(firstLine(review, block));
    return !own && (asideOf(review, block) !== null || isApproving(textOf(review, [block])));
  });
  return end < 0 ? body.length : end;
}
