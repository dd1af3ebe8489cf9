// Adds an item to a list in YAML text, or takes one out, and leaves every other byte as it is.

import {
  isMap,
  isNode,
  isScalar,
  isSeq,
  type Node,
  type Pair,
  parseDocument,
  stringify,
  type YAMLMap,
  type YAMLSeq,
} from "yaml";
import { looseKey } from "./conform.ts";

// Printing a parsed document would lay all of it out anew, so these functions splice the text. What
// they cannot edit they return unchanged.

/** Adds an item to the list under `keys`, and makes the keys that are missing. */
export function withItem(text: string, keys: readonly string[], item: string): string {
  const { map, pair, missing } = descend(text, keys);
  const name = quoted(item);
  const entry = missing.reduceRight(
    (inner, key, index) =>
      index === missing.length - 1 ? `${key}: ${inner}` : `${key}: { ${inner} }`,
    `[${name}]`,
  );
  if (map) return withLast(text, map, entry);
  if (!pair) return withLine(text, text.length, entry);
  const { value } = pair;
  if (isSeq(value)) return withLast(text, value, value.flow ? name : `- ${name}`);
  if (!isScalar(value)) return text;
  if (value.value !== null) {
    const items = [...wordsOf(value.value), item].map(quoted);
    return splice(text, startOf(value), endOf(value), `[${items.join(", ")}]`);
  }
  const filled = missing.length > 0 ? `{ ${entry} }` : entry;
  return splice(text, afterColon(text, pair), value.source ? endOf(value) : null, ` ${filled}`);
}

/** Takes the items that `goes` picks out of the list under `keys`. Their comments stay. */
export function withoutItems(
  text: string,
  keys: readonly string[],
  goes: (item: string) => boolean,
): string {
  const { pair, missing } = descend(text, keys);
  if (!pair || missing.length > 0) return text;
  const { value } = pair;
  if (isScalar(value) && wordsOf(value.value).some(goes)) {
    const left = wordsOf(value.value).filter((word) => !goes(word));
    return splice(text, startOf(value), endOf(value), `[${left.map(quoted).join(", ")}]`);
  }
  if (!isSeq(value)) return text;
  const index = value.items.findIndex((item) => isScalar(item) && goes(`${item.value}`));
  if (index < 0) return text;
  const rest = withoutItem(text, value, index);
  const emptied = value.items.length === 1 && !value.flow && !value.anchor;
  const edited = emptied ? splice(rest, afterColon(text, pair), null, " []") : rest;
  return withoutItems(edited, keys, goes);
}

interface Reached {
  /** The mapping that lacks the next key. */
  map?: YAMLMap;
  /** The last key that is there, where its value is no mapping. */
  pair?: Pair;
  missing: readonly string[];
}

function descend(text: string, keys: readonly string[]): Reached {
  // The reader accepts tabs and lone carriage returns; these stand-ins keep every offset.
  const parsable = text
    .replace(/\r(?!\n)/g, "\n")
    .replace(/^[ \t]+/gm, (white) => " ".repeat(white.length));
  let node: unknown = parseDocument(parsable, { logLevel: "silent" }).contents;
  let pair: Pair | undefined;
  for (const [index, key] of keys.entries()) {
    if (!isMap(node)) return { pair, missing: keys.slice(index) };
    const named = (test: (written: string) => boolean): Pair | undefined =>
      (node as YAMLMap).items.findLast((one) => isScalar(one.key) && test(`${one.key.value}`));
    pair = named((one) => one === key) ?? named((one) => looseKey(one) === looseKey(key));
    if (!pair) return { map: node, missing: keys.slice(index) };
    node = pair.value;
  }
  return { pair, missing: [] };
}

function withLast(text: string, collection: YAMLMap | YAMLSeq, addition: string): string {
  const last = collection.items.at(-1) as Node | Pair | undefined;
  if (!last) return splice(text, startOf(collection) + 1, null, addition);
  const [start, end] = isNode(last)
    ? [startOf(last), endOf(last)]
    : [startOf(last.key), endOf(last.value ?? last.key)];
  const lead = text.slice(lineStart(text, start), start);
  const indent = /^[ \t]*/.exec(lead)?.[0] ?? "";
  const after = lineEnd(text, end - 1);
  if (!collection.flow) return withLine(text, after, indent + addition);
  if (lead !== indent || after >= endOf(collection))
    return splice(text, end, null, `, ${addition}`);
  const comma = /^\s*,/.test(text.slice(end));
  const longer = withLine(text, after, `${indent}${addition}${comma ? "," : ""}`);
  return comma ? longer : splice(longer, end, null, ",");
}

function withoutItem(text: string, { items, flow }: YAMLSeq, index: number): string {
  const [start, end] = [startOf(items[index]), endOf(items[index])];
  const from = lineStart(text, start);
  const lead = text.slice(from, start);
  const gap = /^[ \t]*(,[ \t]*)?/.exec(text.slice(end))?.[0] ?? "";
  const to = end + gap.length;
  if (!flow || lead.trim() === "") {
    const alone = to === lineEnd(text, to);
    const indent = /^[ \t]*/.exec(lead)?.[0].length ?? 0;
    const ending = /^(\r\n?|\n)?/.exec(text.slice(to))?.[0].length ?? 0;
    return alone ? splice(text, from, to + ending, "") : splice(text, from + indent, to, "");
  }
  if (gap.includes(",")) return splice(text, start, to, "");
  return splice(text, start - (/,[ \t]*$/.exec(lead)?.[0].length ?? 0), end, "");
}

/** A new line after the one that ends at `at`. */
function withLine(text: string, at: number, line: string): string {
  const ending = /\r\n?|\n/.exec(text)?.[0] ?? "\n";
  return splice(text, at, null, at === lineStart(text, at) ? line + ending : ending + line);
}

/** A list may be written as one name, or as several with commas. */
function wordsOf(value: unknown): string[] {
  return value === null ? [] : `${value}`.split(/,\s+/);
}

function quoted(item: string): string {
  return /^[\w./-]+$/.test(item) ? stringify(item).trimEnd() : JSON.stringify(item);
}

const startOf = (node: unknown): number => (node as Node).range?.[0] ?? 0;
const endOf = (node: unknown): number => (node as Node).range?.[1] ?? 0;
const afterColon = (text: string, { key }: Pair): number => text.indexOf(":", endOf(key)) + 1;

function lineStart(text: string, at: number): number {
  const before = text.slice(0, at);
  return Math.max(before.lastIndexOf("\n"), before.lastIndexOf("\r")) + 1;
}

function lineEnd(text: string, at: number): number {
  const end = at + text.slice(at).search(/[\r\n]|$/);
  return text.startsWith("\r\n", end - 1) ? end - 1 : end;
}

function splice(text: string, start: number, end: number | null, addition: string): string {
  return text.slice(0, start) + addition + text.slice(end ?? start);
}
