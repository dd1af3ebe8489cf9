import { listAt, textAt, valueAt } from "../json/json-access.ts";
import { findingAt, type Place, placeAt, printedPath } from "../locations.ts";
import { type Reading, readAs, unreadable } from "../reading.ts";
import type { ReviewedTree } from "../tree.ts";

/** Reads review comments as GitHub's API lists them, or as a new review submits them. */
export function readGithub(value: unknown, tree: ReviewedTree): Reading | null {
  const comments = Array.isArray(value) ? value : listAt(value, "comments");
  const fits = (comment: unknown): boolean =>
    textAt(comment, "path") !== undefined &&
    textAt(comment, "body") !== undefined &&
    valueAt(comment, "title") === undefined &&
    ["line", "original_line", "position", "subject_type"].some((key) => valueAt(comment, key));
  if (comments.length === 0 || !comments.every(fits)) return null;
  const threads = comments
    .filter((comment) => !valueAt(comment, "in_reply_to_id"))
    .map((comment) => ({ comment, place: placeOf(comment, tree) }));
  const unplaced = threads.some(
    ({ comment, place }) => place.line === null && valueAt(comment, "subject_type") !== "file",
  );
  if (unplaced && comments.some((comment) => valueAt(comment, "position"))) {
    return unreadable('a comment gives only its "position" in the diff; have it give a "line"');
  }
  if (unplaced) return null;
  return readAs(
    "github",
    threads.map(({ comment, place }) => findingAt([place], textAt(comment, "body") ?? "")),
  );
}

function placeOf(comment: unknown, tree: ReviewedTree): Place {
  const file = printedPath(textAt(comment, "path") ?? "", tree);
  if (valueAt(comment, "subject_type") === "file") return placeAt(file);
  // `line` is the last line of the range, and null once the comment is outdated.
  const prefix = valueAt(comment, "line") ? "" : "original_";
  const last = valueAt(comment, `${prefix}line`) ?? lastLineOf(textAt(comment, "diff_hunk"));
  return placeAt(file, valueAt(comment, `${prefix}start_line`) ?? last, last);
}

/** A comment's hunk ends on the line that it is about. */
function lastLineOf(hunk = ""): number | null {
  const [header = "", ...rows] = hunk.split("\n");
  const start = /^@@ -[\d,]{1,20} \+(\d{1,9})/.exec(header)?.[1];
  if (start === undefined) return null;
  return Number(start) + Math.max(0, rows.filter((row) => /^[ +]/.test(row)).length - 1);
}
