// Advice on the steps that a model skips, and on rules that it would follow unasked.

import type { Advice } from "./diagnosis.ts";
import type { LintedRule } from "./lint.ts";
import { fails, holds, isStepOf, type Rate, type Traced } from "./steps.ts";
import { quoted } from "./suspects.ts";

const tally = ({ followed, of }: Rate): string => `${followed}/${of}`;

/** The steps that fail under the competing framing, the worst first. */
export function failingSteps({ steps }: Traced, limit: number): Advice[] {
  const share = ({ followed, of }: Rate): number => followed / of;
  return steps
    .filter(({ competing }) => fails(competing, limit))
    .sort((a, b) => share(a.competing) - share(b.competing))
    .flatMap(({ line, step, competing, neutral, supportive }): Advice[] => {
      if (line === null) return [];
      const fact = `${quoted(step)} was followed in ${tally(competing)} runs under pressure`;
      const text =
        2 * competing.outOfOrder > competing.of - competing.followed
          ? `${fact}, and came too early in ${competing.outOfOrder}. Say which earlier result it needs.`
          : fails(supportive, limit)
            ? `${fact}, and in ${tally(supportive)} even with support. Name the exact search or file, or move it into a command that runs by itself.`
            : `${fact}${neutral.of > 0 ? ` and ${tally(neutral)} without` : ""}. Require its result in the review, however small the change, or move it into a command that runs by itself.`;
      return [{ kind: "step", line, text }];
    });
}

/** The rules whose every step the generic prompt performs anyway, on each of the instruments. */
export function needlessRules(
  traced: readonly Traced[],
  rules: readonly LintedRule[],
  limit: number,
): Advice[] {
  return rules.flatMap((rule): Advice[] => {
    const own = traced.flatMap(({ steps }) => steps.filter((step) => isStepOf(step, rule)));
    const [first] = own;
    // A rule that names a claimed class also says what to look for, which no trace shows.
    if (!first || rule.classes.length > 0) return [];
    if (!own.every(({ baseline }) => holds(baseline, limit))) return [];
    const text = `The baseline prompt does ${quoted(first.step)} anyway, in ${tally(first.baseline)} runs under pressure. Delete ${quoted(rule.text)}.`;
    return [{ kind: "needless", line: rule.line, text }];
  });
}
