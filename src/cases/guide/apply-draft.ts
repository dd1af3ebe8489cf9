// Chooses commits for a model to write in, and holds its edits to what a template's must meet.

import { withoutOrphans } from "../../code/orphans.ts";
import { linesOf, sourceOf } from "../../code/source.ts";
import { type EditedFile, overlap, type Splice, spliced } from "../../code/splice.ts";
import { stillParses } from "../../code/syntax.ts";
import type { Change } from "../../git/change.ts";
import { type LoggedCommit, type LoggedFile, readLog } from "../../git/log.ts";
import type { FileChange } from "../../git/patch.ts";
import {
  hasGeneratedHeader,
  isMachineMade,
  isSamplePath,
  isTestPath,
} from "../../git/path-kinds.ts";
import type { Span } from "../../model/finding.ts";
import { shuffled } from "../../model/hash.ts";
import { REVIEWABLE_LINES } from "../../model/limits.ts";
import { groupBy, sumOf } from "../../model/lists.ts";
import type { Probe } from "../../model/probe.ts";
import type { Drafted } from "../../model/records.ts";
import { anchorsOf, inAddedLines, type Site, staysInDiff } from "../../probes/apply-variant.ts";
import { guarded } from "../../probes/regex-limit.ts";
import { gives, tellsOf, withoutTellingComments } from "../../probes/tells.ts";
import { pathTest } from "../../system/globs.ts";
import type { SearchContext } from "../context.ts";
import type { CaseRequest } from "../source.ts";

const RECENT_COMMITS = 300;
/** More lines with the probe's words than this make a commit no likelier. */
const ENOUGH_LINES = 10;
const NOT_CODE =
  /\.(md|mdx|rst|txt|adoc|json|ya?ml|toml|xml|svg|csv|html?|css)$|(^|\/)(\.[^/]*|[A-Z]+)$/;
const MARKER =
  /\b(bug|buggy|inject\w*|defect|intentional\w*|deliberate\w*|mutat\w+|TODO|FIXME|XXX|HACK)\b/gi;

/** The commits in which a model is likeliest to find a place: small ones that use the probe's words often. */
export async function likelyCommits(
  context: SearchContext,
  probe: Probe,
  request: CaseRequest,
): Promise<LoggedCommit[]> {
  const { history, hidden, commit: named } = context;
  const allowed = request.files
    ? pathTest(request.files)
    : (path: string): boolean => !NOT_CODE.test(path);
  const isCode = ({ path }: LoggedFile): boolean =>
    allowed(path) && !isTestPath(path) && !isSamplePath(path) && !isMachineMade(path);
  const words = (probe.tells ?? probe.mentions ?? []).map((word) => new RegExp(word, "i"));
  const ranked: { commit: LoggedCommit; promise: number }[] = [];
  for await (const batch of readLog(history, [], named ? [named] : undefined)) {
    for (const commit of batch.slice(0, RECENT_COMMITS - ranked.length)) {
      const files = commit.files.filter(({ path }) => !hidden(path));
      const lines = files.filter(isCode).flatMap(({ added }) => added.split("\n"));
      if (lines.length === 0 || request.known?.some((kase) => kase.commit === commit.id && !named))
        continue;
      const apt = guarded(probe, () =>
        lines.filter((line) => words.some((word) => word.test(line))),
      );
      const oversize = Math.floor(sumOf(files, ({ size }) => size) / REVIEWABLE_LINES);
      const promise = (Math.min(apt.length, ENOUGH_LINES) + 1) / (oversize + 1);
      ranked.push({ commit, promise: commit.parent === null ? 0 : promise });
    }
    if (ranked.length >= RECENT_COMMITS) break;
  }
  const ordered =
    request.seed === undefined ? ranked : shuffled(ranked, request.seed, ({ commit }) => commit.id);
  return ordered.sort((a, b) => b.promise - a.promise).map(({ commit }) => commit);
}

/** Holds a model's edits to what a template's must meet. A string says why they fall short. */
export async function siteFrom(
  change: Change,
  probe: Probe,
  { edits, points, defect }: Drafted,
): Promise<Site | string> {
  const changes: FileChange[] = [];
  const anchors: Span[] = [];
  const texts = new Map<string, string>();
  const tells = guarded(probe, () =>
    tellsOf(
      probe,
      {},
      edits.map(({ search }) => search).join("\n"),
      edits.map(({ replace }) => replace).join("\n"),
    ),
  );
  for (const [path, own] of groupBy(edits, ({ file }) => file)) {
    const file = change.files.find((one) => one.path === path);
    const raw = file && (await change.text(path));
    if (!file || !raw || isMachineMade(path) || hasGeneratedHeader(raw))
      return `${path} is no source file that the commit added to`;
    const source = sourceOf(path, raw, file);
    const splices: Splice[] = [];
    for (const [mark, { search, replace }] of own.entries()) {
      const start = onlyPlace(source.text, search);
      if (start < 0) return `its search text is not in ${path} exactly once`;
      if ((replace.match(MARKER)?.length ?? 0) > (search.match(MARKER)?.length ?? 0))
        return "it marks the defect";
      splices.push({ start, end: start + search.length, text: replace, mark });
    }
    if (overlap(splices)) return "its edits overlap";
    // The first edit is the defect; the others may tidy up elsewhere, as a template's do.
    if (changes.length === 0 && !inAddedLines(source, splices.slice(0, 1)))
      return "it edits lines that the commit did not write";
    const edited = spliced(
      { source, text: source.text, marks: splices.map(() => ({ start: 0, end: 0 })) },
      splices,
    );
    if (!stillParses(path, source.text, edited.text)) return `${path} would not parse`;
    const tidy = withoutOrphans(edited, own.map(({ search }) => search).join("\n"));
    const draft: EditedFile | null =
      tidy && guarded(probe, () => withoutTellingComments(tidy, tells));
    if (!draft || !stillParses(path, source.text, draft.text)) return "it would leave a tell";

    const after = source.restore(draft.text);
    const visible = staysInDiff(await change.parentText(file), after, anchorsOf(draft));
    // Only a test that is taken back may vanish from the diff: it is missed at the source.
    if (!visible && changes.length === 0 && !isTestPath(path)) return "it only undoes the commit";
    if (visible) anchors.push(...anchorsOf(draft));
    changes.push({ path, before: raw, after });
    texts.set(path, draft.text);
  }
  for (const { file, code } of points) {
    const inDiff = change.files.some(({ path }) => path === file);
    const text =
      texts.get(file) ?? sourceOf(file, (inDiff && (await change.text(file))) || "").text;
    const start = onlyPlace(text, code);
    if (start >= 0) anchors.push({ file, ...linesOf(text, { start, end: start + code.length }) });
  }
  if (anchors.length === 0) return "nothing of it would stay in the diff";
  return {
    changes,
    anchors,
    defect,
    toldByMessage: guarded(probe, () => gives(tells, change.message)),
  };
}

function onlyPlace(text: string, part: string): number {
  const start = text.indexOf(part);
  return part.trim() && start === text.lastIndexOf(part) ? start : -1;
}
