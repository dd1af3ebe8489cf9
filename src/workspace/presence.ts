// Looks up a pass whose file or charter may have been deleted.

import { basename, dirname, resolve } from "node:path";
import { InputError } from "../model/errors.ts";
import { splitFrontmatter } from "../model/frontmatter.ts";
import type { Pass } from "../model/pass.ts";
import { readFields } from "./charters/frontmatter.ts";
import { splitEntry } from "./charters/hosted-charters.ts";
import { findPass, workspacePasses } from "./passes.ts";
import { isFile, readTextFile, within } from "./text-file.ts";
import { realPath, type Workspace } from "./workspace.ts";

const RULE_FILES = ["CLAUDE.md", "AGENTS.md"];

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

/**
 * The charters of the workspace's passes and `another`, with their companions and the targets of
 * links, by their paths in the repository. `keepRules` leaves out CLAUDE.md and AGENTS.md.
 */
export function charterPaths(
  workspace: Workspace,
  another: string | null | undefined,
  keepRules: boolean,
): string[] {
  const { root } = workspace.repository;
  const passes = [...workspacePasses(workspace).values()];
  const others = another ? [resolve(root, another)] : [];
  const files = [
    ...passes.flatMap((path) => charterFileOf(path) ?? []).map((file) => resolve(root, file)),
    ...others,
    ...[...passes, ...others].flatMap((path) => companionFiles(workspace, path)),
  ];
  const withTargets = (paths: string[]): string[] => [...paths, ...paths.map(realPath)];
  const rules = [...files, ...RULE_FILES.map((name) => resolve(root, name))].filter((path) =>
    RULE_FILES.includes(basename(path)),
  );
  const kept = keepRules ? withTargets(rules) : [];
  return [...new Set(withTargets(files))].flatMap((path) =>
    kept.includes(path) ? [] : within(root, path) || [],
  );
}

/** A companion is known by its place in the sandbox, which counts from a folder above its charter. */
function companionFiles(workspace: Workspace, path: string): string[] {
  const { root } = workspace.repository;
  let pass: Pass | null = null;
  try {
    pass = findPass(workspace, path);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
  }
  if (!pass) return [];
  const folders = [root];
  for (let at = dirname(pass.charterAt.path); within(root, at); at = dirname(at)) folders.push(at);
  return Object.keys(pass.revision.companions)
    .flatMap((place) => folders.map((folder) => resolve(folder, place)))
    .filter(isFile);
}

/** The file that a pass names as its `charter`, whatever else is wrong with the pass. */
function charterFileOf(path: string): string | undefined {
  const text = splitFrontmatter(readTextFile(path)).frontmatter?.text;
  const charter = text && readFields(text).fields.get("charter");
  return typeof charter === "string" && charter
    ? splitEntry(charter).file.replaceAll("\\", "/")
    : undefined;
}
