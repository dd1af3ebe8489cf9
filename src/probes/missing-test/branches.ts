// Finds the lines of a commit that change which way its code goes.

import type { SgNode } from "@ast-grep/napi";
import { kindOf } from "../../code/languages/language.ts";
import { nodeAt, rangeOf } from "../../code/matches.ts";
import { isCommentLine } from "../../code/removal.ts";
import { type ChangedFile, inlineTests, type Line, linesWithin } from "./changed-file.ts";

const DECISION =
  /(?<![.\w])(if|elif|elsif|else|unless|switch|case|when|catch|except|rescue|and|or)\b|\bmatch .*\{$|&&|\S \|\|( |$)|(^| )\?\?? /;
/** These rank above a bare operator: older tests often cover both sides of `name or default`. */
const KEYWORD = /\b(if|elif|else|switch|case|match|catch|except)\b/;
const OUTCOME = /^(return|throw|raise|break|continue)\b/;

/**
 * The added lines that change which way the code goes, or how one way ends; those that
 * most need a test first. Code that only moved, comments and tests are none of that.
 */
export function changedBranches({ source, added, removed }: ChangedFile): Line[] {
  const moved = new Set(removed.map(({ text }) => text));
  const decides = ({ text }: Line): boolean => DECISION.test(bare(text));
  // Text first: parsing, and finding a line's node, cost far more.
  const likely = added.filter(
    (line) =>
      /\w/.test(line.text) &&
      (decides(line) || OUTCOME.test(line.text)) &&
      !moved.has(line.text) &&
      !isCommentLine({ source, text: source.text }, line.text),
  );
  const syntax = likely.length > 0 && source.syntax();
  if (!syntax) return likely.filter(decides);

  const { language } = syntax;
  const inTests = new Set(linesWithin(likely, inlineTests(source)));
  const ranked = likely.flatMap((line) => {
    const node = nodeAt({ source, start: line.start, end: line.start + 1 });
    if (!node || inTests.has(line)) return [];
    const around = [node, ...node.ancestors()];
    const [own = "", ...kinds] = around.map(kindOf);
    const inProse = [own, ...kinds].some(
      (kind, index) =>
        (/comment/.test(kind) || language.stringKinds.includes(kind)) &&
        line.end <= rangeOf(around[index] as SgNode).end,
    );
    if (inProse) return [];
    const depth = kinds.findIndex((kind) => language.functionKinds.includes(kind));
    if (depth < 0) return [];
    // Handing an error on is rarely the behaviour that a commit is about.
    if (language.errorCheck?.test(line.text)) return [{ line, rank: 3 }];
    if (decides(line)) return [{ line, rank: KEYWORD.test(bare(line.text)) ? 0 : 2 }];
    const inArm = kinds.slice(0, depth).some((kind) => language.conditionalKind.test(kind));
    return inArm && OUTCOME.test(line.text) ? [{ line, rank: 1 }] : [];
  });
  return ranked.sort((a, b) => a.rank - b.rank).map(({ line }) => line);
}

/** A line without its strings and its closing comment. */
function bare(line: string): string {
  return line.replace(/(["'`])(?:\\.|(?!\1)[^\\])*\1/g, '""').replace(/\s(\/\/|#).*/, "");
}
