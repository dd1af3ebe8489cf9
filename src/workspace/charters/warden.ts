// Reads which skills a `warden.toml` runs as reviewers, where they lie and on which files they run.

import { basename, join, resolve } from "node:path";
import * as z from "zod";
import { InputError } from "../../model/errors.ts";
import { isFile, readTextFile, within } from "../text-file.ts";
import { realPath } from "../workspace.ts";
import { readToml } from "./toml.ts";

export const WARDEN_FILE = "warden.toml";

const paths = z.array(z.string().min(1)).optional();
const filters = z.object({ paths }).optional();
const remote = z.string().optional();
/** Warden has had two formats: a list of skills, and before it a list of triggers that name one. */
const WardenFile = z.object({
  defaults: z.object({ filters }).optional(),
  skills: z.array(z.object({ name: z.string().min(1), remote, paths })).default([]),
  triggers: z.array(z.object({ skill: z.string().min(1), remote, filters })).default([]),
});
const EXAMPLE = 'version = 1\n\n[[skills]]\nname = "deadlines"\npaths = ["src/**"]';

/** In the order in which Warden looks. */
const SKILL_FOLDERS = [".warden/skills", ".agents/skills", ".claude/skills"];

/** A skill's file, from the repository's root, or why it cannot be read. */
export type WardenSkill = { name: string; globs?: string[] } & ({ path: string } | { why: string });

export function isWarden(path: string): boolean {
  return basename(path) === WARDEN_FILE;
}

/** One for each time that the file names a skill. */
export function wardenSkills(root: string, path: string = join(root, WARDEN_FILE)): WardenSkill[] {
  if (!isFile(path)) return [];
  const file = readToml({ path, text: readTextFile(path) }, WardenFile, EXAMPLE);
  const triggered = file.triggers.map(({ skill, remote, filters }) => ({
    name: skill,
    remote,
    paths: filters?.paths ?? file.defaults?.filters?.paths,
  }));
  return [...file.skills, ...triggered].map(({ name, remote, paths }) => ({
    name,
    globs: paths,
    ...(remote
      ? { why: `It is a remote skill of ${remote}, and only a file here can be read.` }
      : placeOf(root, name)),
  }));
}

function placeOf(root: string, name: string): { path: string } | { why: string } {
  const isPath = /^\.|[/\\]/.test(name);
  const given = within(root, resolve(root, name.replaceAll("\\", "/")));
  if (given === null || name.startsWith("~")) return { why: "It lies outside the repository." };
  const places = isPath
    ? [given ? `${given}/SKILL.md` : "SKILL.md", given]
    : SKILL_FOLDERS.flatMap((folder) => [`${folder}/${name}/SKILL.md`, `${folder}/${name}.md`]);
  const path = places.find((place) => isFile(join(root, place)));
  if (path) return { path };
  return {
    why: isPath
      ? "There is no skill at that path."
      : `It is in none of ${SKILL_FOLDERS.join(", ")}. A skill built into Warden cannot be read.`,
  };
}

/** The globs on which Warden runs the skill in `file`; none if it runs on all files, or never. */
export function wardenGlobs(root: string, file: string): string[] {
  try {
    const uses = wardenSkills(root).filter(
      (skill) => "path" in skill && realPath(join(root, skill.path)) === file,
    );
    return uses.every(({ globs }) => globs?.length) ? uses.flatMap(({ globs = [] }) => globs) : [];
  } catch (error) {
    // Every charter is looked up here, so a broken file must not stop those that it never named.
    if (error instanceof InputError) return [];
    throw error;
  }
}
