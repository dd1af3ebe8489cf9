// Reads a message above a framed piece of source, as oxlint, ruff and rustc print by default.

import type { Finding } from "../../model/finding.ts";
import { isProgress } from "../all-clear.ts";
import { findingAt, placeAt, printedPath } from "../locations.ts";
import { type Reading, readAs } from "../reading.ts";
import type { ReviewedTree } from "../tree.ts";
import { withRuleId } from "./rule-id.ts";

const POINTER = /^ {0,12}(?:,-\[|╭─\[|--> |┌─ )(.{1,1024}?):(\d{1,9}):\d{1,9}\]?$/;
const FRAME = /^ {0,12}(?:\d+ {0,4})?[|│:·`╰]|^(?:help|note): /;
/** rustc and clippy name the lint in a note under the frame. */
const LINT = /^ {0,12}= (?:note: `(?:#\[\w+\(|-[DW] )|help: .{0,200}\.html#)([\w:-]{1,80})/;

export function readFrames(text: string, tree: ReviewedTree): Reading | null {
  const findings: Finding[] = [];
  let message: string[] = [];
  for (const row of text.split("\n")) {
    const [, name, line] = POINTER.exec(row) ?? [];
    if (name !== undefined) message = message.filter((each) => !isProgress(each));
    if (name !== undefined && message.length > 0) {
      const words = message.join(" ").replace(/^[!x×⚠☞] /, "");
      findings.push(withRuleId(findingAt([placeAt(printedPath(name, tree), line)], words), false));
    }
    const [last, lint] = [findings.at(-1), LINT.exec(row)?.[1]];
    if (last && lint) last.rule ??= lint;
    const wrapped = message.length > 0 && /^ {2}[|│] /.test(row);
    if (wrapped) message.push(row.slice(4).trim());
    else if (name !== undefined || row.trim() === "" || FRAME.test(row)) message = [];
    else message.push(row.trim());
  }
  return findings.length > 0 ? readAs("frames", findings) : null;
}
