// Reads a file's name and then a row for each problem, as ESLint, stylelint and ruff print them.

import { placeAt, printedPath } from "../locations.ts";
import { type Reading, readAs, toolFinding } from "../reading.ts";
import type { ReviewedTree } from "../tree.ts";
import { withRuleId } from "./rule-id.ts";

const ROW =
  /^ {1,12}(\d{1,9}):\d{1,9} {1,12}(?:(?:error|warning|[✖×⚠‼ℹ]) {2}|(?=[A-Z]{1,5}\d{1,4} ))/;

export function readStylish(text: string, tree: ReviewedTree): Reading | null {
  const findings = [];
  let heading = "";
  let file: string | undefined;
  for (const row of text.split("\n")) {
    const match = ROW.exec(row);
    if (match && heading !== "") {
      file ??= printedPath(heading.replace(/:$/, ""), tree);
      const columns = row.slice(match[0].length).trim().split(/ {2,}/);
      const rule = columns.length > 1 ? columns.pop() : undefined;
      const finding = toolFinding([placeAt(file, match[1])], columns.join(" "), rule);
      findings.push(rule ? finding : withRuleId(finding, true));
    } else if (/^\S/.test(row)) [heading, file] = [row, undefined];
  }
  return findings.length > 0 ? readAs("stylish", findings) : null;
}
