// Reads `file:line[:column]: message`, as compilers and most linters print it.

import { isProgress } from "../all-clear.ts";
import { placesIn } from "../citations.ts";
import { findingAt, type Place, placeAt, printedPath } from "../locations.ts";
import { standingUnder } from "../prose/titles.ts";
import { type Reading, readAs } from "../reading.ts";
import { indexOf, type ReviewedTree } from "../tree.ts";
import { withRuleId } from "./rule-id.ts";

/** `:3: `, `:3:7: `, `:3-5: `, and TypeScript's `(3,7): ` and `:3:7 - `. */
const POSITION =
  /:(\d{1,9})(?:-(\d{1,9}))?(?:[:.]\d{1,9}(?:-\d{1,9})?)?:(?!\d)|\((\d{1,9})(?:,\d{1,9})?\): |:(\d{1,9}):\d{1,9} (?:- )?/;
/** Quoted source would lend a finding words that its message does not have. */
const SOURCE = /^(?:\d+ *)?[|│]|^[\^~][ ^~]*$/;
const UNDERLINE = /^[\^~]+$/;
/** TypeScript's closing table of errors by file. */
const ERROR_TABLE = /^\d+ {2}\S+:\d+$/;
const GO_PACKAGE = /^# \[?[\w./@-]+\]?(?: \[[\w./@-]+\])?$/;
const TALLY =
  /^(?:(?:found|checked|fixed|finished in|success: no issues found in|\[\*\]|[✖×✔]) |no fixes available \()?\d+ ?(?:\w+ )?(?:problem|error|warning|issue|files?(?:$|[.,]| (?:in|with|checked|inspected|already|left)\b)|fix|m?s\b)/i;
const CHATTER =
  /^(?:exit status \d+$|errors {2}files|warning: `[\w-]+` \(.*\) generated |error: could not compile |\* [\w-]+: \d+$|your code has been rated |\*{5,} module |-{5,}$)/i;

/** More rows than these that are no part of any message, and the text is something else. */
const MOST_STRAY = 4000;

interface Entry {
  places: [Place, ...Place[]];
  rows: string[];
  /** Its place has a column, as only a program gives. */
  printed: boolean;
}

/** Null if there is more to the text than such lines. */
export function readLines(text: string, tree: ReviewedTree): Reading | null {
  const rows = text.split("\n");
  const entries: Entry[] = [];
  let margin = Number.POSITIVE_INFINITY;
  let stray = 0;
  for (const [at, row] of rows.entries()) {
    const content = row.trim();
    if (content === "") continue;
    const indent = row.length - row.trimStart().length;
    const opening = content.slice(0, 200);
    const current = entries.at(-1);
    const entry = entryOf(content, tree);
    if (entry && indent <= margin) {
      entries.push(entry);
      margin = indent;
      continue;
    }
    if (current && isQuotedSource(opening, rows[at + 1] ?? "")) continue;
    // cargo indents its progress lines.
    if (current && indent > margin && !/^(?:Finished|Checking|Compiling) /.test(content)) {
      current.rows.push(content);
      if (entry) current.places.push(entry.places[0]);
      continue;
    }
    if (isToolTalk(content, tree)) continue;
    if (standingUnder(opening) !== null) return null;
    if (hasMarkup(opening) || placesIn(content, tree).some(({ line }) => line)) return null;
    if (current?.printed && rows[at - 1]?.trim()) current.rows.push(content);
    else if (++stray > MOST_STRAY) return null;
  }
  // Beside a program's lines other text is its banner. Beside a reader's it may be a finding.
  if (entries.length === 0 || (stray > 0 && !entries.every(({ printed }) => printed))) return null;
  return readAs(
    "lines",
    entries.map(({ places, rows, printed }) =>
      withRuleId(findingAt(places, rows.join("\n").trim()), printed),
    ),
  );
}

export function hasMarkup(row: string): boolean {
  return /^(?:#{1,6} |[-*+•] |\d{1,3}[.)] |\*\*|```|~~~|\|)/.test(row);
}

function isQuotedSource(row: string, next: string): boolean {
  return SOURCE.test(row) || ERROR_TABLE.test(row) || UNDERLINE.test(next.trim());
}

/** Whether a row is a tool's header, tally or progress. */
export function isToolTalk(row: string, tree: ReviewedTree): boolean {
  if (row.length > 200) return false;
  if (GO_PACKAGE.test(row) || CHATTER.test(row) || isProgress(row)) return true;
  const typescript = /^Found \d+ errors? in (?:the same file, starting at: )?\S+$/.test(row);
  return typescript || (TALLY.test(row) && placesIn(row, tree).length === 0);
}

/** Whether a row opens with a file and a line, as a compiler would print them. */
export function isDiagnostic(row: string, tree: ReviewedTree): boolean {
  return entryOf(row, tree) !== null;
}

function entryOf(content: string, tree: ReviewedTree): Entry | null {
  const row = content.replace(/^vet: /, "");
  const match = POSITION.exec(row.slice(0, 1100));
  const name = row.slice(0, match?.index);
  if (!match || /^(?:[-*+•#>|]+ |\d+[.)] |[`*"'])/.test(name.slice(0, 12))) return null;
  const file = printedPath(name, tree);
  const pathLike = /^(?:[a-z]:)?[^\s:()[\]]+$/i.test(name) && /\.[a-z]|\//i.test(name);
  if (!pathLike && !indexOf(tree).files.has(file)) return null;
  const place = placeAt(file, match[1] ?? match[3] ?? match[4], match[2]);
  const rows = [row.slice(match.index + match[0].length).trim()];
  return { places: [place], rows, printed: /\d[:.,]\d/.test(match[0]) };
}
