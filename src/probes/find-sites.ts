import { type Capture, type Captures, matchesIn, nodeAt } from "../code/matches.ts";
import { linesOf, type Source, sourceOf } from "../code/source.ts";
import { endingsOf } from "../code/syntax.ts";
import type { Change } from "../git/change.ts";
import type { LoggedFile } from "../git/log.ts";
import { hasGeneratedHeader, isMachineMade, isSamplePath, isTestPath } from "../git/path-kinds.ts";
import type { Rejection } from "../model/case.ts";
import { shuffled } from "../model/hash.ts";
import type { Probe, Variant } from "../model/probe.ts";
import type { PathTest } from "../system/globs.ts";
import { applyVariant, type Candidate, type Site } from "./apply-variant.ts";
import { meetConditions, withSurroundings } from "./lookups.ts";
import { removeCoveringTests } from "./missing-test/covering.ts";
import { hintOf } from "./prefilter.ts";
import { guarded, guardedGlobs } from "./regex-limit.ts";
import type { Data } from "./template.ts";
import { TreeMisses } from "./tree-lookup.ts";

/** A variant, made ready to be tried on many commits. */
export interface Template {
  probe: Probe;
  variant: Variant;
  appliesTo: PathTest;
  hint: RegExp | null;
  misses: TreeMisses;
}

export interface Attempt {
  /** The same whenever this match of this commit is met again. */
  key: string;
  probe: Probe;
  site: Site | Rejection;
}

export interface SiteOptions {
  seed: string;
  vars: Data["vars"];
}

export function templatesOf(probe: Probe, allowed: PathTest = () => true): Template[] {
  return (probe.variants ?? []).map((variant) => {
    const endings = variant.language && endingsOf(variant.language);
    const named = variant.files && guardedGlobs(probe, variant.files);
    const rightKind = (path: string): boolean =>
      variant.in === "tests"
        ? isTestPath(path) || path.endsWith(".rs")
        : !isTestPath(path) && (!isSamplePath(path) || (variant.files ?? []).some(isSamplePath));
    const appliesTo = (path: string): boolean =>
      (!endings || endings.some((ending) => path.endsWith(ending))) &&
      (!named || named(path)) &&
      rightKind(path) &&
      !isMachineMade(path) &&
      allowed(path);
    return { probe, variant, appliesTo, hint: hintOf(variant), misses: new TreeMisses() };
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
  { seed, vars }: SiteOptions,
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
    const { probe, variant, misses } = template;
    const files = guarded(probe, () => change.files.filter((file) => mayHold(template, file)));
    if (files.length === 0 || misses.skips()) continue;
    const key = `${change.id} ${probe.id} ${probe.variants?.indexOf(variant)}`;
    const tests: Candidate[] = [];
    for (const file of shuffled(files, seed, ({ path }) => [change.id, path])) {
      const source = await sourceFor(file);
      if (!source) continue;
      const matches = guarded(probe, () => matchesIn(source, variant)).filter((found) =>
        isWritten(found, variant),
      );
      for (const found of shuffled(matches, seed, ({ match }) => [change.id, match?.[0]?.start])) {
        const data = { probe, captures: withSurroundings(found), vars, named: variant.let };
        const captures = await meetConditions({ probe, variant, change, misses }, data);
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

/** Whether the commit wrote any of the match, and it is the kind of code that the variant wants. */
function isWritten(captures: Captures, variant: Variant): boolean {
  const match = captures.match?.[0] as Capture;
  const { source, node } = match;
  const range = node?.range();
  const lines = range
    ? { start: range.start.line + 1, end: range.end.line + 1 }
    : linesOf(source.text, match);
  let line = lines.start;
  while (line <= lines.end && !source.isAdded(line)) line++;
  if (line > lines.end) return false;
  const code = source.language?.isTest && nodeAt(match);
  const inTest = isTestPath(source.path) || Boolean(code && source.language?.isTest?.(code));
  return inTest === (variant.in === "tests");
}
