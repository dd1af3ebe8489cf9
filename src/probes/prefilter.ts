// Derives from a variant the text without which a file is not worth parsing.

import type { Variant } from "../model/probe.ts";
import { escapeRegExp } from "./template.ts";

/**
 * A cheap test on a file's added lines that a site cannot fail, so that most of history is never
 * parsed. Null where the variant gives nothing to go by.
 */
export function hintOf(variant: Variant): RegExp | null {
  if (variant.hint) return new RegExp(variant.hint, "m");
  // An expression that spans lines may reach into lines that the commit left alone.
  if (variant.find)
    return /\\n|\n|\\s\\S|\[\^\]/.test(variant.find) ? null : new RegExp(variant.find, "m");
  const words = wordsOf(variant.rule, variant.target ? undefined : variant.replace);
  return words && new RegExp(words.map(escapeRegExp).join("|"));
}

/** Words of which the added lines must hold one. */
function wordsOf(rule: unknown, replacement: string | undefined): string[] | null {
  const { pattern, any, all } = (rule ?? {}) as {
    pattern?: unknown;
    any?: unknown[];
    all?: unknown[];
  };
  if (typeof pattern === "string" && replacement !== undefined && !replacement.includes("match")) {
    // What the replacement drops must lie in added lines.
    const words = pattern.replace(/\$+[A-Z_0-9]*/g, " ").match(/[A-Za-z_]\w+/g) ?? [];
    const [longest] = words
      .filter((word) => !replacement.includes(word))
      .sort((a, b) => b.length - a.length);
    return longest ? [longest] : null;
  }
  const branches = any?.map((branch) => wordsOf(branch, replacement));
  if (branches?.every((words) => words !== null)) return branches.flat();
  return all?.map((part) => wordsOf(part, replacement)).find((words) => words !== null) ?? null;
}
