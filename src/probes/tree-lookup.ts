// Runs an `in: tree` lookup over the files of a commit, nearest first.

import { extname } from "node:path";
import { setImmediate } from "node:timers/promises";
import { type Capture, type Captures, matchesIn } from "../code/matches.ts";
import { sourceOf } from "../code/source.ts";
import type { Change } from "../git/change.ts";
import type { TreeEntry } from "../git/history.ts";
import type { Lookup, Probe } from "../model/probe.ts";
import { Cache } from "../system/cache.ts";
import type { PathTest } from "../system/globs.ts";
import { guarded } from "./regex-limit.ts";

export interface TreeSearch {
  probe: Probe;
  change: Change;
  /** With its templates filled in. */
  lookup: Lookup;
  wanted: PathTest;
  /** The variant's own match, which a lookup never counts as found. */
  match: Capture;
}

/** Most files outlive many commits, so one search keeps what it knows of each under its object id. */
export interface TreeCache {
  texts: Cache<string>;
  /** For each filled-in lookup, the files that have no match. */
  lacking: Cache<Set<string>>;
}

const KEPT = { characters: 16_000_000, objectIds: 100_000 };
/** Files asked of git in one go. The nearest few often settle a lookup. */
const READ_AT_ONCE = 64;

export function newTreeCache(): TreeCache {
  return { texts: new Cache(KEPT.characters), lacking: new Cache(KEPT.objectIds) };
}

/** The matches in one file of the commit's tree: the nearest to the site that has any. */
export async function findInTree(search: TreeSearch, cache: TreeCache): Promise<Captures[]> {
  const sought = JSON.stringify(search.lookup);
  const lacking = cache.lacking.get(sought) ?? new Set();
  const found = await findNearest(search, cache.texts, lacking);
  cache.lacking.set(sought, lacking, lacking.size + 1);
  return found;
}

async function findNearest(
  { probe, change, lookup, wanted, match }: TreeSearch,
  texts: TreeCache["texts"],
  lacking: Set<string>,
): Promise<Captures[]> {
  const tree = await change.tree();
  const unsettled = guarded(probe, () =>
    tree.filter(({ id, path }) => !lacking.has(id) && wanted(path)),
  )
    .map((entry) => ({
      ...entry,
      id: detached(entry.id),
      nearness: sharedFolders(entry.path, match.source.path),
    }))
    .sort((a, b) => b.nearness - a.nearness);
  const hint = guarded(probe, () => new RegExp(lookup.hint ?? lookup.find ?? "", "m"));
  const read = async ({ id, path }: TreeEntry): Promise<string> => {
    const known = texts.get(id);
    if (known !== undefined) return known;
    const { text } = sourceOf(path, (await change.text(path)) ?? "");
    return texts.set(id, text, text.length + id.length);
  };
  const isOwn = ({ source, start, end }: Capture): boolean =>
    source.path === match.source.path && start < match.end && match.start < end;

  for (let from = 0; from < unsettled.length; from += READ_AT_ONCE) {
    const entries = unsettled.slice(from, from + READ_AT_ONCE);
    const contents = await Promise.all(entries.map(read));
    const likely = guarded(probe, () => contents.map((text) => hint.test(text)));
    for (const [index, { id, path }] of entries.entries()) {
      // Under another ending, the same bytes may have another grammar, and a match.
      const parsedAs = id + extname(path);
      if (!likely[index]) lacking.add(id);
      if (!likely[index] || lacking.has(parsedAs)) continue;
      const source = sourceOf(path, contents[index] as string);
      const found = guarded(probe, () => matchesIn(source, lookup));
      const others = found.filter((captures) => !captures.match?.some(isOwn));
      if (others.length > 0) return others;
      if (found.length === 0) lacking.add(parsedAs);
      // Dead syntax trees are freed only between turns of the event loop.
      await setImmediate();
    }
  }
  return [];
}

/** A copy to keep. In V8 a piece of a string keeps all of it alive, here the listing of a whole tree. */
function detached(piece: string): string {
  return Buffer.from(piece).toString();
}

function sharedFolders(path: string, other: string): number {
  const folders = other.split("/");
  const steps = path.split("/").slice(0, -1);
  const parting = steps.findIndex((step, index) => step !== folders[index]);
  return parting < 0 ? steps.length : parting;
}
