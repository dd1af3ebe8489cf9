// Runs a charter's shell line with no shell, if all that it does is read the repository with git.

import { isolated } from "../git/git.ts";
import { onlyReads, pathsFrom, withPlainPaths } from "../git/read-only.ts";
import { LIMITS } from "../model/limits.ts";
import { run } from "../system/process.ts";
import { BASE } from "./sandbox.ts";

/** An argument, or the command of a `$(…)` with the text around it. */
type Word = string | { before: string; args: string[]; after: string };
type Command = { echo: string } | { args: Word[]; lines?: number };
/** Steps in order, each with its `||` alternatives. */
export type GitLine = Command[][];

/** All the arguments of one command. Much more, and the system refuses to start it. */
const MOST_BYTES = 100_000;

const TOKEN = /\|\||&&|[|;\n]|(?:\$\([^()]*\)|"[^"]*"|'[^']*'|[^\s|&;"'])+|\S/g;

/** Null if the line could do anything else. */
export function readGitLine(line: string): GitLine | null {
  if (Buffer.byteLength(line) > MOST_BYTES) return null;
  const tokens = line.replace(/\s2>\s?(\/dev\/null|&1)/g, "").match(TOKEN) ?? [];
  const steps = split(tokens, ["&&", ";", "\n"])
    .filter((step) => step.length > 0)
    .map((step) => split(step, ["||"]).map(readCommand));
  return steps.length > 0 && !steps.flat().includes(null) ? (steps as GitLine) : null;
}

function readCommand(tokens: string[]): Command | null {
  const [command = [], ...filters] = split(tokens, ["|"]);
  const head = /^(?:head(?: -(?:n ?)?(\d+))?|cat)?$/.exec(filters.flat().join(" "));
  const words = command.map(readWord);
  if (!head || words.includes(null)) return null;
  const [program, ...rest] = words as Word[];
  if ((program === "echo" || program === "true") && rest.every(isText))
    return { echo: rest.join(" ") };
  const args = rest[0] === "--no-pager" ? rest.slice(1) : rest;
  const lines = head[0].startsWith("head") ? Number(head[1] ?? 10) : undefined;
  // What a `$(…)` prints is checked once it is known.
  const known = args.map((arg) => (isText(arg) ? arg : "?"));
  return program === "git" && onlyReads(known) ? { args, lines } : null;
}

function readWord(token: string): Word | null {
  const [, before = "", inner, after = ""] =
    /^"?([\w./]*)\$\((.*)\)"?([\w./]*)"?$/.exec(token) ?? [];
  if (inner !== undefined) {
    // Refused before it is read, or a charter would set the depth of the recursion.
    if (inner.includes("$(")) return null;
    const [[command, other] = [], next] = readGitLine(inner) ?? [];
    const simple = command && "args" in command && !other && !next && command.args.every(isText);
    return simple ? { before, args: command.args as string[], after } : null;
  }
  const unquoted = token.replace(/"[^"$`\\]*"|'[^']*'/g, "");
  return /["'$`\\<>&()]/.test(unquoted) ? null : token.replace(/"([^"]*)"|'([^']*)'/g, "$1$2");
}

/** What the line prints in a sandbox. A step that fails prints nothing. */
export async function answer(line: GitLine, sandbox: string): Promise<string> {
  const outputs: string[] = [];
  for (const alternatives of line) {
    for (const command of alternatives) {
      const output = "echo" in command ? command.echo : await gitOutput(command, sandbox);
      if (output === null) continue;
      outputs.push(output);
      break;
    }
  }
  return outputs.filter(Boolean).join("\n");
}

async function gitOutput(
  command: { args: Word[]; lines?: number },
  sandbox: string,
): Promise<string | null> {
  const args: string[] = [];
  let room = MOST_BYTES;
  for (const word of command.args) {
    const inner = isText(word) ? "" : await gitOutput(word, sandbox);
    if (inner === null) return null;
    const text = isText(word) ? word : `${word.before}${inner}${word.after}`;
    room -= Buffer.byteLength(text);
    if (room < 0) return null;
    for (const arg of isText(word) ? [text] : text.split("\n")) args.push(arg);
  }
  // What `$(…)` printed comes from the repository, so it is checked like the rest.
  if (!onlyReads(args)) return null;
  const paths = pathsFrom(args);
  const named = args.map((arg, index) =>
    index < paths ? arg.replace(/^(origin\/)?(master|develop|trunk)(?=\.\.|$)/, `$1${BASE}`) : arg,
  );
  const result = await run("git", withPlainPaths(named), {
    ...isolated(sandbox),
    maxBytes: LIMITS.diffBytes,
  });
  if (result.code !== 0 || result.ending !== "exit") return null;
  const text = result.stdout
    .toString()
    .replaceAll(sandbox, ".")
    .replace(/(?<!\n)\n+$/, "");
  return text.split("\n").slice(0, command.lines).join("\n");
}

function isText(word: Word | undefined): word is string {
  return typeof word === "string";
}

function split(tokens: readonly string[], separators: readonly string[]): string[][] {
  const parts: string[][] = [[]];
  for (const token of tokens) {
    if (separators.includes(token)) parts.push([]);
    else parts.at(-1)?.push(token);
  }
  return parts;
}
