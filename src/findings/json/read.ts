import { readMarkdown } from "../prose/markdown.ts";
import { rejects, reportsHarm } from "../prose/phrases.ts";
import { excerpt, locates, type Reading, unreadable } from "../reading.ts";
import { readCodex } from "../tools/codex.ts";
import { readEslint } from "../tools/eslint.ts";
import { readGithub } from "../tools/github.ts";
import { readRdjson } from "../tools/rdjson.ts";
import { readRuff } from "../tools/ruff.ts";
import { readSarif } from "../tools/sarif.ts";
import { indexOf, type ReviewedTree } from "../tree.ts";
import { readGenericJson } from "./generic-json.ts";
import { isObject, listAt, textAt, valueAt } from "./json-access.ts";
import { type JsonSpan, jsonSpansIn } from "./json-in-prose.ts";

const FORMATS = [readSarif, readRdjson, readEslint, readRuff, readCodex, readGithub];
const OPENS_AS_JSON = /^(?:```json[c5l]?\s*(?:[[{]|$)|\{|\[\s*(?:[{"[]|$))/i;
const LIST_KEY = /["'](?:findings|issues|comments|diagnostics|runs)["']: ?\[/;
const REMARK_KEY =
  /summary|explanation|verdict|decision|correctness|assessment|conclusion|^event$|^body$/i;
/** Far beyond any review in JSON lines. Every value is offered to every format. */
const MOST_VALUES = 100_000;
const FILE_KEY = /["'](?:file|path|file_?path|filename|location)["']: ?["'{]/i;

/**
 * Reads a review that is JSON, or whose answer is. `otherwise` reads it as text, for JSON in a
 * review may be only an example in one of its findings.
 */
export function readJson(text: string, tree: ReviewedTree, otherwise: () => Reading): Reading {
  const spans = jsonSpansIn(text);
  if (spans.length > MOST_VALUES) {
    return unreadable(
      `the output holds over ${MOST_VALUES} JSON values; have the reviewer print only its findings`,
    );
  }
  const reading = readAnswer(spans, text, tree, otherwise);
  if (!reading.readable || reading.format !== "json" || reading.findings.length > 0) return reading;
  // An empty list does not take back what the words beside it report.
  const words = [
    ...spans.map(({ start }, at) => text.slice(spans[at - 1]?.end ?? 0, start)),
    text.slice(spans.at(-1)?.end ?? 0),
    ...spans.flatMap((span) => remarksIn(valueIn(span))),
  ]
    .map((each) => each.replace(/```\w{0,10}/g, "").trim())
    .filter((each) => each !== "");
  const dissent = words.some((each) => reportsHarm(each) || rejects(each));
  return dissent ? readMarkdown(words.join("\n\n"), tree) : reading;
}

function remarksIn(value: unknown): string[] {
  return Object.entries(isObject(value) ? value : {})
    .filter(([key]) => REMARK_KEY.test(key))
    .flatMap(([, inner]): unknown => inner)
    .filter((each) => typeof each === "string");
}

function readAnswer(
  spans: JsonSpan[],
  text: string,
  tree: ReviewedTree,
  otherwise: () => Reading,
): Reading {
  const gaps = spans.map(({ start }, at) => text.slice(spans[at - 1]?.end ?? 0, start));
  const tail = text.slice(spans.at(-1)?.end ?? 0);
  if (spans.length > 0 && [...gaps, tail].every(isPacking)) {
    return joined(spans, (span) => readSpan(span, text, tree) ?? refusal(span, text));
  }
  // Such as rdjsonl that stops in the middle of its last line.
  if (gaps.every(isPacking) && OPENS_AS_JSON.test(tail.trim().slice(0, 200))) {
    return broken(text, text.length - tail.length, text.length);
  }

  const answers = spans.flatMap((span) => {
    const alone = standsAlone(span, text) || (span.broken && span.end === text.length);
    const reading = alone || span.end - span.start > 12 ? readSpan(span, text, tree) : null;
    // In a sentence, `[]` and `{"error": …}` are the subject of a finding.
    const telling = reading?.readable ? locates(reading) || !Array.isArray(valueIn(span)) : false;
    return reading && (alone || telling) ? [{ span, reading, alone }] : [];
  });
  const { files } = indexOf(tree);
  const aboutTree = answers.filter(
    ({ reading }) => reading.readable && reading.findings.some(({ file }) => files.has(file ?? "")),
  );
  const last = answers.at(-1);
  const closes = last?.alone === true && isPacking(text.slice(last.span.end));
  // A failed attempt at the answer counts unless a good one follows it.
  if (last && !last.reading.readable && (closes || aboutTree.length > 0)) {
    if (last.span.broken || aboutTree.length === 0)
      return orLocated(last.reading, last.span, otherwise);
  }
  if (aboutTree.some(({ alone }) => alone)) return joined(aboutTree, ({ reading }) => reading);
  if (closes && last.reading.readable && isObject(valueIn(last.span))) return last.reading;

  const asText = otherwise();
  if (locates(asText)) return asText;
  if (aboutTree.length > 0) return joined(aboutTree, ({ reading }) => reading);
  if (last?.alone) {
    const rows = answers.filter(({ reading }) => reading.readable && reading.format === "rdjsonl");
    return rows.includes(last) ? joined(rows, ({ reading }) => reading) : last.reading;
  }
  const fence = text.lastIndexOf("```");
  if (fence >= 0 && text.startsWith("```json", fence)) return broken(text, fence, text.length);
  const bulk = spans.find(({ start, end }) => end - start > text.length / 2);
  return bulk ? (readSpan(bulk, text, tree) ?? refusal(bulk, text)) : asText;
}

/** Broken findings are lost whatever the prose says; an error object may be an example. */
function orLocated(failure: Reading, span: JsonSpan, otherwise: () => Reading): Reading {
  const asText = span.broken ? failure : otherwise();
  return locates(asText) ? asText : failure;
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

function joined<T>(parts: readonly T[], read: (part: T) => Reading): Reading {
  const readings = [];
  for (const part of parts) {
    const reading = read(part);
    if (!reading.readable) return reading;
    readings.push(reading);
  }
  return {
    readable: true,
    format: readings[0]?.format ?? "json",
    prose: readings.some(({ prose }) => prose),
    findings: readings.flatMap(({ findings }) => findings),
  };
}

/** Null for JSON that shows no sign of being a review or a failure. */
function readSpan(span: JsonSpan, text: string, tree: ReviewedTree): Reading | null {
  if (span.broken) {
    const source = text.slice(span.start, span.end);
    return LIST_KEY.test(source) || FILE_KEY.test(source) ? refusal(span, text) : null;
  }
  for (const read of FORMATS) {
    const reading = read(span.value, tree);
    if (reading) return reading;
  }
  const reading = readGenericJson(span.value, tree);
  const error = reading && locates(reading) ? undefined : errorIn(span.value);
  if (error) return unreadable(`the output is an error, not a review: ${excerpt(error)}`);
  // A review for GitHub may say everything in its body.
  const body = textAt(span.value, "body");
  const silent = reading?.readable && reading.findings.length === 0;
  // Splitting prose is costly, so it is not done for each of many values.
  const main = span.end - span.start > text.length / 10;
  return silent && main && body ? readMarkdown(body, tree) : reading;
}

function errorIn(value: unknown): string | undefined {
  const first: unknown = Array.isArray(value) ? value[0] : value;
  const error = valueAt(first, "error") ?? listAt(first, "errors")[0];
  const flagged =
    valueAt(first, "is_error") === true ||
    valueAt(first, "success") === false ||
    ["type", "status"].some((key) => valueAt(value, key) === "error");
  if (typeof error === "string" && error !== "") return error;
  if (!flagged && error !== true && !isObject(error)) return undefined;
  return (
    textAt(error, "message") ?? textAt(first, "message") ?? textAt(first, "result") ?? "no message"
  );
}

function refusal(span: JsonSpan, text: string): Reading {
  if (span.broken) return broken(text, span.start, span.end);
  return unreadable(
    `the output is JSON of an unknown shape: ${excerpt(text.slice(span.start, span.end))}; ` +
      'have the reviewer print a list of { "file", "line", "message" }',
  );
}

function broken(text: string, start: number, end: number): Reading {
  const ending = text.slice(Math.max(start, end - 60), end);
  return unreadable(`the JSON in the output is cut off or broken; it ends with ${excerpt(ending)}`);
}
