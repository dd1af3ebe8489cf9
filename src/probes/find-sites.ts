// Finds the sites of a probe's variants in one commit.

import { setImmediate } from "node:timers/promises";
import { addedMatchesIn, type Capture, type Captures, nodeAt } from "../code/matches.ts";
import { type Source, sourceOf } from "../code/source.ts";
import { endingsOf, languageOf } from "../code/syntax.ts";
import type { Change } from "../git/change.ts";
import type { LoggedFile } from "../git/log.ts";
import { hasGeneratedHeader, isMachineMade, isSamplePath, isTestPath } from "../git/path-kinds.ts";
import type { Rejection } from "../model/case.ts";
import { shuffled } from "../model/hash.ts";
import type { Probe, Variant } from "../model/probe.ts";
import type { PathTest } from "../system/globs.ts";
import { applyVariant, type Candidate, type Site } from "./apply-variant.ts";
import { meetConditions, withSurroundings } from "./lookups.ts";
import { mayRemoveTests, removeCoveringTests } from "./missing-test/covering.ts";
import { hintOf } from "./prefilter.ts";
import { guarded, guardedGlobs } from "./regex-limit.ts";
import type { Data } from "./template.ts";
import type { TreeCache } from "./tree-lookup.ts";

/** A variant, made ready to be tried on many commits. */
export interface Template {
  probe: Probe;
  variant: Variant;
  appliesTo: PathTest;
  hint: RegExp | null;
}

/** What came of one match: a site, or the reason why it is none. */
export interface Attempt {
  /** The same whenever this match of this commit is met again. */
  key: string;
  probe: Probe;
  site: Site | Rejection;
}

export interface SiteOptions {
  seed: string;
  vars: Data["vars"];
  trees: TreeCache;
}

export function templatesOf(probe: Probe, allowed: PathTest = () => true): Template[] {
  return (probe.variants ?? []).map((variant) => {
    const endings = variant.language && endingsOf(variant.language);
    const named = variant.files && guardedGlobs(probe, variant.files);
    const rightKind = (path: string): boolean =>
      variant.in === "tests"
        ? isTestPath(path) || languageOf(path)?.inlineTests !== undefined
        : !isTestPath(path) && (!isSamplePath(path) || (variant.files ?? []).some(isSamplePath));
    const appliesTo = (path: string): boolean =>
      (!endings || endings.some((ending) => path.endsWith(ending))) &&
      (!named || named(path)) &&
      rightKind(path) &&
      !isMachineMade(path) &&
      allowed(path);
    return { probe, variant, appliesTo, hint: hintOf(variant) };
  });
}

/** Whether a file is worth parsing for a template. */
export function mayHold({ appliesTo, hint }: Template, file: LoggedFile): boolean {
  return appliesTo(file.path) && (!hint || hint.test(file.added));
}

/** The sites of one commit, earlier variants first, and the rejections met on the way. */
export async function* sitesIn(
  change: Change,
  templates: readonly Template[],
  { seed, vars, trees }: SiteOptions,
): AsyncGenerator<Attempt> {
  const sources = new Map<string, Source>();
  const sourceFor = async (file: LoggedFile): Promise<Source | null> => {
    const raw = await change.text(file.path);
    if (raw === null || hasGeneratedHeader(raw)) return null;
    const source = sources.get(file.path) ?? sourceOf(file.path, raw, file);
    sources.set(file.path, source);
    return source;
  };

  for (const template of templates) {
    const { probe, variant } = template;
    const files = guarded(probe, () => change.files.filter((file) => mayHold(template, file)));
    if (files.length === 0) continue;
    const paths = files.map(({ path }) => path);
    if (variant.covering && !(await mayRemoveTests(change, paths))) continue;
    const key = `${change.id} ${probe.id} ${probe.variants?.indexOf(variant)}`;
    const tests: Candidate[] = [];
    // A commit may add hundreds of tests. With no condition on them, nothing asks what is around each.
    const onlyListed = variant.covering && !variant.with && !variant.unless && !variant.written;
    for (const file of shuffled(files, seed, ({ path }) => [change.id, path])) {
      const source = await sourceFor(file);
      if (!source) continue;
      const matches = guarded(probe, () => addedMatchesIn(source, variant)).filter((found) =>
        isRightKind(found, variant),
      );
      for (const found of shuffled(matches, seed, ({ match }) => [change.id, match?.[0]?.start])) {
        // Dead syntax trees are freed, and an abort is heard, only between turns of the event loop.
        if (!onlyListed) await setImmediate();
        const around = onlyListed ? found : withSurroundings(found);
        const data = { probe, captures: around, vars, named: variant.let };
        const captures = await meetConditions({ probe, variant, change, trees }, data);
        if (!captures) continue;
        const candidate = { probe, variant, change, file, source, data: { ...data, captures } };
        if (variant.covering) tests.push(candidate);
        const site = variant.covering ? null : await applyVariant(candidate);
        if (site)
          yield {
            key: `${key} ${file.path} ${found.match?.[0]?.start} ${found.match?.[0]?.end}`,
            probe,
            site,
          };
      }
    }
    const site = tests.length > 0 ? await removeCoveringTests(tests) : null;
    if (site) yield { key, probe, site };
  }
}

/** Whether the match is test code if, and only if, the variant is for tests. */
function isRightKind(captures: Captures, variant: Variant): boolean {
  const match = captures.match?.[0] as Capture;
  const { path, language } = match.source;
  const node = language?.inlineTests && nodeAt(match);
  const inTest = isTestPath(path) || Boolean(node && language?.inlineTests?.contain(node));
  return inTest === (variant.in === "tests");
}
