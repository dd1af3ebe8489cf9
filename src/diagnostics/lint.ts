// Measures a charter's text: untested rules, checkable detail, long checklists and an oracle.

import type { Thresholds } from "../model/config.ts";
import { groupBy, sumOf } from "../model/lists.ts";
import { splitRules } from "./rules.ts";
import { type ScoredRule, scoreRule } from "./score.ts";
import type { SignalKind } from "./signals.ts";

/** A class that has a probe. */
export interface TestedClass {
  name: string;
  /** Whether a text matches the `mentions` of one of its probes. */
  isMentioned(text: string): boolean;
}

export interface LintedRule extends ScoredRule {
  /** The tested classes that it traces to. */
  classes: string[];
  /** How many things in it a program could check. */
  constraints: number;
}

export interface Measure {
  value: number;
  limit: number;
  pastLimit: boolean;
}

export interface Lint {
  rules: LintedRule[];
  /** The share of rules that trace to no tested class. */
  drift: Measure;
  /** Constraints for each rule. */
  density: Measure;
  /** The lists that hold more rules than the limit. */
  longChecklists: { line: number; rules: number; limit: number }[];
  /** The line of the first rule that can settle a finding; null if there is none. */
  oracle: number | null;
  pastLimit: boolean;
}

/** What a program could look for in the code under review. */
const IN_CODE: readonly SignalKind[] = ["bound", "construct", "pattern"];
const CONSTRAINTS: readonly SignalKind[] = [...IN_CODE, "command", "format", "path"];
const SHOWS_THE_CHANGE = /^(?:\$ )?(?:git (?:diff|log|show|status|branch|fetch)|gh pr)\b/i;

/** Measures a charter that starts on `line` of its file. */
export function lintCharter(
  charter: { text: string; line: number },
  tested: readonly TestedClass[],
  thresholds: Thresholds,
): Lint {
  const rules = splitRules(charter.text, charter.line).map((rule): LintedRule => {
    const scored = scoreRule(rule, thresholds);
    const classes = tested
      .filter(({ isMentioned }) => isMentioned(rule.text))
      .map(({ name }) => name);
    const constraints = sumOf(scored.signals, ({ kind, found }) =>
      CONSTRAINTS.includes(kind) ? found.length : 0,
    );
    return { ...scored, classes, constraints };
  });

  const perRule = (measure: (rule: LintedRule) => number): number =>
    sumOf(rules, measure) / Math.max(1, rules.length);
  const drift = perRule(({ classes }) => (classes.length === 0 ? 1 : 0));
  const density = perRule(({ constraints }) => constraints);
  const drifts = drift > thresholds.drift;
  // A program's pass may have no charter at all, which is no fault.
  const thin = density < thresholds.density && charter.text.trim() !== "";
  const longChecklists = [...groupBy(rules, ({ list }) => list)].flatMap(([line, { length }]) =>
    line !== undefined && length > thresholds.checklist
      ? [{ line, rules: length, limit: thresholds.checklist }]
      : [],
  );
  return {
    rules,
    drift: { value: drift, limit: thresholds.drift, pastLimit: drifts },
    density: { value: density, limit: thresholds.density, pastLimit: thin },
    longChecklists,
    oracle: rules.find(isOracle)?.line ?? null,
    pastLimit: drifts || thin || longChecklists.length > 0,
  };
}

/** Whether a program could enforce the rule on the code, with no reviewer. */
export function couldBeGate({ level, signals }: ScoredRule): boolean {
  return level === "L1" && signals.some(({ kind }) => IN_CODE.includes(kind));
}

function isOracle(rule: LintedRule): boolean {
  const commands = rule.signals.find(({ kind }) => kind === "command")?.found ?? [];
  return (
    commands.some((command) => !SHOWS_THE_CHANGE.test(command)) ||
    (rule.classes.length > 0 && couldBeGate(rule))
  );
}
