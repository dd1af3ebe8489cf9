// The shard flag, and the output that the commands which make calls have in common.

import { type Command, InvalidArgumentError } from "commander";
import type { Shard } from "../calls/session.ts";
import { count, figure } from "../model/wording.ts";
import { commandLine } from "../report/commands.ts";
import { summaryOf } from "../report/summary.ts";
import { fold, paint, plain, type Screen } from "../report/terminal/screen.ts";
import { type Asked, renderVerdicts } from "../report/terminal/verdicts.ts";
import type { Packet } from "../runners/runner.ts";
import type { CalibrateResult } from "../workflows/calibrate/calibrate.ts";

export function withShard(command: Command): Command {
  return command.option("--shard <k/n>", "make only part k of n of the calls", shard);
}

function shard(value: string): Shard {
  const [, index = 0, of = 0] = /^(\d{1,6})\/(\d{1,6})$/.exec(value)?.map(Number) ?? [];
  if (index >= 1 && index <= of) return { index, of };
  throw new InvalidArgumentError(
    "Give a part and the number of parts, counted from 1, such as 2/4.",
  );
}

/**
 * While packets wait for a person, only those are shown: the result would tell that person which
 * defect to look for.
 */
export function unlessWaiting<Result>(
  render: (screen: Screen, result: Result) => string,
): (screen: Screen, result: Result & { waiting: readonly Packet[] }) => string {
  return (screen, result) =>
    result.waiting.length > 0 ? renderPackets(screen, result.waiting) : render(screen, result);
}

/** The verdicts, or the packets that wait. */
export function renderCalibration(screen: Screen, result: CalibrateResult, asked: Asked): string {
  if (result.waiting.length > 0) return renderPackets(screen, result.waiting);
  const evidence = result.passes.some(({ cases }) => cases.length > 0)
    ? `\nSee the evidence with \`${commandLine(asked, "report")}\`.`
    : "";
  const closing = fold(
    screen,
    "",
    `${summaryOf(result.passes)} ${describeSpend(result)}${evidence}`,
  );
  return `${renderVerdicts(screen, result.passes, asked)}\n\n${closing}`;
}

export function describeSpend({
  calls,
  tokens,
}: Pick<CalibrateResult, "calls" | "tokens">): string {
  const cached = tokens.cached > 0 ? ` (${figure(tokens.cached)} from the cache)` : "";
  const used =
    tokens.input + tokens.output > 0
      ? `, ${figure(tokens.input + tokens.cached)} tokens in${cached} and ${figure(tokens.output)} out`
      : "";
  return calls === 0 ? "No call was made." : `${count(calls, "call")}${used}.`;
}

export function renderPackets(screen: Screen, packets: readonly Packet[]): string {
  const row = (name: string, path: string): string =>
    `  ${paint(screen, "dim", name.padEnd(8))}${plain(path)}`;
  const blocks = packets.map(({ prompt, folder, review }, index) =>
    [
      paint(screen, "bold", `Packet ${index + 1}`),
      row("prompt", prompt),
      row("folder", folder),
      row("save to", review),
    ].join("\n"),
  );
  const advice = `UNDECIDED: ${count(packets.length, "packet waits", "packets wait")} for an answer. Give each prompt to a fresh reviewer who works in its folder and sees no other packet, save the answer where it says, and run this command again.`;
  return [...blocks, fold(screen, "", advice)].join("\n\n");
}
