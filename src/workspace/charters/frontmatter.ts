// Splits the frontmatter off a Markdown file, and reads it even where it is not valid YAML.

import { InputError } from "../../model/errors.ts";
import { isMapping, looseKey } from "../conform.ts";
import { parseYaml } from "../yaml.ts";

export interface Markdown {
  /** Null if the file has none. */
  frontmatter: { text: string; firstLine: number } | null;
  body: string;
  /** The line of the file on which `body` starts. */
  bodyLine: number;
}

/** Splits text whose lines end in `\n`. */
export function splitFrontmatter(text: string): Markdown {
  const [head = "", lead = "", yaml] =
    /^(\s*---[ \t]*\n)([\s\S]*?)(?<=\n)---[ \t]*(?:\n|$)/.exec(text) ?? [];
  // Prose between two rules is no frontmatter.
  const real =
    yaml !== undefined && (/^\s*(\{|["']?[\w-]+["']?[ \t]*[:=])/m.test(yaml) || !yaml.trim());
  const body = text.slice(real ? head.length : 0).replace(/^(?:[ \t]*\n)+/, "");
  const lineAfter = (prefix: string): number => prefix.split("\n").length;
  return {
    frontmatter: real ? { text: yaml, firstLine: lineAfter(lead) } : null,
    body: body.trimEnd(),
    bodyLine: lineAfter(text.slice(0, text.length - body.length)),
  };
}

/** Another tool's frontmatter, by `looseKey`. */
export type Fields = ReadonlyMap<string, unknown>;

/** Reads frontmatter as the coding agents do: what strict YAML refuses is read key by key. */
export function readFields(text: string): { fields: Fields; lenient: boolean } {
  const strict = entriesOf(text);
  const entries =
    strict ??
    text.split(/^(?=[\w-]+[ \t]*:)/m).flatMap((entry): [string, unknown][] => {
      const [, key, value = ""] = /^([\w-]+)[ \t]*:([\s\S]*)/.exec(entry) ?? [];
      return entriesOf(entry) ?? (key ? [[key, value.trim()]] : []);
    });
  return {
    fields: new Map(entries.map(([key, value]) => [looseKey(key), value])),
    lenient: !strict,
  };
}

function entriesOf(text: string): [string, unknown][] | null {
  try {
    const value = parseYaml({ path: "", text }).value ?? {};
    return isMapping(value) ? Object.entries(value) : null;
  } catch (error) {
    if (error instanceof InputError) return null;
    throw error;
  }
}

/** The items of a field written as a list, as text with commas, or as a map of switches. */
export function itemsOf(value: unknown): string[] {
  if (Array.isArray(value)) return value.flatMap(itemsOf);
  if (isMapping(value)) {
    return Object.keys(value).filter((key) => value[key] !== false && value[key] !== "deny");
  }
  if (typeof value !== "string") return [];
  const items = value.replace(/^\[(.*)\]$/s, "$1").match(/(?:\([^()]*\)|\{[^{}]*\}|[^,\n])+/g);
  return (items ?? []).map((item) => item.replace(/^[\s"']+|[\s"']+$/g, "")).filter(Boolean);
}
