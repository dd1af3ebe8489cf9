import { placesIn } from "../citations.ts";
import { findingAt, type Place, placeAt, printedPath } from "../locations.ts";
import { hasMarkup, isOnlyAllClear } from "../prose/phrases.ts";
import { kindOfTitle } from "../prose/titles.ts";
import { type Reading, readAs } from "../reading.ts";
import { indexOf, type ReviewedTree } from "../tree.ts";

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
  /^(?:all checks passed!|exit status \d+$|errors {2}files|go: downloading |\* [\w-]+: \d+$|your code has been rated |\*{5,} module |-{5,}$)/i;

interface Entry {
  places: [Place, ...Place[]];
  rows: string[];
}

/** Reads `file:line[:column]: message`. Null if there is more to the text than such lines. */
export function readLines(text: string, tree: ReviewedTree): Reading | null {
  const rows = text.split("\n");
  const entries: Entry[] = [];
  let margin = Number.POSITIVE_INFINITY;
  let preamble = false;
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
    if (current && indent > margin) {
      current.rows.push(content);
      if (entry) current.places.push(entry.places[0]);
      continue;
    }
    if (/^#|:$/.test(opening) && kindOfTitle(opening) === "fine") return null;
    if (isToolTalk(content, tree)) continue;
    if (hasMarkup(opening) || placesIn(content, tree).some(({ line }) => line)) return null;
    if (!current) preamble = true;
    else if (isOnlyAllClear(content)) continue;
    else if (rows[at - 1]?.trim() && !content.endsWith(":")) current.rows.push(content);
    else return null;
  }
  // A tally of problems that were not read must not pass for a clean review.
  const tallied = /^(?:found |[✖×] )?(?:0 \w+ and )?[1-9]\d{0,9} (?:problem|error|warning|issue)/im;
  if (entries.length === 0 && (preamble || tallied.test(text))) return null;
  return readAs(
    "lines",
    entries.map((entry) => findingAt(entry.places, entry.rows.join("\n").trim())),
  );
}

function isQuotedSource(row: string, next: string): boolean {
  return SOURCE.test(row) || ERROR_TABLE.test(row) || UNDERLINE.test(next.trim());
}

function isToolTalk(row: string, tree: ReviewedTree): boolean {
  if (row.length > 200) return false;
  if (GO_PACKAGE.test(row) || CHATTER.test(row)) return true;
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
  return { places: [place], rows: [row.slice(match.index + match[0].length).trim()] };
}
