// Reads the workspace as it was at the commit that `--against` names.

import { basename, posix } from "node:path";
import * as z from "zod";
import { listTree, withHistory } from "../git/history.ts";
import { findCommit } from "../git/repository.ts";
import { Config } from "../model/config.ts";
import { InputError } from "../model/errors.ts";
import { splitFrontmatter } from "../model/frontmatter.ts";
import { decodeText } from "../system/encoding.ts";
import { itemsOf, readFields } from "./charters/frontmatter.ts";
import { builtInPasses, profileOf, workspacePasses } from "./passes.ts";
import { readTextFile, shown, within } from "./text-file.ts";
import type { Workspace } from "./workspace.ts";
import { readYaml } from "./yaml.ts";

/** The commit, and the workspace's folder within the repository. */
export async function pastOf(
  { repository, dir }: Workspace,
  ref: string,
): Promise<{ commit: string; folder: string }> {
  const folder = within(repository.root, dir);
  if (folder === null) {
    throw new InputError(
      `The workspace ${shown(dir)} is outside the repository, so ${ref} does not hold it.`,
      "Leave --against out.",
    );
  }
  const commit = await findCommit(repository, ref);
  if (commit) return { commit, folder };
  throw new InputError(
    `There is no commit "${ref}" in ${repository.root}.`,
    "Check the name with `git log`. A CI checkout is shallow and has one branch: fetch it first, or set `fetch-depth: 0`.",
  );
}

/** The repository at an earlier commit. Paths are from its root. */
export interface Past {
  ref: string;
  /** Where the workspace may have been: it may since have moved between its two usual places. */
  folders: string[];
  read(path: string): Promise<string | null>;
  /** HEAD's files, and whether a file was not there then, under that name or another. */
  changes(): Promise<{ committed: string[]; isNew(path: string): boolean }>;
}

export async function withPast<T>(
  workspace: Workspace,
  ref: string,
  use: (past: Past) => Promise<T>,
): Promise<T> {
  const { commit, folder } = await pastOf(workspace, ref);
  const usual = ["", ".bebug"];
  return withHistory(workspace.repository, (history) =>
    use({
      ref,
      folders: [...new Set([folder, ...(usual.includes(folder) ? usual : [])])],
      async read(path) {
        const bytes = await history.read(`${commit}:${path}`);
        return bytes && (decodeText(bytes)?.replace(/\r\n?/g, "\n") ?? "");
      },
      async changes() {
        const then = await listTree(history, commit);
        const now = new Map(
          (await listTree(history, history.head)).map(({ path, id }) => [path, id]),
        );
        const paths = new Set(then.map(({ path }) => path));
        const moved = new Set(then.flatMap(({ path, id }) => (now.has(path) ? [] : [id])));
        // A submodule stands for all its files.
        const existed = (path: string): boolean =>
          path !== "." && (paths.has(path) || existed(posix.dirname(path)));
        return {
          committed: [...now.keys()],
          isNew: (path) => !existed(path) && !moved.has(now.get(path) ?? ""),
        };
      },
    }),
  );
}

/** The first of these files that the workspace had. */
async function firstOf(
  past: Past,
  names: string[],
): Promise<{ path: string; text: string } | undefined> {
  for (const path of past.folders.flatMap((folder) =>
    names.map((name) => posix.join(folder, name)),
  )) {
    const text = await past.read(path);
    if (text !== null) return { path: `${past.ref}:${path}`, text };
  }
  return undefined;
}

/** Only the profiles are read: a fault elsewhere in that file can no longer be mended. */
const Profiles = z.looseObject({ profiles: Config.shape.profiles });

export async function defaultProfileAt(workspace: Workspace, past: Past): Promise<string[]> {
  const source = await firstOf(past, ["bebug.yaml", "bebug.yml"]);
  if (!source) return [];
  const { profiles } = readYaml(source, Profiles, "profiles: { default: [gate, ops] }").value;
  return profileOf({ ...workspace, config: { profiles } }, "default") ?? [];
}

/** The classes that a pass claimed then; null if there was no such pass. */
export async function catchesAt(
  workspace: Workspace,
  past: Past,
  id: string,
  formerIds: readonly string[],
): Promise<string[] | null> {
  const [own, builtIn] = [workspacePasses(workspace).get(id), builtInPasses().get(id)];
  const names = [...(own ? [basename(own)] : []), ...formerIds.map((one) => `${one}.md`)];
  const paths = names.map((name) => `passes/${name}`);
  const text = (await firstOf(past, paths))?.text ?? (builtIn && readTextFile(builtIn));
  if (text === undefined) return null;
  const { fields } = readFields(splitFrontmatter(text).frontmatter?.text ?? "");
  return itemsOf(fields.get("catches")).map((name) => name.toLowerCase());
}
