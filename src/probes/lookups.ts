// Decides a variant's `with`, `unless` and `written` conditions at one match.

import type { SgNode } from "@ast-grep/napi";
import { kindOf } from "../code/languages/language.ts";
import {
  type Capture,
  type Captures,
  captureOf,
  matchAround,
  matchesIn,
  namesOf,
  nodeAt,
  textOf,
} from "../code/matches.ts";
import { linesOf, type Source, sourceOf } from "../code/source.ts";
import { languageOf } from "../code/syntax.ts";
import type { Change } from "../git/change.ts";
import { isMachineMade, isSamplePath, isTestPath } from "../git/path-kinds.ts";
import type { Lookup, Probe, Variant } from "../model/probe.ts";
import { type PathTest, pathTest } from "../system/globs.ts";
import { guarded } from "./regex-limit.ts";
import { type Data, escapeRegExp, render } from "./template.ts";
import { findInTree, type TreeCache } from "./tree-lookup.ts";

/** Captures that every match has, where the code around it has such a thing. */
export const SURROUNDINGS = ["match", "statement", "function", "top"];
export const PLACES = ["file", "ancestors", "commit", "tree"];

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

/** What the lookups of one variant work with. */
export interface Scope {
  probe: Probe;
  variant: Variant;
  change: Change;
  trees: TreeCache;
}

/** The captures with those of the variant's `with` added; null if a condition fails. */
export async function meetConditions(scope: Scope, data: Data): Promise<Captures | null> {
  const { variant } = scope;
  let { captures } = data;
  const allWritten = (): boolean =>
    (variant.written ?? []).flatMap((name) => captures[name] ?? []).every(isAllAdded);
  const conditions = variant.with ?? [];
  const exclusions = new Set(variant.unless);
  const excluded = async (lookups: readonly Lookup[]): Promise<boolean> => {
    for (const lookup of lookups) {
      exclusions.delete(lookup);
      if ((await lookUp(scope, lookup, { ...data, captures })).length > 0) return true;
    }
    return false;
  };
  if (!allWritten()) return null;
  for (const [index, lookup] of conditions.entries()) {
    // The tree is slow to search, so whatever can rule the site out without it goes first.
    const ready = (other: Lookup): boolean =>
      other.in !== "tree" && !mayNeed([other, variant.let], conditions.slice(index));
    if (lookup.in === "tree" && (await excluded([...exclusions].filter(ready)))) return null;
    const found = await lookUp(scope, lookup, { ...data, captures });
    if (!found[0]) return null;
    const { match: _, ...own } = found[0];
    const wholes = (lookup.all ? found : [found[0]]).flatMap(({ match }) => match ?? []);
    captures = { ...own, ...captures, ...(lookup.as && { [lookup.as]: wholes }) };
    if (!allWritten()) return null;
  }
  return (await excluded([...exclusions])) ? null : captures;
}

/** The names that a `with` lookup adds. */
export function namesAddedBy(lookup: Lookup): string[] {
  return [...namesOf(lookup), ...(lookup.as ? [lookup.as] : [])];
}

function mayNeed(templates: unknown, lookups: readonly Lookup[]): boolean {
  const words = new Set(JSON.stringify(templates).match(/\w+/g));
  return lookups.flatMap(namesAddedBy).some((name) => words.has(name));
}

function isAllAdded(capture: Capture): boolean {
  const { source } = capture;
  const { start } = linesOf(source.text, capture);
  // A diff may pair a blank line or a lone bracket with one that was there before.
  return textOf(capture)
    .split("\n")
    .every((line, index) => source.isAdded(start + index) || !/[\p{L}\d]/u.test(line));
}

async function lookUp(
  { probe, change, trees }: Scope,
  template: Lookup,
  data: Data,
): Promise<Captures[]> {
  const match = data.captures.match?.[0] as Capture;
  const lookup = filledIn(template, data) as Lookup;
  const search = (source: Source, within?: Capture): Captures[] =>
    guarded(probe, () => matchesIn(source, lookup, within));
  const place = lookup.in ?? "file";
  if (place === "file") return search(match.source);
  if (place === "ancestors") return guarded(probe, () => matchAround(match, lookup));
  if (place !== "commit" && place !== "tree") {
    return (data.captures[place] ?? []).flatMap((capture) => search(capture.source, capture));
  }

  const named = lookup.files ? pathTest(lookup.files) : productCodeLike(match.source);
  const wanted: PathTest = (path) =>
    named(path) && !(lookup.elsewhere && path === match.source.path);
  if (place === "tree") return findInTree({ probe, change, lookup, wanted, match }, trees);
  // Only what the commit added is searched.
  const files = guarded(probe, () => change.files.filter(({ path }) => wanted(path)));
  return files.flatMap(({ path, added }) => search(sourceOf(path, added)));
}

/** Where a lookup looks unless it names its files. */
function productCodeLike({ language }: Source): PathTest {
  return (path) =>
    languageOf(path) === language &&
    !isTestPath(path) &&
    !isSamplePath(path) &&
    !isMachineMade(path);
}

/** A lookup with the captures so far written into its regular expressions and globs. */
function filledIn(value: unknown, data: Data, key = ""): unknown {
  if (typeof value === "string") {
    if (key === "files") return render(value, data);
    return ["find", "regex", "hint"].includes(key) ? render(value, data, escapeRegExp) : value;
  }
  if (Array.isArray(value)) return value.map((item) => filledIn(item, data, key));
  if (typeof value !== "object" || value === null) return value;
  return Object.fromEntries(
    Object.entries(value).map(([name, child]) => [name, filledIn(child, data, name)]),
  );
}
