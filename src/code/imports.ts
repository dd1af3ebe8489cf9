// Adds an import to a file where its formatter would put it.

import type { SgNode } from "@ast-grep/napi";
import { type Imports, kindOf, ORIGINS } from "./languages/language.ts";
import { rangeOf } from "./matches.ts";
import { leadingStart } from "./removal.ts";
import { indentAt, lineEnd } from "./source.ts";
import { type EditedFile, type Splice, spliced } from "./splice.ts";
import { parseSource, type Syntax } from "./syntax.ts";

/** Adds an import line, such as `import "fmt"`, in its sorted place, unless the file has it. */
export function withImport(file: EditedFile, line: string): EditedFile {
  const syntax = parseSource(file.source.path, file.text);
  if (!syntax) return file;
  const { root, language } = syntax;
  const { imports } = language;
  const { entries, entry } = imports.listed?.(root, line) ?? {
    entries: root.namedChildren().filter((node) => imports.kinds.includes(kindOf(node))),
    entry: line,
  };
  if (entries.some((node) => plain(node.text()) === plain(entry))) return file;
  return spliced(file, [
    entries.length > 0 ? among(file.text, imports, entries, entry) : first(file, syntax, line),
  ]);
}

const plain = (code: string): string => code.replace(/["';\s]/g, "");

/** The module that an import names: what it quotes, or else all that follows its keyword. */
function moduleOf(line: string): string {
  return /["']([^"']*)/.exec(line)?.[1] ?? line.replace(/^(pub\S* )?\w+ /, "");
}

/** Into the first group that has imports of the same origin, or else into a group of its own. */
function among(text: string, imports: Imports, entries: readonly SgNode[], entry: string): Splice {
  const rankOf = (line: string): number => ORIGINS.indexOf(imports.originOf(moduleOf(line)));
  const order = (line: string): string => `${imports.sortsLast?.(line)} ${moduleOf(line)}`;
  const rank = rankOf(entry);
  const sameOrigin = entries.find((node) => rankOf(node.text()) === rank);
  const inItsGroup = (node: SgNode): boolean => {
    const ends = [node, sameOrigin ?? node].map((end) => rangeOf(end).start);
    return !/\n\s*\n/.test(text.slice(Math.min(...ends), Math.max(...ends)));
  };
  const goesAbove = (line: string): boolean =>
    sameOrigin
      ? (imports.sortsAcrossOrigins || rankOf(line) === rank) && order(line) < order(entry)
      : rankOf(line) < rank;
  const previous = entries.filter(inItsGroup).findLast((node) => goesAbove(node.text()));
  const { start, end } = rangeOf(previous ?? sameOrigin ?? (entries[0] as SgNode));
  const indent = indentAt(text, start);
  const at = previous ? lineEnd(text, end - 1) : start - indent.length;
  const gap = !sameOrigin && imports.spaced ? "\n" : "";
  const line = `${indent}${entry}\n`;
  return { start: at, end: at, text: previous ? gap + line : line + gap };
}

/** A file's first import goes below its header, its opening comments and its docstring. */
function first(file: EditedFile, { root, language }: Syntax, line: string): Splice {
  const isPreamble = (node: SgNode): boolean =>
    language.imports.headerKinds.includes(kindOf(node)) ||
    /comment/.test(kindOf(node)) ||
    kindOf(node.child(0)) === "string";
  const code = root.namedChildren().find((node) => !isPreamble(node));
  const at = code ? leadingStart(file, rangeOf(code).start) : file.text.length;
  const gap = language.widelySpacedKinds?.includes(kindOf(code)) ? "\n\n" : "\n";
  return { start: at, end: at, text: `${line}\n${gap}` };
}
