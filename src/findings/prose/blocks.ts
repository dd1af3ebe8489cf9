// Parses a review's Markdown and HTML into nested blocks of lines.

import type { Nodes } from "mdast";
import { fromMarkdown } from "mdast-util-from-markdown";

/** Lines `from` to `to` of a review, counted from 0; `to` is not included. */
export interface Block {
  /** The first line of a `section` or of `details` is its title, and its children follow. */
  kind: "section" | "details" | "item" | "row" | "paragraph" | "code" | "rule";
  from: number;
  to: number;
  children: Block[];
  /** A section's heading level. */
  depth?: number;
  /** The column names of a row's table. */
  header?: string[];
}

const MARKER = /^(?:[-*+•]|\d{1,4}[.)])[ \t]{1,4}/;
const RULE = /^(?:(?:[-*_=─━] ?){3,200}|[┌├└╭╰]─.*|<tr\b.{0,40}>)$/;
const TABLE_RULE = /^\|? ?:?-[-:| ]{1,2000}$/;
const ONLY_TAGS = /^(?:<[^<>]{1,200}>\s*){1,20}$/;
const DEEPEST = 16;

/** A review's lines, out of their quotes and boxes, with each tag that gives structure first on one. */
export function linesOf(text: string): string[] {
  return text
    .replace(/^(?: {0,3}> ?){1,8}|^│ ?| {1,200}│$/gm, "")
    .replace(/(?<!`)(?:<\/details>|<tr\b[^<>]{0,40}>)/g, "\n$&\n")
    .replace(/(?<!`)<summary>\s{0,40}/g, "\n<summary>")
    .replace(/(?<!`)<\/summary>/g, "$&\n")
    .split("\n");
}

/**
 * The parser takes quadratic time on nested brackets, emphasis and quotes. Only the blocks are
 * needed, so it gets a skeleton: each line's markers, and one letter for the rest.
 */
function skeletonOf(line: string): string {
  const content = line.trim();
  if (/^<(?:summary>|\/details>)/.test(content)) return "###### x";
  const margin = line.slice(0, Math.min(line.length - line.trimStart().length, DEEPEST));
  const indent = margin.replace(/[^\t]/g, " ");
  if (RULE.test(content)) return `${indent}***`;
  if (content === "" || (ONLY_TAGS.test(content) && !content.startsWith("<http"))) return "";
  const marker = MARKER.exec(content)?.[0] ?? "";
  const rest = content.slice(marker.length);
  const fence = /^(?:`{3,12}(?=[^`]*$)|~{3,12})/.exec(rest)?.[0];
  const opening = fence ?? /^#{1,6} /.exec(rest)?.[0] ?? "";
  // Only a list that starts at 1 may interrupt a paragraph, which reviewers do not know.
  const bullet = marker.replace("•", "-").replace(/^\d+/, "1");
  return `${indent}${bullet}${opening}${rest === fence ? "" : "x"}`;
}

/** Whether the line `at` opens something new in the paragraph that began at `first`. */
type Leads = (at: number, first: number) => boolean;

export function blocksOf(lines: readonly string[], leads: Leads): Block[] {
  const root = fromMarkdown(lines.map(skeletonOf).join("\n"), {
    extensions: [{ disable: { null: ["codeIndented"] } }],
  });
  const convert = (node: Nodes): Block[] => {
    const from = (node.position?.start.line ?? 1) - 1;
    const block = { from, to: node.position?.end.line ?? from, children: [] };
    switch (node.type) {
      case "heading":
        return [{ ...block, kind: "section", depth: node.depth }];
      case "list":
        return node.children.flatMap(convert);
      case "listItem":
        return [{ ...block, kind: "item", children: node.children.flatMap(convert) }];
      case "paragraph":
        return cut(lines, from, block.to, leads);
      default:
        return [{ ...block, kind: node.type === "code" ? "code" : "rule" }];
    }
  };
  return nested(root.children.flatMap(convert), lines);
}

/** Puts each block under its heading or its `<summary>`. No heading reaches out of `<details>`. */
function nested(blocks: readonly Block[], lines: readonly string[]): Block[] {
  const top: Block[] = [];
  const open: Block[] = [];
  for (const block of blocks) {
    const line = block.kind === "section" ? (lines[block.from] ?? "") : "";
    if (line.startsWith("</details>")) {
      const details = open.findLastIndex(({ kind }) => kind === "details");
      if (details >= 0) open.length = details;
      continue;
    }
    if (line.startsWith("<summary>")) Object.assign(block, { kind: "details", depth: 0 });
    while (block.depth && (open.at(-1)?.depth ?? 0) >= block.depth) open.pop();
    (open.at(-1)?.children ?? top).push(block);
    for (const above of open) above.to = block.to;
    if (block.depth !== undefined && open.length < DEEPEST) open.push(block);
  }
  return top;
}

/** To CommonMark a table is a paragraph, and so are findings with no empty line between them. */
function cut(lines: readonly string[], from: number, to: number, leads: Leads): Block[] {
  const blocks: Block[] = [];
  let header: string[] | null = null;
  for (let at = from; at < to; at++) {
    const line = lines[at] ?? "";
    const next = at + 1 < to ? (lines[at + 1]?.trim() ?? "") : "";
    const last = blocks.at(-1);
    const own = { from: at, to: at + 1, children: [] };
    if (line.includes("|") && next.includes("|") && TABLE_RULE.test(next)) {
      header = cellsOf(line).slice(0, 20);
      at++;
    } else if (header && line.includes("|")) blocks.push({ ...own, kind: "row", header });
    else if (last?.kind === "paragraph" && !leads(at, last.from)) last.to = at + 1;
    else blocks.push({ ...own, kind: "paragraph" });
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
    .replace(/^#{1,6} /, "");
}
