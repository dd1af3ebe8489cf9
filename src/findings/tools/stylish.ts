import { findingAt, placeAt, printedPath } from "../locations.ts";
import { type Reading, readAs, withRule } from "../reading.ts";
import type { ReviewedTree } from "../tree.ts";

const ROW = /^ {1,12}(\d{1,9}):\d{1,9} {1,12}(?:(?:error|warning) {2}|(?=[A-Z]{1,5}\d{1,4} ))/;

/** Reads ESLint's default and ruff's `grouped`: a file's name, then a row for each problem. */
export function readStylish(text: string, tree: ReviewedTree): Reading | null {
  if (/^(?:```|#{1,6} )/m.test(text)) return null;
  const findings = [];
  let heading = "";
  let file: string | undefined;
  for (const row of text.split("\n")) {
    const match = ROW.exec(row);
    if (match && heading !== "") {
      file ??= printedPath(heading.replace(/:$/, ""), tree);
      const columns = row.slice(match[0].length).trim().split(/ {2,}/);
      const rule = columns.length > 1 ? columns.pop() : undefined;
      findings.push(findingAt([placeAt(file, match[1])], withRule(columns.join(" "), rule)));
    } else if (/^\S/.test(row)) [heading, file] = [row, undefined];
  }
  return findings.length > 0 ? readAs("stylish", findings) : null;
}
