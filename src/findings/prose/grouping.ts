import { opensWithPlace, placesIn, withoutPlaces } from "../citations.ts";
import type { Block } from "./blocks.ts";
import {
  asideOf,
  citesLine,
  fieldOfBlock,
  fileOfTitle,
  firstLine,
  holdsSeveral,
  isTitled,
  type Passage,
  type Review,
  type Setting,
  textOf,
} from "./passages.ts";
import { isApproving } from "./phrases.ts";
import { type Field, fieldOf, kindOfTitle, labelOf } from "./titles.ts";

interface Open {
  passage: Passage;
  fields: Set<Field>;
  located: boolean;
}

/** Groups the blocks under one heading into passages. */
export function passagesIn(review: Review, blocks: readonly Block[], setting: Setting): Passage[] {
  const passages: Passage[] = [];
  let open: Open | null = null;
  let { file } = setting;
  let listIsDetail = false;
  for (const [at, block] of blocks.entries()) {
    const nested = block.kind === "item" ? groupedUnder(review, block, setting) : null;
    if (nested || block.kind === "rule") {
      for (const passage of nested ?? []) passages.push(passage);
      open = null;
      continue;
    }
    const text = textOf(review, [block]);
    const field = fieldOfBlock(review, block);
    const located = block.kind !== "code" && citesLine(text, review.tree);
    if (block.kind === "item" && blocks[at - 1]?.kind !== "item") {
      listIsDetail = open !== null && ownsList(review, open, listAt(blocks, at));
    }
    // "File:" holds for the "Line:" blocks after it.
    if (field === "place") file = placesIn(text, review.tree)[0]?.file ?? setting.file;
    if (open && joins(open, block, field, located, blocks[at + 1])) open.passage.blocks.push(block);
    else {
      const running = block.kind === "paragraph" || block.kind === "code";
      const passage: Passage = {
        blocks: [block],
        plain: running && field === null && !isTitled(review, block),
        kind: asideOf(review, block) ?? setting.kind,
        file: field === "line" ? file : setting.file,
      };
      passages.push(passage);
      open = { passage, fields: new Set(), located: false };
      listIsDetail = false;
    }
    if (field !== null) open.fields.add(field);
    open.located ||= located;
  }
  return passages;

  function joins(
    to: Open,
    block: Block,
    field: Field | null,
    located: boolean,
    next?: Block,
  ): boolean {
    if (field !== null) return takesField(to, field, block, located);
    if (block.kind !== "item") return takes(review, to, block, located, next);
    return listIsDetail && !(block.ordered && isOrdered(to));
  }
}

function isOrdered({ passage }: Open): boolean {
  const [lead] = passage.blocks;
  return lead.kind === "item" && lead.ordered;
}

function listAt(blocks: readonly Block[], from: number): Block[] {
  let to = from;
  while (blocks[to]?.kind === "item") to++;
  return blocks.slice(from, to);
}

/** The passages of an item that only names their file or their kind: "- **Critical**". */
function groupedUnder(
  review: Review,
  item: Block & { kind: "item" },
  setting: Setting,
): Passage[] | null {
  const [lead, ...rest] = item.children;
  if (!lead || rest[0]?.kind !== "item" || lead.to - lead.from > 1) return null;
  const title = firstLine(review, lead);
  const file = fileOfTitle(title, review.tree);
  const kind = kindOfTitle(title);
  if (fieldOf(title) !== null || (file === null && kind === "other")) return null;
  const inherited = kind === "other" || kind === "topic";
  return passagesIn(review, rest, {
    file: file ?? setting.file,
    kind: inherited ? setting.kind : kind,
  });
}

function ownsList(review: Review, { passage, located }: Open, list: Block[]): boolean {
  if (passage.kind === "fine") return true;
  if (passage.kind === "summary" || passage.blocks[0].kind === "item") return false;
  return (located || !passage.plain) && !holdsSeveral(review, list);
}

function takesField(open: Open, field: Field, block: Block, located: boolean): boolean {
  const { passage, fields } = open;
  const [lead] = passage.blocks;
  if (field === "detail") {
    // Some reviews label every finding "Suggestion:".
    const [first] = fields;
    return !(
      located &&
      open.located &&
      first === "detail" &&
      lead.kind === block.kind &&
      passage.blocks.length === 1
    );
  }
  if (fields.has(field) || passage.kind === "summary" || (passage.plain && !open.located))
    return false;
  // Items such as "- Bug: …" and "- Issue: …" are each whole, unlike "- File: …" and "- Issue: …".
  const sibling = lead.kind === "item" && block.kind === "item" && lead.ordered === block.ordered;
  return !sibling || (fields.size > 0 && !block.ordered);
}

/** Whether a block that is no item and no field goes on with the open passage. */
function takes(review: Review, open: Open, block: Block, located: boolean, next?: Block): boolean {
  if (block.kind === "code") return true;
  const { passage } = open;
  const [lead] = passage.blocks;
  if (block.kind === "row" || lead.kind === "row") return false;
  const text = textOf(review, [block]);
  const aside = asideOf(review, block);
  if (aside)
    return open.fields.size > 0 && next !== undefined && fieldOfBlock(review, next) === "detail";
  if (passage.kind === "summary" || (passage.kind === "fine" && asideOf(review, lead)))
    return false;
  const last = passage.blocks.at(-1) ?? lead;
  const introduced = review.lines[last.to - 1]?.trimEnd().endsWith(":") === true;
  // "See a.ts:3." says nothing without what went before.
  const pointer =
    located && !/\p{L}[^\p{L}]+\p{L}/u.test(withoutPlaces(text, review.tree).slice(0, 200));
  if (pointer && !open.located && lead.kind !== "item") return true;
  if (isTitled(review, block)) {
    // A title alone on its line waits for its place.
    const bareTitle = passage.blocks.length === 1 && labelOf(firstLine(review, lead))?.rest === "";
    return bareTitle && !open.located && opensWithPlace(firstLine(review, block), review.tree);
  }
  if (isApproving(text) && !introduced) return false;
  if (lead.kind === "item") {
    const bareTitle =
      passage.blocks.length === 1 &&
      lead.to - lead.from === 1 &&
      lead.ordered &&
      isTitled(review, lead);
    const between =
      lead.ordered && next !== undefined && next.kind !== "paragraph" && !text.endsWith(":");
    return introduced || (bareTitle && !(located && open.located)) || (between && !located);
  }
  if (passage.plain) return open.located && !located;
  return !located || !open.located || open.fields.size > 0;
}
