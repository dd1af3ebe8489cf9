// Reads a review that is JSON, or whose answer is.

import { isAllClear } from "../all-clear.ts";
import { readProse } from "../prose/read.ts";
import { excerpt, inDoubt, joined, locates, type Reading, unreadable } from "../reading.ts";
import { readCargo } from "../tools/cargo.ts";
import { readClaude } from "../tools/claude.ts";
import { readEslint } from "../tools/eslint.ts";
import { readGithub } from "../tools/github.ts";
import { isToolTalk } from "../tools/lines.ts";
import { readSarif } from "../tools/sarif.ts";
import { indexOf, type ReviewedTree } from "../tree.ts";
import { readGenericJson } from "./generic-json.ts";
import { valueAt } from "./json-access.ts";
import { type JsonSpan, jsonSpansIn } from "./json-in-prose.ts";

const OPENS_AS_JSON = /^(?:```json[c5l]?\s*(?:[[{]|$)|\{|\[\s*(?:[{"[]|$))/i;
const REVIEW_KEY =
  /["'](?:(?:findings|issues|comments|diagnostics|runs)["']: ?\[|(?:file|path|file_?path|filename|location)["']: ?["'{])/i;
const REMARK_KEY =
  /summary|explanation|verdict|decision|correctness|assessment|conclusion|^(?:event|status|state|message|reason|notes?|detail|result)$/i;
const FAILURE_KEY = /error|fail|skipped$|^total_?findings$/i;
/** Far beyond any review in JSON lines. Every value is offered to every format. */
const MOST_VALUES = 100_000;

interface Readers {
  /** Reads the whole output as text, for JSON in a review may be an example in one of its findings. */
  asText: () => Reading;
  /** Reads a review that the JSON only carries. */
  inner: (text: string) => Reading;
}

interface Source extends Readers {
  text: string;
  tree: ReviewedTree;
}

export function readJson(text: string, tree: ReviewedTree, readers: Readers): Reading {
  const spans = jsonSpansIn(text);
  if (spans.length > MOST_VALUES) {
    return unreadable(
      `the output holds over ${MOST_VALUES} JSON values; have the reviewer print only its findings`,
    );
  }
  const source = { text, tree, ...readers };
  const gaps = spans.map(({ start }, at) => text.slice(spans[at - 1]?.end ?? 0, start));
  const tail = text.slice(spans.at(-1)?.end ?? 0);
  // Such as rdjsonl that stops in the middle of its last line.
  if (gaps.every(isPacking) && OPENS_AS_JSON.test(tail.trim().slice(0, 200))) {
    return broken(text, text.length);
  }
  const isTalk = (gap: string): boolean =>
    isPacking(gap) || gap.split("\n").every((row) => isToolTalk(row.trim(), tree));
  const bare = spans.length > 0 && [...gaps, tail].every(isTalk);
  const values = spans.map(valueIn);
  const events = spans.filter((span) => standsAlone(span, text)).flatMap(valueIn);
  const stream = readClaude(events, readers.inner) ?? readCargo(events, tree);
  if (stream && (bare || locates(stream))) return stream;

  const reading = bare ? readBare(spans, source) : readAmongProse(spans, source);
  if (!reading.readable || reading.findings.length > 0) return reading;
  // An empty list is an all-clear only if nothing beside it says more. A tool's own format has
  // its own way to report a failure.
  const around = [...gaps, tail].filter((gap) => !isPacking(gap));
  const remarks = reading.format === "json" ? values.flatMap((value) => remarksIn(value, 0)) : [];
  const words = [...around.map((gap) => gap.replace(/```\w{0,10}/g, "")), ...remarks];
  if (words.every(isAllClear)) return reading;
  const said = readProse(words.join("\n\n"), tree);
  return said.readable && said.doubtful ? inDoubt(text) : said;
}

function remarksIn(value: unknown, depth: number): string[] {
  if (depth > 3 || typeof value !== "object" || value === null) return [];
  return Object.entries(value).flatMap(([key, inner]) => {
    const filled = typeof inner === "object" ? Object.keys(inner ?? {}).length > 0 : Boolean(inner);
    const failed = FAILURE_KEY.test(key) ? filled : /^(?:success|ok)$/.test(key) && inner === false;
    if (failed) return "The tool reports a failure.";
    const texts = [inner].flat().filter((each) => typeof each === "string" && each !== "");
    const remarks = texts.filter(
      (text) => REMARK_KEY.test(key) || (depth === 0 && text.includes(" ")),
    );
    return remarks.length > 0 ? remarks : remarksIn(inner, depth + 1);
  });
}

function readBare(spans: readonly JsonSpan[], source: Source): Reading {
  const cut = spans.find((span) => span.broken);
  if (cut) return broken(source.text, cut.end);
  const readings = spans.map((span) => readSpan(span, source));
  const known = readings.filter((reading) => reading !== null);
  // Lines of other kinds stand between a tool's findings: its settings, its progress, its totals.
  const unknown = spans.some(
    (span, at) => readings[at] === null && valueAt(valueIn(span), "type") !== "summary",
  );
  if (known.length === 0) return inDoubt(source.text);
  const reading = joined(known);
  return unknown && reading.readable && !locates(reading) ? inDoubt(source.text) : reading;
}

function readAmongProse(spans: readonly JsonSpan[], source: Source): Reading {
  const { text, tree } = source;
  const answers = spans.flatMap((span) => {
    const alone = standsAlone(span, text) || (span.broken && span.end === text.length);
    const reading = alone || span.end - span.start > 12 ? readSpan(span, source) : null;
    // In a sentence, `[]` is the subject of a finding.
    return reading && (alone || locates(reading)) ? [{ span, reading, alone }] : [];
  });
  const { files } = indexOf(tree);
  const aboutTree = answers.filter(
    ({ reading }) => reading.readable && reading.findings.some(({ file }) => files.has(file ?? "")),
  );
  const listed = (): Reading => joined(aboutTree.map(({ reading }) => reading));
  const last = answers.at(-1);
  // A failed attempt at the answer counts unless a good one follows it.
  if (last?.span.broken && (aboutTree.length > 0 || isPacking(text.slice(last.span.end)))) {
    return last.reading;
  }
  if (aboutTree.some(({ alone }) => alone)) return listed();
  const asText = source.asText();
  if (locates(asText)) return asText;
  if (aboutTree.length > 0) return listed();
  if (last) return joined(answers.map(({ reading }) => reading));
  const fence = text.lastIndexOf("```");
  return fence >= 0 && text.startsWith("```json", fence) ? broken(text, text.length) : asText;
}

function valueIn(span: JsonSpan): unknown {
  return span.broken ? undefined : span.value;
}

function isPacking(gap: string): boolean {
  return !/[^\s,`~]/.test(gap.replace(/(?<=```|~~~)\w{1,10}/g, ""));
}

function standsAlone({ start, end }: JsonSpan, text: string): boolean {
  const before = text.slice(Math.max(0, start - 20), start);
  const opens = start === 0 || /(?:\n *|```\w* ?|<\w+>)$/.test(before);
  return opens && /^ *(?:\n|$|```|<\/)/.test(text.slice(end, end + 20));
}

/** Null for JSON that shows no sign of being a review. */
function readSpan(span: JsonSpan, { text, tree, inner }: Source): Reading | null {
  if (span.broken) {
    return REVIEW_KEY.test(text.slice(span.start, span.end)) ? broken(text, span.end) : null;
  }
  const { value } = span;
  const known = readSarif(value, tree) ?? readEslint(value, tree) ?? readGithub(value, tree, inner);
  return known ?? readGenericJson(value, tree);
}

function broken(text: string, end: number): Reading {
  const ending = text.slice(Math.max(0, end - 60), end);
  return unreadable(`the JSON in the output is cut off or broken; it ends with ${excerpt(ending)}`);
}
