// Reads a charter that was written for another tool, with its model, globs and companion files.

import { basename, dirname, extname } from "node:path";
import { InputError } from "../../model/errors.ts";
import { cleanPattern } from "../../system/globs.ts";
import { readTextFile, shown, within } from "../text-file.ts";
import type { Workspace } from "../workspace.ts";
import type { CharterSource } from "./charter-source.ts";
import { companionsOf } from "./companions.ts";
import { itemsOf, readFields, splitFrontmatter } from "./frontmatter.ts";
import { codeRabbitCharter, geminiCommand, isCodeRabbit } from "./hosted-charters.ts";
import { isWarden, wardenGlobs } from "./warden.ts";
import { warningsOn } from "./warnings.ts";

/** A pass's instructions, with what comes with them. */
export interface Charter extends CharterSource {
  /** The files that it names, by the path at which the reviewer finds them. */
  companions: Record<string, string>;
  /** The model that its frontmatter asks for, as written. */
  model?: string;
  /** The files that its own tool applies it to; undefined for all. */
  files?: string[];
  notes: string[];
}

/** A charter that another tool runs. Its frontmatter is that tool's, and no part of the text. */
export function readCharterSource(path: string, entry?: string): CharterSource {
  if (isCodeRabbit(path)) return codeRabbitCharter(path, entry);
  if (isWarden(path)) {
    throw new InputError(
      `${shown(path)} lists skills, and is no charter itself.`,
      "Give the path of one skill's SKILL.md, or run `bebug init` to get a pass for each.",
    );
  }
  if (extname(path).toLowerCase() === ".toml") return geminiCommand(path);
  const { frontmatter, body, bodyLine } = splitFrontmatter(readTextFile(path));
  const { fields, lenient } = readFields(frontmatter?.text ?? "");
  const notes = lenient
    ? [`${shown(path)}: the frontmatter is not valid YAML, so it was read leniently, key by key.`]
    : [];
  return { text: body, path, line: bodyLine, fields, notes };
}

export function charterOf(workspace: Workspace, source: CharterSource): Charter {
  const { fields = new Map(), notes = [] } = source;
  const companions = companionsOf(workspace, source);
  const [model] = itemsOf(fields.get("model"));
  return {
    ...source,
    companions: companions.files,
    model: /^(inherit|default|auto)$/i.test(model ?? "") ? undefined : model,
    files: filesOf(workspace, source),
    notes: [...notes, ...warningsOn(source), ...companions.notes],
  };
}

/** The alias or id of the Claude model that a charter names; undefined for any other model. */
export function claudeModel(written: string): string | undefined {
  const name = written.toLowerCase().replace(/^anthropic\/|\s*[[(].*$/g, "");
  if (/^claude-[a-z\d-]+$/.test(name)) return name;
  const [, family, major, minor = "0"] =
    /^(?:claude[ -])?(sonnet|opus|haiku)(?:plan|[ -](\d+)(?:\.(\d+))?)?$/.exec(name) ?? [];
  return major ? `claude-${family}-${major}-${minor}` : family;
}

function filesOf({ repository }: Workspace, { path, fields }: CharterSource): string[] | undefined {
  // Bugbot applies a nested file to the folder that holds its `.cursor`.
  if (basename(path) === "BUGBOT.md" && basename(dirname(path)) === ".cursor") {
    const folder = within(repository.root, dirname(dirname(path)));
    return folder ? [folder] : undefined;
  }
  const own = ["applyto", "globs", "paths"]
    .flatMap((key) => itemsOf(fields?.get(key)))
    // A list whose globs start with an unquoted * is not YAML, and arrives as lines with their dashes.
    .map((glob) => glob.replace(/^-\s+["']?/, ""));
  const globs = own.length > 0 ? own : wardenGlobs(repository.root, path);
  const forAll =
    globs.length === 0 ||
    globs.some((glob) => /^([*/]+(\.\*)?$|!)/.test(glob)) ||
    fields?.get("alwaysapply") === true;
  // The rules in a package's own `.claude` are about that package.
  const [, folder] = /^(.+)\/\.claude\/rules\//.exec(within(repository.root, path) ?? "") ?? [];
  if (!folder) return forAll ? undefined : globs;
  const below = (glob: string): string =>
    `${folder}/${glob.includes("/") ? "" : "**/"}${cleanPattern(glob)}`;
  return forAll ? [folder] : globs.map(below);
}
