// Splits a charter's Markdown into rules, leaving out headings, examples and the persona.

import type { Code, Nodes } from "mdast";
import { fromMarkdown } from "mdast-util-from-markdown";
import { oneLine } from "../model/wording.ts";
import { sentencesOf } from "./sentences.ts";
import { has, wordCount, words } from "./words.ts";

/** One instruction of a charter: a list item, a sentence, a table row or a block of commands. */
export interface Rule {
  /** The line of the file on which it starts. */
  line: number;
  /** As written, on one line and without its list marker. */
  text: string;
  /** The fenced block that belongs to it: a required format, or commands. */
  block?: "format" | string[];
  /** For an item of a list: the line on which the outermost list starts. */
  list?: number;
}

// Only blocks are wanted. Indented text in a charter is prose, most often inside XML tags.
const UNUSED = ["codeIndented", "attention", "labelStartLink", "labelStartImage", "labelEnd"];
const INLINE = ["codeText", "htmlText", "autolink", "characterReference", "definition"];
const BLOCKS_ONLY = { extensions: [{ disable: { null: [...UNUSED, ...INLINE] } }] };

const LONE_TAG = /^[ \t]*<\/?[a-z][^<>\n]*>[ \t]*$/gim;
const SHELL = /^(?:(?:ba|z)?sh|shell|console|powershell|pwsh)$/i;
const FORMAT = words("output|format|template|report|schema", "формат~|шаблон~|отч[её]т~|вывод~");
const ASIDE = /^\P{L}*(?:examples?|references?|resources|see also|примеры?|ссылки)(?!\p{L})/iu;
const PERSONA =
  /^[*_]{0,3}(?:you(?: are|['’]re) (?:\*\*|(?:an?|the) )|act as |(?:ты|вы) (?:[—–-] |(?:\p{L}+ ){0,2}(?:ревьюер|рецензент|эксперт|инженер|разработчик)))/iu;
const NO_PROSE = /^(?:\[[^\]]*\]\([^)]*\)|https?:\S+|\$[A-Z_]+|\{\{[^}]*\}\})$/;
const LABEL_WORDS = 8;

/** Splits a charter into its rules, in order. `firstLine` is the line of the file on which it starts. */
export function splitRules(charter: string, firstLine = 1): Rule[] {
  // Text pasted from a wiki has no-break spaces, after which Markdown sees no list item.
  const source = charter.replace(/\r\n?/g, "\n").replaceAll("\u00a0", " ").replace(LONE_TAG, "");
  const blocks = blocksOf(source);
  const rules: Rule[] = [];
  let asideDepth = Number.POSITIVE_INFINITY;
  blocks.forEach((block, index) => {
    const { node, lines, list } = block;
    if (node.type === "heading" && node.depth <= asideDepth)
      asideDepth = ASIDE.test(lines[0] ?? "") ? node.depth : Number.POSITIVE_INFINITY;
    if (asideDepth <= 6) return;
    for (const rule of rulesOf(block, blocks[index - 1], blocks[index + 1])) {
      const line = firstLine - 1 + rule.line;
      rules.push({ ...rule, line, ...(list !== undefined && { list: firstLine - 1 + list }) });
    }
  });
  return rules;
}

/** A heading, paragraph or fenced block. */
interface Block {
  node: Nodes;
  line: number;
  lines: string[];
  list: number | undefined;
  /** How many lists it stands in. */
  depth: number;
}

function blocksOf(source: string): Block[] {
  const blocks: Block[] = [];
  const pending: Pick<Block, "node" | "list" | "depth">[] = [
    { node: fromMarkdown(source, BLOCKS_ONLY), list: undefined, depth: 0 },
  ];
  for (let next = pending.pop(); next; next = pending.pop()) {
    const { node, list, depth } = next;
    const line = node.position?.start.line ?? 1;
    if (node.type === "heading" || node.type === "paragraph") {
      const text = node.children.map((child) => ("value" in child ? child.value : "\n")).join("");
      blocks.push({ ...next, line, lines: text.split("\n") });
    } else if (node.type === "code" || (node.type === "html" && !/^\s*<!--/.test(node.value))) {
      blocks.push({ ...next, line, lines: node.value.split("\n").map((text) => text.trim()) });
    } else if ("children" in node) {
      const inside = node.type === "list" ? { list: list ?? line, depth: depth + 1 } : next;
      for (const child of node.children.toReversed()) pending.push({ ...inside, node: child });
    }
  }
  return blocks;
}

function rulesOf(block: Block, before: Block | undefined, after: Block | undefined): Rule[] {
  const { node, line, lines, depth } = block;
  if (node.type === "code") {
    if (!isCommands(node) || (before && introduces(before, block))) return [];
    const at = lines.findIndex(isCommandLine);
    const text = oneLine(lines[at] ?? "");
    return text ? [{ line: line + 1 + at, text, block: commandsOf(block) }] : [];
  }
  const whole = depth > 0 && !lines.some((text) => text.startsWith("|"));
  const pieces = whole ? [{ below: 0, text: oneLine(lines.join(" ")) }] : sentencesOf(lines);
  return pieces.flatMap(({ below, text }, index): Rule[] => {
    const rule = { line: line + below, text: text.replace(/^\[[ xX]\] /, "") };
    if (!/\p{L}/u.test(rule.text) || PERSONA.test(rule.text) || NO_PROSE.test(rule.text)) return [];
    const next = index === pieces.length - 1 ? after : undefined;
    if (next?.node.type === "code" && introduces(block, next))
      return [{ ...rule, block: isCommands(next.node) ? commandsOf(next) : "format" }];
    if (node.type === "heading") return /[.?!]$/.test(text) && wordCount(text) > 3 ? [rule] : [];
    const leadsList = next !== undefined && next.depth > depth;
    return isLabel(rule.text, leadsList, depth > 0) ? [] : [rule];
  });
}

function isCommands({ lang }: Code): boolean {
  return SHELL.test(lang ?? "");
}

function isCommandLine(text: string): boolean {
  return text !== "" && !text.startsWith("#");
}

function commandsOf({ lines }: Block): string[] {
  return lines.filter(isCommandLine);
}

/** Whether a fenced block completes the text above it. Other blocks are only examples. */
function introduces({ node, lines }: Block, code: Block): boolean {
  const last = lines.at(-1) ?? "";
  if (node.type === "code" || code.node.type !== "code") return false;
  const announces = /:[*_]{0,2}$/.test(last);
  if (isCommands(code.node)) return announces && node.type !== "heading" && /\p{L}/u.test(last);
  return (announces || node.type === "heading") && has(last, FORMAT);
}

/** A few words that only head what follows, such as "Check for:" or "**Security**". */
function isLabel(text: string, leadsList: boolean, isItem: boolean): boolean {
  if (wordCount(text) > LABEL_WORDS || text.includes("`")) return false;
  return (
    /:[*_]{0,2}$/.test(text) || ((leadsList || !isItem) && /^\*\*[^*]*[^*.?!]\*\*$/.test(text))
  );
}
