// The list of commands and the flags that they all take.

import { readFileSync } from "node:fs";
import { Command } from "commander";

/** In the order of `bebug --help`. */
const COMMANDS: Record<string, () => Promise<{ define(command: Command): void }>> = {
  init: () => import("./commands/init.ts"),
  claims: () => import("./commands/claims.ts"),
  audit: () => import("./commands/audit.ts"),
  calibrate: () => import("./commands/calibrate.ts"),
  inject: () => import("./commands/inject.ts"),
  label: () => import("./commands/label.ts"),
  status: () => import("./commands/status.ts"),
  report: () => import("./commands/report.ts"),
  onboard: () => import("./commands/onboard.ts"),
  verify: () => import("./commands/verify.ts"),
  check: () => import("./commands/check.ts"),
  retire: () => import("./commands/retire.ts"),
  journal: () => import("./commands/journal.ts"),
  retune: () => import("./commands/retune.ts"),
  lint: () => import("./commands/lint.ts"),
  diagnose: () => import("./commands/diagnose.ts"),
};

/** The command line. Only the command that `args` name is loaded, which keeps the start quick. */
export async function makeProgram(args: readonly string[]): Promise<Command> {
  const { version } = JSON.parse(
    readFileSync(new URL("../../package.json", import.meta.url), "utf8"),
  );
  const program = new Command("bebug")
    .description("Mutation testing for code reviewers: does a pass catch what its charter claims?")
    .version(version)
    .option("--repo <path>", "the repository under study (default: the current one)")
    .option("--dir <path>", "the workspace (default: the root if it has bebug.yaml, else .bebug)")
    .option("--json", "print the result as JSON")
    .configureHelp({ showGlobalOptions: true })
    .showHelpAfterError("Add --help to see the usage.")
    .addHelpText("after", "\nExample:\n  bebug calibrate --profile offline")
    .exitOverride();

  const names = Object.keys(COMMANDS);
  const first = args.find(
    (arg, index) =>
      !/^--(repo|dir|json)\b/.test(arg) && !/^--(repo|dir)$/.test(args[index - 1] ?? ""),
  );
  const wanted =
    first === "--version" || first === "-V"
      ? []
      : names.filter((name) => name === first || !names.includes(first ?? ""));
  for (const name of wanted) (await COMMANDS[name]?.())?.define(program.command(name));
  return program;
}
