// `bebug check`: its flags, and a line for each kept pass, warning and problem.

import type { Command } from "commander";
import { count, oneLine } from "../../model/wording.ts";
import { elsewhereWords } from "../../report/elsewhere.ts";
import { fold, paint, plain, type Screen } from "../../report/terminal/screen.ts";
import { type CheckOptions, type CheckResult, check } from "../../workflows/check/check.ts";
import type { Problem } from "../../workflows/check/gate.ts";
import { act, examples } from "../command.ts";
import { EXIT } from "../exit-codes.ts";
import { printResult } from "../output.ts";

export function define(command: Command): void {
  command
    .description("the gate for CI: every pass in the default profile has a keep; no model, no key")
    .option(
      "--against <ref>",
      "compare the default profile, the charters and their claims with this commit",
    )
    .option("--strict", "fail on warnings too: a new charter, fewer claims, an unverified edit");
  examples(command, "bebug check", "bebug check --against origin/main --strict");
  act<CheckOptions & { strict?: boolean }>(command, async (flags) => {
    const result = await check(flags);
    const failed = result.problems.length + (flags.strict ? result.warnings.length : 0) > 0;
    printResult(flags.json, result, (screen) => render(screen, result, failed));
    return failed ? EXIT.failed : EXIT.ok;
  });
}

type Colour = "green" | "yellow" | "red";

const WIDTH = "NO CONTROL".length;

function render(
  screen: Screen,
  { passes, problems, warnings }: CheckResult,
  failed: boolean,
): string {
  const row = (status: string, colour: Colour, name: string): string =>
    `${paint(screen, ["bold", colour], status.padEnd(WIDTH))}  ${oneLine(plain(name))}`;
  const elsewhere = (name: string): string[] =>
    passes.filter(({ pass }) => pass === name).flatMap(elsewhereWords);
  const explain = (
    { kind, subject, reason, first, command }: Problem<string>,
    colour: Colour,
  ): string[] => [
    row(kind.replace("-", " ").toUpperCase(), colour, subject),
    fold(
      screen,
      " ".repeat(WIDTH + 2),
      `${[reason, ...(kind === "no-keep" ? elsewhere(subject) : [])].join(" ")}\n${first ? `${first}, then run` : "Run"} \`${command}\`.`,
    ),
  ];
  const kept = passes.filter(({ pass }) => !problems.some(({ subject }) => subject === pass));
  const found = [
    ...(problems.length > 0 ? [count(problems.length, "problem")] : []),
    ...(warnings.length > 0 ? [count(warnings.length, "warning")] : []),
  ].join(", ");
  const state =
    passes.length > 0
      ? "every pass in the default profile has a keep"
      : "the default profile's passes were all retired";
  const closing = failed ? `FAILED: ${found}.` : `Passed${found && ` with ${found}`}: ${state}.`;
  return [
    ...kept.map(({ pass }) => row("keep", "green", pass)),
    ...warnings.flatMap((warning) => explain(warning, "yellow")),
    ...problems.flatMap((problem) => explain(problem, "red")),
    closing,
  ].join("\n");
}
