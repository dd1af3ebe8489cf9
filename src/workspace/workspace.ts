// Finds the workspace, reads `bebug.yaml`, and lists the paths to keep from reviewers.

import { existsSync, realpathSync } from "node:fs";
import { basename, dirname, isAbsolute, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { findRepository, type Repository } from "../git/repository.ts";
import { Config } from "../model/config.ts";
import { InputError } from "../model/errors.ts";
import type { Pass } from "../model/pass.ts";
import { importedLogs } from "./journal.ts";
import { isFile, namesIn, readTextFile, shown, within } from "./text-file.ts";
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

/** Patterns for what no sandbox may hold: every workspace, the report, imported logs, and `hide`. */
export function hiddenPaths({ dir, repository: { root }, config }: Workspace): string[] {
  const inside = within(root, dir);
  const atRoot = configIn(root);
  const parts = atRoot || inside === "" ? [...PARTS, basename(atRoot ?? "bebug.yaml")] : [];
  const own = [".bebug", REPORT_PAGE, ...(inside ? [inside] : []), ...parts];
  // An absolute path, as an editor copies it, would match nothing in a tree.
  const fromRoot = (path: string): string => (isAbsolute(path) && within(root, path)) || path;
  return [
    ...new Set([...own, ...[...importedLogs({ dir }), ...(config.hide ?? [])].map(fromRoot)]),
  ];
}
