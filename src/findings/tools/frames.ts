import { findingAt, placeAt, printedPath } from "../locations.ts";
import { type Reading, readAs } from "../reading.ts";
import type { ReviewedTree } from "../tree.ts";

const POINTER = /^ {0,12}(?:,-\[|╭─\[|--> |┌─ )(.{1,1024}?):(\d{1,9}):\d{1,9}\]?$/;
const FRAME = /^ {0,12}(?:\d+ {0,4})?[|│:·`╰]|^(?:help|note): /;

/** Reads a message above a framed piece of source, as oxlint, ruff and rustc print by default. */
export function readFrames(text: string, tree: ReviewedTree): Reading | null {
  // In a review, a frame is quoted evidence.
  if (/^(?:```|#{1,6} )/m.test(text)) return null;
  const findings = [];
  let message: string[] = [];
  for (const row of text.split("\n")) {
    const [, name, line] = POINTER.exec(row) ?? [];
    if (name !== undefined && message.length > 0) {
      const words = message.join(" ").replace(/^[!x×⚠☞] /, "");
      findings.push(findingAt([placeAt(printedPath(name, tree), line)], words));
    }
    const wrapped = message.length > 0 && /^ {2}[|│] /.test(row);
    if (wrapped) message.push(row.slice(4).trim());
    else if (name !== undefined || row.trim() === "" || FRAME.test(row)) message = [];
    else message.push(row.trim());
  }
  return findings.length > 0 ? readAs("frames", findings) : null;
}
