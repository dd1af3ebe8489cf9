// One commit with its message, files and tree, each read when first needed.

import type { PathTest } from "../system/globs.ts";
import { type History, listTree, readCommit, readText, type TreeEntry } from "./history.ts";
import {
  type LoggedCommit,
  type LoggedFile,
  readTouched,
  type Touched,
  withRenames,
} from "./log.ts";
import { ownFilesAt } from "./own-files.ts";

/** One commit, as the search for sites sees it. */
export interface Change {
  id: string;
  message: string;
  /** Only the kinds of file that the search asked git for. */
  files: readonly LoggedFile[];
  /** All that the commit changed; absent where `files` is all. */
  touched?(): Promise<Touched[]>;
  /** A file after the commit; null unless it is UTF-8 text. */
  text(path: string): Promise<string | null>;
  /** The same file before the commit; empty if it is new. */
  parentText(file: Pick<LoggedFile, "path" | "oldPath">): Promise<string>;
  /** The regular files of the commit's tree that a reviewer would see. */
  tree(): Promise<TreeEntry[]>;
}

export async function changeOf(
  history: History,
  commit: LoggedCommit,
  hidden: PathTest,
): Promise<Change> {
  const texts = new Map<string, Promise<string | null>>();
  let tree: Promise<TreeEntry[]> | undefined;
  const files = (await withRenames(history, commit)).filter(({ path }) => !hidden(path));
  const own = await ownFilesAt(history, commit.id, files);
  return {
    id: commit.id,
    message: (await readCommit(history, commit.id))?.message ?? "",
    files: files.filter(({ path }) => !own.has(path)),
    touched: async () =>
      (await readTouched(history, commit.id)).filter(({ path }) => !hidden(path)),
    text(path) {
      const text = texts.get(path) ?? readText(history, `${commit.id}:${path}`);
      texts.set(path, text);
      return text;
    },
    async parentText({ oldPath }) {
      if (commit.parent === null || oldPath === null) return "";
      return (await history.read(`${commit.parent}:${oldPath}`))?.toString() ?? "";
    },
    tree() {
      tree ??= listTree(history, commit.id).then((entries) =>
        entries.filter(({ mode, path }) => mode.startsWith("100") && !hidden(path)),
      );
      return tree;
    },
  };
}
