// Finds the matches of an ast-grep rule or a regular expression, with what each captures.

import type { NapiConfig, SgNode } from "@ast-grep/napi";
import { sumOf } from "../model/lists.ts";
import type { Matcher } from "../model/probe.ts";
import { linesOf, type Range, type Source } from "./source.ts";

/** A piece of a source file that a template can quote or edit. */
export interface Capture extends Range {
  source: Source;
  /** Absent for a regular expression's group and for a `$$$` list. */
  node?: SgNode;
}

/** Captures by name. `match` is the whole; a name has several only after a lookup with `all`. */
export type Captures = Record<string, Capture[]>;

export function textOf({ source, start, end }: Capture): string {
  return source.text.slice(start, end);
}

export function rangeOf(node: SgNode): Range {
  const { start, end } = node.range();
  return { start: start.index, end: end.index };
}

export function captureOf(source: Source, node: SgNode): Capture {
  return { source, node, ...rangeOf(node) };
}

export function configOf({ rule, constraints, utils }: Matcher): NapiConfig {
  return { rule: rule ?? {}, constraints, utils } as NapiConfig;
}

/** The names that a matcher captures. */
export function namesOf(matcher: Matcher): string[] {
  const found = matcher.find
    ? matcher.find.matchAll(/\(\?<(\w+)>/g)
    : JSON.stringify(configOf(matcher)).matchAll(/\$([A-Z][A-Z0-9_]*)/g);
  return [...new Set([...found].map((match) => match[1] ?? ""))];
}

/** Every match in a file, or inside one capture of it, in order. */
export function matchesIn(source: Source, matcher: Matcher, within?: Capture): Captures[] {
  const { start = 0, end = source.text.length } = within ?? {};
  if (matcher.find) {
    const matches = source.text.slice(start, end).matchAll(new RegExp(matcher.find, "dgm"));
    return [...matches].map((match) => groupsOf(source, match, start));
  }
  const names = namesOf(matcher);
  return nodesIn(source, within?.node ?? source.syntax()?.root, matcher)
    .filter((node) => !within || (start <= rangeOf(node).start && rangeOf(node).end <= end))
    .map((node) => metavariablesOf(source, node, names));
}

/** Every match of which the commit added a line, in order. */
export function addedMatchesIn(source: Source, matcher: Matcher): Captures[] {
  if (matcher.find) {
    return matchesIn(source, matcher).filter(({ match }) =>
      source.addsTo(linesOf(source.text, match?.[0] as Capture)),
    );
  }
  const names = namesOf(matcher);
  const root = source.syntax()?.root;
  return (root ? partsToSearch(source, root, matcher) : [])
    .flatMap((part) => nodesIn(source, part, matcher))
    .filter((node) => hasAddedLine(source, node))
    .map((node) => metavariablesOf(source, node, names));
}

function hasAddedLine(source: Source, node: SgNode): boolean {
  const { start, end } = node.range();
  return source.addsTo({ start: start.line + 1, end: end.line + 1 });
}

/** ast-grep compiles the rule for each search, which takes as long as searching so many characters. */
const COMPILING = 5000;

/** The top-level nodes that the commit added to, where searching those is quicker than the file. */
function partsToSearch(source: Source, root: SgNode, matcher: Matcher): SgNode[] {
  if (source.text.length < 3 * COMPILING) return [root];
  const parts = root.children().filter((node) => hasAddedLine(source, node));
  const cost = COMPILING + sumOf(parts.map(rangeOf), ({ start, end }) => end - start + COMPILING);
  const rootFits = (): boolean => withRule(source, matcher, (rule) => root.matches(rule)) === true;
  return cost < source.text.length && !rootFits() ? parts : [root];
}

function nodesIn(source: Source, node: SgNode | undefined, matcher: Matcher): SgNode[] {
  return withRule(source, matcher, (rule) => node?.findAll(rule)) ?? [];
}

function withRule<T>(source: Source, matcher: Matcher, use: (rule: NapiConfig) => T): T | null {
  try {
    return use(narrowed(configOf(matcher), source.text));
  } catch (error) {
    // A rule for TypeScript is also tried on JavaScript, whose grammar may lack a kind that it names.
    if (/not configured correctly/.test(`${error}`)) return null;
    throw error;
  }
}

/** What `\w` matches beyond ASCII in ast-grep's regular expressions. */
const WIDE_WORD = /(?![\0-\x7f])[\p{Alphabetic}\p{M}\p{Nd}\p{Pc}\p{Join_Control}]/u;

/**
 * The rule with `\w` as its ASCII part, if that is all the text has. ast-grep compiles a rule anew
 * for each search, and each Unicode `\w` takes about as long as searching a file.
 */
function narrowed(config: NapiConfig, text: string): NapiConfig {
  if (WIDE_WORD.test(text)) return config;
  return JSON.parse(JSON.stringify(config), (key, value) =>
    key === "regex" && typeof value === "string"
      ? value.replace(/\\./g, (escaped) => (escaped === "\\w" ? "[[:word:]]" : escaped))
      : value,
  );
}

/** The match of the nearest node around a capture that the rule fits, or that starts with `find`. */
export function matchAround(capture: Capture, matcher: Matcher): Captures[] {
  const { source } = capture;
  const ancestors = nodeAt(capture)?.ancestors() ?? [];
  if (matcher.find) {
    for (const node of ancestors) {
      const [found] = matchesIn(source, matcher, captureOf(source, node));
      if (found?.match?.[0]?.start === rangeOf(node).start) return [found];
    }
    return [];
  }
  const fitting = new Map(
    nodesIn(source, ancestors.at(-1), matcher).map((node) => [node.id(), node]),
  );
  const nearest = ancestors.map((node) => fitting.get(node.id())).find(Boolean);
  return nearest ? [metavariablesOf(source, nearest, namesOf(matcher))] : [];
}

/** The capture's own node, or else the smallest one that holds it. */
export function nodeAt({ source, node, start, end }: Capture): SgNode | undefined {
  if (node) return node;
  let smallest = source.syntax()?.root;
  for (let next = smallest; next; next = childHolding(next, { start, end })) smallest = next;
  return smallest;
}

/** Each node handed out by ast-grep costs a native object, and many lines of a file share a path. */
const listed = new WeakMap<SgNode, SgNode[]>();

/** By halving, since each range is a call into native code. */
function childHolding(parent: SgNode, { start, end }: Range): SgNode | undefined {
  const children = listed.get(parent) ?? parent.namedChildren();
  listed.set(parent, children);
  let [low, high] = [0, children.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (rangeOf(children[middle] as SgNode).end < end) low = middle + 1;
    else high = middle;
  }
  const child = children[low];
  return child && rangeOf(child).start <= start ? child : undefined;
}

function groupsOf(source: Source, match: RegExpExecArray, offset: number): Captures {
  const whole: [number, number] = [match.index, match.index + match[0].length];
  const groups = Object.entries({ ...match.indices?.groups, match: whole });
  return Object.fromEntries(
    groups.map(([name, span]) => [
      name,
      span ? [{ source, start: offset + span[0], end: offset + span[1] }] : [],
    ]),
  );
}

function metavariablesOf(source: Source, node: SgNode, names: readonly string[]): Captures {
  const captures: Captures = { match: [captureOf(source, node)] };
  for (const name of names) {
    const single = node.getMatch(name);
    const list = single ? [] : node.getMultipleMatches(name).map(rangeOf);
    const [first, last] = [list[0], list.at(-1)];
    if (single) captures[name] = [captureOf(source, single)];
    else captures[name] = first && last ? [{ source, start: first.start, end: last.end }] : [];
  }
  return captures;
}
