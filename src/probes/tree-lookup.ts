import { type Capture, type Captures, matchesIn } from "../code/matches.ts";
import { sourceOf } from "../code/source.ts";
import type { Change } from "../git/change.ts";
import type { TreeEntry } from "../git/history.ts";
import type { Lookup, Probe } from "../model/probe.ts";
import type { PathTest } from "../system/globs.ts";
import { guarded } from "./regex-limit.ts";

export interface TreeSearch {
  probe: Probe;
  change: Change;
  /** With its templates filled in. */
  lookup: Lookup;
  wanted: PathTest;
  /** The variant's own match, which is no evidence of anything else in the tree. */
  match: Capture;
}

/** Most files outlive many commits, so what is known of one is kept under its object id. */
const texts = new Map<string, string>();
const lacking = new Set<string>();
const MOST_KEPT = 5_000;

/** The matches in one file of the commit's tree: the nearest to the site that has any. */
export async function findInTree(search: TreeSearch): Promise<Captures[]> {
  const { probe, change, lookup, wanted, match } = search;
  const tree = await change.tree();
  const entries = guarded(probe, () => tree.filter(({ path }) => wanted(path)));
  await readTexts(change, entries);
  if (lacking.size > MOST_KEPT + entries.length) lacking.clear();
  const hint = guarded(probe, () => new RegExp(lookup.hint ?? lookup.find ?? "", "m"));
  const likely = guarded(probe, () => entries.filter(({ id }) => hint.test(texts.get(id) ?? "")));
  const nearness = ({ path }: TreeEntry): number => sharedFolders(path, match.source.path);
  const sought = JSON.stringify(lookup);
  const isOwn = ({ source, start, end }: Capture): boolean =>
    source.path === match.source.path && start < match.end && match.start < end;

  for (const { id, path } of likely.sort((a, b) => nearness(b) - nearness(a))) {
    if (lacking.has(id + sought)) continue;
    const found = guarded(probe, () => matchesIn(sourceOf(path, texts.get(id) ?? ""), lookup));
    const others = found.filter((captures) => !captures.match?.some(isOwn));
    if (others.length > 0) return others;
    if (found.length === 0) lacking.add(id + sought);
  }
  return [];
}

async function readTexts(change: Change, entries: readonly TreeEntry[]): Promise<void> {
  if (texts.size > MOST_KEPT + entries.length) texts.clear();
  const unread = entries.filter(({ id }) => !texts.has(id));
  await Promise.all(
    unread.map(async ({ id, path }) => {
      texts.set(id, sourceOf(path, (await change.text(path)) ?? "").text);
    }),
  );
}

function sharedFolders(path: string, other: string): number {
  const folders = other.split("/");
  const steps = path.split("/").slice(0, -1);
  const parting = steps.findIndex((step, index) => step !== folders[index]);
  return parting < 0 ? steps.length : parting;
}

/** Commits in a row in which a lookup may fail before any is skipped. */
const GRACE = { fixed: 4, templated: 100 };

/**
 * Keeps a variant cheap in a project that lacks what it needs. Once a tree lookup has failed in
 * enough commits in a row, the variant sits out 2, 4, 8… commits between tries, until one succeeds.
 */
export class TreeMisses {
  private readonly failedIn = new Map<Lookup, Set<string>>();
  private toSkip = 0;

  note(lookup: Lookup, { id }: Pick<Change, "id">, found: boolean): void {
    const commits = found ? new Set<string>() : (this.failedIn.get(lookup) ?? new Set()).add(id);
    this.failedIn.set(lookup, commits);
    // A lookup that names captures seeks something else at each site, so one failure says little.
    const grace = JSON.stringify(lookup).includes("{{") ? GRACE.templated : GRACE.fixed;
    this.toSkip = commits.size > grace ? 2 ** (commits.size - grace) : 0;
  }

  get sittingOut(): boolean {
    return this.toSkip > 0;
  }

  /** Whether the variant sits this commit out. */
  skips(): boolean {
    if (this.toSkip === 0) return false;
    this.toSkip--;
    return true;
  }
}
