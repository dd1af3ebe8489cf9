// Reads YAML against a schema, with errors that give the line and what was expected.

import {
  type Document,
  isMap,
  isNode,
  isScalar,
  isSeq,
  LineCounter,
  parseDocument,
  type Scalar,
  visit,
} from "yaml";
import * as z from "zod";
import { toDotPath } from "zod/v4/core";
import { InputError, messageOf } from "../model/errors.ts";
import { LIMITS } from "../model/limits.ts";
import { oneLine, suggest } from "../model/wording.ts";
import { conform, looseKey, type Shape, shapeAt } from "./conform.ts";
import { shown } from "./text-file.ts";

type KeyPath = readonly PropertyKey[];

export interface YamlSource {
  path: string;
  text: string;
  /** The line of the file on which `text` starts. */
  firstLine?: number;
}

export interface YamlFile<T> {
  value: T;
  /** `file:line` of a key, or of the nearest key above it that exists. */
  locate(...path: KeyPath): string;
}

/** Reads YAML as people write it. `example` is a valid file's text, for when little else helps. */
export function readYaml<T>(
  source: YamlSource,
  schema: z.ZodType<T>,
  example: string,
): YamlFile<T> {
  const { value, locate } = parseYaml(source);
  const exact = schema.safeParse(value ?? {});
  if (exact.success) return { value: exact.data, locate };

  const shape = z.toJSONSchema(schema) as Shape;
  const loose = schema.safeParse(conform(value ?? {}, shape), { reportInput: true });
  if (loose.success) return { value: loose.data, locate };
  throw explain(loose.error.issues, shape, locate, example);
}

/** What comes along with text copied from a web page or a chat, and is hard to see as the cause. */
const PASTED: [RegExp, string][] = [
  [/^```/, "Remove the ``` lines of the Markdown code fence."],
  [/[\u00a0\u202f]/, "The line holds a no-break space. Replace it with a plain one."],
  [/[“”‘’]/, "The line holds curly quotes. Replace them with straight ones."],
];

export function parseYaml({ path, text, firstLine = 1 }: YamlSource): YamlFile<unknown> {
  const at = (line: number): string => `${shown(path)}:${line + firstLine - 1}`;
  const deep = lineTooDeep(text);
  if (deep) {
    throw new InputError(
      `${at(deep)}: the YAML is nested more than ${LIMITS.yamlDepth} levels deep.`,
      "Flatten it.",
    );
  }
  const { document, lines } = parseWithTabs(text);
  const [error] = [...document.errors, ...document.warnings];
  if (error) {
    const problem =
      error.code === "MULTIPLE_DOCS" ? "a second document starts here" : error.message;
    const { line } = lines.linePos(error.pos[0]);
    const written = text.split("\n")[line - 1] ?? "";
    throw new InputError(
      `${at(line)}: this is not valid YAML: ${problem}.`,
      PASTED.find(([pattern]) => pattern.test(written))?.[1] ??
        "Check the indentation, and put quotes round text that holds a colon or starts with { [ * ! or @.",
    );
  }
  try {
    visit(document, { Scalar: (_, node) => asMeant(node) });
    const value: unknown = document.toJS({ maxAliasCount: LIMITS.yamlAliases });
    if (depthOf(value) > LIMITS.yamlDepth) throw new Error("it is nested too deeply, or in a loop");
    return { value, locate: (...keys) => at(lines.linePos(offsetOf(document, keys)).line) };
  } catch (failure) {
    throw new InputError(
      `${at(1)}: the YAML cannot be read: ${messageOf(failure)}.`,
      `Put quotes round text that starts with *. The limits are ${LIMITS.yamlAliases} aliases and ${LIMITS.yamlDepth} levels.`,
    );
  }
}

/**
 * YAML forbids indenting with tabs, so the usual tab widths are tried. Tabs that follow spaces come
 * last: they are mostly the content of a block, such as Go code.
 */
function parseWithTabs(text: string): ReturnType<typeof parse> {
  const asWritten = parse(text);
  if (asWritten.document.errors.length === 0 || !/^ *\t/m.test(text)) return asWritten;
  const attempts = [/^\t+/gm, /^[ \t]+/gm].flatMap((indent) =>
    [4, 2, 8].map((width) =>
      parse(text.replace(indent, (white) => white.replaceAll("\t", " ".repeat(width)))),
    ),
  );
  const reach = ({ document, lines }: typeof asWritten): number =>
    document.errors[0] ? lines.linePos(document.errors[0].pos[0]).line : Number.POSITIVE_INFINITY;
  return attempts.reduce((best, attempt) => (reach(attempt) > reach(best) ? attempt : best));
}

function asMeant(node: Scalar): void {
  // As a command's argument, 3.10 is not 3.1. Where a number is wanted, `conform` makes it one again.
  if (typeof node.value === "number" && node.source)
    node.value = `${node.value}` === node.source ? node.value : node.source;
  // To YAML, curly quotes are part of the value, so `hide: “docs”` would hide nothing.
  if (node.type === "PLAIN" && typeof node.value === "string")
    node.value = node.value.replace(/^[“‘]([^“”‘’]*)[”’]$/, "$1");
}

function parse(text: string): { document: Document; lines: LineCounter } {
  const lines = new LineCounter();
  const options = {
    lineCounter: lines,
    prettyErrors: false,
    merge: true,
    logLevel: "silent",
  } as const;
  return { document: parseDocument(text, options), lines };
}

/** A cheap look before the parser, which recurses once for each level. */
function lineTooDeep(text: string): number | null {
  const index = text.search(new RegExp(`(?:[[{]\\s{0,8}|[-?] ){${LIMITS.yamlDepth}}`));
  return index < 0 ? null : text.slice(0, index).split("\n").length;
}

function depthOf(value: unknown, depth = 0): number {
  if (typeof value !== "object" || value === null || depth > LIMITS.yamlDepth) return depth;
  let deepest = depth;
  for (const child of Object.values(value)) {
    deepest = Math.max(deepest, depthOf(child, depth + 1));
    if (deepest > LIMITS.yamlDepth) break;
  }
  return deepest;
}

function offsetOf(document: Document, path: KeyPath): number {
  let node: unknown = document.contents;
  let offset = 0;
  for (const key of path) {
    let marker: unknown;
    if (isMap(node) && typeof key === "string") {
      const pair = node.items.find(
        (p) => isScalar(p.key) && looseKey(String(p.key.value)) === looseKey(key),
      );
      marker = pair?.key;
      node = pair?.value;
    } else if (isSeq(node) && typeof key === "number") {
      marker = node = node.items[key];
    }
    if (isNode(marker)) offset = marker.range?.[0] ?? offset;
  }
  return offset;
}

function explain(
  issues: readonly z.core.$ZodIssue[],
  shape: Shape,
  locate: YamlFile<unknown>["locate"],
  example: string,
): InputError {
  const all = issues.flatMap(innermost);
  // A misspelt key also shows as a missing one; the spelling is the cause.
  const issue =
    all.find(({ code }) => code === "unrecognized_keys") ?? (all[0] as z.core.$ZodIssue);
  if (issue.code === "unrecognized_keys") {
    const [key = ""] = issue.keys;
    const known = Object.keys(shapeAt(shape, issue.path)?.properties ?? {});
    const problem = `${locate(...issue.path, key)}: unknown key "${key}".`;
    return new InputError(problem, suggest(key, known, "keys here"));
  }
  const name = issue.path.length > 0 ? `\`${toDotPath(issue.path)}\`` : "the file";
  const place = `${locate(...issue.path)}: ${name}`;
  const found = oneLine(JSON.stringify(issue.input) ?? "", 60);
  if (issue.code === "invalid_value") {
    const advice = suggest(`${issue.input}`, issue.values.map(String), "choices");
    return new InputError(`${place} cannot be ${found}.`, advice);
  }
  const advice = `A valid file looks like this:\n${example}`;
  if (issue.code === "custom") return new InputError(`${place}: ${issue.message}.`, advice);
  if (issue.input === undefined) return new InputError(`${place} is missing.`, advice);
  const wanted =
    issue.code === "invalid_type"
      ? `expected ${KINDS[issue.expected] ?? issue.expected}`
      : issue.message;
  return new InputError(`${place}: ${wanted}, found ${found}.`, advice);
}

const KINDS: Record<string, string> = {
  string: "text (put it in quotes)",
  number: "a number",
  int: "a whole number",
  boolean: "true or false",
  array: "a list",
  object: "keys with values",
  record: "keys with values",
};

/** Of a union's complaints, those of the branch that got furthest. */
function innermost(issue: z.core.$ZodIssue): z.core.$ZodIssue[] {
  if (issue.code !== "invalid_union") return [issue];
  const inner = issue.errors.find((branch) =>
    branch.some(({ path, code }) => path.length > 0 || code === "unrecognized_keys"),
  );
  return (inner ?? issue.errors[0] ?? []).flatMap((child) =>
    innermost({ ...child, path: [...issue.path, ...child.path] }),
  );
}
