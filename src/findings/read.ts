import { whyCrashed, whyNoReview, whyNoText } from "./failures.ts";
import { readJson } from "./json/read.ts";
import { readMarkdown } from "./prose/markdown.ts";
import { isOnlyAllClear } from "./prose/phrases.ts";
import { locates, type Reading, readAs, unreadable } from "./reading.ts";
import { readAnnotations } from "./tools/annotations.ts";
import { readFrames } from "./tools/frames.ts";
import { readLines } from "./tools/lines.ts";
import { readStylish } from "./tools/stylish.ts";
import type { ReviewedTree } from "./tree.ts";

export type { Reading, ReviewedTree };

/** Colours and terminal links. Node's own pattern for them is not linear in every version. */
// biome-ignore lint/suspicious/noControlCharactersInRegex: escape codes begin with one
const ESCAPE_CODE = /\x1b(?:\[[\d;:?]{0,40}[a-zA-Z]|\][^\x07\x1b]{0,2000}(?:\x07|\x1b\\)|\(B)/g;

/** Output without what is no part of the answer; null if it is a model's reasoning alone. */
export function answerIn(output: string): string | null {
  const text = output
    .replace(/^\ufeff/, "")
    .replace(ESCAPE_CODE, "")
    .replace(/\r\n?/g, "\n");
  // Some local servers leave a model's reasoning in front of its answer.
  if (!text.trimStart().startsWith("<think>")) return text;
  const end = text.indexOf("</think>");
  const answer = end < 0 ? "" : text.slice(end + "</think>".length);
  return answer.trim() === "" ? null : answer;
}

/** Finds the format of a reviewer's output and reads its findings. */
export function readReview(output: string, tree: ReviewedTree): Reading {
  const text = answerIn(output);
  if (text === null) return unreadable("the output is a model's reasoning with no answer");
  if (text.trim() === "") return readAs("empty", []);
  const why = whyNoText(text) ?? whyCrashed(text, tree);
  return why ? unreadable(why) : readJson(text, tree, () => readText(text, tree));
}

function readText(text: string, tree: ReviewedTree): Reading {
  if (isOnlyAllClear(text)) return readAs("empty", []);
  const reading =
    readAnnotations(text, tree) ??
    readFrames(text, tree) ??
    readStylish(text, tree) ??
    readLines(text, tree) ??
    readMarkdown(text, tree);
  const why = locates(reading) ? null : whyNoReview(text);
  return why ? unreadable(why) : reading;
}
