import { textAt, valueAt } from "../json/json-access.ts";
import { findingAt, placeAt, printedPath } from "../locations.ts";
import { type Reading, readAs, withRule } from "../reading.ts";
import type { ReviewedTree } from "../tree.ts";

/** Reads ruff's `json`, or one line of its `json-lines`. */
export function readRuff(value: unknown, tree: ReviewedTree): Reading | null {
  const entries: unknown[] = Array.isArray(value) ? value : [value];
  const fits = (entry: unknown): boolean =>
    textAt(entry, "filename") !== undefined && valueAt(entry, "location", "row") !== undefined;
  if (entries.length === 0 || !entries.every(fits)) return null;
  const findings = entries.map((entry) => {
    const file = printedPath(textAt(entry, "filename") ?? "", tree);
    return findingAt(
      [placeAt(file, valueAt(entry, "location", "row"), valueAt(entry, "end_location", "row"))],
      withRule(textAt(entry, "message") ?? "", textAt(entry, "code")),
    );
  });
  return readAs("ruff", findings);
}
