// Reads commits, files and trees of the user's repository without touching it.

import { isUtf8 } from "node:buffer";
import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { LIMITS } from "../model/limits.ts";
import { makeScratch, removeScratch } from "../system/scratch.ts";
import { type BatchCommands, openBatchCommands } from "./batch.ts";
import { GitError, type GitPlace, git, initGitDir, isolated } from "./git.ts";
import { openObjects } from "./objects.ts";
import type { Repository } from "./repository.ts";

/**
 * The user's history, seen through a scratch repository that borrows its objects. Git run here
 * takes hashes, not ref names; it obeys none of the user's settings, and what it writes stays here.
 */
export interface History extends HistoryPlace {
  /** The bytes of an object named by hash or as `commit:path`; null if there is none. */
  read(name: string): Promise<Buffer | null>;
  ask: BatchCommands["ask"];
  close(): Promise<void>;
}

/** The plain data of a history, from which another thread can read it too. */
export interface HistoryPlace extends GitPlace {
  repository: Repository;
  head: string;
  /** Commits whose parents a shallow clone lacks. */
  shallow: ReadonlySet<string>;
  /** The clone fetches objects as it needs them. */
  partial?: boolean;
}

export interface Commit {
  id: string;
  /** Empty for a root commit and at a shallow clone's boundary. */
  parents: string[];
  tree: string;
  /** `Name <email> seconds zone`, as git stores them. */
  author: string;
  committer: string;
  message: string;
}

export async function openHistory(repository: Repository): Promise<History> {
  // Imported here, so that a thread which only reads a history does not load simple-git.
  const { promisorSettings, resolveCommit } = await import("./repository.ts");
  const head = await resolveCommit(repository, "HEAD");
  const folder = makeScratch();
  initGitDir(folder, repository.objectFormat, true);
  const objects = join(repository.commonDir, "objects");
  writeFileSync(join(folder, "objects/info/alternates"), `${objects}\n`);

  const shallowFile = join(repository.commonDir, "shallow");
  const boundary = existsSync(shallowFile) ? readFileSync(shallowFile, "utf8") : "";
  if (boundary) writeFileSync(join(folder, "shallow"), boundary);

  const place = isolated(folder);
  place.env.GIT_DIR = folder;
  const partial = isPartial(objects);
  if (partial) Object.assign(place.env, fetchingEnv(await promisorSettings(repository)));
  const shallow = new Set(boundary.split("\n").filter(Boolean));
  const history = readHistoryAt({ ...place, repository, head, shallow, partial });
  return { ...history, close: () => history.close().then(() => removeScratch(folder)) };
}

/** Reads with git processes of its own. Closing ends those, and leaves the scratch repository. */
export function readHistoryAt(place: HistoryPlace): History {
  const objects = openObjects(place);
  const commands = openBatchCommands(place);
  return {
    ...place,
    read: objects.read,
    ask: commands.ask,
    async close() {
      commands.close();
      objects.close();
    },
  };
}

export async function withHistory<T>(
  repository: Repository,
  use: (history: History) => Promise<T>,
): Promise<T> {
  const history = await openHistory(repository);
  try {
    return await use(history);
  } finally {
    await history.close();
  }
}

function isPartial(objects: string): boolean {
  const packs = join(objects, "pack");
  return existsSync(packs) && readdirSync(packs).some((name) => name.endsWith(".promisor"));
}

/** Whether a partial clone lacks any file of a commit or of those before it. */
export async function lacksObjects(history: History, commit: string): Promise<boolean> {
  if (!history.partial) return false;
  // Not counting what has been fetched since, or a case and its control could get different answers.
  const env = {
    ...history.env,
    GIT_OBJECT_DIRECTORY: join(history.repository.commonDir, "objects"),
  };
  const args = ["rev-list", "--objects", "--quiet", "--missing=print", commit];
  return (await git({ cwd: history.cwd, env }, args)) !== "";
}

/** Lets git fetch what a partial clone lacks into the scratch repository, not into the user's. */
function fetchingEnv(settings: [string, string][]): NodeJS.ProcessEnv {
  const ambient = Object.entries(process.env).filter(([name]) =>
    /^(HOME|SSH_.*|GIT_(SSH|SSL|ASKPASS).*|(https?|no)_proxy)$/i.test(name),
  );
  const config = settings.flatMap(([key, value], index) => [
    [`GIT_CONFIG_KEY_${index}`, key],
    [`GIT_CONFIG_VALUE_${index}`, value],
  ]);
  return Object.fromEntries([...ambient, ...config, ["GIT_CONFIG_COUNT", `${settings.length}`]]);
}

/** Null if the repository no longer has the commit. */
export async function readCommit(history: History, id: string): Promise<Commit | null> {
  const bytes = await history.read(`${id}^{commit}`);
  if (!bytes) return null;
  const split = bytes.indexOf("\n\n");
  const header = bytes.toString("utf8", 0, split < 0 ? undefined : split);
  const field = (name: string): string[] =>
    [...header.matchAll(new RegExp(`^${name} (.*)$`, "gm"))].map((match) => match[1] ?? "");
  return {
    id,
    parents: history.shallow.has(id) ? [] : field("parent"),
    tree: field("tree")[0] ?? "",
    author: field("author")[0] ?? "",
    committer: field("committer")[0] ?? "",
    message: split < 0 ? "" : decode(bytes.subarray(split + 2), field("encoding")[0]),
  };
}

/** The seconds in a commit's author or committer. */
export function timeIn(signature: string): number {
  return Number(signature.split(" ").at(-2)) || 0;
}

function decode(bytes: Buffer, encoding = "utf-8"): string {
  try {
    return new TextDecoder(encoding).decode(bytes);
  } catch {
    return bytes.toString();
  }
}

/** A file's text; null if it is missing, binary, not UTF-8 or too large to be source. */
export async function readText(history: History, name: string): Promise<string | null> {
  const bytes = await history.read(name);
  const text = bytes && bytes.length <= LIMITS.sourceBytes && isUtf8(bytes) && !bytes.includes(0);
  return text ? bytes.toString() : null;
}

/** What `git diff-tree -r -z` prints for a commit, or for two trees. Both are named by hash. */
export async function diffTree(
  history: History,
  options: readonly string[],
  ...ids: [commit: string] | [from: string, to: string]
): Promise<Buffer> {
  const header = ids.join(" ");
  const args = ["diff-tree", "--stdin", "--always", "-r", "-z", ...options];
  const output = await history.ask(args, `${header}\n`);
  // Git passes over an object that it lacks, which would read as an empty diff.
  if (output.toString("latin1", 0, header.length) !== header)
    throw new GitError(`git diff-tree cannot read ${header}.`);
  return output.subarray(header.length + 1);
}

export interface TreeEntry {
  mode: string;
  id: string;
  path: string;
}

/** Every file, link and submodule of a commit. */
export async function listTree(history: History, commit: string): Promise<TreeEntry[]> {
  const empty = createHash(history.repository.objectFormat).update("tree 0\0").digest("hex");
  const tree = (await readCommit(history, commit))?.tree ?? commit;
  const rows = (await diffTree(history, ["--raw"], empty, tree)).toString();
  return Array.from(
    rows.matchAll(/:0+ (\d+) 0+ (\w+) A\0([^\0]+)\0/g),
    ([, mode = "", id = "", path = ""]) => ({ mode, id, path }),
  );
}
