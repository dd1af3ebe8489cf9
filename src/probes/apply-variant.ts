// Writes a variant's defect at one match, and checks that it parses and leaves no tell.

import { withImport } from "../code/imports.ts";
import { withoutOrphans } from "../code/orphans.ts";
import { lineAt, linesOf, type Range, type Source } from "../code/source.ts";
import { type EditedFile, overlap, type Splice, spliced } from "../code/splice.ts";
import { stillParses } from "../code/syntax.ts";
import type { Change } from "../git/change.ts";
import type { LoggedFile } from "../git/log.ts";
import { blocksBetween, type FileChange, newSpan } from "../git/patch.ts";
import type { Rejection } from "../model/case.ts";
import type { Span } from "../model/finding.ts";
import { uniqueBy } from "../model/lists.ts";
import { near } from "../model/near.ts";
import type { Probe, Variant } from "../model/probe.ts";
import { oneLine } from "../model/wording.ts";
import { splicesOf } from "./edits.ts";
import { guarded } from "./regex-limit.ts";
import { gives, tellsOf, withoutTellingComments } from "./tells.ts";
import { type Data, render } from "./template.ts";

/** A defect, written into a commit's files. */
export interface Site {
  changes: FileChange[];
  anchors: Span[];
  defect: string;
  /** The commit's message names what was removed. */
  toldByMessage: boolean;
}

/** A match that meets its variant's conditions. */
export interface Candidate {
  probe: Probe;
  variant: Variant;
  change: Change;
  file: LoggedFile;
  source: Source;
  data: Data;
}

/** A longer match is anchored at its first line and its edits, not as a whole. */
const WHOLE_ANCHOR_LINES = 12;

/** Writes the defect. Null if the edit does not fit there, or changes lines that the commit did not add. */
export async function applyVariant(candidate: Candidate): Promise<Site | Rejection | null> {
  const { probe, variant, change, file, source, data } = candidate;
  const [main, ...others] = [variant, ...(variant.edits ?? [])].map((edit) =>
    splicesOf(edit, data, source),
  );
  if (!main || !others.every((splices) => splices !== null) || !inAddedLines(source, main))
    return null;
  const splices = [...main, ...others.flat()];
  if (overlap(splices)) return null;

  const removed = splices.map(({ start, end }) => source.text.slice(start, end)).join("\n");
  const inserted = splices.map(({ text }) => text).join("\n");
  let injected: EditedFile | null = edited(candidate, splices);
  const imports = (variant.imports ?? []).map((line) => render(line, data)).filter(Boolean);
  injected = imports.reduce(withImport, injected);
  if (!stillParses(source.path, source.text, injected.text)) return "parse";

  const checked = injected.text;
  const tells = guarded(probe, () => tellsOf(probe, variant, removed, inserted));
  const tidy = withoutOrphans(injected, lostBy(splices, source));
  injected = tidy && guarded(probe, () => withoutTellingComments(tidy, tells));
  // An edit that only inserts may not remove a comment: it is still true, and may ask for that code.
  if (!injected || (removed.trim() === "" && injected.text !== tidy?.text)) return "tell";
  if (injected.text !== checked && !stillParses(source.path, source.text, injected.text))
    return "parse";

  const after = source.restore(injected.text);
  if (after === source.raw) return null;
  const anchors = anchorsOf(injected);
  if (!staysInDiff(await change.parentText(file), after, anchors.slice(0, main.length)))
    return null;
  return {
    changes: [{ path: source.path, before: source.raw, after }],
    anchors: uniqueBy(anchors, ({ start, end }) => `${start} ${end}`),
    defect: describe(candidate),
    toldByMessage: guarded(probe, () => gives(tells, change.message)),
  };
}

/** The code that is gone. Code that is only wrapped in more leaves no name unused, so it is left out. */
function lostBy(splices: readonly Splice[], source: Source): string {
  const tokens = (code: string): string => ` ${code.match(/[\p{L}\d_$]+|\S/gu)?.join(" ")} `;
  return splices
    .map(({ start, end, text }) => {
      const old = source.text.slice(start, end);
      return tokens(text).includes(tokens(old)) ? "" : old;
    })
    .join("\n");
}

export function describe({
  probe,
  variant,
  data,
}: Pick<Candidate, "probe" | "variant" | "data">): string {
  const template = variant.defect ?? probe.defect;
  // A name that only another variant captures is shown as "…", unless the template has conditions.
  const names = /\{\{~?[#^]/.test(template) ? null : template.match(/(?<=\{\{)\w+(?=\}\})/g);
  const vars = { ...Object.fromEntries((names ?? []).map((name) => [name, "…"])), ...data.vars };
  return oneLine(render(template, { ...data, vars }, (text) => oneLine(text, 60)));
}

/** Whether the commit added every line that the splices change, or one beside each insertion. */
export function inAddedLines(source: Source, splices: readonly Splice[]): boolean {
  const bare = (text: string): string => text.replace(/^[ \t]+/gm, "");
  const { text } = spliced({ source, text: source.text, marks: [] }, splices);
  const lines = source.text.split("\n");
  const blocks = blocksBetween(bare(source.text), bare(text));
  const own = (line: number): boolean => source.isAdded(line) || !lines[line - 1]?.trim();
  return (
    blocks.length > 0 &&
    blocks.every(({ oldStart, oldCount }) =>
      oldCount === 0
        ? source.isAdded(oldStart) || source.isAdded(oldStart - 1)
        : Array.from({ length: oldCount }, (_, index) => oldStart + index).every(own),
    )
  );
}

/** The file after the splices, marked at each of them, in order, then at the match and `anchors`. */
function edited({ source, variant, data }: Candidate, splices: readonly Splice[]): EditedFile {
  const { text } = source;
  const places = ["match", ...(variant.anchors ?? [])]
    .flatMap((name) => data.captures[name] ?? [])
    .filter((capture) => capture.source === source)
    .map(({ start, end }): Range => {
      const lines = linesOf(text, { start, end });
      return { start, end: lines.end - lines.start < WHOLE_ANCHOR_LINES ? end : start };
    });
  const marking = splices.map((splice, mark) => ({ ...splice, mark }));
  const marks = [...splices.map(() => ({ start: 0, end: 0 })), ...places];
  return spliced({ source, text, marks }, marking);
}

export function anchorsOf({ source, text, marks }: EditedFile): Span[] {
  const last = lineAt(text, text.length - 1);
  return marks.map((mark) => {
    const { start, end } = linesOf(text, mark);
    return { file: source.path, start: Math.min(start, last), end: Math.min(end, last) };
  });
}

/** An edit that only undoes the commit's own change leaves the reviewer nothing to see. */
export function staysInDiff(parent: string, injected: string, anchors: readonly Span[]): boolean {
  return blocksBetween(parent, injected).some((block) =>
    anchors.some((anchor) => near(anchor, newSpan(anchor.file, block), 1)),
  );
}
