// Chooses the commits and sites that become the cases of one request.

import { type Change, changeOf } from "../../git/change.ts";
import { type LoggedCommit, readSize } from "../../git/log.ts";
import type { Case, Rejection } from "../../model/case.ts";
import { shuffled } from "../../model/hash.ts";
import { REVIEWABLE_LINES } from "../../model/limits.ts";
import { sumOf } from "../../model/lists.ts";
import type { Probe } from "../../model/probe.ts";
import type { Site } from "../../probes/apply-variant.ts";
import { mayHold, sitesIn, type Template, templatesOf } from "../../probes/find-sites.ts";
import { guarded } from "../../probes/regex-limit.ts";
import type { TreeCache } from "../../probes/tree-lookup.ts";
import { pathTest } from "../../system/globs.ts";
import type { SearchContext } from "../context.ts";
import { freeze, repeats, subjectOf } from "../freeze.ts";
import type { CaseRequest } from "../source.ts";
import { PATIENCE, type Searched } from "./searched.ts";

/** How many likely commits, newest first, a seed chooses among at a time. */
const WINDOW = 60;

/** Moved code gives the same defect in two commits. The repeat waits until this tier is reached. */
const REPEAT_TIER = 2;

/** A revert only restores old code, so a reviewer would suspect any line in it that is new. */
const REVERT = /^(\w+(\(.*\))?: )?revert\b|\nThis reverts commit /i;

/** Commits are tried by tier: 0 is reviewable, each doubling adds one, and a root commit is last. */
function tierOf({ parent }: LoggedCommit, size: number): number {
  if (parent === null) return Number.POSITIVE_INFINITY;
  return Math.max(0, Math.ceil(Math.log2(size / REVIEWABLE_LINES)));
}

function caseOf(probe: Probe, { anchors, defect, changes }: Site, { id, message }: Change): Case {
  const source = { origin: "template" as const, probe: probe.id, class: probe.class };
  const place = { commit: id, subject: subjectOf(message) };
  const mentions = probe.mentions ?? [];
  return freeze({ ...source, ...place, defect, mentions, anchors, checked: [] }, changes);
}

/** It is offered commits newest first, tries the reviewable ones at once and puts off the rest. */
export class CaseCollector {
  readonly found: Searched = { cases: [], searched: 0, rejected: {} };
  readonly templates: Template[];
  /** Commits put off until nothing better is left, with the tier in which each is tried. */
  private readonly later = new Map<string, number>();
  /** The highest tier that is being tried. */
  private tier = 0;
  /** The keys of the sites that are settled, since a commit may be read more than once. */
  private readonly tried = new Set<string>();
  /** Reviewable commits that wait to be shuffled by the seed. */
  private window: LoggedCommit[] = [];
  private failuresInARow = 0;
  private readonly onCase: (kase: Case) => void;
  private readonly trees: TreeCache;
  private readonly request: CaseRequest;
  private readonly context: SearchContext;

  constructor(
    request: CaseRequest,
    context: SearchContext,
    trees: TreeCache,
    onCase: (kase: Case) => void,
  ) {
    this.onCase = onCase;
    this.request = request;
    this.context = context;
    this.trees = trees;
    const named = request.files && pathTest(request.files);
    const allowed = (path: string): boolean => !context.hidden(path) && (!named || named(path));
    this.templates = request.probes.flatMap((probe) => templatesOf(probe, allowed));
  }

  get done(): boolean {
    return this.found.cases.length >= this.request.count || this.found.gaveUp === true;
  }

  async offer(batch: readonly LoggedCommit[]): Promise<void> {
    const likely = this.templates.map((template) =>
      guarded(template.probe, () =>
        batch.map(({ files }) => files.some((file) => mayHold(template, file))),
      ),
    );
    const rated = batch.map((commit, index) => {
      const files = commit.files.filter(({ path }) =>
        this.templates.some((template) => template.appliesTo(path)),
      );
      const size = sumOf(files, (file) => file.size);
      const tier = likely.some((commits) => commits[index]) ? tierOf(commit, size) : null;
      return { commit, applies: files.length > 0, tier };
    });
    for (const { commit, applies, tier } of rated) {
      if (this.done) return;
      if (applies) this.found.searched++;
      if (tier === null) continue;
      if (tier > 0) this.later.set(commit.id, tier);
      else this.window.push(commit);
      if (this.window.length >= (this.request.seed === undefined ? 1 : WINDOW)) await this.flush();
    }
  }

  /** Tries the commits that wait in the window. */
  async flush(): Promise<void> {
    const waiting = shuffled(this.window, this.request.seed ?? "", ({ id }) => id);
    this.window = [];
    const usual = this.templates.filter(({ variant }) => !variant.fallback);
    for (const commit of waiting) {
      const outcome = await this.take(commit, usual, { one: true });
      if (outcome === "none" && usual.length < this.templates.length) this.later.set(commit.id, 0);
    }
  }

  /** The commits that were put off, a tier at a time. One that proves larger comes up again. */
  *putOffCommits(): Generator<string[]> {
    const { seed } = this.request;
    while (this.later.size > 0 && !this.done) {
      this.tier = Math.min(...new Set(this.later.values()));
      const ids = [...this.later.keys()].filter((id) => this.later.get(id) === this.tier);
      yield seed === undefined ? ids : shuffled(ids, seed, (id) => id);
      for (const id of ids) if (this.later.get(id) === this.tier) this.later.delete(id);
    }
  }

  /** The commits that already have a case, for when no other commit has a site. */
  usedCommits(): string[] {
    return [...new Set(this.allCases().map(({ commit }) => commit))];
  }

  /** Takes the commit's first site that passes the checks, or with `one: false` as many as needed. */
  async take(
    commit: LoggedCommit,
    templates: readonly Template[],
    { one }: { one: boolean },
  ): Promise<"taken" | "put off" | "none"> {
    if (this.done || (one && this.usedCommits().includes(commit.id))) return "put off";
    const { history, hidden, vars, signal } = this.context;
    signal?.throwIfAborted();
    const change = await changeOf(history, commit, hidden);
    const attempts = sitesIn(change, templates, {
      seed: this.request.seed ?? "",
      vars,
      trees: this.trees,
    });
    let tier = one ? undefined : 0;
    for await (const { key, probe, site } of attempts) {
      signal?.throwIfAborted();
      if (this.tried.has(key)) continue;
      const told = typeof site !== "string" && (site.toldByMessage || REVERT.test(change.message));
      if (typeof site === "string" || (told && !this.context.commit)) {
        this.tried.add(key);
        this.reject(typeof site === "string" ? site : "tell");
        continue;
      }
      // The log showed only some kinds of file; the whole commit may be larger.
      tier ??= tierOf(commit, await readSize(history, commit.id, hidden));
      if (tier > this.tier) {
        this.later.set(commit.id, tier);
        return "put off";
      }
      const kase = caseOf(probe, site, change);
      if (one && this.tier < REPEAT_TIER && this.allCases().some((old) => repeats(kase, old))) {
        this.later.set(commit.id, REPEAT_TIER);
        continue;
      }
      this.tried.add(key);
      const taken = await this.accept(kase, site);
      if (this.done || (taken && one)) return "taken";
    }
    return "none";
  }

  private async accept(kase: Case, { changes }: Site): Promise<boolean> {
    const same = ({ commit, patch }: Case): boolean =>
      commit === kase.commit && patch === kase.patch;
    if (this.allCases().some(same)) return false;

    const result = await this.context.checks.check(kase.commit, changes);
    this.failuresInARow = result.passed ? 0 : this.failuresInARow + 1;
    if (this.failuresInARow >= PATIENCE) this.found.gaveUp = true;
    if (result.passed) {
      // A copy, whose strings do not keep alive the files that they were cut from.
      const checked = structuredClone({ ...kase, checked: result.checked });
      this.found.cases.push(checked);
      this.onCase(checked);
    } else this.reject(result.check, result.output);
    return result.passed;
  }

  private allCases(): Case[] {
    return [...this.found.cases, ...(this.request.known ?? [])];
  }

  private reject(why: Rejection, output?: string): void {
    const sites = (this.found.rejected[why]?.sites ?? 0) + 1;
    this.found.rejected[why] = { sites, ...(output && { output }) };
  }
}
