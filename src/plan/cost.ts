// What calls are likely to cost: by the calls on record where there are any, else by rule of thumb.

import type { Due } from "../calls/due.ts";
import { type Session, type SessionOptions, withSession } from "../calls/session.ts";
import type { Usage } from "../model/call.ts";
import { RUNNER_KINDS } from "../model/instrument.ts";
import { groupBy, sumOf } from "../model/lists.ts";
import { isSameJudge, type Records } from "../model/records.ts";
import type { Cost, Tokens } from "../report/terminal/cost.ts";

/** What every `--dry-run --json` prints at least. */
export interface Estimate {
  formatVersion: 1;
  dryRun: true;
  /** The calls that are missing, if none fails. */
  calls: number;
  cost: Cost;
}

/** A diff of some 300 lines with the words around it, read in five turns where there are tools. */
const GUESS = { diff: 4000, turns: 5, output: 2000, charactersAToken: 4 };

/** Runs a workflow's `rehearse`, which makes no call, and prices what it and the author are left with. */
export function estimate(
  options: SessionOptions,
  rehearse: (session: Session) => Promise<unknown>,
): Promise<Estimate> {
  return withSession(options, async (session) => {
    await rehearse(session);
    return estimateOf(session.store.records, [...session.unasked.values()]);
  });
}

export function estimateOf(records: Records, due: readonly Due[]): Estimate {
  return { formatVersion: 1, dryRun: true, calls: due.length, cost: costOf(records, due) };
}

export function costOfUnasked({ store, unasked }: Session): Cost {
  return costOf(store.records, [...unasked.values()]);
}

export function costOf(records: Records, due: readonly Due[]): Cost {
  const passes = [...groupBy(due, ({ pass }) => pass)].map(([pass, own]) => {
    const kinds = [
      ...groupBy(own, ({ role, topic, settings }) => `${role} ${topic} ${settings.model}`),
    ];
    const priced = kinds.map(([, calls]) => pricedAlike(records, calls));
    const callsAs = (role: Due["role"]): number =>
      sumOf(priced, (one) => (one.role === role ? one.calls : 0));
    return {
      pass,
      reviews: callsAs("review"),
      judgements: callsAs("judge"),
      author: callsAs("author"),
      tokens: total(priced),
      guessed: priced.some(({ guessed }) => guessed),
    };
  });
  const calls = sumOf(passes, ({ reviews, judgements, author }) => reviews + judgements + author);
  return { passes, calls, tokens: total(passes) };
}

function total(parts: readonly { tokens: Tokens }[]): Tokens {
  return {
    input: sumOf(parts, ({ tokens }) => tokens.input),
    output: sumOf(parts, ({ tokens }) => tokens.output),
  };
}

/** Calls of one pass, role and model. A program and a packet use no tokens that bebug could count. */
function pricedAlike(
  records: Records,
  alike: readonly Due[],
): { role: Due["role"]; calls: number; tokens: Tokens; guessed: boolean } {
  const [one] = alike as [Due];
  const calls = Math.ceil(alike.length * (one.role === "judge" ? shareJudged(records, one) : 1));
  const used = usageLike(records, one);
  const counts = RUNNER_KINDS[one.settings.runner].callsModel;
  const samples = used.length > 0 ? used : alike.map(guessFor);
  const mean = (part: (usage: Usage) => number): number =>
    counts ? Math.round((calls * sumOf(samples, part)) / samples.length) : 0;
  return {
    role: one.role,
    calls,
    tokens: {
      input: mean(({ input, cached }) => input + cached),
      output: mean(({ output }) => output),
    },
    guessed: counts && used.length === 0,
  };
}

/** An all-clear and a review that repeats another cost no judgement. */
function shareJudged({ run, judgement }: Records, { pass }: Due): number {
  const own = judgement.filter((one) => one.pass === pass);
  const judged = new Set(own.map((one) => one.run));
  const settled = run.filter(
    ({ id, pass: of, outcome }) =>
      of === pass &&
      outcome.valid &&
      (judged.has(id) || (!outcome.prose && outcome.findings.length === 0)),
  );
  const paid = own.filter(({ outcome, repeats }) => outcome.valid && repeats === undefined);
  return paid.length > 0 ? Math.min(1, paid.length / settled.length) : 1;
}

/** What the same model used in that role: for the same pass or topic if it has any, else for others. */
function usageLike({ run, judgement, answer }: Records, due: Due): Usage[] {
  const { role, settings, pass, topic } = due;
  const stored = {
    review: () => run.map((one) => ({ ...one, by: one.instrument, same: one.pass === pass })),
    judge: () => judgement.map((one) => ({ ...one, by: one.judge, same: one.pass === pass })),
    author: () => answer.map((one) => ({ ...one, by: one.author, same: one.topic === topic })),
  }[role]();
  const like = stored.filter(
    ({ by, usage, outcome }) => usage && outcome.valid && isSameJudge(by, settings),
  );
  const same = like.filter((one) => one.same);
  return (same.length > 0 ? same : like).map(({ usage }) => usage as Usage);
}

function guessFor({ role, settings, characters }: Due): Usage {
  const whole = role === "author" && characters !== undefined;
  const prompt = (characters ?? 0) / GUESS.charactersAToken + (whole ? 0 : GUESS.diff);
  return { input: prompt * (settings.diffOnly ? 1 : GUESS.turns), cached: 0, output: GUESS.output };
}
