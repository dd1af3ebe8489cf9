// For runners that start a program: finds it, gives it an environment and says why it failed.

import { accessSync, constants, statSync } from "node:fs";
import { delimiter, isAbsolute, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { stripVTControlCharacters } from "node:util";
import { LIMITS, megabytes } from "../model/limits.ts";
import { oneLine } from "../model/wording.ts";
import type { ProcessResult } from "../system/process.ts";
import type { Failure } from "./runner.ts";

const PASSED_ON =
  /^(PATH|HOME|LANG|LANGUAGE|LC_[A-Z]+|TMPDIR|TMP|TEMP|SYSTEMROOT|USERPROFILE|PATHEXT|COMSPEC|(LOCAL)?APPDATA)$/i;
const OWN_FOLDER = fileURLToPath(new URL("../..", import.meta.url));

/** A short allow-list of the environment, plus the variables that the pass names. */
export function environment(extra: readonly string[] = []): NodeJS.ProcessEnv {
  const env: NodeJS.ProcessEnv = Object.fromEntries(
    Object.entries(process.env)
      .filter(([name]) => PASSED_ON.test(name) || extra.includes(name))
      // Windows spells it `Path`.
      .map(([name, value]) => [process.platform === "win32" ? name.toUpperCase() : name, value]),
  );
  // npm puts bebug's own folder on PATH, where the name would tell the reviewer that this is a
  // test.
  const folders = env.PATH?.split(delimiter).filter(
    (folder) => !folder.startsWith(OWN_FOLDER) && !/bebug.*node_modules/i.test(folder),
  );
  return folders ? { ...env, PATH: folders.join(delimiter) } : env;
}

/** The absolute path of a program on PATH or, if its name has a slash, under `root`. */
export function findProgram(name: string, root: string): string | undefined {
  const folders = (process.env.PATH ?? "").split(delimiter).filter((folder) => isAbsolute(folder));
  const candidates = /[\\/]/.test(name)
    ? [resolve(root, name)]
    : folders.map((folder) => join(folder, name));
  const endings = process.platform === "win32" ? [".exe", ".cmd", ".bat", ""] : [""];
  return candidates.flatMap((path) => endings.map((ending) => path + ending)).find(isExecutable);
}

function isExecutable(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

/** Why a program's review does not count, for one that did not end as it should. */
export function failureOf(result: Omit<ProcessResult, "stdout">, seconds: number): Failure {
  if (result.ending === "timeout")
    return { cause: "timeout", detail: `no result within ${seconds} s` };
  if (result.ending === "flood")
    return { cause: "too-long", detail: `it printed more than ${megabytes(LIMITS.reviewBytes)}` };
  const ending = result.signal ? `ended by ${result.signal}` : `exit code ${result.code}`;
  const lines = stripVTControlCharacters(result.stderr).trim().split("\n");
  const said = oneLine(
    lines.find((line) => /^\S*(error|fatal|panic)\b/i.test(line.trim())) ??
      lines.slice(-3).join(" "),
    300,
  );
  return { cause: "crash", detail: said ? `${ending}: ${said}` : ending };
}
