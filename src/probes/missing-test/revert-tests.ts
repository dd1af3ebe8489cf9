// Gives one file's test code its parent's text back.

import type { SgNode } from "@ast-grep/napi";
import { isImportLine } from "../../code/languages/all.ts";
import { field, kindOf } from "../../code/languages/language.ts";
import { type Capture, nodeAt, rangeOf } from "../../code/matches.ts";
import { namesIn } from "../../code/orphans.ts";
import { isCommentLine, removal } from "../../code/removal.ts";
import { lineAt, type Range, type Source } from "../../code/source.ts";
import { type EditedFile, spliced } from "../../code/splice.ts";
import { type ChangedFile, inlineTests, type Line, linesWithin } from "./changed-file.ts";

// A commit's new tests are removed by giving the test code its parent's text back, so that no
// helper, import or emptied group is left. That is sound only if the older tests were left alone.

/** Whether the commit wrote the line that names a test, a row or a statement. */
export function isNew({ source, start, end }: Range & { source: Source }): boolean {
  const naming = /^(?![ \t]*(?:@|#\[))[^\p{L}\d\n]*[\p{L}\d]/mu.exec(source.text.slice(start, end));
  return source.isAdded(lineAt(source.text, start + (naming?.index ?? 0)));
}

/**
 * The file as it would be had the commit written no tests in it; `tests` are its new ones. Null if
 * the commit adapted older tests: they cover the change, or would fail without their edits.
 */
export function withoutTestChanges(
  changed: ChangedFile,
  tests: readonly Capture[],
  inline: boolean,
  sourceNames: ReadonlySet<string>,
): string | null {
  const { source, parent } = changed;
  const [older, newer] = inline ? [inlineTests(parent), inlineTests(source)] : [];
  const removed = older ? linesWithin(changed.removed, older) : changed.removed;
  const added = newer ? linesWithin(changed.added, newer) : changed.added;
  if (!keepsOlderLines({ parent, removed, added })) return null;
  const repeated = repeatedLastLine({ parent, removed, added });
  if (
    !added.every((line) => line === repeated || servesNewTests(line, changed, tests, sourceNames))
  )
    return null;
  return older && newer ? withOlderTests(source, older, newer) : parent.raw;
}

type Lines = Pick<ChangedFile, "parent" | "removed" | "added">;

/** Whether all that the older lines said is still there. It needs no parsing. */
export function keepsOlderLines(lines: Lines): boolean {
  const { parent, removed, added } = lines;
  const repeated = repeatedLastLine(lines);
  return removed.every(
    (line) => (repeated && line.end === parent.text.length) || isOnlyExtended(line, added),
  );
}

/** A last line without a newline shows as removed and added again once anything follows it. */
function repeatedLastLine({ parent, removed, added }: Lines): Line | undefined {
  const last = removed.find(({ end }) => end === parent.text.length);
  return added.find(({ text }) => text === last?.text);
}

/** Whether a removed line only gained a comma or an imported name, or was mere punctuation. */
function isOnlyExtended({ text }: Line, added: readonly Line[]): boolean {
  const tokensOf = (line: string): string[] => line.match(/"[^"]*"|'[^']*'|[\p{L}\d_.]+/gu) ?? [];
  const tokens = tokensOf(text);
  if (tokens.length === 0 || added.some((line) => line.text === `${text},`)) return true;
  const written = new Set(added.flatMap((line) => tokensOf(line.text)));
  return isImportLine(text) && tokens.every((token) => written.has(token));
}

function servesNewTests(
  line: Line,
  { source, blocks }: ChangedFile,
  tests: readonly Capture[],
  sourceNames: ReadonlySet<string>,
): boolean {
  if (namesIn(line.text).length === 0 && !/\d/.test(line.text)) return true;
  if (tests.some(({ start, end }) => start < line.end && line.start < end)) return true;
  if (isImportLine(line.text) || isCommentLine({ source, text: source.text }, line.text))
    return true;

  const node = nodeAt({ source, start: line.start, end: line.start + 1 });
  if (!node || !source.language) {
    // With no grammar to go by, the line must have been inserted together with a test.
    const starts = tests.map(({ start }) => lineAt(source.text, start));
    return blocks.some(({ newStart, newCount }) => {
      const holds = (number: number): boolean => newStart <= number && number < newStart + newCount;
      return holds(line.number) && starts.some(holds);
    });
  }

  const { blockKinds, functionKinds, namedFunctionKinds, imports } = source.language;
  const around = [node, ...node.ancestors()];
  const statements = around.filter((_, index) => blockKinds.includes(kindOf(around[index + 1])));
  const written = (step: SgNode): boolean => isNew({ source, ...rangeOf(step) });
  const [own] = statements;
  if (!own || imports.kinds.includes(kindOf(own))) return true;
  // The line is a new argument or field in an older statement, which an older test then needs.
  if (!written(own)) return false;
  // A new method of a test double: the changed source calls it, so older tests need it too.
  const name = namedFunctionKinds.includes(kindOf(own)) && field(own, "name")?.text();
  if (name && sourceNames.has(name)) return false;
  // New set-up in an older function serves the older tests, unless that function has new ones too.
  const older = around.find((step) => functionKinds.includes(kindOf(step)) && !written(step));
  const { start = 0, end = 0 } = older ? rangeOf(older) : {};
  return !older || tests.some((test) => start <= test.start && test.end <= end);
}

function withOlderTests(
  source: Source,
  older: readonly SgNode[],
  newer: readonly SgNode[],
): string {
  const heading = (node: SgNode): string => node.text().split("\n", 1)[0] ?? "";
  let file: EditedFile = { source, text: source.text, marks: [] };
  const left = [...older];
  for (const node of newer.toReversed()) {
    const index = left.findLastIndex((old) => heading(old) === heading(node));
    const text = index < 0 ? undefined : left.splice(index, 1)[0]?.text();
    if (text === node.text()) continue;
    const range = rangeOf(node);
    const splice = text === undefined ? removal(file, range) : { ...range, text };
    file = text === undefined ? spliced(file, [splice]) : verbatim(file, splice);
  }
  return source.restore(file.text);
}

/** Unlike `spliced`, this leaves the line endings of the text that it puts in as they are. */
function verbatim(file: EditedFile, { start, end, text }: Range & { text: string }): EditedFile {
  return { ...file, text: file.text.slice(0, start) + text + file.text.slice(end) };
}
