import type { SgNode } from "@ast-grep/napi";
import type { Lookup, Matcher, Probe, Variant } from "../model/probe.ts";
import { pathTest } from "../system/globs.ts";
import type { Change } from "./change.ts";
import { guarded } from "./guard.ts";
import { kindOf } from "./languages/language.ts";
import {
  type Capture,
  type Captures,
  captureOf,
  matchAround,
  matchesIn,
  nodeAt,
} from "./matches.ts";
import { isMachineMade, isSamplePath, isTestPath } from "./paths.ts";
import { type Source, sourceOf } from "./source.ts";
import { languageOf } from "./syntax.ts";
import { type Data, escapeRegExp, render } from "./template.ts";

/** Captures that every match has, where the code around it has such a thing. */
export const SURROUNDINGS = ["match", "statement", "function", "top"];
export const PLACES = ["file", "ancestors", "commit", "tree"];

/** Stored files known not to hold what a tree lookup seeks; most files outlive many commits. */
const lacking = new WeakMap<Lookup, Set<string>>();
const LACKING_KEPT = 50_000;

export function withSurroundings(captures: Captures): Captures {
  const match = captures.match?.[0] as Capture;
  const { source } = match;
  const node = nodeAt(match);
  const line = node ? [node, ...node.ancestors()] : [];
  const { blockKinds = [], functionKinds = [] } = source.language ?? {};
  const capture = (found: SgNode | undefined): Capture[] =>
    found ? [captureOf(source, found)] : [];
  return {
    statement: capture(line.find((_, index) => blockKinds.includes(kindOf(line[index + 1])))),
    function: capture(line.find((step) => functionKinds.includes(kindOf(step)))),
    top: capture(line.at(-2)),
    ...captures,
  };
}

/** The captures with those of the variant's `with` added; null if a condition fails. */
export async function meetConditions(
  probe: Probe,
  variant: Variant,
  change: Change,
  { captures: first, vars }: Data,
): Promise<Captures | null> {
  let captures = first;
  for (const lookup of variant.with ?? []) {
    const found = await lookUp(probe, lookup, change, { captures, vars });
    if (!found[0]) return null;
    const { match: _, ...own } = found[0];
    const wholes = (lookup.all ? found : [found[0]]).flatMap(({ match }) => match ?? []);
    captures = { ...own, ...captures, ...(lookup.as && { [lookup.as]: wholes }) };
  }
  for (const lookup of variant.unless ?? []) {
    if ((await lookUp(probe, lookup, change, { captures, vars })).length > 0) return null;
  }
  return captures;
}

async function lookUp(
  probe: Probe,
  lookup: Lookup,
  change: Change,
  data: Data,
): Promise<Captures[]> {
  const match = data.captures.match?.[0] as Capture;
  const matcher = filledIn(lookup, data) as Matcher;
  const search = (source: Source, within?: Capture): Captures[] =>
    guarded(probe, () => matchesIn(source, matcher, within));
  const place = lookup.in ?? "file";
  if (place === "file") return search(match.source);
  if (place === "ancestors") return matchAround(match, matcher);
  if (place !== "commit" && place !== "tree") {
    return (data.captures[place] ?? []).flatMap((capture) => search(capture.source, capture));
  }

  const wanted = lookup.files
    ? pathTest(lookup.files)
    : (path: string) => isKin(path, match.source);
  if (place === "commit") {
    // Only what the commit added is searched.
    const files = change.files.filter(({ path }) => wanted(path));
    return files.flatMap(({ path, added }) => search(sourceOf(path, added)));
  }
  const known = lacking.get(lookup) ?? new Set();
  lacking.set(lookup, known);
  const sought = JSON.stringify(matcher);
  for (const { id, path } of (await change.tree()).filter((entry) => wanted(entry.path))) {
    if (known.has(id + sought)) continue;
    const found = search(sourceOf(path, (await change.text(path)) ?? ""));
    if (found.length > 0) return found;
    if (known.size >= LACKING_KEPT) known.clear();
    known.add(id + sought);
  }
  return [];
}

/** Source code in the same language. */
function isKin(path: string, source: Source): boolean {
  return (
    languageOf(path) === source.language &&
    !isTestPath(path) &&
    !isSamplePath(path) &&
    !isMachineMade(path)
  );
}

/** A lookup with the captures so far written into its regular expressions. */
function filledIn(value: unknown, data: Data, key = ""): unknown {
  if (typeof value === "string") {
    return key === "find" || key === "regex" ? render(value, data, escapeRegExp) : value;
  }
  if (Array.isArray(value)) return value.map((item) => filledIn(item, data));
  if (typeof value !== "object" || value === null) return value;
  return Object.fromEntries(
    Object.entries(value).map(([name, child]) => [name, filledIn(child, data, name)]),
  );
}
