// Runs git in bebug's own scratch repositories, and explains its failures.

import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "../model/errors.ts";
import { endGroup, run, start } from "../system/process.ts";

// These calls stream, or carry bytes that are not text, which simple-git does not do.

/** A repository to run git in, and the whole environment to run it with. */
export interface GitPlace {
  cwd: string;
  env: NodeJS.ProcessEnv;
}

export class GitError extends Error {
  override name = "GitError";
}

/** An environment in which no setting, hook, attribute or driver of the user's applies. */
export function isolated(cwd: string): GitPlace {
  const { PATH, SystemRoot } = process.env;
  // Git for Windows knows this name too, and refuses the one that Node has there.
  const settings = {
    GIT_CONFIG_GLOBAL: "/dev/null",
    GIT_CONFIG_NOSYSTEM: "1",
    GIT_ATTR_NOSYSTEM: "1",
  };
  return { cwd, env: { PATH, SystemRoot, LC_ALL: "C", GIT_TERMINAL_PROMPT: "0", ...settings } };
}

/** What `git init` makes, without the process, the sample hooks or the user's templates. */
export function initGitDir(gitDir: string, objectFormat: string, bare: boolean): void {
  for (const folder of ["objects/info", "objects/pack", "refs/heads"]) {
    mkdirSync(join(gitDir, folder), { recursive: true });
  }
  const sha1 = objectFormat === "sha1";
  const config = [
    "[core]",
    `\trepositoryformatversion = ${sha1 ? 0 : 1}`,
    `\tbare = ${bare}`,
    "\tautocrlf = false",
    "\tquotepath = false",
    "\tlogallrefupdates = false",
    ...(sha1 ? [] : ["[extensions]", `\tobjectformat = ${objectFormat}`]),
  ];
  writeFileSync(join(gitDir, "config"), `${config.join("\n")}\n`);
  writeFileSync(join(gitDir, "HEAD"), "ref: refs/heads/main\n");
}

export async function gitBytes(
  place: GitPlace,
  args: readonly string[],
  input?: string | Buffer,
): Promise<Buffer> {
  const { code, stdout, stderr } = await run("git", args, { ...place, input });
  if (code !== 0) throw failure(args, stderr);
  return stdout;
}

export async function git(
  place: GitPlace,
  args: readonly string[],
  input?: string | Buffer,
): Promise<string> {
  return (await gitBytes(place, args, input)).toString();
}

/** Git's output as it comes. Leaving the loop ends the process. */
export async function* gitStream(place: GitPlace, args: readonly string[]): AsyncGenerator<Buffer> {
  // Into a pipe, git would otherwise write each commit by itself.
  const child = start("git", args, { ...place, env: { ...place.env, GIT_FLUSH: "0" } });
  let stderr = "";
  child.stderr.on("data", (text: Buffer) => {
    stderr += text;
  });
  const closed = new Promise((resolve) => child.on("close", resolve));
  child.stdin.end();
  try {
    yield* child.stdout;
    if ((await closed) !== 0) throw failure(args, stderr);
  } finally {
    endGroup(child);
  }
}

export function failure(args: readonly string[], stderr: string): Error {
  if (/No space left on device|Out of diskspace/i.test(stderr)) {
    return new InputError(
      "The disk of the temporary folder is full.",
      "Free some space or point TMPDIR elsewhere, then run the same command again.",
    );
  }
  if (/promisor remote/.test(stderr)) {
    return new InputError(
      "This is a partial clone, and its remote did not supply the objects that it lacks.",
      "Make the remote reachable, or use a clone made without --filter.",
    );
  }
  const lost = /(?:unable to read|cannot read blob) ([\da-f]{40,})/i.exec(stderr)?.[1];
  if (lost) {
    return new InputError(
      `This clone is damaged: git cannot read its object ${lost.slice(0, 10)}.`,
      "`git fsck` lists what is missing. Clone the repository again.",
    );
  }
  return new GitError(`git ${args[0]} failed: ${stderr.trim()}`);
}

const ESCAPES: Record<string, string> = {
  a: "\x07",
  b: "\b",
  t: "\t",
  n: "\n",
  v: "\v",
  f: "\f",
  r: "\r",
};

/** A path as git prints it, which is C-quoted when it holds unusual characters. */
export function unquotePath(printed: string): string {
  if (!printed.startsWith('"')) return printed;
  const bytes = Buffer.from(printed.slice(1, -1))
    .toString("latin1")
    .replace(/\\([0-7]{3}|.)/g, (_, code: string) =>
      code.length === 3 ? String.fromCharCode(Number.parseInt(code, 8)) : (ESCAPES[code] ?? code),
    );
  return Buffer.from(bytes, "latin1").toString();
}

/** A path in the quoted form that git reads in patches and import streams. */
export function quotePath(path: string): string {
  const escaped = path.replace(/["\\]|[^ -~\u0080-\uffff]/g, (character) =>
    character === '"' || character === "\\"
      ? `\\${character}`
      : `\\${character.charCodeAt(0).toString(8).padStart(3, "0")}`,
  );
  return `"${escaped}"`;
}
