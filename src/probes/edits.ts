// Turns a template's `replace`, `before` and `after` into splices.

import type { Capture } from "../code/matches.ts";
import { leadingStart, removal } from "../code/removal.ts";
import { indentAt, lineEnd, lineStart, type Source } from "../code/source.ts";
import type { Splice } from "../code/splice.ts";
import type { Edit } from "../model/probe.ts";
import { type Data, render, renderCode, withoutLastNewline } from "./template.ts";

/** The splices of one edit; null if the code there has no room for it. */
export function splicesOf(edit: Edit, data: Data, source: Source): Splice[] | null {
  const name = edit.target ?? "match";
  const targets = data.captures[name] ?? [];
  if (targets.length === 0 || targets.some((target) => target.source !== source)) return null;
  const splices = targets.flatMap((target) => {
    const gap = gapAround(name, target);
    return [
      ...(edit.before === undefined ? [] : [above(target, code(edit.before, data, target), gap)]),
      ...(edit.replace === undefined ? [] : [replacement(edit.replace, data, target)]),
      ...(edit.after === undefined ? [] : [below(target, code(edit.after, data, target), gap)]),
    ];
  });
  return splices.every((splice) => splice !== null) ? splices : null;
}

function code(template: string, data: Data, { source, start }: Capture): string {
  return withoutLastNewline(renderCode(template, data, source, indentAt(source.text, start)));
}

function replacement(template: string, data: Data, target: Capture): Splice {
  const { source, start, end } = target;
  // In a file of no known language, the template's own indentation is kept.
  const text = source.language ? code(template, data, target) : render(template, data);
  return text === "" ? removal({ source, text: source.text }, target) : { start, end, text };
}

/** The blank lines between two declarations. */
function gapAround(name: string, { source, start }: Capture): string {
  if (name !== "top" && name !== "function") return "";
  return source.language?.widelySpacedKinds && indentAt(source.text, start) === "" ? "\n\n" : "\n";
}

function above({ source, start }: Capture, lines: string, gap: string): Splice | null {
  const { text } = source;
  const indent = indentAt(text, start);
  if (lineStart(text, start) + indent.length < start) return null;
  const at = leadingStart({ source, text }, start);
  return { start: at, end: at, text: `${indented(lines, indent)}\n${gap}` };
}

function below({ source, start, end }: Capture, lines: string, gap: string): Splice | null {
  const { text } = source;
  const at = lineEnd(text, Math.max(start, end - 1));
  if (!/^[;,]?\s*($|\/\/|#)/.test(text.slice(end, at))) return null;
  const block = gap + indented(lines, indentAt(text, start));
  return { start: at, end: at, text: text[at - 1] === "\n" ? `${block}\n` : `\n${block}` };
}

function indented(lines: string, indent: string): string {
  return lines.startsWith("\n") ? lines : indent + lines;
}
