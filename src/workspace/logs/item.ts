// What one entry of a team's log says: its title, its date and its fields.

import { hashOf } from "../../model/hash.ts";
import {
  bare,
  dateIn,
  type Field,
  fieldOf,
  fieldsIn,
  hasWords,
  NUMERIC_DATE,
  startsWithDate,
  valuesOf,
  withoutDate,
} from "./fields.ts";
import { asField, descendants, type Part } from "./outline.ts";

/** One escaped defect, as the log has it. */
export interface LogItem {
  line: number;
  end: number;
  title: string;
  /** More about the defect. */
  detail: string;
  date: string | undefined;
  fields: Field[];
  /** All that the log says of it, as Markdown. */
  text: string;
  /** What it is known by in the journal: the first today, the others in earlier releases. */
  names: string[];
}

/** A part of the log of which no entry is made. */
export interface PassedOver {
  /** Its first and last line, counted from 1. */
  line: number;
  end: number;
  /** How it starts. */
  text: string;
  why: string;
}

export interface Log {
  items: LogItem[];
  passedOver: PassedOver[];
}

/** "fixed in 3f2a9c1", "Fixed (#12)": the words from there to the sentence's end. */
export const FIXED_IN =
  /(?<!\p{L})(?:(?:hot|bug)?fix(?:ed)?|resolved|исправлен\p{L}*|починен\p{L}*|фикс)(?::| in\b| by\b| в |(?=\W+(?:\p{L}+\W+)?[\da-f]{7}| \(\W*#\d))(?:[^.;\n]|\.(?=\S))*/giu;

export const REFERENCE = /\b[\da-f]{7}|#\d/;

/** A column "Issue" or "Bug" may hold only a ticket's number. */
const wordyFirst = (values: string[]): string[] =>
  values.sort((a, b) => Number(b.includes(" ")) - Number(a.includes(" ")));

/** A date in the heading, in a field, or at the start of what stands right below the heading. */
export function dateOf({ kind, head, fields }: Part): string | undefined {
  const dates = fields.filter(({ name, value }, at) => (name || at === 0) && startsWithDate(value));
  // A date in the middle of a sentence is seldom that of the sentence.
  const edges = [...head.matchAll(/^.{0,30}|\([^()]*\)|.{0,14}$/g)].join(" | ");
  const own = { section: head, item: edges, row: "" }[kind];
  return dateIn([own, ...valuesOf(fields, "date"), ...dates.map(({ value }) => value)].join(" | "));
}

/** The first sentence, and the rest. */
function split(text: string): [string, string] {
  const [first = "", ...rest] = text.split(/(?<=(?:\p{L}{2}|[`)])[.!?]) (?=\p{Lu})/u);
  return [first.replace(/\.+$/, ""), rest.join(" ")];
}

/** The title and the detail. */
function statementOf(part: Part): [string, string] {
  const { kind, head, fields } = part;
  const said = wordyFirst(valuesOf(fields, "defect"));
  const isSentence = (text: string): boolean => /\S \S+ \S/.test(text);
  if (kind === "row") {
    const cells = fields.map(({ value }) => withoutDate(value)).filter(isSentence);
    return [(fields.some(({ meaning }) => meaning === "defect") ? said : cells)[0] ?? "", ""];
  }
  const prose = fields
    .flatMap(({ name, value }) => (name ? [] : startsWithDate(value) ? withoutDate(value) : value))
    .filter(hasWords);
  // Where no field is known to tell of the defect, the longest of the others does.
  const longest = [
    part,
    ...part.parts.filter((one) => !fieldOf(one.head, "").meaning || one.kind === "item"),
  ]
    .flatMap((one) => one.fields.flatMap(({ meaning, value }) => (meaning ? [] : value)))
    .filter(isSentence)
    .sort((a, b) => b.length - a.length);
  if (kind === "section") {
    const [detail = ""] = [...said, ...prose, ...longest];
    return hasWords(withoutDate(head)) ? [withoutDate(head), detail] : split(detail);
  }
  const [{ name, value, meaning } = fieldOf("", "")] = fields;
  const words = name && !meaning ? `${name}: ${value}` : value.replace(/^\[[ xX]\]/, "");
  const own = meaning === "date" ? "" : withoutDate(withoutFix(words));
  const [other = ""] = [...said, ...prose].filter((one) => !value.includes(one));
  const [title, rest] = split(own);
  return hasWords(own) ? [title, `${rest} ${other}`.trim()] : split(other || (longest[0] ?? ""));
}

/** So that an item's title stays the same when its fix is filled in. */
function withoutFix(text: string): string {
  const marked = text.replace(FIXED_IN, (clause) => (REFERENCE.test(clause) ? "\0" : clause));
  return marked.replace(/[\s,;(—–-]*\0\.?/g, ".").replace(/\.\./g, ".");
}

export const titleOf = (part: Part): string => statementOf(part)[0];

export function nameOf(date: string | undefined, title: string): string {
  return hashOf([date, title.toLowerCase()]);
}

/** Earlier releases read fewer dates, and of a field only its first line. */
function earlierNames(part: Part, lines: readonly string[]): string[] {
  const heading = part.head
    .replace(NUMERIC_DATE, "")
    .replace(/\(\)|\[\]|^[\s:.|—–-]+|[\s:,|—–-]+$/g, "");
  const firstLines = lines.flatMap((line) => fieldsIn(line.replace(/^\s*[-*+]\s+/, "")));
  const opening = lines.slice(1).join("\n").trim().split("\n\n")[0] ?? "";
  const titles =
    part.kind === "section" && !bare(heading)
      ? [...valuesOf(firstLines, "defect").slice(0, 1), bare(opening), part.head]
      : [part.kind === "section" ? bare(heading) : titleOf(part)];
  return [dateOf(part), undefined].flatMap((date) => titles.map((title) => nameOf(date, title)));
}

/** `date` is that of the heading above it, for a part that has none. */
export function itemOf(part: Part, log: readonly string[], date?: string): LogItem {
  const { kind, line, end, head } = part;
  const [title, detail] = statementOf(part);
  const lines = log.slice(line - 1, end);
  const cells = part.fields.flatMap(({ name, value }) => (value ? `- ${name}: ${value}` : []));
  const inner = descendants(part).flatMap((one) =>
    one.kind === "section" ? [asField(one), ...one.fields] : one.fields,
  );
  return {
    ...{ line, end, title, detail, date: dateOf(part) ?? date },
    fields: [...part.fields, ...inner, ...(kind === "section" ? [fieldOf("", head)] : [])],
    text: (kind === "row" ? cells : lines.slice(kind === "section" ? 1 : 0)).join("\n").trim(),
    names: [nameOf(dateOf(part) ?? date, title), ...earlierNames(part, lines)],
  };
}
