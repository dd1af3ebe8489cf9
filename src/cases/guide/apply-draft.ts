// Makes a case of the author's edits, which have to meet all that a template's do.

import { extname } from "node:path/posix";
import { withoutOrphans } from "../../code/orphans.ts";
import { linesOf, sourceOf } from "../../code/source.ts";
import { type EditedFile, overlap, type Splice, spliced } from "../../code/splice.ts";
import { languageOf, stillParses } from "../../code/syntax.ts";
import { type Change, changeOf } from "../../git/change.ts";
import { type LoggedCommit, readLog } from "../../git/log.ts";
import type { FileChange } from "../../git/patch.ts";
import { hasGeneratedHeader, isMachineMade, isTestPath } from "../../git/path-kinds.ts";
import type { Case } from "../../model/case.ts";
import type { Span } from "../../model/finding.ts";
import { groupBy } from "../../model/lists.ts";
import type { Probe } from "../../model/probe.ts";
import { oneLine } from "../../model/wording.ts";
import { anchorsOf, inAddedLines, type Site, staysInDiff } from "../../probes/apply-variant.ts";
import { guarded } from "../../probes/regex-limit.ts";
import { gives, tellsOf, withoutTellingComments } from "../../probes/tells.ts";
import { fileFilter } from "../../system/file-filter.ts";
import { pathTest } from "../../system/globs.ts";
import { freeze, subjectOf } from "../freeze.ts";
import { placeOf, type WrittenDraft } from "./draft.ts";
import type { Writing } from "./writing.ts";

/** Words that give a defect away. A call or an annotation, such as `urls.inject`, is only code. */
const MARKER =
  /\b(bug|buggy|TODO|FIXME|XXX|HACK)\b|(?<![.@]|::|->)\b(inject\w*|defect|intentional\w*|deliberate\w*|mutat\w+)\b(?!\()/gi;

/** The case, or why the draft makes none. */
export async function caseFrom(
  { session, context, request, probe }: Writing,
  commit: string,
  draft: WrittenDraft,
): Promise<Case | string> {
  const [first] = draft.edits;
  if (!first) return `the author saw no place for it. ${draft.defect}`.trim();
  if (request.files && !fileFilter(request.files)(first.file))
    return `${first.file} is not among the pass's files`;
  let logged: LoggedCommit | undefined;
  for await (const batch of readLog(context.history, [], [commit])) logged ??= batch[0];
  if (!logged) return "the commit adds no line";
  const change = await changeOf(context.history, logged, pathTest(session.hidden));
  const site = await siteFrom(change, probe, draft);
  if (typeof site === "string") return site;
  if (site.toldByMessage && !request.commit) return "the commit's message names what it removes";
  const result = await context.checks.check(commit, site.changes);
  if (!result.passed) return `checks.${result.check} fails:\n${result.output}`;

  const unparsed = site.changes.find(({ path }) => !languageOf(path) && !path.endsWith(".json"));
  if (unparsed && !result.checked.includes("build")) {
    session.note(
      `There is no grammar here for *${extname(unparsed.path)}, so written edits of such files were not parsed. \`checks.build\` can do that.`,
    );
  }
  const about = {
    origin: "guide" as const,
    probe: probe.id,
    class: probe.class,
    mentions: probe.mentions ?? [],
  };
  const where = { commit, subject: subjectOf(change.message), anchors: site.anchors };
  const proof = draft.proof ? { input: oneLine(draft.input), ...placeOf(draft) } : undefined;
  const passed = { checked: result.checked, ...(unparsed && { unparsed: true as const }) };
  return freeze(
    { ...about, ...where, ...passed, defect: oneLine(draft.defect), proof },
    site.changes,
  );
}

/** Holds a model's edits to what a template's must meet. A string says why they fall short. */
async function siteFrom(
  change: Change,
  probe: Probe,
  { edits, points, defect }: WrittenDraft,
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
    if (!file || !raw) return `${path} is no source file that the commit added to`;
    // A generated file may have to follow the defect, as a schema does its migration.
    if (changes.length === 0 && (isMachineMade(path) || hasGeneratedHeader(raw)))
      return `${path} is generated`;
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
    if (edited.text === source.text) return `its edit changes nothing in ${path}`;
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
