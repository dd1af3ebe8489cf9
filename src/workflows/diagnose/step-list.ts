// Joins a charter's saved steps to its rules as they are now.

import type { LintedRule } from "../../diagnostics/lint.ts";
import { findRules } from "../../diagnostics/step-lines.ts";
import type { Step } from "../../diagnostics/steps.ts";
import { InputError } from "../../model/errors.ts";
import type { Derived } from "../../model/records.ts";
import { readSteps, type StepsFile } from "../../workspace/steps.ts";
import { shown } from "../../workspace/text-file.ts";

/** The saved steps, tied to the charter's lines as they are now. */
export interface StepList {
  steps: Step[];
  unobservable: LintedRule[];
  /** Where the file and the charter have drifted apart. */
  notes: string[];
}

export function fileOf({ steps }: Derived, rules: readonly LintedRule[]): StepsFile {
  const saved = ({ line, text }: LintedRule): { line: number; rule: string } => ({
    line,
    rule: text,
  });
  return {
    steps: steps.map(({ rule, step, anytime }) => ({
      ...saved(rules[rule - 1] as LintedRule),
      step,
      ...(anytime && { anytime }),
    })),
    unobservable: rules.filter((_, at) => !steps.some(({ rule }) => rule === at + 1)).map(saved),
  };
}

/** Null if there is no file yet. */
export function loadSteps(path: string, rules: readonly LintedRule[]): StepList | null {
  const file = readSteps(path);
  if (!file) return null;
  const { steps: saved, unobservable = [] } = file.value;
  const found = findRules([...saved, ...unobservable], rules);
  const notes: string[] = [];
  const steps = saved.map(({ line, rule: text, step, anytime = false }, index): Step => {
    const rule = found[index];
    if (rule) return { line: rule.line, rule: rule.text, step, anytime };
    if (text === undefined) {
      throw new InputError(
        `${file.locate("steps", index, "line")}: no rule of the charter starts on line ${line}.`,
        `Its rules start on these lines: ${[...new Set(rules.map((one) => one.line))].join(", ")}.`,
      );
    }
    notes.push(
      `${file.locate("steps", index)}: this step's rule has left the charter. The step is still measured; to tie it to a new rule, set its line and delete its rule.`,
    );
    return { line: null, rule: text, step, anytime };
  });
  const unknown = new Set(rules.filter((rule) => !found.includes(rule)).map(({ line }) => line));
  if (unknown.size > 0) {
    notes.push(
      `${shown(path)} says nothing of line ${[...unknown].join(", ")} of the charter. Add steps for it, or delete the file to have it written again.`,
    );
  }
  const stepped = found.slice(0, saved.length);
  const rest = rules.filter((rule) => found.includes(rule) && !stepped.includes(rule));
  return { steps, unobservable: rest, notes };
}
