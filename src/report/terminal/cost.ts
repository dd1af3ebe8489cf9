// What a command is likely to spend, and how the terminal shows it.

import { count, figure, oneLine } from "../../model/wording.ts";
import { fold, paint, plain, type Screen } from "./screen.ts";
import { table } from "./table.ts";

// This is what `--dry-run --json` prints as `cost`: a field is only ever added.

export interface Tokens {
  /** Those from a cache included. */
  input: number;
  output: number;
}

export interface Cost {
  passes: {
    /** Null for the author's work that is for no one pass. */
    pass: string | null;
    reviews: number;
    judgements: number;
    author: number;
    tokens: Tokens;
    /** Some of its tokens have no stored call to go by. */
    guessed: boolean;
  }[];
  calls: number;
  tokens: Tokens;
}

/** A row for each pass, and the sum in a sentence. */
export function renderCost(screen: Screen, { passes, calls, tokens }: Cost): string {
  if (calls === 0) return "It would make no call.";
  const counted = tokens.input > 0;
  const heading = ["reviews", "judge", "author", ...(counted ? ["tokens in", "tokens out"] : [])];
  const rows = passes.map((one) => {
    const used = [one.tokens.input, one.tokens.output].map(
      (n) => `${one.guessed ? "?" : ""}${roughly(n)}`,
    );
    const cells = [...[one.reviews, one.judgements, one.author].map(figure), ...used];
    return [
      oneLine(plain(one.pass ?? "(no one pass)"), 32),
      ...heading.map((title, at) => (cells[at] ?? "").padStart(title.length)),
    ];
  });
  const sum = counted
    ? `, with ${roughly(tokens.input)} tokens in and ${roughly(tokens.output)} out`
    : "";
  const guess = passes.some(({ guessed }) => guessed)
    ? " A ? is a guess from the prompt's size, until there are stored runs to go by."
    : "";
  return [
    table([["pass", ...heading].map((title) => paint(screen, "dim", title)), ...rows]),
    fold(screen, "", `It would make about ${count(calls, "call")}${sum}.${guess}`),
  ].join("\n\n");
}

export function renderDry(screen: Screen, cost: Cost): string {
  const limit =
    cost.calls > 0 ? " A retry or a replaced case adds calls; --max-calls sets a limit." : "";
  return `${renderCost(screen, cost)}\n${fold(screen, "", `This dry run made none and wrote nothing.${limit}`)}`;
}

/** Two digits: no estimate has more. */
function roughly(n: number): string {
  const rounded = Number(n.toPrecision(2));
  if (rounded >= 1e6) return `${rounded / 1e6}M`;
  return rounded >= 1e3 ? `${rounded / 1e3}k` : `${rounded}`;
}
