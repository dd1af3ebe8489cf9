// Looks up a pass whose file or charter may have been deleted.

import { resolve } from "node:path";
import { InputError } from "../model/errors.ts";
import type { Pass } from "../model/pass.ts";
import { readFields, splitFrontmatter } from "./charters/frontmatter.ts";
import { splitEntry } from "./charters/hosted-charters.ts";
import { findPass, workspacePasses } from "./passes.ts";
import { isFile, readTextFile } from "./text-file.ts";
import type { Workspace } from "./workspace.ts";

/** Null if the pass's file is gone, or the charter that it points at. */
export function presentPass(workspace: Workspace, name: string): Pass | null {
  const path = workspacePasses(workspace).get(name.toLowerCase());
  const file = path && charterFileOf(path);
  if (file && !isFile(resolve(workspace.repository.root, file))) return null;
  return findPass(workspace, name);
}

/** The id that a name in a profile stands for, also where the pass is gone or cannot be read. */
export function idOf(workspace: Workspace, name: string): string {
  try {
    const pass = findPass(workspace, name);
    if (pass) return pass.id;
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
  }
  // Ids are in lower case, and paths are not.
  return /[/.]/.test(name) ? name.replace(/^\.\//, "") : name.toLowerCase();
}

/** The charters of the workspace's passes, by their paths in the repository. */
export function charterPaths(workspace: Workspace): string[] {
  return [...workspacePasses(workspace).values()].flatMap((path) => charterFileOf(path) ?? []);
}

/** The file that a pass names as its `charter`, whatever else is wrong with the pass. */
function charterFileOf(path: string): string | undefined {
  const text = splitFrontmatter(readTextFile(path)).frontmatter?.text;
  const charter = text && readFields(text).fields.get("charter");
  return typeof charter === "string" && charter
    ? splitEntry(charter).file.replaceAll("\\", "/")
    : undefined;
}
