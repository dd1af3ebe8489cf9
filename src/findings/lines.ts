import { findingAt, placeAt, printedPath } from "./locations.ts";
import { type Reading, readAs } from "./reading.ts";
import type { ReviewedTree } from "./tree.ts";

const LINE = /^(?:vet: )?(\S.{0,500}?):(\d{1,9})(?::\d{1,9})?: (.+)$/;

/** Reads `file:line[:column]: message`. */
export function readLines(text: string, tree: ReviewedTree): Reading {
  const findings = text.split("\n").flatMap((row) => {
    const [, name, line, message = ""] = LINE.exec(row) ?? [];
    return name ? [findingAt([placeAt(printedPath(name, tree), line)], message.trim())] : [];
  });
  return readAs("lines", findings);
}
