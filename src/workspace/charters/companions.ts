// Collects a charter's companions: the files that it names and that go into the sandbox with it.

import { existsSync, readdirSync, realpathSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, join, posix, relative, resolve, sep } from "node:path";
import { isIgnored } from "../../git/ignored.ts";
import { InputError } from "../../model/errors.ts";
import { splitFrontmatter } from "../../model/frontmatter.ts";
import { pathTest } from "../../system/globs.ts";
import { filesUnder, isFile, readTextFile, shown, within } from "../text-file.ts";
import { realPath, reservedPaths, type Workspace } from "../workspace.ts";
import type { CharterSource } from "./charter-source.ts";
import { readFields } from "./frontmatter.ts";

// A companion goes into the sandbox as it is today, whatever the age of the case. So it has to be
// the reviewer's own material: today's source would show what became of the code under review.

const PROSE = /\.(md|mdc|markdown|rst|adoc|txt)$/i;
const DATA = /\.(ya?ml|json|toml|csv|tsv)$/i;
/**
 * Never companions: files that change with the code, project rules, and settings that may hold a
 * key.
 */
const NEVER_COMPANION =
  /^((readme|change(log|s)|history|news|release.?notes|todo|licen[sc]e)(\.\w+)*|(claude|agents|gemini)(\.local)?\.md|(requirements|constraints).*\.txt|cmakelists\.txt|(package|tsconfig|settings|config|mcp|opencode)([.-]\w+)*\.(jsonc?|ya?ml|toml)|\..*)$/i;
const KEY = /\.(env|pem|key|p12|pfx)$|^id_(rsa|ecdsa|ed25519)$|^(auth|tokens?)(\.(json|txt))?$/i;
const SECRET = /secret|cred(ential|s\b)|passw(or)?d|api.?key/i;
/** A checklist or script with "secret" in its name is about secrets, and holds none. */
const ABOUT_SECRETS = /\.(md|mdc|markdown|rst|adoc|py|sh|[cm]?[jt]s)$/i;
/** Git's own folder, in each spelling that git refuses in a tree. */
const GIT_FOLDER = /(^|\/)(\.git|git~1)[. ]*(\/|$)/i;
const TOOL_FOLDER = /(^|\/)\.(claude|cursor|gemini|continue|opencode|agents)\/(?!worktrees)/;
/** Where a companion goes that cannot have the path by which it is named. */
const ELSEWHERE = ".review";
const WITHOUT = "The reviewer goes without it.";

const NAMED =
  /(?<![\p{L}\p{N}_./\\:~$-])(?:(\$\{?\w+\}?|\{baseDir\})\/)?((?:[\p{L}\p{N}_.-]+[/\\])*[\p{L}\p{N}_.-]*)/gu;

/** A file whose text names others, and the sandbox folder from which its relative names count. */
interface Holder {
  text: string;
  path: string;
  placedIn: string;
}

/** The companions of a charter, and of the skills and agents that come with it. */
export interface Companions {
  /** Their text, by the path at which the reviewer finds them. */
  files: Map<string, string>;
  /** That path, by the file's own. */
  places: Map<string, string>;
  notes: string[];
}

interface Collecting {
  /** Files that are companions although no text gives their path. */
  brought?: readonly string[];
  /** What is collected already. It is added to. */
  into?: Companions;
  /** Leave letter case to the file system, so that the result differs between systems. */
  anyCase?: boolean;
}

/** The files that a charter names. */
export function companionsOf(
  workspace: Workspace,
  charter: CharterSource,
  { brought = [], into, anyCase }: Collecting = {},
): Companions {
  const { root } = workspace.repository;
  const home = dirname(charter.path);
  const isSkill = /^skill\.md$/i.test(basename(charter.path));
  const plugin = pluginOf(home, root);
  const isHidden = pathTest(reservedPaths(workspace));
  const passes = join(workspace.dir, "passes");
  const ownFolder = [plugin, home].find((folder) => !holdsRepoOrHome(folder, root));
  const isNear = (path: string): boolean =>
    inside(passes, path) || (ownFolder !== undefined && inside(ownFolder, path));

  /** Whether a file of any kind there is the reviewer's. */
  const isOwn = (path: string): boolean =>
    (isSkill && !holdsRepoOrHome(home, root) && inside(home, path)) ||
    inside(passes, path) ||
    TOOL_FOLDER.test(within(root, path) ?? "");
  const isCompanion = (path: string): boolean => {
    if (NEVER_COMPANION.test(basename(path))) return false;
    if (isOwn(path)) return true;
    if (PROSE.test(path)) return true;
    // Data files beside a REVIEW.md, or at the root, belong to the project and not to the reviewer.
    const amidCode = holdsRepoOrHome(home, root) || /^review\.md$/i.test(basename(charter.path));
    return DATA.test(path) && !amidCode && inside(home, path);
  };

  /** Why a file that would be a companion has to stay where it is. */
  function objectionTo(path: string): string | undefined {
    const own = within(root, path);
    const name = basename(path);
    if (own === null && !isNear(path) && dirname(path) !== home)
      return "lies outside the repository and the charter's own folder";
    if (own && isHidden(own) && !inside(passes, path)) return "is kept out of every sandbox";
    if (GIT_FOLDER.test(own ?? within(plugin, path) ?? "")) return "lies in git's own folder";
    if (KEY.test(name) || (SECRET.test(name) && !ABOUT_SECRETS.test(name)))
      return "may hold a secret";
    // Some people keep all of `.claude/` out of git, the charter with its files.
    if (isIgnored(root, path) && !(isNear(path) && isIgnored(root, charter.path)))
      return "git ignores";
    return undefined;
  }

  const all: Companions = into ?? { files: new Map(), places: new Map(), notes: [] };
  const { files, places, notes } = all;
  const spelled = speller();
  const seen = new Set([charter.path]);
  const holders: Holder[] = [{ ...charter, placedIn: "." }];

  function add(found: string, named: string): void {
    const path = realpathSync(found);
    const isBrought = brought.includes(found);
    if (seen.has(path) || places.has(path) || !(isBrought || isCompanion(path))) return;
    seen.add(path);
    const own = within(root, path);
    const lacking = (why: string): string =>
      `${shown(charter.path)} names ${own ?? named}, which ${why}. ${WITHOUT}`;
    const objection = objectionTo(path);
    if (objection) {
      notes.push(lacking(objection));
      return;
    }
    let text: string;
    try {
      text = readTextFile(path);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      if (PROSE.test(path)) notes.push(`${error.message} ${WITHOUT}`);
      return;
    }
    // A pass's file is left out: its `catches` would tell the reviewer which defects are injected.
    if (isPass(text)) return;
    const isFree = (place: string | null): place is string =>
      place !== null &&
      !place.startsWith("../") &&
      !GIT_FOLDER.test(place) &&
      !isHidden(place) &&
      ![...files.keys()].some((taken) => overlap(taken, place)) &&
      (join(root, place) === found || place === own || isVacant(root, place));
    const spare = posix.join(ELSEWHERE, named.replace(/^(\.\.\/)+/, ""));
    const place = [named, own, spare].find(isFree);
    if (!place) {
      notes.push(lacking("has no free place in the sandbox"));
      return;
    }
    files.set(place, text);
    places.set(path, place);
    // The project's own documents are not followed: they link to all the others.
    if (PROSE.test(path) && isOwn(path) && !isBrought)
      holders.push({ text, path, placedIn: posix.dirname(place) });
  }

  for (const path of brought)
    add(path, within(root, path) ?? within(plugin, path) ?? basename(path));
  for (const holder of holders) {
    for (const { variable = "", name } of namesOf(holder.text)) {
      const beside = [dirname(holder.path), holder.placedIn] as const;
      const bases: (readonly [folder: string, placedIn: string])[] = /PLUGIN_ROOT/.test(variable)
        ? [[plugin, "."]]
        : /SKILL_DIR|baseDir/.test(variable)
          ? [[home, "."]]
          : isSkill && !variable
            ? [beside, [home, "."], [root, "."]]
            : [[root, "."], beside];
      const base = bases.find(([folder]) =>
        anyCase
          ? existsSync(resolve(folder, name))
          : spelled(folder, name) === resolve(folder, name),
      );
      if (!base) {
        const meant = bases.map(([folder]) => spelled(folder, name)).find(Boolean);
        if (meant && meant !== charter.path && isFile(meant) && isCompanion(meant))
          notes.push(
            `${shown(holder.path)} names ${name}, but the file is spelt ${shown(meant)}. ${WITHOUT}`,
          );
        continue;
      }
      const path = resolve(base[0], name);
      const named = posix.join(base[1], name);
      if (isFile(path)) add(path, named);
      else if (isOwn(path) && name.endsWith("/") && !inside(path, charter.path)) {
        for (const file of filesUnder(path)) add(join(path, file), posix.join(named, file));
      }
    }
  }
  return all;
}

/**
 * Finds a path whatever its letter case, and gives it as it is on disk. macOS and Windows open a file
 * by any spelling and Linux by one, and a revision has to be the same on all three.
 */
function speller(): (folder: string, name: string) => string | undefined {
  const listed = new Map<string, string[]>();
  const folded = (name: string): string => name.normalize().toLowerCase();
  function step(folder: string | undefined, part: string): string | undefined {
    if (folder === undefined || !existsSync(folder)) return undefined;
    try {
      if (!listed.has(folder)) listed.set(folder, readdirSync(folder));
    } catch {
      return undefined;
    }
    const names = ["..", ...(listed.get(folder) ?? [])];
    const found = names.includes(part) ? part : names.find((one) => folded(one) === folded(part));
    return found && join(folder, found);
  }
  return (folder, name) =>
    relative(folder, resolve(folder, name)).split(sep).filter(Boolean).reduce(step, folder);
}

/** Whatever in a text could be the relative path of a file or folder. */
function namesOf(text: string): { variable?: string; name: string }[] {
  const bare = [...text.matchAll(NAMED)].map(([, variable, name = ""]) => ({
    variable,
    name: name.replaceAll("\\", "/").replace(/(?<!\.)\.+$/, ""),
  }));
  const spaced = [...text.matchAll(/(?:`|\]\(<?)([\w.][\w ./%-]{1,200}\.\w+)[`>)]/g)].map(
    ([, name = ""]) => ({ name: name.replaceAll("%20", " ") }),
  );
  return [...bare, ...spaced].filter(({ name }) => /[^./][./]/.test(name));
}

/**
 * The folder of the plugin that a charter belongs to. With none, it is the one above the charter's
 * own in the repository, and the charter's own elsewhere.
 */
export function pluginOf(home: string, root: string): string {
  const bounded = (folder: string): string =>
    folder !== root && holdsRepoOrHome(folder, root) ? home : folder;
  for (let folder = home; !holdsRepoOrHome(folder, root); folder = dirname(folder)) {
    if (isFile(join(folder, ".claude-plugin/plugin.json"))) return folder;
    if (/^(agents|commands|skills)$/.test(basename(folder))) return bounded(dirname(folder));
  }
  if (!inside(root, home)) return home;
  return isFile(join(root, ".claude-plugin/plugin.json")) ? root : bounded(dirname(home));
}

/** Whether a folder holds the repository or a person's home, and so far more than a reviewer's. */
function holdsRepoOrHome(folder: string, root: string): boolean {
  return folder === dirname(folder) || inside(folder, root) || inside(folder, realPath(homedir()));
}

function isPass(text: string): boolean {
  return readFields(splitFrontmatter(text).frontmatter?.text ?? "").fields.has("catches");
}

function inside(folder: string, path: string): boolean {
  return within(folder, path) !== null;
}

/** Whether two places are the same, or one would have to be a folder of the other. */
function overlap(a: string, b: string): boolean {
  return `${a}/`.startsWith(`${b}/`) || b.startsWith(`${a}/`);
}

/** Whether a file can be put there without replacing one of the project's. */
function isVacant(root: string, place: string): boolean {
  const parts = place.split("/");
  const blocked = parts.some((_, index) => isFile(join(root, ...parts.slice(0, index))));
  return !blocked && !existsSync(join(root, place));
}
