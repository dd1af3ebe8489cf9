// Turns a charter's lint figures into the few edits most worth making.

import { count, oneLine } from "../model/wording.ts";
import { couldBeGate, type Lint, type LintedRule } from "./lint.ts";
import type { SignalKind } from "./signals.ts";

export interface Advice {
  kind: "no-rules" | "unasked" | "vague" | "thin" | "checklist" | "drift" | "oracle" | "gate";
  line: number;
  text: string;
}

const MOST = 3;
const VAGUE: readonly SignalKind[] = ["depends", "quality", "hedge"];

/**
 * The three edits most worth making, first what would cause a miss. `claimed` are the claimed
 * classes that a rule could trace to; `firstLine` takes the advice that concerns no one rule.
 */
export function adviceFor(lint: Lint, claimed: readonly string[], firstLine: number): Advice[] {
  if (lint.rules.length === 0) {
    const text = "The charter holds no rule. Ask one question about the defect that it claims.";
    return [{ kind: "no-rules", line: firstLine, text }];
  }
  const weakestFirst = lint.rules.toSorted((a, b) => a.score - b.score);
  const vague = vagueness(lint, weakestFirst);
  const others = weakestFirst.filter(({ line }) => line !== vague?.line);
  return [
    unasked(lint, claimed, firstLine),
    vague,
    checklist(lint),
    drift(lint, [...others, ...weakestFirst]),
    oracle(lint, firstLine),
    gate(lint),
  ]
    .filter((advice) => advice !== undefined)
    .slice(0, MOST);
}

function unasked({ rules }: Lint, claimed: readonly string[], line: number): Advice | undefined {
  const names = claimed.filter((name) => !rules.some(({ classes }) => classes.includes(name)));
  if (names.length === 0) return undefined;
  const text = `No rule mentions ${names.join(" or ")}, which the pass claims. Add a question that asks for it, or drop the claim.`;
  return { kind: "unasked", line, text };
}

function vagueness({ density }: Lint, weakestFirst: LintedRule[]): Advice | undefined {
  const wordsOf = ({ signals }: LintedRule): string[] =>
    signals.flatMap(({ kind, found }) => (VAGUE.includes(kind) ? found : []));
  const judged = weakestFirst.filter(({ level }) => level === "L3");
  // A vague rule about a claimed class is the one that a calibration runs into.
  const rule =
    judged.find(({ classes }) => classes.length > 0) ??
    judged.find((candidate) => wordsOf(candidate).length > 0) ??
    judged[0];
  if (rule) {
    const words = wordsOf(rule).slice(0, MOST).join('", "');
    const text = `${quote(rule)} is left to judgement${words && ` ("${words}")`}. Say what to look for and what counts as a finding, or delete it.`;
    return { kind: "vague", line: rule.line, text };
  }
  const bare = weakestFirst.find(({ constraints }) => constraints === 0) ?? weakestFirst[0];
  if (!bare || !density.pastLimit) return undefined;
  const text = `Too little can be checked. Give ${quote(bare)} a command, path, pattern or bound.`;
  return { kind: "thin", line: bare.line, text };
}

function checklist({ longChecklists }: Lint): Advice | undefined {
  const [longest] = longChecklists.toSorted((a, b) => b.rules - a.rules);
  if (!longest) return undefined;
  const text = `This list holds ${count(longest.rules, "rule")}. Replace it with the one question behind it, or split the pass.`;
  return { kind: "checklist", line: longest.line, text };
}

function drift(lint: Lint, candidates: LintedRule[]): Advice | undefined {
  const rule = candidates.find(({ classes }) => classes.length === 0);
  if (!rule || !lint.drift.pastLimit) return undefined;
  const more = lint.rules.filter(({ classes }) => classes.length === 0).length - 1;
  const rest = more > 0 ? `, nor ${count(more, "other rule")}` : "";
  const text = `No probe tests ${quote(rule)}${rest}. Delete it, or claim a class whose probe mentions it.`;
  return { kind: "drift", line: rule.line, text };
}

function oracle(lint: Lint, firstLine: number): Advice | undefined {
  if (lint.oracle !== null) return undefined;
  const line = lint.rules.find(({ classes }) => classes.length > 0)?.line ?? firstLine;
  const text =
    "The pass has no oracle. Name a search, a test or an exact pattern that settles whether the defect is there.";
  return { kind: "oracle", line, text };
}

function gate({ rules }: Lint): Advice | undefined {
  const rule = rules.find(couldBeGate);
  if (!rule) return undefined;
  const text = `A program could check ${quote(rule)}. Consider a gate that runs by itself.`;
  return { kind: "gate", line: rule.line, text };
}

function quote({ text }: LintedRule): string {
  return `"${oneLine(text.replaceAll("**", "").replace(/[.:;]$/, ""), 60)}"`;
}
