// Finds the rule of each saved step again after the charter has been edited.

import { best, overlap } from "./overlap.ts";
import type { Rule } from "./rules.ts";

/** Where a rule stood, and what it said, when its steps were saved. */
export interface SavedRule {
  line: number;
  rule?: string | undefined;
}

const REWORDED = 0.25;

/**
 * Finds each saved rule in the charter as it is now: by its text, else as the new rule that shares
 * most of its words. Only one that was saved without its text goes by its line, since after an edit
 * another rule may stand there.
 */
export function findRules<R extends Rule>(
  saved: readonly SavedRule[],
  rules: readonly R[],
): (R | undefined)[] {
  const same = ({ line, rule }: SavedRule): R | undefined =>
    rule === undefined
      ? rules.find((one) => one.line === line)
      : best(rules, (one) => (one.text === rule ? 1 + Number(one.line === line) : 0));
  const unchanged = new Set(saved.filter(({ rule }) => rule !== undefined).map(same));
  const fresh = rules.filter((rule) => !unchanged.has(rule));
  return saved.map(
    (one) =>
      same(one) ??
      best(fresh, ({ text }) => {
        const shared = overlap(text, one.rule ?? "");
        return shared >= REWORDED ? shared : 0;
      }),
  );
}
