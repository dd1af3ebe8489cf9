// The names and texts of the files that `init` writes.

import { mkdirSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { stringify } from "yaml";
import { InputError, messageOf } from "../model/errors.ts";
import type { RunnerName } from "../model/instrument.ts";
import { nameOf } from "./charters/reviewers.ts";
import { shown } from "./text-file.ts";

interface PassKeys {
  charter: string;
  /** Left out where the workspace's default is right. */
  runner?: RunnerName;
  catches: readonly string[];
}

export function passText({ charter, runner, catches }: PassKeys): string {
  const keys = [`charter: ${scalar(charter)}`, ...(runner ? [`runner: ${runner}`] : [])];
  const hint =
    catches.length > 0 ? "" : " # `bebug claims` fills this in; or name the classes yourself";
  return `${["---", ...keys, `catches: [${catches.map(scalar).join(", ")}]${hint}`, "---"].join("\n")}\n`;
}

export function configText(ids: readonly string[]): string {
  const comment = "# `bebug onboard PASS` adds a pass to the default profile once it is kept.";
  return `${comment}\n${stringify({ profiles: { candidates: ids } })}`;
}

function scalar(text: string): string {
  return stringify(text, { lineWidth: 0, blockQuote: false }).trimEnd();
}

/** The charter's name; if that is taken, with the nearest folder that tells it apart. */
export function freeId(path: string, entry: string | undefined, taken: Set<string>): string {
  const slug = (text: string): string =>
    (text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []).join("-").slice(0, 60);
  const name = slug(`${nameOf(path)} ${entry ?? ""}`) || "review";
  const folders = dirname(path)
    .split("/")
    .map(slug)
    .filter((folder) => folder && folder !== name && !/^(agent|command|skill)s?$/.test(folder));
  const ids = [name, ...folders.reverse().map((folder) => `${folder}-${name}`)];
  let id = ids.find((candidate) => !taken.has(candidate));
  for (let n = 2; id === undefined; n++) if (!taken.has(`${name}-${n}`)) id = `${name}-${n}`;
  return id;
}

/** Writes a file that does not exist yet. */
export function create(path: string, text: string): void {
  try {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, text, { flag: "wx" });
  } catch (error) {
    throw new InputError(
      `Cannot create ${shown(path)}: ${messageOf(error)}.`,
      "Make the folder writable, or name another with --dir. Nothing was overwritten.",
    );
  }
}
