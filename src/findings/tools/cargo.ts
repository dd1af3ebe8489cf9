// Reads the JSON lines of cargo and clippy.

import { listAt, textAt, valueAt } from "../json/json-access.ts";
import { placeAt, printedPath } from "../locations.ts";
import { type Reading, readAs, toolFinding, unreadable } from "../reading.ts";
import type { ReviewedTree } from "../tree.ts";

export function readCargo(events: readonly unknown[], tree: ReviewedTree): Reading | null {
  const fits = (event: unknown): boolean =>
    /^(?:compiler|build)-/.test(textAt(event, "reason") ?? "");
  if (events.length === 0 || !events.every(fits)) return null;
  const findings = events.flatMap((event) => {
    const message = valueAt(event, "message");
    const places = listAt(message, "spans")
      .filter((span) => valueAt(span, "is_primary"))
      .map((span) =>
        placeAt(
          printedPath(textAt(span, "file_name") ?? "", tree),
          valueAt(span, "line_start"),
          valueAt(span, "line_end"),
        ),
      );
    // A message with no place is a tally: "2 warnings emitted".
    if (places.length === 0) return [];
    return toolFinding(places, textAt(message, "message") ?? "", textAt(message, "code", "code"));
  });
  if (findings.length > 0 || valueAt(events.at(-1), "success") === true) {
    return readAs("cargo", findings);
  }
  return unreadable("cargo did not finish its build, and reports nothing about the code");
}
