// Decides which parts of a log's outline are its entries.

import { groupBy } from "../../model/lists.ts";
import {
  bare,
  dateIn,
  type Field,
  fieldOf,
  hasWords,
  isPlaceholder,
  type Meaning,
  seriesOf,
  startsWithDate,
  valuesOf,
  withoutDate,
} from "./fields.ts";
import { dateOf, FIXED_IN, REFERENCE, titleOf } from "./item.ts";
import { asField, descendants, type Part } from "./outline.ts";

const GUIDANCE =
  /^[^\p{L}\d]*((\p{L}+ )?template|templates|format|how to\b.*|about|legend|шаблон.*|формат.*|как (вести|заполн).*)\P{L}*$/iu;
const DEAD_ENDS = /^[^\p{L}\d]*(\d\d?\. )?dead[ -]ends?\b/iu;

export const WHY = {
  template: "it is a template",
  aside: "its heading says that it lists no defects",
  section: "it has no date, and no field for a defect or a fix",
  item: "it has no date, number or fix",
  row: "its table has no column for a defect",
  empty: "it does not say what the defect is",
  code: "it stands in a code block or a comment",
  form: "it does not have the form of the log's entries",
};

export interface Found {
  part: Part;
  /** The date of the nearest heading above it that has one. */
  date: string | undefined;
  /** It has fields about a defect or a fix, or the same fields as another section. */
  full: boolean;
  /** Parts within it that would else be entries. */
  holds: number;
  /** The rows and items that list it once more. */
  repeats?: Part[];
}

export interface Reading {
  sections: Part[];
  /** Why a part that looked like an entry is none. */
  refused: Map<Part, string>;
}

export function entriesIn(root: Part): Reading & { found: Found[] } {
  const sections = descendants(root).filter(({ kind }) => kind === "section");
  const reading: Reading = { sections, refused: new Map() };
  return {
    ...reading,
    found: merged(alike(foundBelow(root, undefined, reading), reading), reading),
  };
}

export const namesOf = ({ fields }: Part): string[] => [
  ...new Set(fields.flatMap(({ name }) => (name ? name.toLowerCase() : []))),
];

const shared = (a: Part, b: Part): number =>
  namesOf(a).filter((name) => namesOf(b).includes(name)).length;

/** A bare count, as in a table of totals, tells of no defect. */
export const tells = (fields: readonly Field[]): boolean =>
  (["defect", "fix", "commit", "introduced"] as const)
    .flatMap((meaning) => valuesOf(fields, meaning))
    .some((value) => !/^\d{1,4}%?$/.test(value));

/** The entries among the parts of `parent`, or within them. */
function foundBelow(parent: Part, above: string | undefined, reading: Reading): Found[] {
  const date = (parent.kind === "section" && parent.depth > 1 && dateIn(parent.head)) || above;
  const within = new Map(parent.parts.map((part) => [part, foundBelow(part, date, reading)]));
  // Only now is it known which subheadings hold no entries, and so may be fields.
  for (const [part, inner] of within)
    if (isField(part, inner, reading)) parent.fields.push(asField(part));
  const chosen = new Map(
    [...within].map(([part, inner]) => [part, foundAt(part, inner, parent, date, reading)]),
  );
  // Headings of one form are of one kind, whatever stands below some of them.
  const byForm = groupBy(parent.parts, formOf);
  const isEntry = (part: Part): boolean => chosen.get(part)?.[0]?.part === part;
  return [...chosen].flatMap(([part, found]) => {
    const kin = formOf(part) ? (byForm.get(formOf(part)) ?? []) : [];
    const follows = kin.length > 2 && kin.filter(isEntry).length > kin.length / 2;
    const holdsKin = found.some((one) => formOf(one.part) === formOf(part));
    const isSure = follows && !holdsKin && !reading.refused.has(part);
    return isSure ? [{ part, date, full: true, holds: found.length }] : found;
  });
}

/** What marks a heading as an entry's: a number's series, or a date before a title. */
export function formOf({ kind, head }: Pick<Part, "kind" | "head">): string | undefined {
  if (kind !== "section") return undefined;
  return (
    seriesOf(head) || (startsWithDate(head) && hasWords(withoutDate(head)) ? "date" : undefined)
  );
}

/** The part itself if it is an entry, else the entries within it. */
function foundAt(
  part: Part,
  inner: Found[],
  parent: Part,
  date: string | undefined,
  reading: Reading,
): Found[] {
  const refuse = (why: string): Found[] => {
    reading.refused.set(part, why);
    return [];
  };
  if (part.kind === "section" && DEAD_ENDS.test(part.head)) return refuse(WHY.aside);
  if (part.depth > 1 && (GUIDANCE.test(part.head) || isTemplate(part))) {
    // Entries get appended below "Format" with no heading between. A sample stands alone.
    const marked = inner.filter(
      (one) => one.part.kind === "section" && (dateOf(one.part) || formOf(one.part)),
    );
    const appended = marked.length > (part === parent.parts.at(-1) ? 0 : 1);
    return appended ? marked : refuse(isTemplate(part) ? WHY.template : WHY.aside);
  }
  if (isField(part, inner, reading)) return [];
  if (isTemplate(part)) return part.depth === 1 && inner.length > 0 ? inner : refuse(WHY.template);
  const full = isFull(part, parent, reading);
  if (!(full || isMarked(part, parent)) || isGroup(part, full, inner, parent)) return inner;
  return hasWords(titleOf(part)) ? [{ part, date, full, holds: inner.length }] : refuse(WHY.empty);
}

/** "Rounding bug" is a title. A field's name is one word, a question, or comes again. */
function isField(part: Part, inner: readonly Found[], { sections }: Reading): boolean {
  const { kind, head, depth } = part;
  if (kind !== "section" || depth === 1 || inner.length > 0 || /\d/.test(head)) return false;
  if (valuesOf(part.fields, "date").length > 0 && tells(part.fields)) return false;
  const formal = /^\P{L}*(\p{L}+|(what|что) \p{L}+( \p{L}+)?)[:?]?$/iu.test(head);
  const again = sections.some((other) => other !== part && other.head === head);
  return again || (formal && fieldOf(head, "").meaning !== undefined);
}

function isTemplate(part: Part): boolean {
  const { kind, head, fields } = part;
  const cells = head.split("|").filter(hasWords);
  if (
    kind === "row" &&
    cells.length > 1 &&
    cells.every((cell) => /^\s*([_*])[^_*].*\1\s*$/.test(cell))
  )
    return dateOf(part) === undefined;
  const first = kind === "row" ? (fields[0]?.value ?? "") : bare(head);
  const marks = [
    titleOf(part),
    ...valuesOf(fields, "date"),
    ...(/^\[.*\]$/.test(first) ? [] : [first]),
  ];
  return marks.some(isPlaceholder);
}

function isFull(part: Part, parent: Part, { sections }: Reading): boolean {
  const { kind, fields, depth } = part;
  if (kind === "row") return false;
  if (kind === "item") return !isLabelled(part, parent) && tells(fields.slice(1));
  // Labels that come again mark entries in any language.
  const isTwin = (other: Part): boolean =>
    other !== part && other.depth === depth && shared(part, other) > 1;
  return tells(fields) || (namesOf(part).length > 1 && sections.some(isTwin));
}

/** Whether an item is one of its parent's fields. Those that each start with "Bug:" are entries. */
function isLabelled({ fields: [first, ...rest] }: Part, parent: Part): boolean {
  if (!first?.name) return false;
  if (!first.meaning) return !rest.some(({ meaning }) => meaning);
  const repeats = parent.parts.filter(({ fields }) => fields[0]?.name === first.name).length > 1;
  return !(repeats && rest.length > 0);
}

/** Whether it starts as an entry does: with a date or a number, or in a table of defects. */
function isMarked(part: Part, parent: Part): boolean {
  const { kind, head, fields } = part;
  if (kind === "row") return listsDefects(part);
  if (kind === "item" && isLabelled(part, parent)) return false;
  if (dateOf(part)) return true;
  const series = seriesOf(bare(head));
  const sameSeries = parent.parts.filter(
    (other) => other.kind === kind && series !== undefined && seriesOf(bare(other.head)) === series,
  );
  // Any document numbers its sections, so "3." counts only beside a "2." that is an entry.
  if (series ? sameSeries.length > 1 : sameSeries.some((one) => dateOf(one) || tells(one.fields)))
    return true;
  if (kind === "section") return false;
  const isDay =
    parent.kind === "section" && dateIn(parent.head) && !hasWords(withoutDate(parent.head));
  const fixes = fields.flatMap(({ value }) => value.match(FIXED_IN) ?? []);
  return Boolean(isDay && !tells(parent.fields)) || fixes.some((one) => REFERENCE.test(one));
}

/** Not so in a table such as "Pass | What it checks", which a log may hold as well. */
function listsDefects(row: Part): boolean {
  const meanings = row.fields.flatMap(({ meaning }) => meaning ?? []);
  // Where no column's name is known, the dates tell.
  if (meanings.length === 0) return row.fields.length > 2 && dateOf(row) !== undefined;
  const vague = /^(what( it .*)?|description|summary|title|что|описание)$/i;
  return (
    meanings.includes("defect") &&
    (dateOf(row) !== undefined ||
      Boolean(seriesOf(row.fields[0]?.value ?? "")) ||
      row.fields.some(({ name, meaning }) =>
        meaning === "defect" ? !vague.test(name) : meaning && !["pass", "class"].includes(meaning),
      ))
  );
}

/** Whether the entries are the parts within it. Else those are its timeline, its steps or its tables. */
function isGroup(part: Part, full: boolean, inner: readonly Found[], parent: Part): boolean {
  const peers = parent.parts.filter(({ kind }) => kind === part.kind);
  const isTop = part.kind === "section" && parent.depth === 0 && peers.length === 1;
  const isTitle = isTop && (part.depth === 1 || inner.length > 0);
  const [dated, telling] = [dateOf(part) !== undefined, tells(part.fields)];
  const has = (meaning: Meaning): boolean => valuesOf(part.fields, meaning).length > 0;
  // A file's title is an entry only in a report on one defect.
  if (isTitle) return !(has("fix") && (dated || has("defect"))) || inner.some((one) => one.full);
  if (inner.length === 0) return false;
  if (part.kind === "item") return !hasWords(titleOf(part));
  const numbered = Boolean(seriesOf(part.head));
  const amongEntries = peers.some((other) => other !== part && tells(other.fields));
  const innerDated = inner.some((one) => dateOf(one.part));
  if (inner.some((one) => one.full)) {
    const fewOfThem = 2 * inner.length < part.parts.length;
    return (
      innerDated || !((numbered && dated) || (telling && (numbered || (amongEntries && fewOfThem))))
    );
  }
  const isTimeline = inner.every((one) => /^\W*\d\d?:\d\d/.test(titleOf(one.part)));
  if (dated && isTimeline && hasWords(withoutDate(part.head))) return false;
  if (full) return !(dated || numbered || amongEntries);
  return !numbered || innerDated || inner.some((one) => one.part.kind === "row");
}

/** Leaves out what is marked as an entry is, but is built unlike the log's entries. */
function alike(found: readonly Found[], { refused }: Reading): Found[] {
  const parts = found.map(({ part }) => part);
  const known = (part: Part): number =>
    new Set(part.fields.map(({ meaning }) => meaning ?? "defect")).size;
  const rows = parts.filter(({ kind }) => kind === "row");
  const tables = groupBy(rows, (row) => `${namesOf(row)}`);
  const [[main] = []] = [...tables.values()].sort(
    (a, b) => known(b[0] as Part) - known(a[0] as Part) || b.length - a.length,
  );
  const marked = parts.filter((part) => dateOf(part) || seriesOf(part.head));
  const isOdd = ({ part, full }: Found): boolean => {
    if (part.kind === "row") {
      const hasFix = part.fields.some(({ meaning }) => meaning === "fix");
      return !hasFix && 2 * shared(part, main as Part) < namesOf(part).length;
    }
    if (part.kind === "item") return false;
    const isLikeOne = (other: Part): boolean => shared(part, other) > 1;
    if (marked.length > 0.75 * found.length && !marked.includes(part) && !marked.some(isLikeOne))
      return true;
    // In a log of tables, a section with a field or two is a remark.
    if (tells(part.fields))
      return rows.length > found.length / 2 && !dateOf(part) && !seriesOf(part.head);
    const peers = found.filter(
      (one) => one.part !== part && one.part.kind === "section" && one.part.depth === part.depth,
    );
    if (peers.length === 0) return found.length > 1 && !full;
    const telling = peers.filter((one) => tells(one.part.fields));
    const hasOwnForm =
      namesOf(part).length > 1 && telling.every((one) => shared(part, one.part) === 0);
    return telling.length > 0 && hasOwnForm;
  };
  for (const { part } of found.filter(isOdd)) refused.set(part, WHY.form);
  return found.filter(({ part }) => !refused.has(part));
}

/** A row or an item of an index is no second entry, but it may hold the fix. */
function merged(found: readonly Found[], { refused }: Reading): Found[] {
  const repeats = new Map<Part, Part[]>();
  const named = found.map(({ part }) => {
    const start = (part.kind === "section" ? titleOf(part) : part.fields[0]?.value) ?? "";
    const number = seriesOf(start) && /\p{L}\D*[\d-]*\d/u.exec(start)?.[0];
    return { part, number, title: titleOf(part).toLowerCase() };
  });
  for (const { part, number, title } of named.filter((one) => one.part.kind !== "section")) {
    const isFuller = ({ kind }: Part): boolean =>
      kind === "section" || (kind === "row" && part.kind === "item" && !dateOf(part));
    const entry = named.find(
      (one) =>
        isFuller(one.part) &&
        ((number && one.number === number) || (title.includes(" ") && one.title.endsWith(title))),
    )?.part;
    if (!entry) continue;
    entry.fields.push(...part.fields.filter(({ meaning }) => meaning && meaning !== "defect"));
    repeats.set(entry, [...(repeats.get(entry) ?? []), part]);
    refused.set(part, `it repeats the entry at line ${entry.line}`);
  }
  return found
    .filter(({ part }) => !refused.has(part))
    .map((one) => ({ ...one, repeats: repeats.get(one.part) }));
}
