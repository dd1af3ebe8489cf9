// Finds the comments and messages that would give a defect away, and removes those that can go.

import { closest } from "../code/languages/language.ts";
import { nodeAt, rangeOf } from "../code/matches.ts";
import { isCommentLine, leadingStart, removal, withoutLines } from "../code/removal.ts";
import { lineEnd, lineStart, linesOf, type Range, sourceOf } from "../code/source.ts";
import { type EditedFile, spliced } from "../code/splice.ts";
import type { Probe, Variant } from "../model/probe.ts";

/** How far a comment counts as being about the defect, where there is no function to go by. */
const NEARBY_LINES = 10;

/** What must not be said near the defect: by default, the `mentions` that the edit took away. */
export function tellsOf(
  probe: Probe,
  variant: Pick<Variant, "tells">,
  removed: string,
  inserted: string,
): RegExp[] {
  const patterns = (list: readonly string[]): RegExp[] =>
    list.map((pattern) => new RegExp(pattern, "i"));
  const stated = variant.tells ?? probe.tells;
  if (stated) return patterns(stated);
  return patterns(probe.mentions ?? []).filter(
    (word) => word.test(removed) && !word.test(inserted),
  );
}

export function gives(tells: readonly RegExp[], text: string): boolean {
  return tells.some((tell) => tell.test(text));
}

/**
 * Removes the commit's own comments on and above the edited statement that name what is gone.
 * Null if another comment nearby names it too.
 */
export function withoutTellingComments(
  edited: EditedFile,
  tells: readonly RegExp[],
): EditedFile | null {
  if (tells.length === 0) return edited;
  let file = edited;
  for (let index = 0; index < file.marks.length; index++) {
    const { text, source } = file;
    const { start } = file.marks[index] as Range;
    const top = leadingStart(
      file,
      start,
      (line) => source.isAddedText(line) && isCommentLine(file, line),
    );
    const above = { start: top, end: lineStart(text, start) };
    const line = text.slice(above.end, lineEnd(text, start)).trimEnd();
    const beside = commentsIn(file, { start, end: above.end + line.length }).filter(
      (c) => c.start > start && gives(tells, text.slice(c.start, c.end)),
    );
    file = spliced(file, [
      ...(gives(tells, text.slice(above.start, above.end)) ? [withoutLines(text, above)] : []),
      ...beside.map((comment) => removal(file, comment)),
    ]);
  }
  const left = commentsIn(file, neighbourhood(file));
  return left.some(({ start, end }) => gives(tells, file.text.slice(start, end))) ? null : file;
}

/** The function around the defect with its documentation, or else the lines nearby. */
function neighbourhood(file: EditedFile): Range {
  const { text } = file;
  const source = sourceOf(file.source.path, text);
  const site = file.marks[0] as Range;
  const node = nodeAt({ source, ...site });
  const around = node && closest(node, source.language?.functionKinds ?? []);
  if (around) return { start: leadingStart(file, rangeOf(around).start), end: rangeOf(around).end };
  const { start, end } = linesOf(text, site);
  const offset = (line: number): number => text.split("\n", Math.max(line, 0)).join("\n").length;
  return { start: offset(start - NEARBY_LINES - 1), end: offset(end + NEARBY_LINES) };
}

function commentsIn(file: EditedFile, { start, end }: Range): Range[] {
  const syntax = sourceOf(file.source.path, file.text).syntax();
  const comments = syntax
    ? syntax.language.comments(syntax.root).map(rangeOf)
    : [...file.text.matchAll(/(?<=^|[ \t])(?:#|\/\/|--) .*/gm)].map(({ index, 0: text }) => ({
        start: index,
        end: index + text.length,
      }));
  return comments.filter((comment) => start <= comment.start && comment.start < end);
}
