// Finds the format of a reviewer's output and reads its findings.

import { isAllClear } from "./all-clear.ts";
import { whyCrashed, whyNoText } from "./failures.ts";
import { readJson } from "./json/read.ts";
import { readProse } from "./prose/read.ts";
import { type Reading, readAs, unreadable } from "./reading.ts";
import { readAnnotations } from "./tools/annotations.ts";
import { readFrames } from "./tools/frames.ts";
import { readLines } from "./tools/lines.ts";
import { readSemgrep } from "./tools/semgrep.ts";
import { readStylish } from "./tools/stylish.ts";
import { indexOf, type ReviewedTree } from "./tree.ts";

export type { Reading, ReviewedTree };

/** Colours and terminal links. Node's own pattern for them is not linear in every version. */
// biome-ignore lint/suspicious/noControlCharactersInRegex: escape codes begin with one
const ESCAPE_CODE = /\x1b(?:\[[\d;:?]{0,40}[a-zA-Z]|\][^\x07\x1b]{0,2000}(?:\x07|\x1b\\)|\(B)/g;
const END_OF_REASONING = "</think>";

/** Output without what is no part of the answer; null if it is a model's reasoning alone. */
export function answerIn(output: string): string | null {
  const text = output
    .replace(/^\ufeff/, "")
    .replace(ESCAPE_CODE, "")
    .replace(/\r\n?/g, "\n");
  // Some local servers leave a model's reasoning in front of its answer, and some chat templates
  // put the opening tag in the prompt.
  const end = text.indexOf(END_OF_REASONING);
  if (!text.trimStart().startsWith("<think>") && (end < 0 || isQuoted(text, end))) return text;
  const answer = end < 0 ? "" : text.slice(end + END_OF_REASONING.length);
  return answer.trim() === "" ? null : answer;
}

/** Whether the tag is the review's subject: in code, in a string, or a word of a sentence. */
function isQuoted(text: string, tag: number): boolean {
  const before = text.slice(0, tag);
  const line = before.slice(before.lastIndexOf("\n") + 1);
  const unclosed = (within: string, mark: string): boolean => within.split(mark).length % 2 === 0;
  const inSentence = /[ ']$/.test(line) && /^.+/.test(text.slice(tag + END_OF_REASONING.length));
  return inSentence || unclosed(before, "```") || unclosed(line, "`") || unclosed(line, '"');
}

export function readReview(output: string, tree: ReviewedTree): Reading {
  const reading = readOutput(output, tree);
  if (!reading.readable || reading.findings.length === 0) return reading;
  // A tool that cannot start complains of its own files, or of none, in its usual format.
  const { files } = indexOf(tree);
  const inTree = reading.findings.some((finding) =>
    [finding, ...(finding.also ?? [])].some(({ file }) => files.has(file ?? "")),
  );
  return inTree ? reading : { ...reading, doubtful: true };
}

function readOutput(output: string, tree: ReviewedTree): Reading {
  const text = answerIn(output);
  if (text === null) return unreadable("the output is a model's reasoning with no answer");
  if (text.trim() === "" || isAllClear(text)) return readAs("empty", []);
  const why = whyNoText(text) ?? whyCrashed(text, tree);
  if (why) return unreadable(why);
  return readJson(text, tree, {
    asText: () => readText(text, tree),
    inner: (inner) => readOutput(inner, tree),
  });
}

function readText(text: string, tree: ReviewedTree): Reading {
  // In a review in Markdown, a tool's output is quoted evidence.
  const readers = /^(?:```|#{1,6} )/m.test(text)
    ? [readLines]
    : [readAnnotations, readFrames, readSemgrep, readStylish, readLines];
  for (const read of readers) {
    const reading = read(text, tree);
    if (reading) return reading;
  }
  return readProse(text, tree);
}
