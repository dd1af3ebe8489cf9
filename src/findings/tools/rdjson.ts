import type { Finding } from "../../model/finding.ts";
import { isObject, listAt, textAt, valueAt } from "../json/json-access.ts";
import { findingAt, type Place, placeAt, printedPath } from "../locations.ts";
import { type Reading, readAs, withRule } from "../reading.ts";
import type { ReviewedTree } from "../tree.ts";

/** Reads reviewdog's format: a whole result, or one line of rdjsonl. */
export function readRdjson(value: unknown, tree: ReviewedTree): Reading | null {
  if (isLocated(value)) return readAs("rdjsonl", [findingOf(value, tree)]);
  const diagnostics = listAt(value, "diagnostics");
  if (diagnostics.length === 0) return isClean(value) ? readAs("rdjson", []) : null;
  const fits = (each: unknown): boolean =>
    isLocated(each) || (textAt(each, "message") !== undefined && !valueAt(each, "location"));
  if (!diagnostics.some(isLocated) || !diagnostics.every(fits)) return null;
  return readAs(
    "rdjson",
    diagnostics.map((each) => findingOf(each, tree)),
  );
}

/** Protocol buffers leave an empty list out, so a clean result may hold only the tool's name. */
function isClean(value: unknown): boolean {
  if (!isObject(value) || textAt(value, "source", "name") === undefined) return false;
  return Object.keys(value).every((key) => ["source", "severity", "diagnostics"].includes(key));
}

function isLocated(diagnostic: unknown): boolean {
  const location = valueAt(diagnostic, "location");
  if (!isObject(location) || textAt(location, "path") === undefined) return false;
  const { path: _, range, ...others } = location;
  const ranged = range === undefined || isObject(valueAt(range, "start"));
  const worded = textAt(diagnostic, "message") ?? valueAt(diagnostic, "suggestions");
  return ranged && worded !== undefined && Object.keys(others).length === 0;
}

function findingOf(diagnostic: unknown, tree: ReviewedTree): Finding {
  const related = ["related_locations", "relatedLocations"].flatMap((key) =>
    listAt(diagnostic, key),
  );
  return findingAt(
    [diagnostic, ...related].flatMap((each) => placeOf(valueAt(each, "location"), tree)),
    withRule(textAt(diagnostic, "message") ?? "", textAt(diagnostic, "code", "value")),
  );
}

function placeOf(location: unknown, tree: ReviewedTree): Place[] {
  const path = textAt(location, "path");
  if (path === undefined) return [];
  const end = valueAt(location, "range", "end");
  // The end is exclusive: one at column 1 takes in nothing of its line.
  const last = valueAt(end, "line");
  const endLine = typeof last === "number" && valueAt(end, "column") === 1 ? last - 1 : last;
  return [placeAt(printedPath(path, tree), valueAt(location, "range", "start", "line"), endLine)];
}
