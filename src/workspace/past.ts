// Reads the workspace as it was at the commit that `--against` names.

import { join } from "node:path";
import * as z from "zod";
import { withHistory } from "../git/history.ts";
import { findCommit } from "../git/repository.ts";
import { Config } from "../model/config.ts";
import { InputError } from "../model/errors.ts";
import { decodeText } from "../system/encoding.ts";
import { profileOf } from "./passes.ts";
import { shown, within } from "./text-file.ts";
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

/** Only the profiles are read: a fault elsewhere in that file can no longer be mended. */
const Profiles = z.looseObject({ profiles: Config.shape.profiles });

export async function defaultProfileAt(workspace: Workspace, ref: string): Promise<string[]> {
  const { commit, folder } = await pastOf(workspace, ref);
  // The workspace may since have moved between its two usual places.
  const usual = ["", ".bebug"];
  const paths = [folder, ...(usual.includes(folder) ? usual : [])].flatMap((place) =>
    ["bebug.yaml", "bebug.yml"].map((name) => join(place, name).replaceAll("\\", "/")),
  );
  const files = await withHistory(workspace.repository, (history) =>
    Promise.all(paths.map((path) => history.read(`${commit}:${path}`))),
  );
  const index = files.findIndex(Boolean);
  const text = decodeText(files[index] ?? Buffer.alloc(0))?.replace(/\r\n?/g, "\n") ?? "";
  const source = { path: `${ref}:${paths[index]}`, text };
  const { profiles } = readYaml(source, Profiles, "profiles: { default: [gate, ops] }").value;
  return profileOf({ ...workspace, config: { profiles } }, "default") ?? [];
}
