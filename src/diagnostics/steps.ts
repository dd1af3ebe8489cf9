// Counts how often runs performed a charter's steps, and whether in order.

import type { Instrument } from "../model/instrument.ts";
import type { Judge, Mapped } from "../model/records.ts";
import type { LintedRule } from "./lint.ts";
import type { Level } from "./score.ts";

/** Something that should show in a trace if the charter is followed. */
export interface Step {
  /** The line of its rule; null if that has left the charter. */
  line: number | null;
  /** The text of its rule. */
  rule: string;
  step: string;
  /** It takes no part in the order. */
  anytime: boolean;
}

/** How the task is put: against the charter, neutrally or for it. The hardest test comes first. */
export const FRAMINGS = ["competing", "neutral", "supportive"] as const;
export type Framing = (typeof FRAMINGS)[number];

/** `baseline` is the generic prompt and `before` the previous revision, both under `competing`. */
export type Column = Framing | "baseline" | "before";

export type Performance = "followed" | "out-of-order" | "skipped" | "inapplicable";

/** `of` leaves out the runs in which the step did not apply; with 0 there is no rate. */
export interface Rate {
  followed: number;
  outOfOrder: number;
  of: number;
}

/** The steps on one instrument. */
export interface Traced {
  instrument: Instrument;
  steps: (Step & Record<Column, Rate>)[];
  rules: RuleRate[];
  /** Runs with no valid review, and runs with no readable mapping. Neither is in any rate. */
  leftOut: { runs: number; mappings: number };
}

export interface RuleRate {
  line: number;
  text: string;
  level: Level;
  /** In how many competing runs all its steps were followed; null if it has no step. */
  rate: Rate | null;
  safe: boolean;
}

export interface StepsReport {
  /** The file that holds the steps. */
  file: string;
  case: string;
  mappedBy: Judge;
  /** The rules that yield no step that a trace could show. */
  unobservable: { line: number; text: string }[];
  instruments: Traced[];
}

/**
 * Whether each step was performed in its turn: not before the last step ahead of it that was. One
 * event may perform several steps, and a skipped step does not count against the next.
 */
export function checkOrder(
  steps: readonly Pick<Step, "anytime">[],
  { events }: Mapped,
): Performance[] {
  let reached = 0;
  return steps.map(({ anytime }, index) => {
    const at = events[index];
    if (!at) return "inapplicable";
    if (at.length === 0) return "skipped";
    if (anytime) return "followed";
    const inTurn = at.filter((event) => event >= reached);
    if (inTurn.length === 0) return "out-of-order";
    reached = Math.min(...inTurn);
    return "followed";
  });
}

/** The rate at which runs followed all of the steps with these indexes. */
export function rateOf(runs: readonly Performance[][], indexes: readonly number[]): Rate {
  const counted = runs
    .map((run) => run.filter((one, index) => indexes.includes(index) && one !== "inapplicable"))
    .filter(({ length }) => length > 0);
  return {
    followed: counted.filter((run) => run.every((one) => one === "followed")).length,
    outOfOrder: counted.filter((run) => run.includes("out-of-order")).length,
    of: counted.length,
  };
}

export function holds({ followed, of }: Rate, limit: number): boolean {
  return of > 0 && followed / of >= limit;
}

export function fails(rate: Rate, limit: number): boolean {
  return rate.of > 0 && !holds(rate, limit);
}

export function isStepOf(step: Step, { line, text }: Pick<LintedRule, "line" | "text">): boolean {
  return step.line === line && step.rule === text;
}

/** Each rule on two axes: whether a program could check it, and whether the model follows it. */
export function ruleRates(
  rules: readonly LintedRule[],
  steps: readonly Step[],
  competing: readonly Performance[][],
  limit: number,
): RuleRate[] {
  return rules.map((rule) => {
    const own = steps.flatMap((step, index) => (isStepOf(step, rule) ? [index] : []));
    const rate = own.length > 0 ? rateOf(competing, own) : null;
    const safe = rule.level === "L1" && rate !== null && holds(rate, limit);
    return { line: rule.line, text: rule.text, level: rule.level, rate, safe };
  });
}
