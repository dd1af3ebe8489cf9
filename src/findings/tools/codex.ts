import { listAt, textAt, valueAt } from "../json/json-access.ts";
import { findingAt, placeAt, printedPath } from "../locations.ts";
import { type Reading, readAs } from "../reading.ts";
import type { ReviewedTree } from "../tree.ts";

/** Reads the review schema of Codex, where each finding has a `code_location`. */
export function readCodex(value: unknown, tree: ReviewedTree): Reading | null {
  const entries = listAt(value, "findings");
  const pathOf = (entry: unknown): string | undefined =>
    textAt(entry, "code_location", "absolute_file_path");
  const fits = (entry: unknown): boolean =>
    pathOf(entry) !== undefined && textAt(entry, "body") !== undefined;
  if (entries.length === 0 || !entries.every(fits)) return null;
  const findings = entries.map((entry) => {
    const range = valueAt(entry, "code_location", "line_range");
    const file = printedPath(pathOf(entry) ?? "", tree);
    return findingAt(
      [placeAt(file, valueAt(range, "start"), valueAt(range, "end"))],
      [textAt(entry, "title"), textAt(entry, "body")].filter(Boolean).join("\n"),
    );
  });
  return readAs("codex", findings);
}
