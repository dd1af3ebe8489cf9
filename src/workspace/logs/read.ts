// Reads a team's log of defects: its entries, what is passed over, and whether to trust that.

import { groupBy, sumOf } from "../../model/lists.ts";
import { count, oneLine } from "../../model/wording.ts";
import { entriesIn, type Found, formOf, namesOf, type Reading, tells, WHY } from "./entries.ts";
import { bare, dateIn } from "./fields.ts";
import { dateOf, itemOf, type Log, type PassedOver } from "./item.ts";
import { asField, descendants, outlineOf, type Part } from "./outline.ts";

/** `doubt` says why the items cannot be taken for the log's entries. */
export function readLog(markdown: string): Log & { doubt: string | null } {
  const root = outlineOf(markdown);
  const lines = markdown.split("\n");
  const { found, ...reading } = entriesIn(root);
  const passedOver = passedIn(root, new Set(found.map(({ part }) => part)), reading);
  passedOver.push(...buriedIn(lines, reading.sections));
  passedOver.sort((a, b) => a.line - b.line);
  const items = found.map(({ part, date, repeats = [] }) => {
    const item = itemOf(part, lines, date);
    // The journal may have it from a time when the log held only its index.
    return {
      ...item,
      names: [...item.names, ...repeats.flatMap((one) => itemOf(one, lines).names)],
    };
  });
  return { items, passedOver, doubt: doubtOf(found, passedOver, lines) };
}

/** The largest parts that hold no entry. Neighbours in a list or a table are told of once. */
function passedIn(parent: Part, entries: ReadonlySet<Part>, reading: Reading): PassedOver[] {
  const passed: PassedOver[] = [];
  let last: PassedOver | undefined;
  for (const part of parent.parts) {
    const { kind, line, end, head } = part;
    const inner = descendants(part);
    const why = reading.refused.get(part) ?? WHY[kind];
    const opens =
      !reading.refused.has(part) &&
      inner.some((one) => entries.has(one) || reading.refused.has(one));
    if (entries.has(part) || opens || !/[\p{L}\d]/u.test(head)) {
      last = undefined;
      if (!entries.has(part)) passed.push(...passedIn(part, entries, reading));
    } else if (kind !== "section" && last?.why === why) last.end = end;
    else {
      last = { line, end, text: oneLine(bare(head), 60), why };
      passed.push(last);
    }
  }
  return passed;
}

/** Entries that were appended inside the code block of a template, or below one left open. */
function buriedIn(lines: readonly string[], sections: readonly Part[]): PassedOver[] {
  const headings = new Set(sections.map(({ line }) => line));
  return lines.flatMap((text, at) => {
    const [line, head = ""] = [at + 1, /^##+ (.*)/.exec(text)?.[1]];
    const isBuried = !headings.has(line) && formOf({ kind: "section", head });
    return isBuried ? { line, end: line, text: oneLine(head, 60), why: WHY.code } : [];
  });
}

function doubtOf(
  found: readonly Found[],
  passed: readonly PassedOver[],
  lines: readonly string[],
): string | null {
  const [first] = found;
  if (!first) return "no part of it reads as an entry";
  const unknown = [WHY.code, WHY.section, WHY.item, WHY.row, WHY.empty, WHY.form];
  const unread = passed
    .filter(({ why }) => unknown.includes(why))
    .flatMap(({ line, end }) => lines.slice(line - 1, end));
  const read = `it reads ${count(found.length, "entry", "entries")}, from line ${first.part.line}`;
  const dated = unread.filter((line) => dateIn(line)).length;
  if (dated > 2 * found.length) return `${read}, but ${dated} other lines have dates too`;
  const own = found.flatMap(({ part }) => lines.slice(part.line - 1, part.end));
  const size = (some: readonly string[]): number => sumOf(some, (line) => line.length);
  // A table of defects says what it is, however long the text around it.
  if (first.part.kind !== "row" && size(unread) > 3 * size(own) && passed.length > 2 * found.length)
    return `${read}, but most of the text is elsewhere`;
  return found.length === 1 && seemsSeveral(first) ? `${read}, which seems to hold several` : null;
}

/** A whole log, taken for one entry, has each field many times, or many parts and little else. */
function seemsSeveral({ part, holds }: Found): boolean {
  const byName = groupBy(
    part.fields.filter(({ meaning }) => meaning),
    ({ name }) => name,
  );
  const loose = part.parts.filter(
    (one) => !(one.kind === "section" ? asField(one) : one.fields[0])?.meaning,
  );
  const isSure = dateOf(part) !== undefined && (tells(part.fields) || namesOf(part).length > 1);
  return (
    [...byName.values()].some((same) => same.length > 2) || (isSure ? holds > 8 : loose.length > 3)
  );
}
