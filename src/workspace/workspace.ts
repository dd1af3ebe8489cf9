// Finds the workspace, reads `bebug.yaml`, and lists the paths to keep from reviewers.

import { existsSync, realpathSync } from "node:fs";
import { basename, dirname, isAbsolute, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { findRepository, type Repository } from "../git/repository.ts";
import { Config } from "../model/config.ts";
import { InputError } from "../model/errors.ts";
import type { Pass } from "../model/pass.ts";
import { KINDS, type PlanRecord } from "../model/records.ts";
import { importedLogs } from "./journal.ts";
import { isFile, isFolder, namesIn, readTextFile, shown, within } from "./text-file.ts";
import { readYaml } from "./yaml.ts";

/** Where the built-in passes and probes are. */
export const PACKAGE_ROOT = resolve(fileURLToPath(new URL("../..", import.meta.url)));

export interface Location {
  /** The repository under study; the current one by default. */
  repo?: string;
  /** The workspace; by default the repository's root if it has `bebug.yaml`, else `.bebug/`. */
  dir?: string;
}

export interface Workspace {
  dir: string;
  repository: Repository;
  /** Where `bebug.yaml` is, or would be. */
  configPath: string;
  config: Config;
  /** Gives each pass that is read the identity that it has on record; see `recorded.ts`. */
  asRecorded?(pass: Pass): Pass;
  plansOf?(pass: string): PlanRecord[];
}

const EXAMPLE = "model: claude-sonnet-5-6\nprofiles: { default: [gate, ops] }";
/** Where `bebug report` writes its page. It shows every defect, and is easily committed. */
export const REPORT_PAGE = "bebug-report.html";
const PARTS = ["bebug.yaml", "bebug.yml", "passes", "probes", "journal", "reports"];

/** Finds the workspace and reads its configuration. It writes nothing. */
export async function openWorkspace(location: Location = {}): Promise<Workspace> {
  const repository = await findRepository(location.repo ?? ".");
  const { root } = repository;
  const usual = configIn(root) ? root : join(root, ".bebug");
  const dir = location.dir === undefined ? usual : realPath(resolve(location.dir));
  if (isFile(dir)) {
    throw new InputError(`${shown(dir)} is a file.`, "Give --dir the workspace's folder.");
  }
  const path = configIn(dir);
  const config = path ? readYaml({ path, text: readTextFile(path) }, Config, EXAMPLE).value : {};
  return { dir, repository, configPath: path ?? join(dir, "bebug.yaml"), config };
}

function configIn(folder: string): string | undefined {
  const [name, twin] = namesIn(folder).filter((entry) => /^bebug\.ya?ml$/i.test(entry));
  if (twin) {
    throw new InputError(`${shown(folder)} has both ${name} and ${twin}.`, "Keep only bebug.yaml.");
  }
  return name && join(folder, name);
}

/** The path without links, whether or not its last parts exist yet. */
export function realPath(path: string): string {
  return existsSync(path) ? realpathSync(path) : join(realPath(dirname(path)), basename(path));
}

/** A workspace folder with one of these in it is a project's folder too. */
const PROJECT = /^(src|package\.json|go\.mod|Cargo\.toml|pyproject\.toml|pom\.xml)$/;
const RECORDS = `reports/{${[...KINDS, "prompt"].map((kind) => `${kind}s`).join(",")}}/**/*.json`;

/**
 * Patterns for what no sandbox may hold: workspace folders, the report, imported logs, and `hide`.
 * Where a workspace shares a project's folder, `ownFiles` tells its passes, probes and journal from
 * the project's files, in each commit.
 */
export function hiddenPaths(workspace: Workspace): string[] {
  const { dir, repository } = workspace;
  const inside = within(repository.root, dir);
  const shares = inside && namesIn(dir).some((name) => PROJECT.test(name));
  const named = inside ? [shares ? `${inside}/${RECORDS}` : inside] : [];
  const atRoot = configIn(repository.root) || inside === "" ? ["bebug.yaml", RECORDS] : [];
  return withUsers(workspace, ["**/.bebug", ...named, ...atRoot]);
}

/**
 * Patterns for the files that are never a charter's companions. Companions are part of a revision,
 * so a change to this list would give unedited passes a new one.
 */
export function reservedPaths(workspace: Workspace): string[] {
  const { root } = workspace.repository;
  const inside = within(root, workspace.dir);
  const atRoot = configIn(root);
  const parts = atRoot || inside === "" ? [...PARTS, basename(atRoot ?? "bebug.yaml")] : [];
  return withUsers(workspace, [...(inside ? [inside] : []), ...parts]);
}

function withUsers({ dir, repository: { root }, config }: Workspace, own: string[]): string[] {
  // An absolute path, as an editor copies it, would match nothing in a tree.
  const fromRoot = (path: string): string => (isAbsolute(path) && within(root, path)) || path;
  const users = [...importedLogs({ dir }), ...(config.hide ?? [])].map(fromRoot);
  return [...new Set([".bebug", REPORT_PAGE, ...own, ...users])];
}

/** The workspace that a folder has, at either of the usual places. */
export function workspaceIn(folder: string): string | undefined {
  return configIn(folder) ? folder : [join(folder, ".bebug")].find(isFolder);
}
