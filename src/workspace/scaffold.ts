// The names and texts of the files that `init` writes.

import { mkdirSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { stringify } from "yaml";
import { InputError, messageOf } from "../model/errors.ts";
import type { RunnerName } from "../model/instrument.ts";
import type { Claim } from "./charters/claims.ts";
import { nameOf } from "./charters/discover.ts";
import { shown } from "./text-file.ts";

interface Draft {
  charter: string;
  /** Left out where the workspace's default is right. */
  runner?: RunnerName;
  claims: readonly Claim[];
  /** The classes that the charter has been calibrated on. */
  measured?: readonly string[];
}

/** Every class costs four reviews a case, and all of them have to be caught. */
const MOST_CLASSES = 3;
/** What any reviewer of code is expected to see, and nearly every history has a site for. */
const GENERAL = ["swallowed-error", "off-by-one"];

export function passText({ charter, runner, claims, measured }: Draft): string {
  // A class named under a quarter as often as the first is only mentioned in passing, so it is
  // written commented out.
  const least = (claims[0]?.times ?? 0) / 4;
  const items = claims.map(
    (claim, index) =>
      `  ${index < MOST_CLASSES && claim.times >= least ? "" : "# "}- ${scalar(claim.class)} # "${claim.words}"`,
  );
  const catches = measured
    ? [`catches: [${measured.map(scalar).join(", ")}] # as it has been calibrated`]
    : claims.length > 0
      ? ["catches: # proposed from these words of the charter", ...items]
      : [`catches: [${GENERAL.join(", ")}] # a guess: the charter names no class`];
  const keys = [`charter: ${scalar(charter)}`, ...(runner ? [`runner: ${runner}`] : [])];
  return `${["---", ...keys, ...catches, "---"].join("\n")}\n`;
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
