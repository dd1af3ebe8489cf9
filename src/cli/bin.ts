#!/usr/bin/env node
// The `bebug` executable: runs the command line, and turns errors and signals into exit codes.

import { setFlagsFromString } from "node:v8";
import { CommanderError } from "commander";
import { codeOf, InputError, messageOf } from "../model/errors.ts";
import { plain } from "../report/terminal/screen.ts";
import { EXIT } from "./exit-codes.ts";
import { printProblem } from "./output.ts";
import { makeProgram } from "./program.ts";

// Node 20 spends a fifth of a short command on optimizing code that is about to end, and on its HTTP
// parser. With these flags only what stays hot is optimized. Later versions of V8 have other flags.
if (process.versions.v8.startsWith("11."))
  setFlagsFromString("--interrupt-budget=1000000 --no-wasm-tier-up --no-wasm-dynamic-tiering");

// Exiting is all it takes: records are written whole or not at all, and `exit` listeners end the
// child processes and remove the sandboxes.
for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"] as const) {
  process.on(signal, () => process.exit(EXIT.interrupted));
}
// A reader such as `head` may leave early; that is no reason to abandon paid calls.
for (const stream of [process.stdout, process.stderr]) {
  stream.on("error", (error) => {
    if (codeOf(error) !== "EPIPE") process.exit(EXIT.badInput);
  });
}

try {
  const args = process.argv.slice(2);
  await (await makeProgram(args)).parseAsync(args, { from: "user" });
} catch (error) {
  if (!(error instanceof CommanderError)) complain(error);
  process.exitCode =
    error instanceof CommanderError && error.exitCode === 0 ? EXIT.ok : EXIT.badInput;
}

function complain(error: unknown): void {
  printProblem(messageOf(error), adviceFor(error));
  if (process.env.BEBUG_DEBUG && error instanceof Error)
    process.stderr.write(`${plain(error.stack ?? "")}\n`);
}

function adviceFor(error: unknown): string {
  if (error instanceof InputError) return error.advice;
  const again = "then run the same command again; finished runs are kept.";
  const code = codeOf(error) ?? "";
  if (/^(ENOSPC|EDQUOT|EFBIG)$/.test(code)) return `The disk is full. Free some space, ${again}`;
  if (/^(EACCES|EPERM|EROFS|ENOTDIR|EEXIST|ENOENT)$/.test(code))
    return `Make sure that the path is a folder you can write to, ${again}`;
  return "bebug did not expect this. Set BEBUG_DEBUG=1 to see where it happened, and please report it.";
}
