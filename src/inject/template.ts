import Handlebars from "handlebars";
import { field, ofKinds } from "./languages/language.ts";
import { type Capture, type Captures, rangeOf, textOf } from "./matches.ts";
import { indentAt, type Source } from "./source.ts";
import { styleOf } from "./style.ts";

/** What a template can say: captures, and `vars` from the configuration. */
export interface Data {
  captures: Captures;
  vars: Record<string, string | number | boolean>;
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
};

const handlebars = Handlebars.create();
handlebars.registerHelper(HELPERS);
const compiled = new Map<string, HandlebarsTemplateDelegate>();

// These mark the inner lines of a quoted capture, which keep their own indentation: one relative
// to the line on which the capture lands, the other exactly as it is.
const RELATIVE = "\u0001";
const VERBATIM = "\u0002";

export function escapeRegExp(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
}

/** A template filled in with plain text, each value passed through `prepare`. */
export function render(
  template: string,
  data: Data,
  prepare = (text: string): string => text,
): string {
  return fill(template, data, (capture) => prepare(textOf(capture)), prepare);
}

/**
 * A template filled in as code, for a line indented by `indent`. Two spaces or a tab in the template
 * are one level in the file's own style. The first line gets no indentation.
 */
export function renderCode(template: string, data: Data, source: Source, indent: string): string {
  const { unit } = styleOf(source);
  const [first = "", ...rest] = fill(template, data, markedText, (text) => text).split("\n");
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
  { captures, vars }: Data,
  quote: (capture: Capture) => string,
  prepare: (text: string) => string,
): string {
  if (!template.includes("{{")) return template;
  // Values are always strings: without escaping, Handlebars adds adjacent numbers up.
  const texts = Object.fromEntries(
    Object.entries(vars).map(([name, value]) => [name, value === false ? "" : prepare(`${value}`)]),
  );
  const values: Record<string, unknown> = { ...texts, vars: texts };
  const lazily = (name: string, get: () => string): unknown =>
    Object.defineProperty(values, name, { get, enumerable: true, configurable: true });
  const source = captures.match?.[0]?.source;
  if (source) {
    values.file = prepare(source.path);
    lazily("q", () => styleOf(source).quote);
    lazily("semi", () => styleOf(source).semicolon);
    lazily("functionName", () => prepare(nameOfFunction(captures.function?.[0])));
  }
  for (const [name, [capture]] of Object.entries(captures))
    lazily(name, () => (capture ? quote(capture) : ""));

  const delegate = compiled.get(template) ?? handlebars.compile(template, { noEscape: true });
  compiled.set(template, delegate);
  return delegate(values);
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
