// Adds a pass to the profiles in `bebug.yaml`, or takes it out.

import { existsSync } from "node:fs";
import { isDeepStrictEqual } from "node:util";
import { Config } from "../model/config.ts";
import { InputError } from "../model/errors.ts";
import { withItem, withoutItems } from "./list-edits.ts";
import { profileOf } from "./passes.ts";
import { idOf } from "./presence.ts";
import { rewrite } from "./rewrite.ts";
import { create } from "./scaffold.ts";
import { readRawText, shown } from "./text-file.ts";
import { realPath, type Workspace } from "./workspace.ts";
import { readYaml } from "./yaml.ts";

/** Adds a pass to a profile in `bebug.yaml`. False if it was there already. */
export function addToProfile(workspace: Workspace, profile: string, id: string): boolean {
  const { text, config } = readAgain(workspace);
  const listed = profileOf({ ...workspace, config }, profile) ?? [];
  if (listed.some((name) => idOf(workspace, name) === id)) return false;
  const isDone = (edited: Config): boolean =>
    isDeepStrictEqual(profileOf({ ...workspace, config: edited }, profile), [...listed, id]);
  const edit = { text: withItem(text, ["profiles", profile], id), isDone };
  save(workspace, config, edit, `Add ${id} to its ${profile} profile yourself`);
  return true;
}

/** Takes a pass out of every profile in `bebug.yaml`, and returns the names of those that had it. */
export function removeFromProfiles(workspace: Workspace, id: string): string[] {
  const { text, config } = readAgain(workspace);
  const stays = (name: string): boolean => idOf(workspace, name) !== id;
  const profiles = Object.entries(config.profiles ?? {});
  const having = profiles.filter(([, names]) => !names.every(stays)).map(([profile]) => profile);
  if (having.length === 0) return [];
  const wanted = profiles.map(([profile, names]) => [profile, names.filter(stays)]);
  const edit = {
    text: having.reduce(
      (edited, profile) => withoutItems(edited, ["profiles", profile], (name) => !stays(name)),
      text,
    ),
    isDone: (edited: Config) => isDeepStrictEqual(Object.entries(edited.profiles ?? {}), wanted),
  };
  save(workspace, config, edit, `Take ${id} out of its profiles yourself`);
  return having;
}

/** A calibration takes long enough for somebody to edit the file meanwhile. */
function readAgain({ configPath: path }: Workspace): { text: string; config: Config } {
  const text = existsSync(path) ? readRawText(path) : "";
  return { text, config: configOf(path, text) };
}

function configOf(path: string, text: string): Config {
  const example = "profiles: { default: [gate, ops] }";
  return readYaml({ path, text: text.replace(/\r\n?/g, "\n") }, Config, example).value;
}

interface Edit {
  text: string;
  isDone(edited: Config): boolean;
}

function save({ configPath }: Workspace, before: Config, edit: Edit, byHand: string): void {
  if (!isSound(configPath, before, edit)) {
    throw new InputError(
      `bebug cannot edit the profiles in ${shown(configPath)} as they are written, and left the file alone.`,
      `${byHand}, then run the same command again; it makes no further call.`,
    );
  }
  if (existsSync(configPath)) rewrite(realPath(configPath), edit.text);
  else create(configPath, edit.text);
}

/** Aliases and merge keys can make a splice mean something else, so the result is read back. */
function isSound(path: string, before: Config, { text, isDone }: Edit): boolean {
  try {
    const after = configOf(path, text);
    return (
      isDone(after) && isDeepStrictEqual({ ...after, profiles: {} }, { ...before, profiles: {} })
    );
  } catch (error) {
    if (error instanceof InputError) return false;
    throw error;
  }
}
