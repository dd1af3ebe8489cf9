// Turns a Markdown log into a tree of parts: its sections, the items of its lists, and table rows.

import type { ListItem, Nodes, RootContent } from "mdast";
import { fromMarkdown } from "mdast-util-from-markdown";
import { splitFrontmatter } from "../../model/frontmatter.ts";
import {
  bare,
  dateIn,
  type Field,
  fieldOf,
  fieldsIn,
  labelled,
  seriesOf,
  startsWithDate,
} from "./fields.ts";

export interface Part {
  kind: "section" | "item" | "row";
  /** A heading's level. */
  depth: number;
  /** Its first and last line, counted from 1. */
  line: number;
  end: number;
  /** The heading, an item's first passage, or a row as it is written. */
  head: string;
  /** What it says itself, in order; for a row, one field for each column. */
  fields: Field[];
  parts: Part[];
}

/** A paragraph, or the piece of one from a label or a date on, with its wrapped lines. */
interface Passage {
  line: number;
  end: number;
  text: string;
}

const RULE = /^\|?\s*:?-+:?\s*(\|\s*:?-+:?\s*)*\|?$/;

const placeOf = ({ position }: Nodes): Pick<Part, "line" | "end"> => ({
  line: position?.start.line ?? 1,
  end: position?.end.line ?? 1,
});

export const descendants = (part: Part): Part[] =>
  part.parts.flatMap((one) => [one, ...descendants(one)]);

/** A subheading such as "Fix", with all that stands below it. */
export function asField(section: Part): Field {
  const unlabelled = descendants(section).filter(({ fields }) => !fields[0]?.name);
  const said = [section, ...unlabelled].flatMap(({ fields }) => fields);
  const words = said.map(({ name, value }) => (name ? `${name}: ${value}` : value));
  return fieldOf(section.head.replace(/:$/, ""), words.join(" "));
}

/** Code blocks and comments are left out: they hold examples and templates. */
export function outlineOf(markdown: string): Part {
  const { body, bodyLine } = splitFrontmatter(markdown);
  const source = "\n".repeat(bodyLine - 1) + body.replaceAll("\u00a0", " ");
  const root = { kind: "section" as const, depth: 0, line: 1, end: 1, head: "" };
  const open: Part[] = [{ ...root, fields: [], parts: [] }];
  const blocks = new Map<Part, RootContent[]>([[open[0] as Part, []]]);
  for (const node of fromMarkdown(source).children) {
    const text = textOf(node, source);
    // A rule right below a field underlines it, which its writer did not mean.
    if (node.type === "heading" && (/^#/.test(text) || !/^\*\*.*:|\n.*\n/.test(text))) {
      const head = bare(text.replace(/^#+|\s#+\s*$|\n[-=]+\s*$/g, ""));
      const section = { ...root, ...placeOf(node), depth: node.depth, head, fields: [], parts: [] };
      while ((open.at(-1) as Part).depth >= node.depth) open.pop();
      open.at(-1)?.parts.push(section);
      open.push(section);
      blocks.set(section, []);
    } else blocks.get(open.at(-1) as Part)?.push(node);
    if (node.type !== "thematicBreak") for (const part of open) part.end = placeOf(node).end;
  }
  for (const [section, nodes] of blocks) fill(section, nodes, source);
  return open[0] as Part;
}

function textOf({ position }: Nodes, source: string): string {
  return source.slice(position?.start.offset, position?.end.offset);
}

function piecesOf(node: RootContent, source: string): (Passage | ListItem)[] {
  if (node.type === "list") return node.children;
  if (node.type === "blockquote") return node.children.flatMap((one) => piecesOf(one, source));
  const text = textOf(node, source);
  if (["code", "thematicBreak", "definition"].includes(node.type) || text.startsWith("<!--"))
    return [];
  const passages: Passage[] = [];
  const lines = (node.type === "html" ? text.replace(/<\/?\w[^>\n]*>/g, "") : text).split("\n");
  const tabular = lines.some((one) => one.includes("|") && RULE.test(one.trim()));
  const isRow = (one: string): boolean => one.startsWith("|") || (tabular && one.includes("|"));
  for (const [at, written] of lines.entries()) {
    const line = placeOf(node).line + at;
    const words = written.replace(/^[\s>]+/, "").trim();
    const last = passages.at(-1);
    if (/^[-=]*$/.test(words)) continue;
    if (last && !isRow(words) && !isRow(last.text) && continues(last.text, words))
      Object.assign(last, { end: line, text: `${last.text}\n${words}` });
    else passages.push({ line, end: line, text: words });
  }
  return passages;
}

/** A sentence may happen to wrap right before a date, or before "word:". */
function continues(passage: string, line: string): boolean {
  if (startsWithDate(line)) return !startsWithDate(passage) && /[\p{L},]$/u.test(passage);
  const field = labelled(line);
  return !field || (/^\p{Ll}/u.test(line) && !field.meaning);
}

/** Gives a section or an item its fields, and the items and rows that stand in it. */
function fill(owner: Part, nodes: readonly RootContent[], source: string): void {
  const pieces = nodes.flatMap((node) => piecesOf(node, source));
  const texts = pieces.map((piece) => ("text" in piece ? piece.text : ""));
  // Paragraphs that each start with a date or a bold number do the work of headings.
  const leads = (text: string): boolean =>
    startsWithDate(text) || (text.startsWith("**") && Boolean(seriesOf(text)));
  const headless = owner.kind === "section" && texts.filter(leads).length > 1;
  const parts: Part[] = [];
  let [current, header]: [Part, string[]] = [owner, []];
  for (const [at, piece] of pieces.entries()) {
    const [text = "", next = ""] = texts.slice(at, at + 2);
    const place = "text" in piece ? { line: piece.line, end: piece.end } : placeOf(piece);
    const part: Part = { kind: "item", depth: 0, ...place, head: text, fields: [], parts: [] };
    const siblings = current === owner ? parts : current.parts;
    // A blank line ends no table: people leave them between rows.
    if (!text.includes("|")) header = [];
    if (!("text" in piece)) {
      fill(part, piece.children, source);
      addItem(current, siblings, part);
    } else if (RULE.test(text)) continue;
    else if (next.includes("|") && RULE.test(next)) header = cellsOf(text, 0);
    else if (header.length > 0) {
      const cells = cellsOf(text, header.length);
      siblings.push({ ...part, kind: "row", fields: rowOf(header, cells) });
      if (header.length === 2 && cells.length === 2 && !/\d/.test(cells[0] ?? ""))
        current.fields.push(...pairOf(header, cells));
    } else if (headless && leads(text) && !owner.fields.some(({ meaning }) => meaning)) {
      current = { ...part, fields: fieldsIn(text) };
      parts.push(current);
    } else {
      if (owner.kind === "item") owner.head ||= text;
      addFields(current, fieldsIn(text));
    }
    if (current !== owner) current.end = place.end;
  }
  owner.parts.unshift(...parts);
}

/** A label with nothing after it is about the paragraph that follows. */
function addFields({ fields }: Part, more: readonly Field[]): void {
  for (const field of more) {
    const last = fields.at(-1);
    if (last?.name && !last.value && !field.name) last.value = field.value;
    else fields.push({ ...field });
  }
}

/** An item such as "Fix: 3f2a9c1" is a field of what holds it, and so is a list below a bare label. */
function addItem(owner: Part, siblings: Part[], item: Part): void {
  const [first, ...rest] = item.fields;
  const last = owner.fields.at(-1);
  const below = item.parts.map(({ head }) => head).join(" ");
  const hasOwn = rest.some(({ meaning }) => meaning);
  if (first?.name && (first.meaning || !hasOwn))
    owner.fields.push({ ...first, value: bare(`${first.value} ${below}`) }, ...rest);
  else if (last?.meaning && !last.value && !startsWithDate(item.head)) last.value = bare(item.head);
  else if (last?.meaning === "fix" && !startsWithDate(item.head))
    last.value += ` ${bare(item.head)}`;
  siblings.push(item);
}

function cellsOf(line: string, columns: number): string[] {
  const text = line.replace(/^\||(?<!\\)\|$/g, "");
  const split = (row: string): string[] =>
    row.split(/(?<!\\)\|/).map((cell) => cell.replaceAll("\\|", "|").trim());
  if (split(text).length <= columns) return split(text);
  return split(text.replace(/`[^`]*`/g, (code) => code.replace(/(?<!\\)\|/g, "\\|")));
}

/** A short row lacks its last cells, unless its date or its commit shows that it lacks others. */
function rowOf(header: readonly string[], cells: readonly string[]): Field[] {
  const meanings = header.map((name) => fieldOf(name, "").meaning);
  const dateColumn = meanings.indexOf("date");
  const row = [...cells];
  const moveTo = (column: number, from: number): void => {
    const gap = column - from;
    if (from >= 0 && gap > 0 && row.length + gap <= header.length)
      row.splice(from, 0, ...Array<string>(gap).fill(""));
  };
  moveTo(dateColumn, row.findIndex(startsWithDate));
  if (dateColumn >= 0 && /\p{L} \p{L}/u.test(row[dateColumn] ?? "") && !dateIn(row.join(" ")))
    moveTo(dateColumn + 1, dateColumn);
  if (
    /^`?[\da-f]{7,64}`?$/.test(row.at(-1) ?? "") &&
    !meanings[row.length - 1]?.match(/fix|commit|introduced/)
  )
    moveTo(meanings.lastIndexOf("fix"), row.length - 1);
  return header.map((name, column) => fieldOf(name, row[column] ?? ""));
}

/** A table of two columns, neither of them about defects, holds a name and its value in each row. */
function pairOf(header: readonly string[], [name = "", value = ""]: readonly string[]): Field[] {
  const isList = header.every((one) => fieldOf(one, "").meaning);
  return isList || name.split(" ").length > 4 ? [] : [fieldOf(name.replace(/:\W*$/, ""), value)];
}
