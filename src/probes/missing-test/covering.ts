// The `covering` variant: takes back the tests that a commit wrote for its change of source.

import { basename, dirname, extname } from "node:path/posix";
import { isDocTest, standsForFolder } from "../../code/languages/all.ts";
import { field } from "../../code/languages/language.ts";
import type { Capture } from "../../code/matches.ts";
import { namesIn } from "../../code/orphans.ts";
import { isCommentLine } from "../../code/removal.ts";
import { lineAt, type Source } from "../../code/source.ts";
import { languageOf, stillParses } from "../../code/syntax.ts";
import type { Change } from "../../git/change.ts";
import type { Touched } from "../../git/log.ts";
import { blocksBetween, type FileChange, newSpan } from "../../git/patch.ts";
import {
  hasGeneratedHeader,
  isMachineMade,
  isSamplePath,
  isTestMaterial,
} from "../../git/path-kinds.ts";
import type { Rejection } from "../../model/case.ts";
import type { Span } from "../../model/finding.ts";
import { sumOf, uniqueBy } from "../../model/lists.ts";
import { oneLine } from "../../model/wording.ts";
import type { Candidate, Site } from "../apply-variant.ts";
import { withSurroundings } from "../lookups.ts";
import { guarded } from "../regex-limit.ts";
import { gives, tellsOf } from "../tells.ts";
import { render } from "../template.ts";
import { changedBranches } from "./branches.ts";
import {
  type ChangedFile,
  inlineTests,
  type Line,
  linesWithin,
  readChangedFile,
} from "./changed-file.ts";
import { parentParses } from "./parent-parses.ts";
import { isNew, keepsOlderLines, withoutTestChanges } from "./revert-tests.ts";

/** What a commit did to the source and the tests of one language. */
interface TestedChange {
  changedFiles: ChangedFile[];
  /** Those of them that are the product's own code. */
  code: ChangedFile[];
  touched: Touched[];
  /** The code in which a branch changed. */
  branching: { changed: ChangedFile; branches: Line[] }[];
}

/** By the language, or else the ending, of the tests. */
const examined = new WeakMap<Change, Map<unknown, Promise<TestedChange | null>>>();

/**
 * False if taking back the tests in these files can give no case. Most commits are ruled out
 * here, before their test files, which are often the largest, are parsed.
 */
export async function mayRemoveTests(change: Change, paths: readonly string[]): Promise<boolean> {
  for (const path of paths) if (await testedChange(change, path)) return true;
  return false;
}

function testedChange(change: Change, testPath: string): Promise<TestedChange | null> {
  const known = examined.get(change) ?? new Map<unknown, Promise<TestedChange | null>>();
  const kind = kindOfFile(testPath);
  const tested = known.get(kind) ?? examine(change, kind);
  examined.set(change, known.set(kind, tested));
  return tested;
}

function kindOfFile(path: string): unknown {
  return languageOf(path) ?? extname(path);
}

/** Null unless a branch of the source changed, and the older tests were left as they were. */
async function examine(change: Change, kind: unknown): Promise<TestedChange | null> {
  const files = change.files.filter(({ path }) => kindOfFile(path) === kind);
  if (!files.some(({ path }) => isProductPath(path))) return null;
  const [listed, ...read] = await Promise.all([
    change.touched?.(),
    ...files.map((file) => readChangedFile(change, file)),
  ]);
  const changedFiles = read.filter((changed) => changed !== null);
  const touched: Touched[] = listed ?? change.files.map((file) => ({ ...file, how: "written" }));
  const canGoBack = ({ path, oldPath, how }: Touched): boolean => {
    if (how !== "written") return how === "moved";
    const changed = changedFiles.find(({ source }) => source.path === path);
    return oldPath === null || (changed !== undefined && keepsOlderLines(changed));
  };
  if (!touched.filter(({ path }) => isTestMaterial(path)).every(canGoBack)) return null;

  const code = changedFiles.filter(({ source }) => isProductCode(source));
  const branching = code
    .map((changed) => ({ changed, branches: changedBranches(changed) }))
    .filter(({ branches }) => branches.length > 0);
  return branching.length > 0 ? { changedFiles, code, touched, branching } : null;
}

/**
 * Takes back all that a commit did to tests, and anchors the gap at the source that they covered.
 * Removing some would be no defect: the rest may cover the change. In the `defect` template, the
 * match is the changed branch.
 */
export async function removeCoveringTests(
  matches: readonly Candidate[],
): Promise<Site | Rejection | null> {
  const tests = matches.map(({ data }) => data.captures.match?.[0] as Capture).filter(isNew);
  const [first] = matches;
  if (!first || tests.length === 0) return null;
  const { change, probe, variant, data } = first;

  const tested = await testedChange(change, first.source.path);
  if (!tested) return null;
  const { changedFiles, code, touched, branching } = tested;
  const covered = branching.filter(({ changed, branches }) => isAbout(tests, changed, branches));
  const branch = covered[0]?.branches[0];
  if (!branch) return null;
  const changes = await takenBack(change, touched, changedFiles, tests);
  if (!changes || changes.some((change) => isStillUsed(change, code))) return null;
  const parses = ({ path, before, after }: FileChange): boolean =>
    changedFiles.some(
      (file) => file.parent.raw === after && file.source.path === path && parentParses(file),
    ) || stillParses(path, before, after);
  if (!changes.every(parses)) return "parse";

  const tells = guarded(probe, () => tellsOf(probe, variant, "", ""));
  const traces = await wordsLeft(change, touched, code);
  if (traces.some(isDocTest)) return null;
  if (guarded(probe, () => traces.some((line) => gives(tells, line)))) return "tell";

  const others = code.filter((changed) => covered.every((entry) => entry.changed !== changed));
  const captures = { ...data.captures, ...withSurroundings({ match: [branch] }) };
  const shortened = (text: string): string => oneLine(text, 100);
  return {
    changes,
    anchors: [
      ...covered.flatMap(({ changed, branches }) => changedCode(changed, changes, branches[0])),
      ...covered.flatMap(({ changed, branches }) => headingsOf(changed, changes, branches)),
      ...others.flatMap((changed) => changedCode(changed, changes)),
      ...changes.flatMap(gapsOf),
    ],
    defect: oneLine(render(variant.defect ?? probe.defect, { ...data, captures }, shortened)),
    toldByMessage: guarded(probe, () => gives(tells, change.message)),
  };
}

function isProductPath(path: string): boolean {
  return !(isTestMaterial(path) || isSamplePath(path) || isMachineMade(path));
}

function isProductCode({ path, text }: Source): boolean {
  return isProductPath(path) && !hasGeneratedHeader(text);
}

/** Whether the tests name the file, a function with a changed branch, or a name that is new there. */
function isAbout(
  tests: readonly Capture[],
  changed: ChangedFile,
  branches: readonly Line[],
): boolean {
  const { source, parent, added } = changed;
  const stem = basename(source.path, extname(source.path)).replace(/^_+|_+$/g, "");
  const module = standsForFolder(stem) ? basename(dirname(source.path)) : stem;
  const owners = branches.map((line) => withSurroundings({ match: [line] }).function?.[0]?.node);
  const older = new Set(namesIn(parent.text));
  const subjects = new Set([
    ...owners.map((owner) => field(owner, "name")?.text()),
    ...added
      .flatMap(({ text }) => namesIn(text))
      .filter((name) => /.[_\p{Lu}]./u.test(name) && !older.has(name)),
  ]);
  const plain = (text: string): string => `/${text.toLowerCase().replace(/[_-]/g, "")}`;
  return tests.some(({ source: { path, text }, start, end }) => {
    return (
      plain(path).includes(plain(module).slice(1)) ||
      text.includes(`/${module}`) ||
      namesIn(text.slice(start, end)).some((name) => name === module || subjects.has(name))
    );
  });
}

/** Null if any of what the commit did to tests has to stay. */
async function takenBack(
  change: Change,
  touched: readonly Touched[],
  changedFiles: readonly ChangedFile[],
  tests: readonly Capture[],
): Promise<FileChange[] | null> {
  const sourceNames = new Set(
    changedFiles
      .filter(({ source }) => isProductCode(source))
      .flatMap((changed) => codeLines(changed).flatMap(({ text }) => namesIn(text))),
  );
  const changes: FileChange[] = [];
  for (const { path, oldPath, how } of touched) {
    const changed = changedFiles.find(({ source }) => source.path === path);
    const inline = !isTestMaterial(path);
    if (how === "moved" || (inline && !changed?.source.language?.inlineTests)) continue;
    const before = how === "written" ? await change.text(path) : null;
    // A patch cannot take out a binary or empty file.
    if (!before) return null;
    if (oldPath === null && !inline) {
      changes.push({ path, before, after: null });
      continue;
    }
    const own = tests.filter(({ source }) => source.path === path);
    const after = changed ? withoutTestChanges(changed, own, inline, sourceNames) : null;
    if (after === null) return null;
    if (after !== before) changes.push({ path, before, after });
  }
  return changes.length > 0 ? changes : null;
}

/** A new file in a folder such as `spec/` or `fixtures/` may be one that the source loads. */
function isStillUsed({ path, after }: FileChange, code: readonly ChangedFile[]): boolean {
  const name = `${basename(dirname(path))}/${basename(path, extname(path))}`;
  const spellings = [name, name.replace("/", ".")];
  const uses = ({ text }: Line): boolean => spellings.some((spelling) => text.includes(spelling));
  return after === null && code.flatMap(codeLines).some(uses);
}

/** The added lines of a source file that are not part of its own tests. */
function codeLines({ source, added }: ChangedFile): Line[] {
  const tests = new Set(linesWithin(added, inlineTests(source)));
  return added.filter((line) => !tests.has(line));
}

/** What the commit still says in words: its comments, and its lines in files that are not code. */
async function wordsLeft(
  change: Change,
  touched: readonly Touched[],
  code: readonly ChangedFile[],
): Promise<string[]> {
  const lines = code
    .flatMap(codeLines)
    .filter(({ source, text }) => isCommentLine({ source, text }, text) || isDocTest(text))
    .map(({ text }) => text);
  for (const file of touched) {
    const { path, how } = file;
    const isCode = languageOf(path) || code.some(({ source }) => source.path === path);
    if (how !== "written" || isCode || isTestMaterial(path) || isMachineMade(path)) continue;
    const older = new Set((await change.parentText(file)).split("\n"));
    const text = (await change.text(path)) ?? "";
    lines.push(...text.split("\n").filter((line) => !older.has(line)));
  }
  return lines;
}

/** Where a source file differs from its parent once the tests are gone; `first` leads. */
function changedCode(changed: ChangedFile, changes: readonly FileChange[], first?: Line): Span[] {
  const { source, parent } = changed;
  const after = changes.find(({ path }) => path === source.path)?.after;
  const blocks = after ? blocksBetween(parent.raw, after) : changed.blocks;
  const lines = (after ?? source.raw).split("\n");
  const holdsFirst = ({ start, end }: Span): number =>
    Number(lines.slice(start - 1, end).some((line) => line.trim() === first?.text));
  return blocks
    .map((block) => within(after ?? source.raw, newSpan(source.path, block)))
    .sort((a, b) => holdsFirst(b) - holdsFirst(a));
}

/** A reviewer often points at the function that lacks a test, however far above the branch it starts. */
function headingsOf(
  { source }: ChangedFile,
  changes: readonly FileChange[],
  branches: readonly Line[],
): Span[] {
  const after = changes.find(({ path }) => path === source.path)?.after;
  const blocks = after ? blocksBetween(source.raw, after) : [];
  const owners = branches.flatMap((line) => withSurroundings({ match: [line] }).function ?? []);
  return uniqueBy(owners, ({ start }) => start).map(({ start }) => {
    const line = lineAt(source.text, start);
    const above = blocks.filter(({ oldStart }) => oldStart < line);
    const moved = line + sumOf(above, ({ oldCount, newCount }) => newCount - oldCount);
    return { file: source.path, start: moved, end: moved };
  });
}

function gapsOf({ path, before, after }: FileChange): Span[] {
  if (!after) return [];
  return blocksBetween(before ?? "", after)
    .filter(({ oldCount, newCount }) => oldCount > newCount)
    .map((block) => within(after, newSpan(path, block)));
}

/** Lines that were removed at the end of a file have no line after them. */
function within(text: string, { file, start, end }: Span): Span {
  const last = lineAt(text, text.length - 1);
  return { file, start: Math.min(start, last), end: Math.min(end, last) };
}
