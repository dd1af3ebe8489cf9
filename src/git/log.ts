// Streams the history with the lines that each commit added.

import { sumOf } from "../model/lists.ts";
import type { PathTest } from "../system/globs.ts";
import { gitStream } from "./git.ts";
import { diffTree, type History } from "./history.ts";
import { type Block, blocksOf, pathsOf } from "./patch.ts";

/** A regular text file to which a commit added lines. */
export interface LoggedFile {
  path: string;
  /** Its path in the parent; null if it is new. */
  oldPath: string | null;
  /** The added lines, one after the other. */
  added: string;
  /** Lines added and removed. */
  size: number;
  blocks(): Block[];
}

export interface LoggedCommit {
  id: string;
  /** Null for a root commit and at a shallow clone's boundary. */
  parent: string | null;
  files: LoggedFile[];
}

/** Any path that a commit changed: also a binary file, a link, a submodule or a deletion. */
export interface Touched extends Pick<LoggedFile, "path" | "oldPath"> {
  /** `moved`: only its name or mode is new. `other`: deleted, or not a plain file. */
  how: "written" | "moved" | "other";
}

const SEPARATOR = Buffer.from("\n\0");
const FILE_SEPARATOR = Buffer.from("\ndiff --git ");
/** Commits named in one command; well within any system's limit on arguments. */
const NAMED_AT_ONCE = 500;
/** A file takes a line of about 120 bytes in `git log --raw`. */
const SHORT_LOG_BYTES = 16_384;
/** So many commits fill that too, and asking for an ancestor takes no new process. */
const SHORT_LOG_COMMITS = 100;
/** Batches start small, for a search that ends early, and grow, since each has a fixed cost. */
const BATCH_BYTES = { first: 16_384, most: 262_144 };

/**
 * Streams commits with their added lines, a batch at a time: those named, in that order, or else
 * the history of HEAD, newest first. Merges are left out.
 */
export async function* readLog(
  history: History,
  pathspecs: readonly string[],
  commits?: readonly string[],
): AsyncGenerator<LoggedCommit[]> {
  const options = ["--no-merges", "--full-history", "-p", "-U0", "-M", "--format=%x00%H %P"];
  const log = (...revisions: string[]): AsyncGenerator<LoggedCommit[]> =>
    batches(gitStream(history, ["log", ...options, ...revisions, "--", ...pathspecs]));
  if (!commits) return yield* log(history.head);
  for (let index = 0; index < commits.length; index += NAMED_AT_ONCE) {
    yield* log("--no-walk=unsorted", ...commits.slice(index, index + NAMED_AT_ONCE));
  }
}

/** Whether the history of HEAD, or the one commit, changes no more than some hundred files in all. */
export async function isShortHistory(history: History, commit?: string): Promise<boolean> {
  if (!commit && (await history.read(`${history.head}~${SHORT_LOG_COMMITS}`))) return false;
  const revisions = commit ? ["--ignore-missing", "--no-walk", commit] : [history.head];
  const args = ["log", "--raw", "--no-renames", "--no-abbrev", "--format=%H", ...revisions, "--"];
  let bytes = 0;
  for await (const chunk of gitStream(history, args)) {
    bytes += chunk.length;
    if (bytes > SHORT_LOG_BYTES) return false;
  }
  return true;
}

async function* batches(output: AsyncIterable<Buffer>): AsyncGenerator<LoggedCommit[]> {
  const pending: Buffer[] = [];
  const flush = (): LoggedCommit[] =>
    split(Buffer.concat(pending.splice(0)).subarray(1), SEPARATOR).map(parseCommit);
  let [held, wanted] = [0, BATCH_BYTES.first];
  for await (const chunk of output) {
    held += chunk.length;
    const end = held < wanted ? 0 : chunk.lastIndexOf(SEPARATOR) + 1;
    if (end > 0) {
      [held, wanted] = [0, Math.min(2 * wanted, BATCH_BYTES.most)];
      pending.push(chunk.subarray(0, end));
      yield flush();
    }
    pending.push(chunk.subarray(end));
  }
  if (pending.length > 0) yield flush();
}

function split(bytes: Buffer, separator: Buffer): Buffer[] {
  const parts: Buffer[] = [];
  let start = 0;
  for (let end = bytes.indexOf(separator); end >= 0; end = bytes.indexOf(separator, start)) {
    parts.push(bytes.subarray(start, end));
    start = end + separator.length;
  }
  return [...parts, bytes.subarray(start)];
}

function parseCommit(bytes: Buffer): LoggedCommit {
  const [header, ...diffs] = split(bytes, FILE_SEPARATOR);
  const [id = "", parent = null] = `${header}`.trim().split(" ");
  return { id, parent, files: diffs.flatMap((diff) => parseFile(diff) ?? []) };
}

/** The lines are decoded only when asked for: the largest diffs are of files that no probe reads. */
export function parseFile(diff: Buffer): LoggedFile | null {
  const hunks = diff.indexOf("\n@@");
  if (hunks < 0 || !diff.includes("\n+", hunks)) return null;
  const header = diff.toString("utf8", 0, hunks + "\n@@".length);
  const paths = pathsOf(header);
  const linkOrSubmodule = /\n(new file mode|index \S+) 1[26]0000\n/.test(header);
  // A path that is not UTF-8 cannot be named in a record.
  if (!paths || paths.deleted || linkOrSubmodule || paths.path.includes("\ufffd")) return null;
  const body = (): string => diff.toString("utf8", hunks);
  let lines: Lines | undefined;
  const read = (): Lines => {
    lines ??= linesOf(body());
    return lines;
  };
  return {
    path: paths.path,
    oldPath: paths.oldPath,
    get added() {
      return read().added;
    },
    get size() {
      return read().size;
    },
    blocks: () => blocksOf(body()),
  };
}

type Lines = Pick<LoggedFile, "added" | "size">;

function linesOf(hunks: string): Lines {
  const added = (hunks.match(/\n\+[^\n]*/g) ?? []).map((line) => line.slice(2));
  const size = added.length + (hunks.match(/\n-/g)?.length ?? 0);
  return { added: added.join("\n").replace(/^\ufeff/, ""), size };
}

/**
 * Under a pathspec, git shows a file that was renamed from another ending as new, with every line
 * added. The reviewer's diff shows the rename.
 */
export async function withRenames(history: History, commit: LoggedCommit): Promise<LoggedFile[]> {
  const { id, parent, files } = commit;
  const fresh = new Set(files.filter(({ oldPath }) => oldPath === null).map(({ path }) => path));
  const touched = parent !== null && fresh.size > 0 ? await readTouched(history, id) : [];
  if (!touched.some(({ path, oldPath }) => oldPath !== null && fresh.has(path))) return files;
  for await (const [whole] of readLog(history, [], [id])) {
    if (whole) return whole.files.filter(({ path }) => files.some((file) => file.path === path));
  }
  return [];
}

/** The changed lines that a reviewer would be shown, in any file. */
export async function readSize(
  history: History,
  commit: string,
  hidden: PathTest,
): Promise<number> {
  const rows = (await diffTree(history, ["-M", "--numstat"], commit)).toString();
  const files = [...rows.matchAll(/(\d+)\t(\d+)\t(?:\0[^\0]*\0)?([^\0]*)\0/g)];
  return sumOf(files, ([, added, removed, path = ""]) =>
    hidden(path) ? 0 : Number(added) + Number(removed),
  );
}

export async function readTouched(history: History, commit: string): Promise<Touched[]> {
  const rows = await diffTree(history, ["-M", "--root", "--raw"], commit);
  const fields = rows.toString().split("\0");
  const touched: Touched[] = [];
  for (let at = 0; fields[at]; at++) {
    const [, mode = "", oldId, id, status = ""] = (fields[at] as string).split(" ");
    const from = fields[++at] as string;
    const path = status.startsWith("R") ? (fields[++at] as string) : from;
    const plain = mode.startsWith("100") && status !== "T";
    const how = oldId === id ? "moved" : plain ? "written" : "other";
    touched.push({ path, oldPath: status === "A" ? null : from, how });
  }
  return touched;
}
