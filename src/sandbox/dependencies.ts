// Runs a pass's `setup` once for a change, and gives each sandbox a copy of what it added.

import { constants, type Dirent } from "node:fs";
import * as fs from "node:fs/promises";
import { dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import { git, isolated } from "../git/git.ts";
import { InputError, messageOf } from "../model/errors.ts";
import { environment, failureOf } from "../runners/program.ts";
import { run } from "../system/process.ts";
import { makeScratch, removeScratch } from "../system/scratch.ts";
import type { Sandboxes } from "./sandbox.ts";

export interface Setup {
  command: readonly string[];
  /** The user's repository. */
  root: string;
  case: { id: string; commit: string };
  /** Names of environment variables to pass on. */
  env?: readonly string[];
  seconds: number;
  signal?: AbortSignal;
}

/** What a setup added to a sandbox. Paths are from the sandbox's root. */
interface Installed {
  /** Where it ran, and where that folder is now. */
  ranIn: string;
  keptIn: string;
  /** The topmost files and folders. */
  added: string[];
  /** The links and the text files that name `ranIn`, as a virtual environment's scripts do. */
  links: string[];
  texts: string[];
}

/** The files by which Python imports a package from somewhere else. */
const PYTHON_LINK = /\.(pth|egg-link)$|^__editable__.*\.py$/;

/** The defect and the control each get a setup of their own: what it builds holds their code. */
export function withDependencies(sandboxes: Sandboxes, setup: Setup): Sandboxes {
  let scratch: string | undefined;
  let installing: Promise<Installed> | undefined;
  return {
    history: sandboxes.history,
    async layOut(folder) {
      scratch ??= makeScratch();
      installing ??= install(sandboxes, setup, scratch);
      const installed = await installing;
      await sandboxes.layOut(folder);
      await copy(installed, folder);
    },
    async release() {
      await Promise.all([sandboxes.release(), scratch && removeScratch(scratch)]);
    },
  };
}

async function install(sandboxes: Sandboxes, setup: Setup, scratch: string): Promise<Installed> {
  const [ranIn, keptIn] = [join(scratch, "repo"), join(scratch, "installed")];
  await sandboxes.layOut(ranIn);
  await runSetup(setup, ranIn);
  const others = await git(isolated(ranIn), ["ls-files", "-z", "--others", "--directory"]);
  const added = pathsIn(others).map((path) => path.replace(/\/$/, ""));
  const links: string[] = [];
  for (const top of added)
    for (const file of await pointersAt(join(ranIn, top)))
      if (await needsRepointing(file, ranIn, setup)) links.push(relative(ranIn, file));
  const search = ["grep", "--no-index", "-zlIF", "-e", ranIn];
  const texts = pathsIn((await run("git", search, isolated(ranIn))).stdout.toString()).filter(
    (path) => added.some((top) => `${path}/`.startsWith(`${top}/`)),
  );
  // A path that is left over in a binary file then leads nowhere, and not to a folder that runs share.
  await fs.rename(ranIn, keptIn);
  return { ranIn, keptIn, added, links, texts };
}

async function runSetup(setup: Setup, cwd: string): Promise<void> {
  const { command, root, case: kase, seconds, signal } = setup;
  const [program = "", ...args] = command.map((arg) => arg.replaceAll("{repo}", root));
  const options = { cwd, env: environment(setup.env), timeoutMs: seconds * 1000, signal };
  const failure = await run(program, args, options).then(
    (result) =>
      result.code !== 0 &&
      failureOf({ ...result, stderr: result.stderr.trim() || `${result.stdout}` }, seconds).detail,
    messageOf,
  );
  signal?.throwIfAborted();
  if (!failure) return;
  throw new InputError(
    `The setup \`${command.join(" ")}\` failed on commit ${kase.commit.slice(0, 7)}: ${failure}`,
    `Correct the pass's \`setup\`, or give it what it needs with \`env\` and \`timeout\`. If only this commit cannot be set up, run \`bebug label ${kase.id} --as void --reason "setup fails"\`.`,
  );
}

/** The links, of the file system and of Python, at or below a path. */
async function pointersAt(path: string): Promise<string[]> {
  const stats = await fs.lstat(path);
  if (!stats.isDirectory()) return stats.isSymbolicLink() ? [path] : [];
  return (await fs.readdir(path, { recursive: true, withFileTypes: true }))
    .filter(
      (entry: Dirent) => entry.isSymbolicLink() || (entry.isFile() && PYTHON_LINK.test(entry.name)),
    )
    .map(({ parentPath, name }) => join(parentPath, name));
}

/** Whether it is a link that names the sandbox in full. Throws if it leads where no run may go. */
async function needsRepointing(file: string, sandbox: string, setup: Setup): Promise<boolean> {
  const isIn = (folder: string, path: string): boolean => (path + sep).startsWith(folder + sep);
  const refusal = (target: string): InputError =>
    new InputError(
      `The setup \`${setup.command.join(" ")}\` made ${relative(sandbox, file)} lead to ${target}, where a reviewer could read the original code or write outside its sandbox.`,
      "Have it install into the folder in which it runs, as `npm ci` or `uv sync` does.",
    );
  if (!(await fs.lstat(file)).isSymbolicLink()) {
    const paths = (await fs.readFile(file, "utf8")).split(/["'\r\n]/);
    const original = paths.find((path) => isIn(setup.root, path) && !isIn(sandbox, path));
    if (original) throw refusal(original);
    return false;
  }
  const written = await fs.readlink(file);
  const target = await fs.realpath(file).catch(() => resolve(dirname(file), written));
  const isFolder = (await fs.stat(target).catch(() => null))?.isDirectory();
  // A link to a file elsewhere is how a virtual environment names its interpreter.
  if (!isIn(sandbox, target) && (isFolder || isIn(setup.root, target))) throw refusal(target);
  return isAbsolute(written) && isIn(sandbox, written);
}

async function copy(installed: Installed, sandbox: string): Promise<void> {
  const { ranIn, keptIn, added, links, texts } = installed;
  for (const path of added) {
    await fs.cp(join(keptIn, path), join(sandbox, path), {
      recursive: true,
      verbatimSymlinks: true,
      preserveTimestamps: true,
      mode: constants.COPYFILE_FICLONE,
    });
  }
  for (const link of links.map((path) => join(sandbox, path))) {
    const target = join(sandbox, relative(ranIn, await fs.readlink(link)));
    await fs.unlink(link);
    await fs.symlink(target, link);
  }
  // Latin-1 keeps every byte, whatever the file's encoding.
  const bytesOf = (text: string): string => Buffer.from(text).toString("latin1");
  for (const file of texts.map((path) => join(sandbox, path))) {
    const parts = (await fs.readFile(file, "latin1")).split(bytesOf(ranIn));
    await fs.writeFile(file, parts.join(bytesOf(sandbox)), "latin1");
  }
  // Or `git status` would show them as part of the change.
  const patterns = added.map((path) => `/${path.replace(/[\\*?[ ]/g, "\\$&")}\n`);
  await fs.mkdir(join(sandbox, ".git/info"), { recursive: true });
  await fs.writeFile(join(sandbox, ".git/info/exclude"), patterns.join(""));
}

function pathsIn(output: string): string[] {
  return output.split("\0").filter(Boolean);
}
