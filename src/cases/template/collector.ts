// Chooses the commits and sites that become the cases of one request.

import { type Change, changeOf } from "../../git/change.ts";
import type { Drawback, Drawbacks } from "../../git/drawbacks.ts";
import { type LoggedCommit, readSize } from "../../git/log.ts";
import { isTestMaterial } from "../../git/path-kinds.ts";
import type { Case, Rejection } from "../../model/case.ts";
import { shuffled } from "../../model/hash.ts";
import { REVIEWABLE_LINES } from "../../model/limits.ts";
import { sumOf } from "../../model/lists.ts";
import type { Probe } from "../../model/probe.ts";
import type { Site } from "../../probes/apply-variant.ts";
import { mayHold, sitesIn, type Template, templatesOf } from "../../probes/find-sites.ts";
import { guarded } from "../../probes/regex-limit.ts";
import type { TreeCache } from "../../probes/tree-lookup.ts";
import { choosesFiles, fileFilter } from "../../system/file-filter.ts";
import type { SearchContext } from "../context.ts";
import { freeze, repeats, subjectOf } from "../freeze.ts";
import type { CaseRequest } from "../source.ts";
import { PATIENCE, type Searched } from "./searched.ts";

/** How many likely commits, newest first, a seed chooses among at a time. */
const WINDOW = 60;

/** Moved code gives the same defect in two commits. The repeat waits until this tier is reached. */
const REPEAT_TIER = 2;

/** A site waits so many tiers for each drawback: until commits of four times the size are used up. */
const DRAWBACK_TIERS = 3;

/** A case in a larger commit costs several times what a dry run expects. */
const COSTLY_LINES = 4 * REVIEWABLE_LINES;

/** A revert only restores old code, so a reviewer would suspect any line in it that is new. */
const REVERT = /^(\w+(\(.*\))?: )?revert\b|\nThis reverts commit /i;

interface Place {
  file: string;
  drawbacks: Drawback[];
}

interface Choice extends Place {
  key: string;
  kase: Case;
  site: Site;
}

function caseOf(probe: Probe, { anchors, defect, changes }: Site, { id, message }: Change): Case {
  const source = { origin: "template" as const, probe: probe.id, class: probe.class };
  const place = { commit: id, subject: subjectOf(message) };
  const mentions = probe.mentions ?? [];
  return freeze({ ...source, ...place, defect, mentions, anchors, checked: [] }, changes);
}

/** It is offered commits newest first, tries the reviewable ones at once and puts off the rest. */
export class CaseCollector {
  readonly found: Searched = { cases: [], searched: 0, rejected: {}, secondBest: [], costly: [] };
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
  private readonly onTry: (commit: string) => void;
  private readonly trees: TreeCache;
  private readonly drawbacks: Drawbacks;
  /** Drawbacks that all files in the templates' reach have. Waiting would only cost time. */
  private unavoidable?: Drawback[];
  private readonly request: CaseRequest;
  private readonly context: SearchContext;

  constructor(
    request: CaseRequest,
    context: SearchContext,
    { trees, drawbacks }: { trees: TreeCache; drawbacks: Drawbacks },
    { onCase, onTry }: { onCase: (kase: Case) => void; onTry: (commit: string) => void },
  ) {
    this.onCase = onCase;
    this.onTry = onTry;
    this.request = request;
    this.context = context;
    this.trees = trees;
    const named = request.files && fileFilter(request.files);
    const allowed = (path: string): boolean => !context.hidden(path) && (!named || named(path));
    this.templates = request.probes.flatMap((probe) => templatesOf(probe, allowed));
    this.drawbacks = drawbacks;
  }

  get done(): boolean {
    return this.found.cases.length >= this.request.count || this.found.gaveUp === true;
  }

  async offer(batch: readonly LoggedCommit[]): Promise<void> {
    const likely = this.templates.map((template) =>
      guarded(template.probe, () =>
        batch.map(({ files }) => files.filter((file) => mayHold(template, file))),
      ),
    );
    const rated = batch.map((commit, index) => {
      const files = commit.files.filter(({ path }) =>
        this.templates.some((template) => template.appliesTo(path)),
      );
      const size = sumOf(files, (file) => file.size);
      const delay = likely
        .flatMap((commits) => commits[index] ?? [])
        .reduce(
          (least, { path }) => Math.min(least, this.delayFor(this.drawbacks.ofPath(path))),
          Number.POSITIVE_INFINITY,
        );
      const tier = Number.isFinite(delay) ? this.tierOf(commit, size) + delay : null;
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
    this.onTry(commit.id);
    const change = await changeOf(history, commit, hidden);
    const attempts = sitesIn(change, templates, {
      seed: this.request.seed ?? "",
      vars,
      trees: this.trees,
    });
    let commitTier = one ? undefined : 0;
    let nextTier = Number.POSITIVE_INFINITY;
    const putOff = (tier: number): void => {
      nextTier = Math.min(nextTier, tier);
      this.later.set(commit.id, nextTier);
    };
    /** The files that may yet have a site in this tier. A copied library has hundreds that wait. */
    const open = new Set(
      change.files
        .map(({ path }) => path)
        .filter((path) => templates.some(({ appliesTo }) => appliesTo(path))),
    );
    /** Sites whose turn has come, but which yield to a better one in this commit. */
    const reserve: Choice[] = [];
    const settles = async (choice: Choice): Promise<boolean> => {
      this.tried.add(choice.key);
      const taken = await this.accept(choice);
      return this.done || (taken && one);
    };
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
      commitTier ??= this.tierOf(commit, await readSize(history, commit.id, hidden));
      if (commitTier > this.tier) {
        putOff(commitTier);
        return "put off";
      }
      const kase = caseOf(probe, site, change);
      const choice = { key, kase, site, ...(await this.placeOf(site, change)) };
      const delay = this.delayFor(choice.drawbacks);
      const repeat = this.tier < REPEAT_TIER && this.allCases().some((old) => repeats(kase, old));
      const tier = Math.max(commitTier + delay, repeat ? REPEAT_TIER : 0);
      if (one && tier > this.tier) {
        putOff(tier);
        if (commitTier + delay > this.tier) open.delete(choice.file);
        if (open.size === 0) break;
      } else if (delay > 0 && (!one || tier === Number.POSITIVE_INFINITY)) reserve.push(choice);
      else if (await settles(choice)) return "taken";
    }
    for (const choice of reserve.sort((a, b) => a.drawbacks.length - b.drawbacks.length))
      if (await settles(choice)) return "taken";
    return "none";
  }

  /** Commits are tried by tier: 0 is reviewable, each doubling adds one, and a root commit is last. */
  private tierOf({ id, parent }: LoggedCommit, size: number): number {
    if (parent === null) return Number.POSITIVE_INFINITY;
    const doublings = Math.max(0, Math.ceil(Math.log2(size / REVIEWABLE_LINES)));
    return doublings + DRAWBACK_TIERS * this.drawbacks.ofCommit(id).length;
  }

  /** The tiers by which a file's drawbacks put a site off. */
  private delayFor(drawbacks: readonly Drawback[]): number {
    if (choosesFiles(this.request.files) || drawbacks.length === 0) return 0;
    this.unavoidable ??= this.drawbacks.sharedBy((paths) =>
      this.templates.some(({ probe, appliesTo }) => guarded(probe, () => paths.some(appliesTo))),
    );
    const { unavoidable } = this;
    return DRAWBACK_TIERS * drawbacks.filter((one) => !unavoidable.includes(one)).length;
  }

  /** The best of the files that hold the defect. That of a removed test lies in what it covered. */
  private async placeOf({ changes, anchors }: Site, change: Change): Promise<Place> {
    const edited = changes.map(({ path }) => path);
    const covered = anchors.map(({ file }) => file).filter((path) => !isTestMaterial(path));
    const files = edited.every(isTestMaterial) && covered.length > 0 ? covered : edited;
    const places = await Promise.all(
      [...new Set(files)].map(async (file) => ({
        file,
        drawbacks: await this.drawbacks.ofFile(file, (await change.text(file)) ?? ""),
      })),
    );
    return places.reduce((a, b) => (b.drawbacks.length < a.drawbacks.length ? b : a));
  }

  private async accept({ kase, site: { changes }, ...place }: Choice): Promise<boolean> {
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
      const { commit } = kase;
      const drawbacks = [
        ...this.drawbacks.ofCommit(commit),
        ...(choosesFiles(this.request.files) ? [] : place.drawbacks),
      ];
      if (drawbacks.length > 0 && !this.context.commit)
        this.found.secondBest.push({ commit, file: place.file, drawbacks });
      const { history, hidden } = this.context;
      const lines = this.tier > 0 ? await readSize(history, commit, hidden) : 0;
      if (lines > COSTLY_LINES) this.found.costly.push({ commit, lines });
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
