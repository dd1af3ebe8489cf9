import type { Thresholds } from "../model/config.ts";
import { sumOf } from "../model/lists.ts";
import type { Rule } from "./rules.ts";
import * as vocabulary from "./vocabulary.ts";
import { has, wordCount } from "./words.ts";

/** What each kind of signal adds to a score, in hundredths. A kind counts once in a rule. */
export const WEIGHTS = {
  command: 65,
  bound: 60,
  construct: 60,
  format: 55,
  pattern: 55,
  path: 20,
  name: 15,
  subject: 15,
  fault: 10,
  action: 10,
  absolute: 5,
  hedge: -10,
  context: -15,
  quality: -15,
  topic: -30,
  attitude: -30,
  depends: -30,
};
const BASE = 20;

/** So few words name a topic, and say nothing about it. */
const TOPIC_WORDS = 3;
const CONCRETE = [
  vocabulary.BARE_COMMAND,
  vocabulary.BOUND,
  vocabulary.CONSTRUCT,
  vocabulary.FORMAT,
  vocabulary.FAULT,
  vocabulary.ACTION,
];

export type SignalKind = keyof typeof WEIGHTS;

export interface Signal {
  kind: SignalKind;
  /** The words that showed it. */
  found: string[];
}

export type Level = "L1" | "L2" | "L3";

export interface ScoredRule extends Rule {
  /** From 0, judgement only, to 1: a program could check it. */
  score: number;
  level: Level;
  signals: Signal[];
}

export function scoreRule(rule: Rule, { l1, l3 }: Pick<Thresholds, "l1" | "l3">): ScoredRule {
  const signals = signalsOf(rule);
  const sum = BASE + sumOf(signals, ({ kind }) => WEIGHTS[kind]);
  const score = Math.min(100, Math.max(0, sum)) / 100;
  return { ...rule, score, level: score >= l1 ? "L1" : score < l3 ? "L3" : "L2", signals };
}

function signalsOf({ text, block }: Rule): Signal[] {
  const parts = text.split(/`+/);
  const isSpan = (index: number): boolean => index % 2 === 1 && index < parts.length - 1;
  const spans = parts.filter((part, index) => isSpan(index) && part.trim());
  // Words in a code span are names: `clean` asks for no cleanliness.
  const prose = parts
    .filter((_, index) => !isSpan(index))
    .join(" ")
    .replace(/\*\*(?!\/)|https?:\S+/g, "");
  const said = (pattern: RegExp, where = prose): string[] => where.match(pattern) ?? [];

  const spansAfter = (lead: RegExp): Set<string | undefined> =>
    new Set(said(lead, text).map((phrase) => phrase.split("`")[1]));
  const toRun = spansAfter(vocabulary.RUN_IT);
  const banned = spansAfter(vocabulary.BAN);
  const kindOf = (span: string): SignalKind => {
    if (toRun.has(span) || vocabulary.COMMAND_LINE.test(span)) return "command";
    if (said(vocabulary.PATH, span)[0] === span || vocabulary.ENDING.test(span)) return "path";
    return banned.has(span) || vocabulary.EXPRESSION.test(span) ? "pattern" : "name";
  };
  const quoted = (kind: SignalKind): string[] => spans.filter((span) => kindOf(span) === kind);
  const commands = Array.isArray(block) ? block : [];

  const isTopic =
    spans.length === 0 &&
    !block &&
    wordCount(text) <= TOPIC_WORDS &&
    !CONCRETE.some((pattern) => has(text, pattern));

  const found: Record<SignalKind, string[]> = {
    command:
      commands.length > 0 ? commands : [...quoted("command"), ...said(vocabulary.BARE_COMMAND)],
    format: [...said(vocabulary.FORMAT, text), ...(block === "format" ? ["fenced block"] : [])],
    bound: said(vocabulary.BOUND, text.replace(/[`*]/g, "")),
    construct: said(vocabulary.CONSTRUCT, text.replace(/[`*]/g, "")),
    pattern: quoted("pattern"),
    name: quoted("pattern").length > 0 ? [] : [...quoted("name"), ...said(vocabulary.BARE_CODE)],
    path: [...quoted("path"), ...said(vocabulary.PATH)],
    fault: said(vocabulary.FAULT),
    subject: said(vocabulary.SUBJECT),
    action: said(vocabulary.ACTION),
    absolute: said(vocabulary.ABSOLUTE),
    context: spans.length > 0 ? said(vocabulary.CONTEXT) : [],
    topic: isTopic ? [text] : [],
    attitude: spans.length === 0 ? said(vocabulary.ATTITUDE) : [],
    quality: said(vocabulary.QUALITY),
    hedge: said(vocabulary.HEDGE),
    depends: said(vocabulary.DEPENDS),
  };
  return (Object.keys(WEIGHTS) as SignalKind[])
    .map((kind) => ({ kind, found: [...new Set(found[kind])] }))
    .filter((signal) => signal.found.length > 0);
}
