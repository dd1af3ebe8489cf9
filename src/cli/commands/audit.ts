// `bebug audit`: its flags and exit code, and how a dry run is shown.

import type { Command } from "commander";
import { count, figure } from "../../model/wording.ts";
import { commandLine } from "../../report/commands.ts";
import { renderAudit } from "../../report/terminal/audit.ts";
import { fold, plain, type Screen } from "../../report/terminal/screen.ts";
import { table } from "../../report/terminal/table.ts";
import { type AuditOptions, audit, type DryAudit, dryAudit } from "../../workflows/audit/audit.ts";
import {
  askBeforeSpending,
  describeSpend,
  renderPackets,
  withCallLimits,
  withShard,
} from "../calibration.ts";
import { act, examples, watched, wholeNumber } from "../command.ts";
import { EXIT } from "../exit-codes.ts";
import { printResult } from "../output.ts";

export function define(command: Command): void {
  command
    .description("say which passes the team needs, and which it can delete")
    .argument("[pass...]", "a pass's id or a charter's path (default: the default profile)")
    .option("--profile <name>", "the passes of this profile")
    .option("--cases <n>", "the fewest cases for each class (default: 3)", wholeNumber(1))
    .option("--full", "have every pass review every case three times");
  withShard(withCallLimits(command)).option(
    "--dry-run",
    "say how many calls it would make; make none",
  );
  examples(command, "bebug audit --dry-run", "bebug audit ops rubric lint-errors");
  act<AuditOptions & { dryRun?: boolean }>(command, async (flags, passes: string[]) => {
    if (flags.dryRun) {
      const result = await watched((watching) => dryAudit({ ...flags, ...watching, passes }));
      printResult(flags.json, result, (screen) => renderDryRun(screen, result));
      return EXIT.ok;
    }
    const result = await watched((watching, progress) =>
      audit({
        ...flags,
        ...watching,
        passes,
        beforeCalls: askBeforeSpending(progress, flags.maxCalls),
      }),
    );
    const { waiting } = result;
    const spent = `${describeSpend(result)} \`${commandLine(flags, "report")}\` shows who found which case.`;
    printResult(flags.json, result, (screen) =>
      waiting.length > 0
        ? renderPackets(screen, waiting)
        : renderAudit(screen, result.audit, spent),
    );
    return result.audit.complete && waiting.length === 0 ? EXIT.ok : EXIT.undecided;
  });
}

function renderDryRun(
  screen: Screen,
  { passes, cases, toWrite, calls, mostCalls }: DryAudit,
): string {
  const rows = passes.map((one) => [
    plain(one.pass),
    figure(one.calls).padStart("likely calls".length),
  ]);
  const written = toWrite > 0 ? `, of which the author is to write ${toWrite}` : "";
  const closing = `On ${count(cases, "case")}${written}, it would make about ${count(calls, "call")} if no pass catches another's cases, and at most ${figure(mostCalls)} with every case of every pass and every retry. This dry run made none and wrote nothing.`;
  return `${table([["pass", "likely calls"], ...rows])}\n\n${fold(screen, "", closing)}`;
}
