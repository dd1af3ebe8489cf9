import { existsSync, realpathSync } from "node:fs";
import { basename, dirname, join, posix, resolve } from "node:path";
import { InputError } from "../model/errors.ts";
import { pathTest } from "../system/globs.ts";
import type { CharterSource } from "./charter.ts";
import { filesUnder, isFile, readTextFile, shown, within } from "./text-file.ts";
import { hiddenPaths, type Workspace } from "./workspace.ts";

// A companion goes into the sandbox as it is today, whatever the age of the case. So it has to be
// the reviewer's own material: today's source would show what became of the code under review.

const PROSE = /\.(md|mdc|markdown|rst|adoc|txt)$/i;
const DATA = /\.(ya?ml|json|toml|csv|tsv)$/i;
/** Files that follow the code, the project's rules, and settings that may hold a key. */
const NEVER =
  /^((readme|change(log|s)|history|news|release.?notes|todo|licen[sc]e)(\.\w+)*|(claude|agents|gemini)(\.local)?\.md|(requirements|constraints).*\.txt|cmakelists\.txt|(package|tsconfig|settings|mcp|.*(secret|credential)s?)([.-]\w+)*\.(json|ya?ml|toml)|\..*|.*\.(env|pem|key))$/i;
const TOOL_FOLDER = /(^|\/)\.(claude|cursor|gemini|continue|opencode|agents)\/(?!worktrees)/;
/** Where a companion goes that cannot have the path by which it is named. */
const ELSEWHERE = ".review";

const NAMED =
  /(?<![\p{L}\p{N}_./\\:~$-])(?:(\$\{?\w+\}?|\{baseDir\})\/)?((?:[\p{L}\p{N}_.-]+[/\\])*[\p{L}\p{N}_.-]*)/gu;

/** A file whose text names others, and the sandbox folder from which its relative names count. */
interface Holder {
  text: string;
  path: string;
  placedIn: string;
}

/** The files that a charter names, by the path at which the reviewer finds them. */
export function companionsOf(
  workspace: Workspace,
  charter: CharterSource,
): { files: Record<string, string>; notes: string[] } {
  const { root } = workspace.repository;
  const home = dirname(charter.path);
  const isSkill = /^skill\.md$/i.test(basename(charter.path));
  const plugin = pluginOf(home);
  const isHidden = pathTest(hiddenPaths(workspace));
  const passes = join(workspace.dir, "passes");
  const inside = (folder: string, path: string): boolean => within(folder, path) !== null;

  /** Whether a file of any kind there is the reviewer's. */
  const isOwn = (path: string): boolean =>
    (isSkill && !inside(home, root) && inside(home, path)) ||
    inside(passes, path) ||
    TOOL_FOLDER.test(within(root, path) ?? "");
  const isCompanion = (path: string): boolean => {
    if (NEVER.test(basename(path))) return false;
    if (isOwn(path)) return true;
    if (PROSE.test(path)) return inside(root, path) || inside(plugin, path);
    // REVIEW.md stands among the code that it is about.
    const amidCode = inside(home, root) || /^review\.md$/i.test(basename(charter.path));
    return DATA.test(path) && !amidCode && inside(home, path);
  };

  const files = new Map<string, string>();
  const notes: string[] = [];
  const seen = new Set([charter.path]);
  const holders: Holder[] = [{ ...charter, placedIn: "." }];

  function add(found: string, named: string): void {
    const path = realpathSync(found);
    if (seen.has(path) || !isCompanion(path)) return;
    seen.add(path);
    const own = within(root, path);
    if (own && isHidden(own) && !inside(passes, path)) {
      notes.push(`${shown(charter.path)} names ${own}, which is kept out of every sandbox.`);
      return;
    }
    let text: string;
    try {
      text = readTextFile(path);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      if (PROSE.test(path)) notes.push(`${error.message} The reviewer goes without it.`);
      return;
    }
    // Another pass would tell the reviewer what it is measured on.
    if (inside(passes, path) && /^catches\s*:/im.test(text)) return;
    const isFree = (place: string | null): place is string =>
      place !== null &&
      !/^\.\.\/|(^|\/)\.git\//i.test(place) &&
      !isHidden(place) &&
      !files.has(place) &&
      (join(root, place) === found || place === own || isVacant(root, place));
    const spare = posix.join(ELSEWHERE, named.replace(/^(\.\.\/)+/, ""));
    const place = [named, own].find(isFree) ?? spare;
    files.set(place, text);
    // The project's own documents are not followed: they link to all the others.
    if (PROSE.test(path) && isOwn(path))
      holders.push({ text, path, placedIn: posix.dirname(place) });
  }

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
      const base = bases.find(([folder]) => existsSync(resolve(folder, name)));
      if (!base) continue;
      const path = resolve(base[0], name);
      const named = posix.join(base[1], name);
      if (isFile(path)) add(path, named);
      else if (isOwn(path) && name.endsWith("/") && !inside(path, charter.path)) {
        for (const file of filesUnder(path)) add(join(path, file), posix.join(named, file));
      }
    }
  }
  return { files: Object.fromEntries(files), notes };
}

/** Whatever in a text could be the relative path of a file or folder. */
function namesOf(text: string): { variable?: string; name: string }[] {
  const bare = [...text.matchAll(NAMED)].map(([, variable, name = ""]) => ({
    variable,
    name: name.replaceAll("\\", "/").replace(/\.+$/, ""),
  }));
  const spaced = [...text.matchAll(/(?:`|\]\(<?)([\w.][\w ./%-]{1,200}\.\w+)[`>)]/g)].map(
    ([, name = ""]) => ({ name: name.replaceAll("%20", " ") }),
  );
  return [...bare, ...spaced].filter(({ name }) => /[^./][./]/.test(name));
}

/** The folder of the plugin that a charter belongs to; else the one above its own. */
function pluginOf(home: string): string {
  for (let folder = home; folder !== dirname(folder); folder = dirname(folder)) {
    if (isFile(join(folder, ".claude-plugin/plugin.json"))) return folder;
    if (/^(agents|commands|skills)$/.test(basename(folder))) return dirname(folder);
  }
  return dirname(home);
}

/** Whether a file can be put there without replacing one of the project's. */
function isVacant(root: string, place: string): boolean {
  const parts = place.split("/");
  const blocked = parts.some((_, index) => isFile(join(root, ...parts.slice(0, index))));
  return !blocked && !existsSync(join(root, place));
}
