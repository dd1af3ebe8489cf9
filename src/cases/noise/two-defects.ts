// Finds a commit with sites for two defects, and makes one case of both.

import { isCommentLine } from "../../code/removal.ts";
import { sourceOf } from "../../code/source.ts";
import { languageOf, stillParses } from "../../code/syntax.ts";
import { changeOf } from "../../git/change.ts";
import { readText } from "../../git/history.ts";
import { readLog } from "../../git/log.ts";
import {
  blocksBetween,
  type FileChange,
  originalLine,
  patched,
  readPatch,
} from "../../git/patch.ts";
import { isMachineMade } from "../../git/path-kinds.ts";
import { type Case, NOISE } from "../../model/case.ts";
import type { Span } from "../../model/finding.ts";
import { near } from "../../model/near.ts";
import type { SearchContext } from "../context.ts";
import { freeze } from "../freeze.ts";
import type { CaseRequest } from "../source.ts";
import { search } from "../template/search.ts";
import type { Searched } from "../template/searched.ts";
import { type Line, listing, type Real } from "./finding-list.ts";

/** Defects closer than this would read as one, and their patches would share context. */
const APART_LINES = 8;
const SECOND_SITES = 6;

/** Cases for a triage pass: commits with two defects from `request.probes`, and findings on them. */
export async function* noiseCases(
  context: SearchContext,
  request: CaseRequest,
): AsyncGenerator<Case> {
  let found = 0;
  const tried = new Set(request.known?.map(({ commit }) => commit));
  // Not every commit with one site has a second, so the search widens until enough have.
  for (let count = 2 * request.count + tried.size; ; count *= 4) {
    const [{ cases: firsts }] = (await search(context, [{ ...request, count, known: [] }])) as [
      Searched,
    ];
    for (const first of firsts) {
      if (tried.has(first.commit)) continue;
      tried.add(first.commit);
      const kase = await withSecond(context, request, first);
      if (!kase) continue;
      yield kase;
      if (++found === request.count) return;
    }
    if (firsts.length < count) return;
  }
}

async function withSecond(
  context: SearchContext,
  request: CaseRequest,
  first: Case,
): Promise<Case | null> {
  const more = { ...request, count: SECOND_SITES, known: [first] };
  const [{ cases }] = (await search({ ...context, commit: first.commit }, [more])) as [Searched];
  const apart = cases.filter(
    ({ controlAnchors, defect }) =>
      defect !== first.defect &&
      !controlAnchors.some((a) => first.controlAnchors.some((b) => near(a, b, APART_LINES))),
  );
  const sameClass = (kase: Case): number => Number(kase.class === first.class);
  for (const second of apart.toSorted((a, b) => sameClass(a) - sameClass(b))) {
    const kase = await combined(context, [first, second], request.seed ?? "");
    if (kase) return kase;
  }
  return null;
}

async function combined(
  context: SearchContext,
  pair: [Case, Case],
  seed: string,
): Promise<Case | null> {
  const [{ commit, subject }] = pair;
  const changes = await applied(context, pair);
  if (!changes?.every(({ path, before, after }) => stillParses(path, before, after))) return null;

  const reals: Real[] = [];
  for (const kase of pair) {
    const { file, start } = kase.anchors[0] as Span;
    const textIn = (all: FileChange[] | null): string =>
      all?.find(({ path }) => path === file)?.after ?? "";
    const both = textIn(changes);
    const line = originalLine(blocksBetween(both, textIn(await applied(context, [kase]))), start);
    reals.push({
      file,
      line,
      code: both.split("\n")[line - 1]?.trim() ?? "",
      class: kase.class,
      defect: kase.defect,
    });
  }
  const anchors = reals.map(({ file, line }) => ({ file, start: line, end: line }));
  const lines = (await addedCode(context, commit, changes)).filter(
    ({ file, line }) =>
      !anchors.some((anchor) => near(anchor, { file, start: line, end: line }, 1)),
  );
  const listed = listing(reals as [Real, Real], lines, `${commit} ${seed}`);
  const result = listed && (await context.checks.check(commit, changes));
  if (!listed || !result?.passed) return null;
  const defect = `Two of ${listed.length} findings are real: ${pair.map((kase) => kase.defect).join(" ")}`;
  const about = { origin: "template" as const, probe: NOISE, class: NOISE, commit, subject };
  return freeze(
    { ...about, defect, mentions: [], anchors, checked: result.checked, listed },
    changes,
  );
}

/** The files with every case's patch applied; null if the patches clash. */
async function applied(
  { history }: SearchContext,
  cases: readonly Case[],
): Promise<FileChange[] | null> {
  const changes = new Map<string, FileChange>();
  for (const { commit, patch } of cases) {
    for (const file of readPatch(patch)) {
      const { path } = file;
      const before = await readText(history, `${commit}:${path}`);
      try {
        changes.set(path, {
          path,
          before,
          after: patched(changes.get(path)?.after ?? before ?? "", file),
        });
      } catch {
        return null;
      }
    }
  }
  return [...changes.values()];
}

/** The lines of code that the reviewer sees as added. */
async function addedCode(
  { history, hidden }: SearchContext,
  commit: string,
  changes: readonly FileChange[],
): Promise<Line[]> {
  const lines: Line[] = [];
  for await (const [logged] of readLog(history, [], [commit])) {
    const change = logged && (await changeOf(history, logged, hidden));
    for (const file of change?.files ?? []) {
      const edited = changes.find(({ path }) => path === file.path);
      if (!change || (!edited && (!languageOf(file.path) || isMachineMade(file.path)))) continue;
      const text = edited?.after ?? (await change.text(file.path)) ?? "";
      const all = text.split("\n");
      const source = sourceOf(file.path, text);
      for (const { newStart, newCount } of blocksBetween(await change.parentText(file), text)) {
        for (let line = newStart; line < newStart + newCount; line++) {
          const code = all[line - 1] ?? "";
          if (!isCommentLine({ source, text }, code)) lines.push({ file: file.path, line, code });
        }
      }
    }
  }
  return lines.filter(
    ({ code }) => /\w{3}.*[=(]/.test(code) && !/^\s*(import|from|use)\b/.test(code),
  );
}
