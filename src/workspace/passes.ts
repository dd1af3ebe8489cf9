// Finds passes by id, path or profile, and reads them.

import { basename, join, resolve } from "node:path";
import { InputError } from "../model/errors.ts";
import { splitFrontmatter } from "../model/frontmatter.ts";
import { RUNNER_KINDS, type RunnerKeys } from "../model/instrument.ts";
import { uniqueBy } from "../model/lists.ts";
import { type Pass, PassFile, revisionOf } from "../model/pass.ts";
import { suggest } from "../model/wording.ts";
import { projectChoice, unusedLogin } from "../system/claude-settings.ts";
import { claudeModel, effortIn, modelIn, readCharterSource } from "./charters/charter.ts";
import type { CharterSource } from "./charters/charter-source.ts";
import { contentsOf } from "./charters/contents.ts";
import { readFields } from "./charters/frontmatter.ts";
import { isCodeRabbit, splitEntry } from "./charters/hosted-charters.ts";
import { commandFiles, hashesOf, withTodaysScript } from "./command-files.ts";
import { asFirstRead } from "./former.ts";
import { create } from "./scaffold.ts";
import { filesById, isFile, readRawText, readTextFile, shown, within } from "./text-file.ts";
import { PACKAGE_ROOT, realPath, type Workspace } from "./workspace.ts";
import { readYaml } from "./yaml.ts";

const EXAMPLE =
  "---\ncatches: [dropped-timeout]\n---\nDoes every call to another service have a deadline?";
const ENDINGS = [".md", ".markdown"];

const BUILT_IN_PROFILES: Record<string, string[]> = { offline: ["lint-errors", "lint-bounds"] };

/** The workspace's own passes: their files by id. */
export function workspacePasses({ dir }: Workspace): Map<string, string> {
  return filesById(join(dir, "passes"), ENDINGS);
}

export function builtInPasses(): Map<string, string> {
  return filesById(join(PACKAGE_ROOT, "passes"), ENDINGS);
}

/** The pass with that id or, failing that, the charter at that path; null if there is neither. */
export function findPass(workspace: Workspace, name: string): Pass | null {
  const own = workspacePasses(workspace);
  const files = new Map([...builtInPasses(), ...own]);
  const read = (id: string): Pass => readPass(workspace, id, files.get(id) as string, !own.has(id));
  if (files.has(name.toLowerCase())) return read(name.toLowerCase());

  const { file, entry } = splitEntry(name);
  const given = [resolve(file), resolve(workspace.repository.root, file)].find(isFile);
  if (!given) return null;
  const path = realPath(given);
  const [id] = [...files].find(([, file]) => realPath(file) === path) ?? [];
  if (id) return read(id);
  // A charter that a pass already points at keeps that pass's records and counter.
  const [pointing, another] = passesPointingAt(workspace, path, entry);
  if (pointing && !another) return read(pointing);
  const pathId = (within(workspace.repository.root, path) ?? path) + (entry ? `#${entry}` : "");
  const source = readCharterSource(path, entry);
  return source.fields?.has("catches")
    ? readPass(workspace, pathId, path, false)
    : passOf(workspace, pathId, path, source, {});
}

/** The ids of the workspace's passes whose `charter` is that one, whatever else is wrong with them. */
export function passesPointingAt(workspace: Workspace, path: string, entry?: string): string[] {
  return [...workspacePasses(workspace)].flatMap(([id, file]) => {
    const { fields } = readFields(splitFrontmatter(readTextFile(file)).frontmatter?.text ?? "");
    const named = fields.get("charter");
    const target = typeof named === "string" ? charterNamed(workspace, named) : null;
    return target?.path === path && target.entry === entry ? [id] : [];
  });
}

function charterNamed({ repository }: Workspace, name: string): { path: string; entry?: string } {
  const { file, entry } = splitEntry(name);
  return { path: realPath(resolve(repository.root, file.replaceAll("\\", "/"))), entry };
}

export function loadPass(workspace: Workspace, name: string): Pass {
  const pass = findPass(workspace, name);
  if (pass) return pass;
  const known = [...new Set([...workspacePasses(workspace).keys(), ...builtInPasses().keys()])];
  throw new InputError(
    `There is no pass "${name}" in ${shown(join(workspace.dir, "passes"))}, and no such file.`,
    suggest(name, known, "passes"),
  );
}

/** Copies a built-in pass into the workspace. */
export function ownCopyOf(workspace: Workspace, { id, path }: Pass): Pass {
  create(join(workspace.dir, "passes", basename(path)), readRawText(path));
  return loadPass(workspace, id);
}

/** The names in a profile; undefined if there is no such profile. */
export function profileOf({ config }: Workspace, name: string): string[] | undefined {
  const profiles = Object.entries({ ...BUILT_IN_PROFILES, ...config.profiles });
  return profiles.findLast(([key]) => key.toLowerCase() === name.toLowerCase())?.[1];
}

/** The named passes and those of the profile; with neither, the default profile. */
export function selectPasses(
  workspace: Workspace,
  names: readonly string[] = [],
  profile?: string,
): Pass[] {
  const chosen = profile ?? (names.length === 0 ? "default" : undefined);
  const listed = chosen === undefined ? [] : profileOf(workspace, chosen);
  if (!listed && profile !== undefined) {
    const known = Object.keys({ ...BUILT_IN_PROFILES, ...workspace.config.profiles });
    throw new InputError(`There is no profile "${profile}".`, suggest(profile, known, "profiles"));
  }
  const passes = [...names, ...(listed ?? [])].map((name) => loadPass(workspace, name));
  if (passes.length > 0) return uniqueBy(passes, ({ id }) => id);
  const own = [...workspacePasses(workspace).keys()];
  throw new InputError(
    `No pass was named, and ${shown(workspace.configPath)} lists none in its ${chosen} profile.`,
    own.length > 0
      ? `Name a pass: ${own.join(", ")}.`
      : "Name a pass, find yours with `bebug init`, or try `bebug calibrate --profile offline`, which needs no key.",
  );
}

function readPass(workspace: Workspace, id: string, path: string, builtIn: boolean): Pass {
  const { frontmatter, body, bodyLine } = splitFrontmatter(readTextFile(path));
  if (!frontmatter) {
    throw new InputError(
      `${shown(path)}:1: a pass starts with frontmatter between two lines of ---.`,
      `A valid file looks like this:\n${EXAMPLE}`,
    );
  }
  const { value: file, locate } = readYaml({ path, ...frontmatter }, PassFile, EXAMPLE);
  if (file.command && file.runner && file.runner !== "command") {
    throw new InputError(
      `${locate("command")}: the ${file.runner} runner takes no command.`,
      "Remove it, or set `runner: command`.",
    );
  }
  if (file.charter === undefined) {
    const charter = { text: body, path, line: bodyLine };
    return { ...passOf(workspace, id, path, charter, file), builtIn };
  }
  const { path: charterPath, entry } = charterNamed(workspace, file.charter);
  if (!isFile(charterPath)) {
    throw new InputError(
      `${locate("charter")}: there is no file ${shown(charterPath)}.`,
      "Give the charter's path from the repository's root.",
    );
  }
  const charter = readCharterSource(charterPath, entry);
  const unread =
    body &&
    `${shown(path)}:${bodyLine}: this text is not sent to the reviewer, because \`charter\` names another file.`;
  return passOf(
    workspace,
    id,
    path,
    { ...charter, notes: [...(charter.notes ?? []), ...(unread ? [unread] : [])] },
    file,
  );
}

function passOf(
  workspace: Workspace,
  id: string,
  path: string,
  charter: CharterSource,
  file: Partial<PassFile>,
): Pass {
  const {
    catches = [],
    claims,
    description: _,
    charter: __,
    layout,
    history,
    setup,
    scope = "all",
    files,
    cap,
    upgrade = workspace.config.upgrade,
    ...rest
  } = file;
  const { root } = workspace.repository;
  const command = rest.command && withTodaysScript(root, rest.command, { setup });
  const keys: RunnerKeys = command ? { ...rest, runner: "command", command } : rest;
  const { direct, relative } = commandFiles(root, command ?? []);
  const runner = keys.runner ?? workspace.config.runner ?? "anthropic";
  if (!charter.text && RUNNER_KINDS[runner].callsModel) {
    throw new InputError(
      `${shown(charter.path)} holds no charter.`,
      "Write the reviewer's instructions below the frontmatter.",
    );
  }
  const isClaudeCode = runner === "claude-code";
  const { contents, notes } = contentsOf(workspace, charter, isClaudeCode && !keys.diffOnly);
  const revision = revisionOf({
    ...contents,
    catches: [
      ...new Set(catches.flatMap((names) => names.toLowerCase().split(/\s*,\s*/)).filter(Boolean)),
    ],
    scope,
    files: files ?? contents.files,
    cap,
    command: rest.command,
    commandFiles: hashesOf(root, [
      ...direct,
      ...relative,
      ...commandFiles(root, setup ?? []).direct,
    ]),
  });
  const charterModel = modelIn(charter);
  const honoured = claudeModel(charterModel) && RUNNER_KINDS[runner].claude;
  const foreign = charterModel && !honoured && !keys.model && RUNNER_KINDS[runner].callsModel;
  const otherModel = `${shown(charter.path)}: its model, ${charterModel}, is not used. To measure it on that one, set \`runner\` and \`model\` in a pass.`;
  const charterAt = { path: charter.path, line: charter.line };
  const oldFiles = relative.map(
    (name) =>
      `${shown(path)}: the command finds ${name} in the sandbox, as each case's commit had it. To use today's file, write {repo}/${name}.`,
  );
  const pass = {
    id,
    path,
    builtIn: false,
    bare: file.catches === undefined,
    claims,
    charterAt,
    charterPath: isCodeRabbit(charter.path) ? null : within(root, charter.path),
    revision,
    keys,
    charterModel,
    charterEffort: effortIn(charter),
    project: isClaudeCode ? projectChoice(root) : undefined,
    upgrade,
    layout,
    history,
    setup,
    notes: [
      ...notes,
      ...(foreign ? [otherModel] : []),
      ...(isClaudeCode ? unusedLogin(root) : []),
      ...oldFiles,
    ],
  };
  return asFirstRead(workspace, pass, charter, files);
}
