// Reads a charter as its file has it, and saves an edit of it as a patch for `git apply`.

import { existsSync, readFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { makePatch } from "../../git/patch.ts";
import { InputError } from "../../model/errors.ts";
import { hashOf } from "../../model/hash.ts";
import type { Pass } from "../../model/pass.ts";
import { shellLine } from "../../report/commands.ts";
import { encodingOf } from "../../system/encoding.ts";
import { create } from "../../workspace/scaffold.ts";
import { shown, within } from "../../workspace/text-file.ts";
import { realPath, type Workspace } from "../../workspace/workspace.ts";

/** A file, cut where its charter starts. The frontmatter quotes the charter, and is not to be edited. */
export interface CharterFile {
  whole: string;
  head: string;
  /** With `\n` for each line ending. */
  charter: string;
}

export function charterFileOf({ charterAt: { path, line } }: Pass): CharterFile {
  const bytes = readFileSync(path);
  if (encodingOf(bytes) !== "utf-8") {
    throw new InputError(
      `${shown(path)} is not saved as UTF-8, so git cannot patch it.`,
      "Save it as UTF-8, which makes no new revision, and run the same command again.",
    );
  }
  const whole = bytes.toString();
  const lines = whole.split(/(?<=\n)/);
  const head = lines.slice(0, line - 1).join("") || (/^\ufeff/.exec(whole)?.[0] ?? "");
  return { whole, head, charter: whole.slice(head.length).replaceAll("\r\n", "\n") };
}

/** A built-in pass is not edited: its patch makes the workspace's own copy. */
export function savePatch(
  { dir, repository }: Workspace,
  pass: Pass,
  { whole, head }: CharterFile,
  edited: string,
): { patch: string; path: string; apply: string } {
  const file = realPath(
    pass.builtIn ? join(dir, "passes", basename(pass.path)) : pass.charterAt.path,
  );
  const inside = within(repository.root, file);
  const after = head + (whole.includes("\r\n") ? edited.replaceAll("\n", "\r\n") : edited);
  const patch = makePatch([
    { path: inside ?? basename(file), before: pass.builtIn ? null : whole, after },
  ]);
  const name = pass.id.replace(/[^\p{L}\p{N}]+/gu, "-").replace(/^-/, "");
  const path = join(dir, "passes", `${name}-${hashOf(patch, 6)}.patch`);
  if (!existsSync(path)) create(path, patch);
  // From any other folder, git passes over the file in silence.
  const atRoot = realPath(process.cwd()) === repository.root;
  const git = atRoot ? ["git", "apply"] : ["git", "-C", repository.root, "apply"];
  const outside = inside ? [] : ["--unsafe-paths", `--directory=${dirname(file)}`];
  return {
    patch,
    path: shown(path),
    apply: shellLine([...git, ...outside, atRoot ? shown(path) : path]),
  };
}
