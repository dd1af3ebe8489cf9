import { stripVTControlCharacters } from "node:util";
import { jsonValuesIn } from "./json-in-prose.ts";
import { readLines } from "./lines.ts";
import type { Reading } from "./reading.ts";
import { readSarif } from "./sarif.ts";
import type { ReviewedTree } from "./tree.ts";

export type { Reading, ReviewedTree };

/** Finds the format of a reviewer's output and reads its findings. */
export function readReview(output: string, tree: ReviewedTree): Reading {
  const text = stripVTControlCharacters(output).replaceAll("\r\n", "\n");
  return readSarif(jsonValuesIn(text)[0], tree) ?? readLines(text, tree);
}
