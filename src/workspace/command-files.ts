// The repository files that a pass's command names. They are part of its revision.

import { readFileSync } from "node:fs";
import { basename, isAbsolute, resolve } from "node:path";
import { hashOf } from "../model/hash.ts";
import { isFile, isFolder, within } from "./text-file.ts";

/** What a package manager installs differs from one machine to the next, and CI may lack it. */
const INSTALLED = /(^|\/)(node_modules|\.?venv)\//;
/** Where a path inside a longer argument may end. */
const BREAK = /[\s"'`;|&<>(),:=]|$/g;
const INTERPRETER =
  /^(node|deno|bun|tsx|ts-node|python[\d.]*|uv|ruby|perl|php|(ba|z|da)?sh|pwsh|java|go)(\.exe)?$/;

export interface CommandFiles {
  /** Named by `{repo}`, by an absolute path or as the program: today's file is used. */
  direct: string[];
  /** Named by a relative path, which the program looks up in the sandbox. */
  relative: string[];
}

export function commandFiles(root: string, command: readonly string[]): CommandFiles {
  const ours = (paths: string[]): string[] => [
    ...new Set(
      paths.flatMap((path) => within(root, path) || []).filter((file) => !INSTALLED.test(file)),
    ),
  ];
  const direct = command.flatMap((argument, index) => {
    const filled = argument.replaceAll("{repo}", root);
    const whole = withoutFlag(filled);
    const isPath = isAbsolute(whole) || (index === 0 && whole.includes("/"));
    return isPath && isFile(resolve(root, whole)) ? [resolve(root, whole)] : pathsIn(filled, root);
  });
  const relative = command
    .slice(1)
    .flatMap((argument) => [
      withoutFlag(argument),
      ...argument.replace(/>\s*\S+/g, "").split(BREAK),
    ])
    // A bare word is a subcommand or a rule's name as often as a file.
    .filter((word) => /[./]/.test(word) && word.length < 250 && !isAbsolute(word))
    .map((word) => resolve(root, word))
    .filter(isFile);
  return { direct: ours(direct), relative: ours(relative) };
}

/** The index of the argument that an interpreter runs, if it is a relative path; else -1. */
function scriptIndex(command: readonly string[]): number {
  const interpreter = command.findLastIndex((argument) => INTERPRETER.test(basename(argument)));
  const script = command.findIndex(
    (argument, index) => index > interpreter && !argument.startsWith("-") && argument !== "run",
  );
  const path = command[script] ?? "";
  return interpreter >= 0 && path && !isAbsolute(path) && path.length < 250 ? script : -1;
}

/**
 * The command with an interpreter's script named by `{repo}`. In the sandbox it would be an old one.
 * With a `setup`, what is installed has to be the sandbox's: the checkout's links lead to the original code.
 */
export function withTodaysScript(
  root: string,
  command: readonly string[],
  { setup }: { setup?: readonly string[] | undefined } = {},
): string[] {
  const script = scriptIndex(command);
  const path = command[script];
  const isOurs = path && isFile(resolve(root, path)) && !(setup && INSTALLED.test(path));
  return isOurs ? command.with(script, `{repo}/${path.replace(/^\.\//, "")}`) : [...command];
}

/** A line that goes from a script's own path to a folder above it, as in `cd "$(dirname "$0")/.."`. */
const CLIMBS =
  /^(?=.*(\$\{?0|BASH_SOURCE|__dirname|__dir__|__file__|import\.meta\.(url|dirname)))(?=.*([/"']\.\.\/?["')\s]|\/\.\.$|parent\.parent|parents\[))/;

/** The files that seem to find the repository from their own path, which is the checkout and not the sandbox. */
export function selfLocating(root: string, command: readonly string[]): string[] {
  return commandFiles(root, command).direct.filter((file) =>
    readFileSync(resolve(root, file), "utf8")
      .split("\n")
      .some((line) => line.length < 500 && CLIMBS.test(line)),
  );
}

/** Programs that run a script which they find by themselves, and the file that holds it. */
const INDIRECT: [call: RegExp, file: string][] = [
  [/(?<![\w-])npm( -\S+)* (run|run-script|test)\b/, "package.json"],
  [/(?<![\w-])(pnpm|yarn)( -\S+)* (?!exec |dlx )\w/, "package.json"],
  [/(?<![\w-])make( |$)/, "Makefile"],
  [/(?<![\w-])just /, "justfile"],
];

/** The repository's scripts that a command runs without naming their files. */
export function scriptsBehind(root: string, command: readonly string[]): string[] {
  const line = command.join(" ");
  const module = /python[\d.]* (?:-\w )*-m ([\w.]+)/.exec(line)?.[1]?.replaceAll(".", "/");
  const script = command[scriptIndex(command)];
  const folder =
    script && !INSTALLED.test(script) && isFolder(resolve(root, script)) ? [script] : [];
  const files = [
    ...INDIRECT.flatMap(([call, file]) => (call.test(line) ? file : [])),
    ...(module ? [`${module}.py`, `${module}/__main__.py`] : []),
  ].filter((file) => isFile(resolve(root, file)));
  return line.includes("{repo}") ? [] : [...files, ...folder];
}

/** The repository's script that a `setup` runs from the sandbox. */
export function setupScript(root: string, setup: readonly string[]): string | undefined {
  const script = setup[scriptIndex(setup)];
  return script && isFile(resolve(root, script)) ? script : undefined;
}

/** White space counts in a program, so by default the hash is of the very text. */
export function hashesOf(
  root: string,
  files: readonly string[],
  hash = scriptHash,
): Record<string, string> {
  return Object.fromEntries(
    files.map((file) => [file, hash(readFileSync(resolve(root, file), "utf8"))]),
  );
}

export function scriptHash(text: string): string {
  return hashOf(["script", text]);
}

function withoutFlag(argument: string): string {
  return argument.replace(/^--?[\w-]+=/, "");
}

/** The files under `root` in a list or a shell's line, without those that the line writes to. */
function pathsIn(argument: string, root: string): string[] {
  const parts = argument.split(`${root}/`);
  return parts.slice(1).flatMap((rest, index) => {
    if (/>\s*["']?$/.test(parts[index] ?? "")) return [];
    const paths = [...rest.matchAll(BREAK)].map((end) => resolve(root, rest.slice(0, end.index)));
    return paths.findLast(isFile) ?? [];
  });
}
