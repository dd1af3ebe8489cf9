// The exit codes, and the one that a set of verdicts gives.

export const EXIT = {
  ok: 0,
  /** A retune, a drop or a failed gate. */
  failed: 1,
  badInput: 2,
  /** No verdict yet, or no site. Outranks `failed`. */
  undecided: 3,
  interrupted: 130,
} as const;

export function exitCodeFor(verdicts: readonly { verdict: string }[]): number {
  if (verdicts.some(({ verdict }) => verdict === "undecided")) return EXIT.undecided;
  return verdicts.every(({ verdict }) => verdict === "keep") ? EXIT.ok : EXIT.failed;
}

/** That of a command which measures: undecided while a class has no site or a packet waits. */
export function exitCodeOfMeasured(result: {
  noSite: boolean;
  waiting: readonly unknown[];
  passes: readonly { verdict: string }[];
}): number {
  return result.noSite || result.waiting.length > 0 ? EXIT.undecided : exitCodeFor(result.passes);
}
