// Fills in a probe's Handlebars templates, as plain text or as indented code.

import Handlebars from "handlebars";
import { field, ofKinds } from "../code/languages/language.ts";
import { type Capture, type Captures, rangeOf, textOf } from "../code/matches.ts";
import { indentAt, type Source } from "../code/source.ts";
import { styleOf } from "../code/style.ts";
import type { Probe } from "../model/probe.ts";
import { Cache } from "../system/cache.ts";
import { guarded } from "./regex-limit.ts";

/** What a template can say: captures, and `vars` from the configuration. */
export interface Data {
  /** Whose template it is: `sub` and `matches` run its regular expressions. */
  probe: Probe;
  captures: Captures;
  vars: Record<string, string | number | boolean>;
  /** The variant's `let`. */
  named?: Record<string, string>;
}

/** Names that every template has besides its captures. */
export const BUILT_IN_DATA = ["file", "functionName", "q", "semi", "vars"];

const words = (name: unknown): string[] =>
  `${name}`.match(/\p{Lu}+(?!\p{Ll})|\p{Lu}?[\p{Ll}\d]+/gu) ?? [];
const capital = (word: string): string => word.charAt(0).toUpperCase() + word.slice(1);

export const HELPERS = {
  pascal: (name: unknown): string => words(name).map(capital).join(""),
  camel: (name: unknown): string =>
    words(name)
      .map((word, index) => (index === 0 ? word.toLowerCase() : capital(word)))
      .join(""),
  snake: (name: unknown): string => words(name).join("_").toLowerCase(),
  sub: (text: unknown, pattern: string, replacement: string): string =>
    `${text}`.replace(new RegExp(pattern, "g"), replacement),
  matches: (text: unknown, pattern: string): boolean => new RegExp(pattern).test(`${text}`),
  join: (texts: unknown, separator: string): string => [texts].flat().join(separator),
};

const handlebars = Handlebars.create();
handlebars.registerHelper(HELPERS);
const compiled = new Cache<HandlebarsTemplateDelegate>(500);

// These mark the inner lines of a quoted capture, which keep their own indentation: one relative
// to the line on which the capture lands, the other exactly as it is.
const RELATIVE = "\u0001";
const VERBATIM = "\u0002";

const asItIs = (text: string): string => text;

export function escapeRegExp(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
}

/** A template filled in with plain text, each value passed through `prepare`. */
export function render(template: string, data: Data, prepare = asItIs): string {
  return fill(template, data, textOf, prepare);
}

/**
 * A template filled in as code, for a line indented by `indent`. Two spaces or a tab in the template
 * are one level in the file's own style. The first line gets no indentation.
 */
export function renderCode(template: string, data: Data, source: Source, indent: string): string {
  const { unit } = styleOf(source);
  const [first = "", ...rest] = fill(template, data, markedText, asItIs).split("\n");
  let current = indent;
  const lines = rest.map((line) => {
    if (line.startsWith(VERBATIM)) return line.slice(1);
    if (line.startsWith(RELATIVE)) return current + line.slice(1);
    if (line.trim() === "") return "";
    const code = line.replace(/^(?: {2}|\t)+/, "");
    const levels = line.slice(0, -code.length).replaceAll("  ", "\t").length;
    current = indent + unit.repeat(levels);
    return current + code;
  });
  return [first, ...lines].join("\n");
}

function fill(
  template: string,
  data: Data,
  quote: (capture: Capture) => string,
  prepare: (text: string) => string,
): string {
  if (!template.includes("{{")) return template;
  const { captures, vars, named = {} } = data;
  // Values are always strings: without escaping, Handlebars adds adjacent numbers up.
  const texts = Object.fromEntries(
    Object.entries(vars).map(([name, value]) => [name, value === false ? "" : prepare(`${value}`)]),
  );
  const all = {};
  const fileOf = {};
  const values = { ...texts, vars: texts, all, fileOf };
  const source = captures.match?.[0]?.source;
  if (source) {
    lazily(values, "file", () => prepare(source.path));
    lazily(values, "q", () => styleOf(source).quote);
    lazily(values, "semi", () => styleOf(source).semicolon);
    lazily(values, "functionName", () => prepare(nameOfFunction(captures.function?.[0])));
  }
  for (const [name, found] of Object.entries(captures)) {
    lazily(values, name, () => (found[0] ? prepare(quote(found[0])) : ""));
    lazily(all, name, () => found.map((capture) => prepare(quote(capture))));
    lazily(fileOf, name, () => prepare(found[0]?.source.path ?? ""));
  }
  const entries = Object.entries(named);
  for (const [index, [name, own]] of entries.entries()) {
    // Each sees only those above it, so none can refer to itself.
    const earlier = (): Data => ({ ...data, named: Object.fromEntries(entries.slice(0, index)) });
    lazily(values, name, () => prepare(fill(withoutLastNewline(own), earlier(), quote, asItIs)));
  }

  const delegate = compiled.get(template) ?? handlebars.compile(template, { noEscape: true });
  compiled.set(template, delegate);
  return guarded(data.probe, () => delegate(values));
}

function lazily(holder: object, name: string, get: () => unknown): void {
  Object.defineProperty(holder, name, { get, enumerable: true, configurable: true });
}

/** A YAML block ends in a newline that is not meant. */
export function withoutLastNewline(template: string): string {
  return template.replace(/\n$/, "");
}

/** A function's own name, or that of the variable or key that holds it. */
function nameOfFunction(capture: Capture | undefined): string {
  const holder = capture?.node?.parent();
  return (
    (field(capture?.node, "name") ?? field(holder, "name") ?? field(holder, "key"))?.text() ?? ""
  );
}

function markedText(capture: Capture): string {
  const text = textOf(capture);
  if (!text.includes("\n")) return text;
  const syntax = capture.source.syntax();
  const strings = syntax
    ? ofKinds(capture.node ?? syntax.root, syntax.language.stringKinds).map(rangeOf)
    : [];
  const indent = indentAt(capture.source.text, capture.start);
  return text.replace(/\r?\n([^\r\n]*)/g, (_, line: string, offset: number) => {
    const at = capture.start + offset;
    const fixed =
      line === "" || !line.startsWith(indent) || strings.some((s) => s.start <= at && at < s.end);
    return fixed ? `\n${VERBATIM}${line}` : `\n${RELATIVE}${line.slice(indent.length)}`;
  });
}
