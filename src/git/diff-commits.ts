// The changed lines between commits, and the text of a file at one.

import { git } from "./git.ts";
import { type Commit, type History, readText } from "./history.ts";
import { type FilePatch, readPatch } from "./patch.ts";

/** The files whose lines differ between two commits, renames followed, with no context lines. */
export async function changesBetween(
  history: History,
  from: string,
  to: string,
): Promise<FilePatch[]> {
  return readPatch(await git(history, ["diff-tree", "-r", "-M", "-p", "-U0", from, to]));
}

/** The same for one commit. A root commit adds all that it holds. */
export async function changesIn(history: History, { id, parents }: Commit): Promise<FilePatch[]> {
  return changesBetween(history, parents[0] ?? (await git(history, ["mktree"], "")).trim(), id);
}

/** A file's text in a commit; null unless it is there and is source. */
export function textAt(
  history: History,
  commit: string,
  path: string | null,
): Promise<string | null> {
  return path === null ? Promise.resolve(null) : readText(history, `${commit}:${path}`);
}
