// `bebug audit`: its flags and exit code, and how a dry run is shown.

import type { Command } from "commander";
import { count } from "../../model/wording.ts";
import { commandLine } from "../../report/commands.ts";
import { renderAudit } from "../../report/terminal/audit.ts";
import { fold, type Screen } from "../../report/terminal/screen.ts";
import {
  type AuditOptions,
  type AuditResult,
  audit,
  type DryAudit,
  dryAudit,
} from "../../workflows/audit/audit.ts";
import { describeSpend, unlessWaiting, withShard } from "../calibration.ts";
import { act, examples, wholeNumber } from "../command.ts";
import { EXIT } from "../exit-codes.ts";
import { spend, withSpending } from "../spending.ts";

export function define(command: Command): void {
  command
    .description("say which passes the team needs, and which it can delete")
    .argument(
      "[pass...]",
      "a pass's id or a charter's path (default: the default profile, else candidates)",
    )
    .option("--profile <name>", "the passes of this profile")
    .option("--cases <n>", "the fewest cases for each class (default: 3)", wholeNumber(1))
    .option("--full", "have every pass review every case three times");
  withShard(withSpending(command));
  examples(command, "bebug audit --dry-run", "bebug audit ops rubric lint-errors");
  act<AuditOptions>(command, (flags, passes: string[]) =>
    spend(flags, {
      dry: (watching) => dryAudit({ ...flags, ...watching, passes }),
      renderDry,
      run: (given) => audit({ ...flags, ...given, passes }),
      render: unlessWaiting<AuditResult>((screen, result) => {
        const spent = `${describeSpend(result)} \`${commandLine(flags, "report")}\` shows who found which case.`;
        return renderAudit(screen, result.audit, spent);
      }),
      exitCode: ({ audit: { complete }, waiting }) =>
        complete && waiting.length === 0 ? EXIT.ok : EXIT.undecided,
    }),
  );
}

function renderDry(screen: Screen, { cases, toWrite }: DryAudit): string {
  const written = toWrite > 0 ? `, of which the author is to write ${toWrite}` : "";
  return fold(
    screen,
    "",
    `The audit has ${count(cases, "case")}${written}. These figures hold if no pass catches another's; passes that overlap take more.`,
  );
}
