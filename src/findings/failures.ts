// Recognises output that certainly is no review: binary data, a web page, a crash.

import { excerpt } from "./reading.ts";
import { hasMarkup, isDiagnostic } from "./tools/lines.ts";
import type { ReviewedTree } from "./tree.ts";

// biome-ignore lint/suspicious/noControlCharactersInRegex: they are what marks binary data
const UNPRINTABLE = /[\0-\x08\x0e-\x1f\ufffd]/g;
const PAGE = /^(?:HTTP\/[^<]{0,2000})?(?:<!doctype html|<(?:html|head|body|title|h1|center)[ >])/i;
const XML = /^<(?:\?xml|checkstyle|testsuites?)[ >]/;
const FRAME =
  /^\s+at (?:.*[\w>\]]:\d+(?::\d+)?\)?(?: \{)?|.*\((?:native|<anonymous>|Native Method)\)|.* in .*:line \d+)$/;
const CRASH =
  /^(?:Traceback \(most recent call last\)|panic: |goroutine \d+ \[|fatal error: |thread '.*panicked at|Exception in thread |Segmentation fault|FATAL ERROR: |PHP Fatal error|Unhandled exception|\S+:\d+:in [`'])/;
const ERROR_LINE = /^(?:[\w.]*(?:Error|Exception)\b|panic|fatal)/i;

/** Why the output is no text that a reviewer wrote, if it is not. */
export function whyNoText(text: string): string | null {
  const unprintable = text.length - text.replace(UNPRINTABLE, "").length;
  if (unprintable > text.length / 20) {
    return "the output is binary data or not UTF-8; have the reviewer print UTF-8 text";
  }
  const opening = text.trimStart().slice(0, 4000);
  if (PAGE.test(opening)) {
    const title = /<(?:title|h1)>([^<]{1,200})/i.exec(opening)?.[1];
    return `the output is an HTML page${title ? ` (${excerpt(title)})` : ""}, not a review; check the address and any proxy`;
  }
  if (opening.startsWith("##vso["))
    return "the output is for Azure Pipelines; have the tool print SARIF or JSON";
  return XML.test(opening) ? "the output is XML; have the tool print SARIF or JSON" : null;
}

/** Why the output is a crash. A trace that a review quotes as evidence is none. */
export function whyCrashed(text: string, tree: ReviewedTree): string | null {
  let error: string | undefined;
  let inMessage = false;
  const rows = text.split("\n").map((row) => row.slice(0, 300));
  for (const row of rows) {
    if (CRASH.test(row) || (FRAME.test(row) && !inMessage)) {
      const cause = error ?? rows.findLast((each) => ERROR_LINE.test(each)) ?? row;
      return `the reviewer crashed: ${excerpt(cause)}`;
    }
    if (!/^\S/.test(row)) continue;
    inMessage = isDiagnostic(row, tree);
    if (ERROR_LINE.test(row)) error ??= row;
    else if (!error && !inMessage && (hasMarkup(row) || isSentence(row)) && !/^# \S+$/.test(row)) {
      return null;
    }
  }
  return null;
}

function isSentence(row: string): boolean {
  return /[^.][.:]$/.test(row) && row.split(" ").length > 5;
}
