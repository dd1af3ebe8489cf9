// Reads semgrep's text: a file, then for each rule its id, its message and the lines that match.

import type { Finding } from "../../model/finding.ts";
import { placeAt, printedPath, resolvePath } from "../locations.ts";
import { type Reading, readAs, toolFinding } from "../reading.ts";
import type { ReviewedTree } from "../tree.ts";

const SOURCE = /^(\d{1,9})┆/;
/** The mark before a rule's id gives its severity. Older versions print none. */
const RULE = /^(?:[❯❱]{1,4} )?([\w./-]+)$/;

export function readSemgrep(text: string, tree: ReviewedTree): Reading | null {
  if (!text.includes("┆")) return null;
  const findings: Finding[] = [];
  let file: string | null = null;
  let rule: string | undefined;
  let message: string[] = [];
  /** The finding whose source is being quoted. */
  let quoted: Finding | undefined;
  let blank = true;
  for (const row of text.split("\n").map((each) => each.trim())) {
    const line = SOURCE.exec(row)?.[1];
    const named = blank && row !== "" ? resolvePath(row, tree) : null;
    const id = blank || rule === undefined || /^[❯❱]/.test(row) ? RULE.exec(row)?.[1] : undefined;
    if (line !== undefined && quoted) quoted.endLine = Number(line);
    else if (line !== undefined && file !== null) {
      quoted = toolFinding([placeAt(file, line)], message.join(" ").slice(0, 2000), rule);
      findings.push(quoted);
    } else if (row === "" || row.startsWith("⋮┆")) quoted = undefined;
    else if (named !== null) [file, rule] = [printedPath(row, tree), undefined];
    else if (id !== undefined) [rule, message] = [id, []];
    else if (!quoted && message.length < 40 && !/^(?:Details: |▶▶┆|❰❰ )/.test(row))
      message.push(row);
    blank = row === "";
  }
  return findings.length > 0 ? readAs("semgrep", findings) : null;
}
