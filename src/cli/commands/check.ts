// `bebug check`: its flags, and a line for each kept pass and each problem.

import type { Command } from "commander";
import { count, oneLine } from "../../model/wording.ts";
import { fold, paint, plain, type Screen } from "../../report/terminal/screen.ts";
import { type CheckOptions, type CheckResult, check, type Problem } from "../../workflows/check.ts";
import { act, examples } from "../command.ts";
import { EXIT } from "../exit-codes.ts";
import { printResult } from "../output.ts";

export function define(command: Command): void {
  command
    .description("the gate for CI: every pass in the default profile has a keep; no model, no key")
    .option(
      "--against <ref>",
      "also fail if a pass has left the default profile since this commit",
    );
  examples(command, "bebug check", "bebug check --against origin/main");
  act<CheckOptions>(command, async (flags) => {
    const result = await check(flags);
    printResult(flags.json, result, (screen) => render(screen, result));
    return result.problems.length > 0 ? EXIT.failed : EXIT.ok;
  });
}

const WIDTH = "NO CONTROL".length;

function render(screen: Screen, { passes, problems }: CheckResult): string {
  const row = (status: string, colour: "green" | "red", name: string): string =>
    `${paint(screen, ["bold", colour], status.padEnd(WIDTH))}  ${oneLine(plain(name))}`;
  const explain = ({ kind, subject, reason, first, command }: Problem): string[] => [
    row(kind.replace("-", " ").toUpperCase(), "red", subject),
    fold(
      screen,
      " ".repeat(WIDTH + 2),
      `${reason}\n${first ? `${first}, then run` : "Run"} \`${command}\`.`,
    ),
  ];
  const kept = passes.filter(({ pass }) => !problems.some(({ subject }) => subject === pass));
  const closing =
    problems.length > 0
      ? `FAILED: ${count(problems.length, "problem")}.`
      : passes.length > 0
        ? "Passed: every pass in the default profile has a keep."
        : "Passed, but the default profile lists no pass.";
  return [
    ...kept.map(({ pass }) => row("keep", "green", pass)),
    ...problems.flatMap(explain),
    closing,
  ].join("\n");
}
