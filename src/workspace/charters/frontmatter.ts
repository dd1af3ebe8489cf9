// Reads the frontmatter of a Markdown file, even where it is not valid YAML.

import { InputError } from "../../model/errors.ts";
import { itemsIn } from "../../model/frontmatter.ts";
import { isMapping, looseKey } from "../conform.ts";
import { parseYaml } from "../yaml.ts";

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
  return typeof value === "string" ? itemsIn(value) : [];
}
