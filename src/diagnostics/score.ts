// Scores a rule from L1, which a program could check, to L3, which is left to judgement.

import type { Thresholds } from "../model/config.ts";
import { sumOf, uniqueBy } from "../model/lists.ts";
import type { Rule } from "./rules.ts";
import { type SignalKind, wordsIn } from "./signals.ts";

/** Hundredths, for each of two questions: could a program check the rule, and could a reader? */
interface Weight {
  program: number;
  reader: number;
  /** A second word of the kind counts too. */
  twice?: true;
}

/** Fitted to labelled rules; docs/measurements.md has the method. */
export const WEIGHTS: Record<SignalKind, Weight> = {
  command: { program: 70, reader: 15 }, // `go vet ./...`
  bound: { program: 50, reader: 10 }, // under 40 lines
  tool: { program: 50, reader: 25 }, // the tests pass, run the linter
  format: { program: 45, reader: 15 }, // in JSON, `file:line`
  construct: { program: 40, reader: 10 }, // what linters know by name: empty catch, unused import
  pattern: { program: 40, reader: 15 }, // `fetch(url)`; never use `any`
  file: { program: 30, reader: 25 }, // read, write or never, beside a path
  layout: { program: 25, reader: 20 }, // a part of a report or a file: verdict, imports
  name: { program: 20, reader: 20 }, // `Session`
  path: { program: 10, reader: 5 }, // `src/old/`
  subject: { program: 0, reader: 15, twice: true }, // request, lock, test
  fault: { program: 0, reader: 20, twice: true }, // race, injection, swallowed
  action: { program: 0, reader: 20 }, // read, search, flag, a question with a yes or no
  condition: { program: 0, reader: 10 }, // is validated, matches, if…
  absolute: { program: 0, reader: 10 }, // must, never, every
  context: { program: -35, reader: 0, twice: true }, // beside code, what no search can tell: untrusted, hot path
  long: { program: -20, reader: 0 }, // over 25 words
  theme: { program: -15, reader: -10, twice: true }, // architecture, performance, conventions
  hedge: { program: -5, reader: -20 }, // consider, where possible
  quality: { program: -20, reader: -20, twice: true }, // clean, reasonable, best practices
  attitude: { program: -10, reader: -20 }, // think like…, assess…, your goal is…
  remark: { program: -10, reader: -30 }, // tells and does not ask: "This file lists…"
  topic: { program: -10, reader: -30 }, // three words or fewer, with nothing to do or find
  depends: { program: -30, reader: -40 }, // it depends, use judgement
};
const BASE: Weight = { program: 45, reader: 15 };
/**
 * A rule takes its `program` sum as its score from here up. Below, it takes its `reader` sum,
 * capped so that it stays lower.
 */
const MECHANICAL = 70;
const MOST_FOR_A_READER = 65;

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
  const words = wordsIn(rule);
  const signals = (Object.keys(WEIGHTS) as SignalKind[])
    .map((kind) => ({ kind, found: uniqueBy(words[kind], (word) => word.toLowerCase()) }))
    .filter(({ found }) => found.length > 0);
  const sumFor = (who: "program" | "reader"): number =>
    BASE[who] +
    sumOf(signals, ({ kind, found }) => {
      const weight = WEIGHTS[kind];
      return weight[who] * (weight.twice && found.length > 1 ? 2 : 1);
    });
  const program = sumFor("program");
  const sum = program >= MECHANICAL ? program : Math.min(sumFor("reader"), MOST_FOR_A_READER);
  const score = Math.min(100, Math.max(0, sum)) / 100;
  return { ...rule, score, level: score >= l1 ? "L1" : score < l3 ? "L3" : "L2", signals };
}
