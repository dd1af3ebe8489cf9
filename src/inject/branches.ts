import type { SgNode } from "@ast-grep/napi";
import { kindOf, ofKinds } from "./languages/language.ts";
import { nodeAt } from "./matches.ts";
import { isCommentLine } from "./removal.ts";
import { inlineTests, type Line, linesWithin, type Rewrite } from "./rewrite.ts";

const DECISION =
  /(?<![.\w])(if|elif|elsif|else|unless|switch|case|when|catch|except|rescue|and|or)\b|\bmatch .*\{$|&&|\S \|\|( |$)|(^| )\?\?? /;
/** An operator alone, as in `name or default`, is often a choice that every older test makes. */
const KEYWORD = /\b(if|elif|else|switch|case|match|catch|except)\b/;
/** The kinds that the grammars give to a conditional and its arms. */
const CONDITIONAL = /^(if|elif|else|switch|match|catch|except|ternary|conditional)_|_case$/;
const OUTCOME = /^(return|throw|raise|break|continue)\b/;
/** Handing an error on is rarely the behaviour that a commit is about. */
const ROUTINE = /\berr != nil\b/;

/**
 * The added lines that change which way the code goes, or how one way ends; the most
 * telling first. Code that only moved, comments and tests are none of that.
 */
export function changedBranches({ source, added, removed }: Rewrite): Line[] {
  const syntax = source.syntax();
  const moved = new Set(removed.map(({ text }) => text));
  const prose = syntax ? syntax.language.comments(syntax.root) : [];
  const texts = syntax ? ofKinds(syntax.root, syntax.language.stringKinds) : [];
  const skipped = new Set([
    ...linesWithin(added, inlineTests(source)),
    ...added.filter((line) => [...prose, ...texts].some((node) => fills(node, line))),
  ]);
  const written = added.filter(
    (line) =>
      /\w/.test(line.text) &&
      !skipped.has(line) &&
      !moved.has(line.text) &&
      !isCommentLine({ source, text: source.text }, line.text),
  );
  const decides = ({ text }: Line): boolean => DECISION.test(bare(text));
  if (!syntax) return written.filter(decides);

  const ranked = written.flatMap((line) => {
    const node = nodeAt({ source, start: line.start, end: line.start + 1 });
    const kinds = (node?.ancestors() ?? []).map(kindOf);
    const depth = kinds.findIndex((kind) => syntax.language.functionKinds.includes(kind));
    if (depth < 0) return [];
    if (ROUTINE.test(line.text)) return [{ line, rank: 3 }];
    if (decides(line)) return [{ line, rank: KEYWORD.test(bare(line.text)) ? 0 : 2 }];
    const inArm = kinds.slice(0, depth).some((kind) => CONDITIONAL.test(kind));
    return inArm && OUTCOME.test(line.text) ? [{ line, rank: 1 }] : [];
  });
  return ranked.sort((a, b) => a.rank - b.rank).map(({ line }) => line);
}

/** Whether the line holds nothing but this comment or string. */
function fills(node: SgNode, line: Line): boolean {
  const { start, end } = node.range();
  return start.index <= line.start && line.end <= end.index;
}

/** A line without its strings and its closing comment. */
function bare(line: string): string {
  return line.replace(/(["'`])(?:\\.|(?!\1)[^\\])*\1/g, '""').replace(/\s(\/\/|#).*/, "");
}
