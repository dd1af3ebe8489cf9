// Makes, reads and applies patches, and maps lines from one side to the other.

import { applyPatch, parsePatch, type StructuredPatch, structuredPatch } from "diff";
import type { Span } from "../model/finding.ts";
import { quotePath, unquotePath } from "./git.ts";

/** A text file before and after an edit; null where it does not exist. */
export interface FileChange {
  path: string;
  before: string | null;
  after: string | null;
}

/** One run of changed lines. A count of 0 means that the run lies just before line `start`. */
export interface Block {
  oldStart: number;
  oldCount: number;
  newStart: number;
  newCount: number;
}

export interface FilePatch {
  path: string;
  /** Null for a new file. */
  oldPath: string | null;
  deleted: boolean;
  blocks: Block[];
  /** This file's part of the diff. */
  text: string;
}

/** A diff that `git apply` takes. */
export function makePatch(changes: readonly FileChange[]): string {
  return changes.map(filePatch).join("");
}

function filePatch({ path, before, after }: FileChange): string {
  const [a, b] = ["a", "b"].map((side) => {
    const quoted = quotePath(`${side}/${path}`);
    return quoted.includes("\\") ? quoted : `${side}/${path}`;
  });
  const tab = path.includes(" ") ? "\t" : "";
  const { hunks } = structuredPatch("", "", before ?? "", after ?? "", "", "", { context: 3 });
  const range = (start: number, count: number): string => `${count ? start : start - 1},${count}`;
  return [
    `diff --git ${a} ${b}`,
    ...(before === null ? ["new file mode 100644"] : []),
    ...(after === null ? ["deleted file mode 100644"] : []),
    `--- ${before === null ? "/dev/null" : a + tab}`,
    `+++ ${after === null ? "/dev/null" : b + tab}`,
    ...hunks.flatMap((hunk) => [
      `@@ -${range(hunk.oldStart, hunk.oldLines)} +${range(hunk.newStart, hunk.newLines)} @@`,
      ...hunk.lines,
    ]),
    "",
  ].join("\n");
}

/** The files of a git diff whose lines changed. */
export function readPatch(diff: string): FilePatch[] {
  return diff.split(/(?<=\n)(?=diff --git )/).flatMap((text) => {
    const paths = pathsOf(text);
    return paths ? [{ ...paths, blocks: blocksOf(text), text }] : [];
  });
}

/** The paths in the header of one file's diff; null if no line of it changed. */
export function pathsOf(text: string): Pick<FilePatch, "path" | "oldPath" | "deleted"> | null {
  const [, from, to] = /\n--- ([^\n\t]+)\t?\n\+\+\+ ([^\n\t]+)\t?\n@@/.exec(text) ?? [];
  if (!from || !to) return null;
  const oldPath = from === "/dev/null" ? null : unquotePath(from).slice(2);
  const deleted = to === "/dev/null";
  return { path: deleted ? (oldPath ?? "") : unquotePath(to).slice(2), oldPath, deleted };
}

export function blocksOf(text: string): Block[] {
  const blocks: Block[] = [];
  let oldLine = 0;
  let newLine = 0;
  let open: Block | undefined;
  const hunks = text.indexOf("\n@@");
  for (const line of hunks < 0 ? [] : text.slice(hunks + 1).split("\n")) {
    const [sign] = line;
    if (sign === "@") {
      const [, a, aCount, b, bCount] = /^@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))?/.exec(line) ?? [];
      oldLine = Number(a) + (aCount === "0" ? 1 : 0);
      newLine = Number(b) + (bCount === "0" ? 1 : 0);
      open = undefined;
    } else if (sign === "+" || sign === "-") {
      if (!open) {
        open = { oldStart: oldLine, oldCount: 0, newStart: newLine, newCount: 0 };
        blocks.push(open);
      }
      if (sign === "+") newLine = open.newStart + ++open.newCount;
      else oldLine = open.oldStart + ++open.oldCount;
    } else if (sign === " ") {
      oldLine++;
      newLine++;
      open = undefined;
    }
  }
  return blocks;
}

/** The blocks in which two texts differ. */
export function blocksBetween(before: string, after: string): Block[] {
  return blocksOf(filePatch({ path: "f", before, after }));
}

/** The file's text after its part of a frozen patch; null if the patch deletes it. */
export function patched(before: string, { path, text, deleted }: FilePatch): string | null {
  if (deleted) return null;
  const [hunks] = parsePatch(`--- a\n+++ b${text.slice(text.indexOf("\n@@"))}`);
  const after = applyPatch(before, hunks as StructuredPatch, { autoConvertLineEndings: false });
  if (after === false) throw new Error(`The patch of a case does not fit ${path}.`);
  return after;
}

/** The lines of the new side that a block changed; for a removal, the line that took its place. */
export function newSpan(file: string, { newStart, newCount }: Block): Span {
  return { file, start: newStart, end: newStart + Math.max(newCount, 1) - 1 };
}

export function changedSpans(files: readonly FilePatch[]): Span[] {
  return files.flatMap(({ path, blocks }) => blocks.map((block) => newSpan(path, block)));
}

/** Where a line of the patched file was before the patch. A changed line maps to its block's start. */
export function originalLine(blocks: readonly Block[], line: number): number {
  const block = blocks.findLast(({ newStart }) => newStart <= line);
  if (!block) return line;
  const past = line - (block.newStart + block.newCount);
  return past < 0 ? block.oldStart : block.oldStart + block.oldCount + past;
}

/** Where a span was before the patch, with the lines that the patch took from it. */
export function originalSpan(files: readonly FilePatch[], span: Span): Span {
  const blocks = files.find(({ path }) => path === span.file)?.blocks ?? [];
  const touched = blocks.filter((block) => {
    const { start, end } = newSpan(span.file, block);
    return start <= span.end && span.start <= end;
  });
  const lines = [
    originalLine(blocks, span.start),
    originalLine(blocks, span.end),
    ...touched.flatMap(({ oldStart, oldCount }) => [
      oldStart,
      oldStart + Math.max(oldCount, 1) - 1,
    ]),
  ];
  return { file: span.file, start: Math.min(...lines), end: Math.max(...lines) };
}
