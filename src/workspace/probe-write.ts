// Saves a probe that a model wrote: a guide, and no templates.

import { existsSync } from "node:fs";
import { join } from "node:path";
import { stringify } from "yaml";
import { oneLine } from "../model/wording.ts";
import { escapeRegExp } from "../probes/template.ts";
import type { ProbeLibrary } from "./probes.ts";
import { create } from "./scaffold.ts";

export interface WrittenProbe {
  class: string;
  defect: string;
  guide: string;
  /** Plain words, not patterns. */
  mentions: string[];
}

/** Writes it under an id that is free. `purpose` ends the sentence "Written by a model for …". */
export function saveProbe(
  { dir }: { dir: string },
  library: ProbeLibrary,
  written: WrittenProbe,
  purpose: string,
): { id: string; path: string } {
  const name = written.class.replace(/[^\p{L}\p{N}]+/gu, "-");
  const pathOf = (id: string): string => join(dir, "probes", `${id}.yaml`);
  // No class that a model names has a `_`, so a numbered id takes no later class's name.
  let id = name;
  for (let n = 2; library.has(id) || existsSync(pathOf(id)); n++) id = `${name}_${n}`;
  const probe = {
    class: written.class,
    // A probe's defect is a template, and a model's text has to stay text.
    defect: oneLine(written.defect).replace(/\{(?=\{)/g, "{ "),
    mentions: patternsFor(written.mentions),
    guide: oneLine(written.guide),
  };
  const comment = `# Written by a model for ${oneLine(purpose)}. Edit it as you see fit.`;
  create(pathOf(id), `${comment}\n${stringify(probe)}`);
  return { id, path: pathOf(id) };
}

/** `mentions` that match these very words. */
export function patternsFor(words: readonly string[]): string[] {
  return words.map((one) => escapeRegExp(oneLine(one))).filter(Boolean);
}
