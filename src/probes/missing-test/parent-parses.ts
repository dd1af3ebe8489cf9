// Shows that a file parsed before a commit, without parsing all of it a second time.

import type { SgNode } from "@ast-grep/napi";
import { kindOf } from "../../code/languages/language.ts";
import { lineEnd, lineStart } from "../../code/source.ts";
import { faultsIn, parseSource, type Syntax } from "../../code/syntax.ts";
import { originalLine } from "../../git/patch.ts";
import type { ChangedFile } from "./changed-file.ts";

/** A statement this close to a change might run on into it. */
const MARGIN_LINES = 2;

/**
 * True if the parent's text parses no worse than the commit's; false says nothing. Whole statements
 * far from any change are the same in both, so only what is left without them is parsed.
 */
export function parentParses({ source, parent, blocks }: ChangedFile): boolean {
  const syntax = source.syntax();
  if (!syntax) return false;
  const lines = parent.text.split("\n");
  const blankOut = (node: SgNode): void => {
    const holdsStatements = syntax.language.blockKinds.includes(kindOf(node));
    for (const child of node.namedChildren()) {
      const { start, end } = child.range();
      const [first, last] = [start.line + 1, end.line + 1];
      const near = blocks.filter(
        ({ newStart, newCount }) =>
          newStart - MARGIN_LINES <= last && first < newStart + newCount + MARGIN_LINES,
      );
      const isNew = near.some((b) => b.newStart <= first && last < b.newStart + b.newCount);
      if (near.length > 0 && !isNew && first < last) blankOut(child);
      if (near.length === 0 && holdsStatements && ownsItsLines(source.text, start.index, end.index))
        lines.fill("", originalLine(blocks, first) - 1, originalLine(blocks, last));
    }
  };
  blankOut(syntax.root);
  const rest = `${lines.filter(Boolean).join("\n")}\n`;
  return faultsIn(parseSource(source.path, rest) as Syntax) === 0;
}

function ownsItsLines(text: string, start: number, end: number): boolean {
  const beside = text.slice(lineStart(text, start), start) + text.slice(end, lineEnd(text, end));
  return beside.trim() === "" && text[end - 1] !== "\n";
}
