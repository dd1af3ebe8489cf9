// Measures a file's indentation, quotes and semicolons.

import { groupBy } from "../model/lists.ts";
import type { Source } from "./source.ts";

/** The habits of a file that inserted code has to share. */
export interface Style {
  /** One level of indentation. */
  unit: string;
  quote: string;
  /** What ends a statement: `;` or nothing. */
  semicolon: string;
}

const known = new WeakMap<Source, Style>();

export function styleOf(source: Source): Style {
  const style = known.get(source) ?? measure(source);
  known.set(source, style);
  return style;
}

function measure({ text, language }: Source): Style {
  const lines = text
    // A docstring has its own quotes and indentation.
    .replace(/"""[\s\S]*?"""/g, "docstring")
    .split("\n")
    .filter((line) => line.trim() && !language?.commentLine.test(line.trim()));
  const code = lines.join("\n");
  const times = (pattern: RegExp): number => code.match(pattern)?.length ?? 0;
  const quotes = code.match(/"[^"\n]*"|'[^'\n]*'/g) ?? [];
  const statements = times(/^\s*(return|const|let|import)\b.*[\w)\]'"`];?\s*$/gm);
  const ended = times(/^\s*(return|const|let|import)\b.*;\s*$/gm);
  return {
    unit: commonest(steps(lines)) ?? language?.indent ?? "  ",
    quote: commonest(quotes.map((literal) => literal.charAt(0))) ?? '"',
    semicolon: ended * 2 >= statements ? ";" : "",
  };
}

/** The indentation that each opened block adds. */
function steps(lines: readonly string[]): string[] {
  const indents = lines.map((line) => line.slice(0, line.length - line.trimStart().length));
  return indents.flatMap((indent, index) => {
    const above = indents[index - 1] ?? "";
    const opens = /[{:]\s*$|\bdo\b|^\s*def\b/.test(lines[index - 1] ?? "");
    return opens && indent.length > above.length && indent.startsWith(above)
      ? [indent.slice(above.length)]
      : [];
  });
}

function commonest(values: readonly string[]): string | undefined {
  return [...groupBy(values, (value) => value).values()].sort(
    (a, b) => b.length - a.length,
  )[0]?.[0];
}
