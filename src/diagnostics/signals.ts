// Finds the signals in a rule: the words that make it more or less checkable.

import * as exact from "./exact-words.ts";
import type { Rule } from "./rules.ts";
import * as vocabulary from "./vocabulary.ts";
import { has, wordCount } from "./words.ts";

type ExactKind =
  | "command"
  | "format"
  | "construct"
  | "bound"
  | "tool"
  | "pattern"
  | "file"
  | "layout"
  | "name"
  | "path";
type WordingKind =
  | "subject"
  | "fault"
  | "action"
  | "condition"
  | "absolute"
  | "context"
  | "long"
  | "theme"
  | "quality"
  | "hedge"
  | "attitude"
  | "remark"
  | "topic"
  | "depends";
export type SignalKind = ExactKind | WordingKind;

/** A rule of at most this many words, such as "Error handling", only names a topic. */
const TOPIC_WORDS = 3;
/** A longer rule asks for more than the one thing in it that a program could check. */
const LONG_WORDS = 25;
const CONCRETE = [
  exact.BARE_COMMAND,
  exact.TOOL,
  exact.BOUND,
  exact.CONSTRUCT,
  exact.FORMAT,
  vocabulary.FAULT,
  vocabulary.ACTION,
  vocabulary.CONDITION,
];

/** Stands in for a code span, so that a function named `clean` is not read as the vague word. */
const CODE = "\ufffc";
const DECORATION = /^[^\p{L}\d*|"[<\ufffc]+/u;
/** "**Security**:" files a rule under a heading, and is no part of what it asks. */
const LABEL =
  /^(?:\*\*[^*\ufffc]{1,60}(?:[:.]\*\*|\*\* ?[:—–-])|(?:[\p{L}&/-]{1,20} ){0,2}[\p{L}/-]{2,20}:) (?=\S)/u;
/** "`src/db/` — the queries" tells what a thing is. */
const GLOSS = /^\ufffc ?(?:$|[—–:(-])/;

interface Parts extends Rule {
  spans: string[];
  /** The text without its markup and its code. */
  prose: string;
  /** The prose after its label. */
  body: string;
}

/** The words of a rule that show each kind of signal. */
export function wordsIn(rule: Rule): Record<SignalKind, string[]> {
  const pieces = rule.text.split(/`+/);
  const isSpan = (index: number): boolean => index % 2 === 1 && index < pieces.length - 1;
  const marked = pieces
    .map((piece, index) => (isSpan(index) ? CODE : piece))
    .join("")
    .replace(DECORATION, "");
  const bare = (text: string): string => text.replace(/\*\*(?!\/)|https?:\S+/g, "");
  const parts = {
    ...rule,
    spans: pieces.filter((piece, index) => isSpan(index) && piece.trim()),
    prose: bare(marked),
    body: bare(marked.replace(LABEL, "")),
  };
  const checkable = exactIn(parts);
  const hasExact = Object.values(checkable).some(({ length }) => length > 0);
  // `context` and `long` only count against a check by a program, so a rule with nothing exact in
  // it does not show them.
  return { ...checkable, ...wordingOf(parts), ...(!hasExact && { context: [], long: [] }) };
}

function said(pattern: RegExp, text: string): string[] {
  return text.match(pattern) ?? [];
}

function exactIn({ text, block, spans, prose, body }: Parts): Record<ExactKind, string[]> {
  const spansAfter = (lead: RegExp): Set<string | undefined> =>
    new Set(said(lead, text).map((phrase) => phrase.split("`")[1]));
  const [toRun, banned] = [spansAfter(exact.RUN_IT), spansAfter(exact.BAN)];
  const kindOf = (span: string): ExactKind => {
    if (toRun.has(span) || exact.COMMAND_LINE.test(span)) return "command";
    if (said(exact.PATH, span)[0] === span || exact.ENDING.test(span)) return "path";
    return banned.has(span) || exact.EXPRESSION.test(span) ? "pattern" : "name";
  };
  const quoted = (kind: ExactKind): string[] => spans.filter((span) => kindOf(span) === kind);
  const plain = text.replace(/[`*]/g, "");
  const path = [...quoted("path"), ...said(exact.PATH, prose)];
  return {
    command: Array.isArray(block)
      ? block
      : [...quoted("command"), ...said(exact.BARE_COMMAND, prose)],
    format: [...said(exact.FORMAT, text), ...(block === "format" ? ["fenced block"] : [])],
    construct: said(exact.CONSTRUCT, plain),
    bound: said(exact.BOUND, plain),
    tool: said(exact.TOOL, prose),
    pattern: quoted("pattern"),
    file: path.length > 0 ? said(exact.ON_FILE, prose) : [],
    layout: [...said(exact.LAYOUT, prose), ...said(exact.KEYWORD, body)],
    name: [...quoted("name"), ...said(exact.BARE_CODE, prose)],
    path,
  };
}

function wordingOf({ block, spans, prose, body }: Parts): Record<WordingKind, string[]> {
  const clauses = body.split(/(?<=[.;?:,]) | [—–] /);
  const inClauses = (pattern: RegExp): string[] => clauses.flatMap((one) => said(pattern, one));
  const length = wordCount(prose) + spans.length;
  const isTopic =
    spans.length === 0 &&
    !block &&
    wordCount(body) <= TOPIC_WORDS &&
    !CONCRETE.some((pattern) => has(body, pattern));
  const told = GLOSS.test(prose) ? spans.slice(0, 1) : said(vocabulary.REMARK, body);
  return {
    subject: said(vocabulary.SUBJECT, body),
    fault: said(vocabulary.FAULT, prose),
    action: inClauses(vocabulary.ACTION),
    condition: inClauses(vocabulary.CONDITION),
    absolute: said(vocabulary.ABSOLUTE, prose),
    context: said(vocabulary.CONTEXT, prose),
    long: length > LONG_WORDS ? [`${length} words`] : [],
    theme: said(vocabulary.THEME, body),
    quality: said(vocabulary.QUALITY, body),
    hedge: said(vocabulary.HEDGE, prose),
    attitude: said(vocabulary.ATTITUDE, body),
    remark: has(body, vocabulary.OBLIGES) || body.includes("?") ? [] : told,
    topic: isTopic ? [body] : [],
    depends: said(vocabulary.DEPENDS, prose),
  };
}
