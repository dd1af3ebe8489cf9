// Infers from a charter's git commands how it expects to find the change, and whether it reads the history.

import { Layout } from "../../model/instrument.ts";
import { shellLines, withoutPlaceholders } from "../../sandbox/expand.ts";

/** Not "the git diff" or "a git diff range", which speak of a diff and run nothing. */
const DIFF =
  /(?<!\b(?:the|a|this|provided) )\bgit (?:--no-pager )?diff(?![\w-]| (?:range|output)\b)([^\n`|;&#]*)/gi;

/** A range such as `main..HEAD` holds only the change's own commits. */
const PAST =
  /\bgit[ -](?:--no-pager )?(?:blame|annotate|(?:short)?log(?![^\n`|;&]{0,200}[\w})]\.\.(?!\.?\s+[a-z])))\b|\bgit history\b/i;

export function readsHistory(charter: string): boolean {
  return PAST.test(charter);
}

/** The layout in which most of the charter's own git commands show the change. */
export function inferLayout(charter: string): Layout {
  const needsOf = (text: string): Layout[] =>
    [...text.matchAll(DIFF)].flatMap(([, args = ""]) => layoutsFor(args));
  // A command that is expanded into the prompt is sure to run; the others only may.
  const expanded = needsOf(shellLines(charter).join("\n"));
  const needs = expanded.length > 0 ? expanded : needsOf(withoutPlaceholders(charter));
  const votes = (layout: Layout): number => needs.filter((need) => need === layout).length;
  return Layout.options.reduce((best, layout) => (votes(layout) > votes(best) ? layout : best));
}

/** The layouts in which `git diff` with these arguments shows the change. */
function layoutsFor(args: string): Layout[] {
  const words = args.match(/\$\([^)]*\)\S*|[^\s"'(),]+/g) ?? [];
  const start = words.findIndex((word) => !/^-./.test(word) || word === "--");
  const options = start < 0 ? words : words.slice(0, start);
  const revision = words[start]?.replace(/(?<=\w)[.:]$/, "") ?? "";
  const isPath = /^[<{[$]+(file|path)/i.test(revision);
  const isRef = /\.\.(?!\/)|[~^]\d*$|^[<{[$@]|^(origin|upstream)\/|^(main|master|develop|trunk)$/;
  if (options.some((option) => /^--(staged|cached)\b/.test(option))) return ["staged"];
  if (revision === "HEAD") return ["unstaged", "staged"];
  return isRef.test(revision) && !isPath ? ["committed"] : ["unstaged"];
}
