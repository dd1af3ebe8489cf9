// Reads reviews and their comments as GitHub's API lists them, or as a new review submits them.

import { listAt, textAt, valueAt } from "../json/json-access.ts";
import { findingAt, type Place, placeAt, printedPath } from "../locations.ts";
import { joined, type Reading, readAs, unreadable } from "../reading.ts";
import type { ReviewedTree } from "../tree.ts";

/** Far beyond any pull request. Each body is split as prose, which is costly. */
const MOST_BODIES = 200;

export function readGithub(
  value: unknown,
  tree: ReviewedTree,
  read: (body: string) => Reading,
): Reading | null {
  const entries = [value]
    .flat()
    .flatMap((each) => [each, ...listAt(each, "reviews"), ...listAt(each, "comments")]);
  const reviews = entries.filter(isReview);
  const rest = entries.filter((each) => !isReview(each) && !isList(each));
  const inline = rest.length > 0 ? readComments(rest, tree) : undefined;
  if (inline === null || (reviews.length === 0 && !inline)) return null;
  const bodies = reviews.flatMap((review) => textAt(review, "body")?.trim() || []);
  const parts = [...(inline ? [inline] : []), ...bodies.slice(0, MOST_BODIES).map(read)];
  if (parts.length > 0 && bodies.length <= MOST_BODIES) return joined(parts);
  // A review with no body has its comments elsewhere, unless it approves.
  const approves = (review: unknown): boolean =>
    /^APPROVE/.test(textAt(review, "state") ?? textAt(review, "event") ?? "");
  return bodies.length === 0 && reviews.every(approves) ? readAs("github", []) : null;
}

/** A review or a comment on the whole pull request: a body, and no place of its own. */
function isReview(entry: unknown): boolean {
  const has = (key: string): boolean => valueAt(entry, key) !== undefined;
  const marked = ["user", "author", "state", "event", "comments"].some(has);
  return typeof valueAt(entry, "body") === "string" && marked && !["path", "file"].some(has);
}

function isList(entry: unknown): boolean {
  return ["reviews", "comments"].some((key) => listAt(entry, key).length > 0);
}

function readComments(comments: readonly unknown[], tree: ReviewedTree): Reading | null {
  const fits = (comment: unknown): boolean =>
    textAt(comment, "path") !== undefined &&
    textAt(comment, "body") !== undefined &&
    valueAt(comment, "title") === undefined &&
    ["line", "original_line", "position", "subject_type"].some((key) => valueAt(comment, key));
  if (!comments.every(fits)) return null;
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
