// Finds the user's repository, and resolves names in it.

import { existsSync, realpathSync, statSync } from "node:fs";
import { resolve } from "node:path";
import { type SimpleGit, simpleGit } from "simple-git";
import { InputError, messageOf } from "../model/errors.ts";

/** The user's repository. It is asked where things are and what names mean, and never written. */
export interface Repository {
  /** The work tree's root, or the git folder of a bare repository. */
  root: string;
  /** The git folder that holds the objects; linked work trees share it. */
  commonDir: string;
  objectFormat: string;
}

/** The oldest git that can fetch into a scratch repository and show a merge's own changes. */
const OLDEST_GIT = "2.31";

function client(folder: string): SimpleGit {
  return simpleGit({
    baseDir: folder,
    // Every other GIT_* variable is dropped, so a calling hook's GIT_DIR cannot redirect us.
    allowEnvironment: [
      "GIT_CEILING_DIRECTORIES",
      "GIT_CONFIG_GLOBAL",
      "GIT_CONFIG_SYSTEM",
      "GIT_CONFIG_NOSYSTEM",
    ],
    config: safeDirectories().map((path) => `safe.directory=${path}`),
    completion: { onClose: true, onExit: false },
    // Without this, a failure that prints nothing counts as success.
    errors: (error, { exitCode }) =>
      error ?? (exitCode === 0 ? undefined : new Error(`git exited with ${exitCode}`)),
  });
}

/** Those that the environment gives, as containers in CI do, and `git -c` for an alias. */
function safeDirectories(): string[] {
  const { env } = process;
  const counted = Array.from({ length: Number(env.GIT_CONFIG_COUNT) || 0 }, (_, index) =>
    env[`GIT_CONFIG_KEY_${index}`]?.toLowerCase() === "safe.directory"
      ? (env[`GIT_CONFIG_VALUE_${index}`] ?? [])
      : [],
  );
  const given = (env.GIT_CONFIG_PARAMETERS ?? "").matchAll(/'safe\.directory'='([^']*)'/gi);
  return [...counted.flat(), ...Array.from(given, ([, path = ""]) => path)];
}

export async function findRepository(path: string): Promise<Repository> {
  const folder = resolve(path);
  if (!existsSync(folder) || !statSync(folder).isDirectory()) {
    throw new InputError(`${folder} is not a folder.`, "Give --repo the path of a git repository.");
  }
  const asked = [
    "--show-object-format",
    "--git-common-dir",
    "--is-inside-work-tree",
    "--show-cdup",
  ];
  const [answer, said] = await Promise.all([
    client(folder).raw(["rev-parse", ...asked]),
    client(folder).raw(["version"]),
  ]).catch((error: unknown) => {
    throw explain(messageOf(error), folder);
  });
  const version = /\d+(\.\d+)+/.exec(said)?.[0];
  if (version && version.localeCompare(OLDEST_GIT, "en", { numeric: true }) < 0)
    throw new InputError(`git ${version} is too old.`, `Install git ${OLDEST_GIT} or later.`);
  const [objectFormat = "sha1", common = ".", inTree, up = ""] = answer.split("\n");
  const here = realpathSync(folder);
  const commonDir = resolve(here, common);
  return { root: inTree === "true" ? resolve(here, up) : commonDir, commonDir, objectFormat };
}

function explain(failure: string, folder: string): InputError {
  if (failure.includes("ENOENT")) {
    return new InputError("git was not found on PATH.", `Install git ${OLDEST_GIT} or later.`);
  }
  const problem = /not a git repository/i.test(failure)
    ? `${folder} is not in a git repository.`
    : `git cannot open ${folder}: ${failure.trim()}`;
  return new InputError(problem, "Run bebug inside a repository, or name one with --repo PATH.");
}

/** The full hash of the commit that `name` stands for, or null. */
export async function findCommit(repository: Repository, name: string): Promise<string | null> {
  const args = ["rev-parse", "--verify", "--quiet", "--end-of-options", `${name}^{commit}`];
  try {
    return (await client(repository.root).raw(args)).trim();
  } catch {
    return null;
  }
}

export async function resolveCommit(repository: Repository, name: string): Promise<string> {
  const commit = await findCommit(repository, name);
  if (commit) return commit;
  if (name === "HEAD") {
    throw new InputError(
      `${repository.root} has no commits.`,
      "bebug injects defects into real commits. Commit your work, or name another repository with --repo.",
    );
  }
  throw new InputError(
    `There is no commit "${name}" in ${repository.root}.`,
    "Check it with `git log`. A shallow clone gets older commits with `git fetch --unshallow`.",
  );
}

/** The names under which the repository has a branch that changes are compared with. */
export async function baseBranches(repository: Repository): Promise<string[]> {
  const refs = ["main", "master", "develop", "trunk", "HEAD"].flatMap((name) => [
    `refs/heads/${name}`,
    `refs/remotes/origin/${name}`,
  ]);
  const format = "--format=%(if)%(symref)%(then)%(symref)%(else)%(refname)%(end)";
  const listed = await client(repository.root).raw(["for-each-ref", format, ...refs]);
  const names = listed.matchAll(/^refs\/(?:heads|remotes\/origin)\/([^/\n]+)$/gm);
  return [...new Set(Array.from(names, ([, name = ""]) => name))];
}

/** The settings by which a partial clone fetches the objects that it lacks. */
export async function promisorSettings(repository: Repository): Promise<[string, string][]> {
  const { all } = await client(repository.root).listConfig();
  const settings = Object.entries(all).map(([key, value]): [string, string] => [
    key,
    [value].flat().at(-1) ?? "",
  ]);
  if (!settings.some(([key]) => /^remote\..+\.promisor$/.test(key))) return [];
  return settings.filter(([key]) => /^(remote|credential|http|url)\.|^core\.sshcommand$/.test(key));
}
