// Runs the project's build and tests on a defect.

import { mkdirSync, rmSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { dirname, isAbsolute, join } from "node:path";
import { stripVTControlCharacters } from "node:util";
import type { History } from "../git/history.ts";
import type { FileChange } from "../git/patch.ts";
import type { Checks } from "../model/config.ts";
import { InputError, messageOf } from "../model/errors.ts";
import { checkOut } from "../sandbox/checkout.ts";
import { run } from "../system/process.ts";
import { makeScratch, removeScratch } from "../system/scratch.ts";

export type CheckName = "build" | "test";

export type Checked =
  { passed: true; checked: CheckName[] } | { passed: false; check: CheckName; output: string };

/** Runs the project's build and tests on defects, in a checkout that no reviewer sees. */
export interface ProjectChecks {
  /** The project names no check, so every defect passes. */
  none: boolean;
  check(commit: string, changes: readonly FileChange[]): Promise<Checked>;
  close(): Promise<void>;
}

interface Prepared {
  commit: string;
  folder: string;
  /** The checks that the untouched commit passes; the others say nothing about a defect. */
  usable: CheckName[];
}

const DEFAULT_SECONDS = 600;
const OUTPUT_LINES = 12;

export function openChecks(
  history: History,
  checks: Checks,
  note: (message: string) => void,
  signal?: AbortSignal,
): ProjectChecks {
  const configured = (["build", "test"] as const).filter((name) => checks[name]);
  const known = new Map<string, CheckName[]>();
  let prepared: Prepared | undefined;

  /** Null if the command succeeds, else the end of what it printed. */
  async function failureOf(name: CheckName | "setup", cwd: string): Promise<string | null> {
    const [program, ...args] = (checks[name] ?? []).map((arg) =>
      arg.replaceAll("{repo}", history.repository.root),
    );
    if (!program) return null;
    const seconds = checks.timeout ?? DEFAULT_SECONDS;
    // Called from a git hook, GIT_DIR would lead the project's own scripts to the user's repository.
    const env = Object.fromEntries(
      Object.entries(process.env).filter(
        ([key]) => !/^GIT_(DIR|INDEX_FILE|WORK_TREE|PREFIX|COMMON_DIR)$/.test(key),
      ),
    );
    const result = await run(program, args, { cwd, env, signal, timeoutMs: seconds * 1000 }).catch(
      (error: unknown) => {
        signal?.throwIfAborted();
        // A script of the project's may not have existed yet at an older commit.
        if (program.includes("/") && !isAbsolute(program)) return messageOf(error);
        throw new InputError(
          `checks.${name} in bebug.yaml cannot start "${program}": ${messageOf(error)}.`,
          "Install it, or correct the command. It is a list, such as [npm, test]; no shell reads it.",
        );
      },
    );
    if (typeof result === "string") return result;
    if (result.ending === "timeout") return `no result within ${seconds} s (checks.timeout)`;
    if (result.code === 0) return null;
    // Each stream has its own share: a wrapper's noise on one must not hide the error on the other.
    const output = [result.stdout.subarray(-8192).toString(), result.stderr]
      .map((text) => stripVTControlCharacters(text).replaceAll(`${cwd}/`, "").trim())
      .flatMap((text) => (text ? text.split("\n").slice(-OUTPUT_LINES) : []));
    const ending = result.signal ? `ended by signal ${result.signal}` : `exit code ${result.code}`;
    return output.join("\n") || ending;
  }

  async function usableIn(commit: string, folder: string): Promise<CheckName[]> {
    const skipped = (name: string, output: string): void =>
      note(
        `checks.${name} fails on the untouched commit ${commit.slice(0, 7)}, so it is not applied there:\n${output}`,
      );
    const broken = await failureOf("setup", folder);
    if (broken) skipped("setup", broken);
    const usable = known.get(commit) ?? [];
    for (const name of broken || known.has(commit) ? [] : configured) {
      const failure = await failureOf(name, folder);
      if (failure) skipped(name, failure);
      else usable.push(name);
    }
    known.set(commit, usable);
    return broken ? [] : usable;
  }

  async function close(): Promise<void> {
    if (prepared) await removeScratch(prepared.folder);
    prepared = undefined;
  }

  async function check(commit: string, changes: readonly FileChange[]): Promise<Checked> {
    if (configured.length === 0) return { passed: true, checked: [] };
    if (prepared?.commit !== commit) {
      await close();
      const folder = makeScratch();
      await checkOut(history, commit, folder);
      prepared = { commit, folder, usable: await usableIn(commit, folder) };
    }
    const { folder, usable } = prepared;
    write(folder, changes, "after");
    try {
      for (const name of usable) {
        const output = await failureOf(name, folder);
        if (output) return { passed: false, check: name, output };
      }
      return { passed: true, checked: usable };
    } finally {
      write(folder, changes, "before");
    }
  }

  return { none: configured.length === 0, check, close };
}

function write(folder: string, changes: readonly FileChange[], side: "before" | "after"): void {
  for (const { path, [side]: text } of changes) {
    const file = join(folder, path);
    mkdirSync(dirname(file), { recursive: true });
    if (text === null) rmSync(file, { force: true });
    else writeNewer(file, text);
  }
}

/** Python's bytecode cache takes a file of the same size and the same second for unchanged. */
function writeNewer(file: string, text: string): void {
  const previous = statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0;
  writeFileSync(file, text);
  const nextSecond = Math.floor(previous / 1000) + 1;
  if (statSync(file).mtimeMs < nextSecond * 1000) utimesSync(file, nextSecond, nextSecond);
}
