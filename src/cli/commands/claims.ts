// `bebug claims`: its flags and its exit code.

import type { Command } from "commander";
import { renderClaims } from "../../report/terminal/claims.ts";
import { type ClaimsOptions, claims } from "../../workflows/claims/claims.ts";
import { renderPackets } from "../calibration.ts";
import { act, examples, watched } from "../command.ts";
import { EXIT } from "../exit-codes.ts";
import { printResult } from "../output.ts";
import { withSpending } from "../spending.ts";

export function define(command: Command): void {
  command
    .description("list what a charter claims, and give each claim a probe")
    .argument("<pass>", "a pass's id or a charter's path");
  withSpending(command);
  examples(command, "bebug claims .claude/agents/migrations.md");
  act<Omit<ClaimsOptions, "pass">>(command, async (flags, pass: string) => {
    const result = await watched((watching) => claims({ ...flags, ...watching, pass }));
    printResult(flags.json, result, (screen) =>
      result.waiting.length > 0
        ? renderPackets(screen, result.waiting)
        : renderClaims(screen, result),
    );
    return result.claims || result.dryRun ? EXIT.ok : EXIT.undecided;
  });
}
