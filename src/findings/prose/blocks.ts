import type { Nodes } from "mdast";
import { fromMarkdown } from "mdast-util-from-markdown";

/** Lines `from` to `to` of a review, counted from 0; `to` is not included. */
export type Block = { from: number; to: number } & (
  | { kind: "heading"; depth: number }
  | { kind: "item"; ordered: boolean; children: Block[] }
  | { kind: "row"; header: string[] }
  | { kind: "paragraph" | "code" | "rule" }
);

const MARKER = /^(?:[-*+•]|\d{1,4}[.)])[ \t]{1,4}/;
const RULE = /^(?:[-*_=─━] ?){3,200}$/;
const TABLE_RULE = /^\|? ?:?-[-:| ]{1,2000}$/;
const DEEPEST_INDENT = 16;

/**
 * The parser takes quadratic time on nested brackets, emphasis and quotes. Only the blocks are
 * needed, so it gets a skeleton: each line's markers, and one letter for the rest.
 */
function skeletonOf(line: string, at: number, lines: readonly string[]): string {
  const content = line.trim();
  if (
    content === "" ||
    /^(?:<\/?(?:details|br|\w*findings?|review)[^<>]{0,40}>)+$/.test(content.slice(0, 200))
  )
    return "";
  const margin = line.slice(0, Math.min(line.length - line.trimStart().length, DEEPEST_INDENT));
  const indent = margin.replace(/[^\t]/g, " ");
  if (RULE.test(content))
    return underlines(at, lines) ? (content[0] ?? "").repeat(3) : `${indent}***`;
  if (/^(?:<details>)?<summary>/.test(content)) return "###### x";
  const marker = MARKER.exec(content)?.[0] ?? "";
  const rest = content.slice(marker.length);
  const fence = /^(?:`{3,12}(?=[^`]*$)|~{3,12})/.exec(rest)?.[0];
  const opening = fence ?? /^#{1,6} /.exec(rest)?.[0] ?? "";
  // Only a list that starts at 1 may interrupt a paragraph, which reviewers do not know.
  const bullet = marker.replace("•", "-").replace(/^\d+/, "1");
  return `${indent}${bullet}${opening}${rest === fence ? "" : "x"}`;
}

/** A rule under a sentence separates findings; under a short line of its own it makes a heading. */
function underlines(at: number, lines: readonly string[]): boolean {
  const above = lines[at - 1]?.trim() ?? "";
  const alone = (lines[at - 2] ?? "").trim() === "";
  return alone && /^[-=]/.test(lines[at] ?? "") && /^\p{L}[^:.]{0,60}$/u.test(above);
}

/** The blocks of a review. A paragraph is cut before each line for which `leads` holds. */
export function blocksOf(
  lines: readonly string[],
  leads: (at: number, first: number) => boolean,
): Block[] {
  const root = fromMarkdown(lines.map(skeletonOf).join("\n"), {
    extensions: [{ disable: { null: ["codeIndented"] } }],
  });
  const convert = (node: Nodes, ordered = false): Block[] => {
    const from = (node.position?.start.line ?? 1) - 1;
    const to = node.position?.end.line ?? from;
    switch (node.type) {
      case "heading":
        return [{ kind: "heading", depth: node.depth, from, to }];
      case "list":
        return node.children.flatMap((item) => convert(item, node.ordered === true));
      case "listItem": {
        const children = node.children.flatMap((child) => convert(child));
        return [{ kind: "item", ordered, children, from, to }];
      }
      case "paragraph":
        return cut(lines, from, to, leads);
      default:
        return [{ kind: node.type === "code" ? "code" : "rule", from, to }];
    }
  };
  return root.children.flatMap((node) => convert(node));
}

/** To CommonMark a table is a paragraph, and so are findings with no empty line between them. */
function cut(
  lines: readonly string[],
  from: number,
  to: number,
  leads: (at: number, first: number) => boolean,
): Block[] {
  const blocks: Block[] = [];
  let header: string[] | null = null;
  for (let at = from; at < to; at++) {
    const line = lines[at] ?? "";
    const next = at + 1 < to ? (lines[at + 1]?.trim() ?? "") : "";
    const last = blocks.at(-1);
    if (line.includes("|") && next.includes("|") && TABLE_RULE.test(next)) {
      header = cellsOf(line).slice(0, 20);
      at++;
    } else if (header && line.includes("|"))
      blocks.push({ kind: "row", header, from: at, to: at + 1 });
    else if (last?.kind === "paragraph" && !leads(at, last.from)) last.to = at + 1;
    else blocks.push({ kind: "paragraph", from: at, to: at + 1 });
  }
  return blocks;
}

export function cellsOf(row: string): string[] {
  return row
    .trim()
    .replace(/^\||\|$/g, "")
    .split(/(?<!\\)\|/)
    .map((cell) => cell.trim());
}

/** A line without its heading marks or its bullet. */
export function withoutMarker(line: string): string {
  return line
    .trim()
    .replace(MARKER, "")
    .replace(/^(?:#{1,6}|>) /, "");
}
