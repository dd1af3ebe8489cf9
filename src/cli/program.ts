import { readdirSync, readFileSync } from "node:fs";
import { Command } from "commander";
import type { CommandFile } from "./command.ts";

const FOLDER = new URL("commands/", import.meta.url);
const ENDING = import.meta.url.slice(-3);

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

  const names = readdirSync(FOLDER).flatMap((file) =>
    /^[a-z]+\.[jt]s$/.test(file) ? [file.slice(0, -3)] : [],
  );
  const first = args.find(
    (arg, index) =>
      !/^--(repo|dir|json)\b/.test(arg) && !/^--(repo|dir)$/.test(args[index - 1] ?? ""),
  );
  const wanted =
    first === "--version" || first === "-V"
      ? []
      : names.filter((name) => name === first || !names.includes(first ?? ""));
  const files = await Promise.all(
    wanted.map(async (name) => ({
      name,
      ...((await import(`${FOLDER}${name}${ENDING}`)) as CommandFile),
    })),
  );
  for (const { name, define } of files.sort((a, b) => a.position - b.position))
    define(program.command(name));
  return program;
}
