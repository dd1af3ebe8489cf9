// Reads a team's own Markdown log of escaped defects, kept as tables or as sections.

import { fromMarkdown } from "mdast-util-from-markdown";
import { groupBy } from "../model/lists.ts";
import { oneLine } from "../model/wording.ts";
import { splitFrontmatter } from "./charters/frontmatter.ts";

/** What a field of a team's log is about. A `commit` could be the fix or the culprit. */
export type Meaning = "date" | "pass" | "introduced" | "class" | "fix" | "commit" | "defect";

export interface Field {
  name: string;
  value: string;
  meaning: Meaning | undefined;
}

/** One escaped defect, as a row or a section of the log has it. */
export interface LogItem {
  title: string;
  /** More about the defect, where the title is a heading. */
  detail: string;
  date: string | undefined;
  fields: Field[];
  /** All that the log says of it, as Markdown. */
  text: string;
}

/** The first that fits holds, so "fix date" is a date and "defect class" a class. */
const MEANINGS: [Meaning | undefined, RegExp][] = [
  ["date", /\bdate\b|^when$|^(found|reported|fixed) on$|дата|^когда$/],
  [undefined, /\bwhy\b|почему|\bid$|номер|lesson|урок|severity|серь[её]зност/],
  [
    "pass",
    /\bpass(es)?\b|reviewer|\bagent|should|missed by|проход|ревьюер|агент|должен|кто пропус/,
  ],
  ["introduced", /introduc|culprit|caused by|broken (by|in)|внес|внёс|виновн|сломал|появил/],
  ["class", /\b(class|category|type|kind)\b|класс|категори|^тип|^вид/],
  ["fix", /fix|resol|исправ|фикс|почин|решени/],
  ["commit", /commit|\b(sha|hash|pr)\b|pull request|коммит/],
  [
    "defect",
    /defect|bug|what|descri|summary|title|problem|issue|symptom|escape|missed|finding|incident|пропу[сщ]|дефект|баг|что|описани|проблем|ошибк|суть|симптом|инцидент/,
  ],
];
const DATE = /\b(\d{4})[-./](\d\d)[-./](\d\d)\b|\b(\d\d)\.(\d\d)\.(\d{4})\b/;
const RULE = /^\s*\|?\s*:?-+:?\s*(\|\s*:?-+:?\s*)*\|?\s*$/;
const LABELLED = /^\s*(?:[-*+]\s+)?([^:|\n]{1,40}):(?!\/\/)[*_]*\s*(.*)$/;
const NO_ITEM =
  /^(templates?|format|how to\b.*|about|legend|шаблон.*|формат.*|как (вести|заполн).*)$/i;

const bare = (text: string): string => oneLine(text.replace(/\*\*|^[\s_*]+|[\s_*]+$/g, ""));

function fieldOf(name: string, value: string): Field {
  const key = bare(name).toLowerCase();
  const [meaning] = MEANINGS.find(([, pattern]) => pattern.test(key)) ?? [];
  return { name: bare(name), value: bare(value.replace(/<br\s*\/?>/gi, " ")), meaning };
}

export function valuesOf(fields: readonly Field[], meaning: Meaning): string[] {
  return fields
    .filter((field) => field.meaning === meaning && /[\p{L}\d]/u.test(field.value))
    .map(({ value }) => value);
}

function dateIn(text: string): string | undefined {
  const [found, y, m, d, day, month, year] = DATE.exec(text) ?? [];
  return found && (y ? `${y}-${m}-${d}` : `${year}-${month}-${day}`);
}

interface Section {
  depth: number;
  heading: string;
  lines: string[];
}

/** The items of a Markdown log: the rows of its tables of defects, and its dated or labelled sections. */
export function readLogItems(markdown: string): LogItem[] {
  const sections = sectionsOf(splitFrontmatter(markdown).body.replaceAll("\u00a0", " ")).filter(
    ({ heading }) => !NO_ITEM.test(heading),
  );
  const rows = sections.flatMap(({ lines }) => rowsIn(lines));
  const others = sections.filter(({ lines }) => rowsIn(lines).length === 0);
  const nested = others.map((section) => withSubsections(section, sections));
  const isItem = ({ heading, lines }: Section): boolean =>
    (DATE.test(heading) && titleOf(heading) !== "") ||
    fieldsIn(lines).filter(({ meaning }) => meaning).length >= (rows.length > 0 ? 2 : 1);
  const byDepth = [...groupBy(nested.filter(isItem), ({ depth }) => depth)];
  // Items stand side by side, so theirs is the level that has the most; of equals, the deepest.
  const [[, items = []] = []] = byDepth
    .filter(([depth]) => depth > 0)
    .sort(([a, some], [b, more]) => more.length - some.length || b - a);
  return [...rows, ...items.map(itemOf)];
}

/** Code blocks and comments are left out: they hold examples and templates. */
function sectionsOf(markdown: string): Section[] {
  const sections: Section[] = [{ depth: 0, heading: "", lines: [] }];
  for (const node of fromMarkdown(markdown).children) {
    const text = markdown.slice(node.position?.start.offset, node.position?.end.offset);
    if (node.type === "heading") {
      const heading = bare(text.replace(/^#+|\s#+\s*$|\n[-=]+\s*$/g, ""));
      sections.push({ depth: node.depth, heading, lines: [] });
    } else if (node.type !== "code" && !text.startsWith("<!--")) {
      sections.at(-1)?.lines.push(...text.split("\n"), "");
    }
  }
  return sections;
}

/** A subheading such as "Fix" is a field of the section above it. */
function withSubsections(section: Section, all: readonly Section[]): Section {
  const lines = [...section.lines];
  for (const below of all.slice(all.indexOf(section) + 1)) {
    if (below.depth <= section.depth) break;
    if (below.depth === section.depth + 1 && isFieldName(below.heading, all))
      lines.push(`- ${below.heading}: ${oneLine(below.lines.join(" "))}`);
  }
  return { ...section, lines: isFieldName(section.heading, all) ? [] : lines };
}

/** "Rounding bug" is a title. A field's name is one word, a question, or comes again. */
function isFieldName(heading: string, all: readonly Section[]): boolean {
  const formal =
    /^(\p{L}+|(what|что) \p{L}+)[:?]?$/iu.test(heading) ||
    all.filter((section) => section.heading === heading).length > 1;
  return formal && !DATE.test(heading) && fieldOf(heading, "").meaning !== undefined;
}

function cellsOf(line: string): string[] {
  const cells = line.trim().replace(/^\||(?<!\\)\|$/g, "");
  return cells.split(/(?<!\\)\|/).map((cell) => cell.replaceAll("\\|", "|"));
}

/** None for a table such as "Pass | What it checks", which a log may hold as well. */
function defectsHeader(names: string[]): string[] {
  const telling = names.some((name) => {
    const { meaning = "" } = fieldOf(name, "");
    return meaning === "defect"
      ? !/^(what( it .*)?|description|summary|title|что|описание)$/i.test(bare(name))
      : ["date", "fix", "commit", "introduced"].includes(meaning);
  });
  return telling ? names : [];
}

function rowsIn(lines: readonly string[]): LogItem[] {
  const items: LogItem[] = [];
  let header: string[] = [];
  for (const [index, line] of lines.entries()) {
    const next = lines[index + 1] ?? "";
    // A blank line ends no table: people leave them between rows.
    if (line.trim() === "" || RULE.test(line)) continue;
    if (!line.includes("|")) header = [];
    else if (next.includes("|") && RULE.test(next)) header = defectsHeader(cellsOf(line));
    else {
      const cells = cellsOf(line);
      const fields = header.map((name, column) => fieldOf(name, cells[column] ?? ""));
      const [title] = valuesOf(fields, "defect").sort((a, b) => wordy(b) - wordy(a));
      const date = dateIn(valuesOf(fields, "date").join(" "));
      const text = fields.flatMap(({ name, value }) => (value ? `- ${name}: ${value}` : []));
      if (title) items.push({ title, detail: "", date, fields, text: text.join("\n") });
    }
  }
  return items;
}

/** A column "Issue" or "Bug" may hold only a ticket's number. */
const wordy = (text: string): number => Number(text.includes(" "));

function fieldsIn(lines: readonly string[]): Field[] {
  return lines.flatMap((line) => {
    const cells = line.trim().startsWith("|") ? cellsOf(line) : [];
    const [name, value] = cells.length === 2 ? cells : (LABELLED.exec(line)?.slice(1) ?? []);
    return name && value && !name.includes("](") ? [fieldOf(name, value)] : [];
  });
}

function titleOf(heading: string): string {
  return heading.replace(DATE, "").replace(/\(\)|\[\]|^[\s:.|—–-]+|[\s:,|—–-]+$/g, "");
}

function itemOf({ heading, lines }: Section): LogItem {
  const fields = fieldsIn(lines);
  const text = lines.join("\n").trim();
  const [first = ""] = text.split("\n\n");
  const prose = first.split("\n").filter((line) => fieldsIn([line]).length === 0);
  const detail = valuesOf(fields, "defect")[0] ?? oneLine(prose.join(" "));
  const date = dateIn([heading, ...valuesOf(fields, "date")].join(" "));
  const title = bare(titleOf(heading));
  return { title: title || detail || heading, detail: title ? detail : "", date, fields, text };
}
