import type { NapiConfig, SgNode } from "@ast-grep/napi";
import type { Matcher } from "../model/probe.ts";
import type { Range, Source } from "./source.ts";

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

function nodesIn(source: Source, node: SgNode | undefined, matcher: Matcher): SgNode[] {
  try {
    return node?.findAll(narrowed(configOf(matcher), source.text)) ?? [];
  } catch (error) {
    // The rule compiles in its own language; a sister grammar may lack a kind that it names.
    if (/not configured correctly/.test(`${error}`)) return [];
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
  const holds = (child: SgNode): boolean => {
    const range = rangeOf(child);
    return range.start <= start && end <= range.end;
  };
  let smallest = source.syntax()?.root;
  for (let next = smallest; next; next = next.namedChildren().find(holds)) smallest = next;
  return smallest;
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
