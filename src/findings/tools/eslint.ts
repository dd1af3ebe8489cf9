// Reads ESLint's `json` and `json-with-metadata`.

import { listAt, textAt, valueAt } from "../json/json-access.ts";
import { placeAt, printedPath } from "../locations.ts";
import { type Reading, readAs, toolFinding } from "../reading.ts";
import type { ReviewedTree } from "../tree.ts";

export function readEslint(value: unknown, tree: ReviewedTree): Reading | null {
  const files = Array.isArray(value) ? value : listAt(value, "results");
  const fits = (file: unknown): boolean =>
    textAt(file, "filePath") !== undefined &&
    Array.isArray(valueAt(file, "messages")) &&
    listAt(file, "messages").every((each) => textAt(each, "message"));
  if (files.length === 0 || !files.every(fits)) return null;
  const findings = files.flatMap((file) => {
    const path = printedPath(textAt(file, "filePath") ?? "", tree);
    return listAt(file, "messages")
      .filter((each) => !textAt(each, "message")?.startsWith("File ignored "))
      .map((each) =>
        toolFinding(
          [placeAt(path, valueAt(each, "line"), valueAt(each, "endLine"))],
          textAt(each, "message") ?? "",
          textAt(each, "ruleId"),
        ),
      );
  });
  return readAs("eslint", findings);
}
