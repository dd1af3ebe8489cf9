// Reads charters that are a value in another tool's configuration: CodeRabbit's and Gemini's.

import { basename } from "node:path";
import * as z from "zod";
import { InputError } from "../../model/errors.ts";
import { suggest } from "../../model/wording.ts";
import { readTextFile, shown } from "../text-file.ts";
import { readYaml } from "../yaml.ts";
import type { CharterSource } from "./charter-source.ts";
import { readToml } from "./toml.ts";

const CodeRabbit = z.looseObject({
  reviews: z
    .looseObject({
      path_filters: z.array(z.string()).nullish().catch(undefined),
      path_instructions: z
        .array(z.looseObject({ path: z.string(), instructions: z.string() }))
        .optional(),
    })
    .optional(),
});
const EXAMPLE =
  'reviews:\n  path_instructions:\n    - path: "src/**"\n      instructions: Is every error handled?';

export function isCodeRabbit(path: string): boolean {
  return /coderabbit.*\.ya?ml$/i.test(basename(path));
}

/** `.coderabbit.yaml#src/**` as the file and the entry. */
export function splitEntry(name: string): { file: string; entry?: string } {
  const [, file = "", entry] = /^(.*?\.ya?ml)#(.+)$/i.exec(name) ?? [];
  return isCodeRabbit(file) ? { file, entry } : { file: name };
}

export function pathInstructions(path: string): { glob: string; text: string; line: number }[] {
  const text = readTextFile(path);
  const { value, locate } = readYaml({ path, text }, CodeRabbit, EXAMPLE);
  return (value.reviews?.path_instructions ?? []).map((item, index) => {
    const place = locate("reviews", "path_instructions", index, "instructions");
    const line = Number(place.slice(place.lastIndexOf(":") + 1));
    const isBlock = /:\s*[|>]/.test(text.split("\n")[line - 1] ?? "");
    return { glob: item.path, text: item.instructions.trim(), line: isBlock ? line + 1 : line };
  });
}

/** The instructions for one `path`; with no entry, all of them, each under its path. */
export function codeRabbitCharter(path: string, entry?: string): CharterSource {
  const all = pathInstructions(path);
  const chosen = all.filter(({ glob }) => entry === undefined || glob === entry);
  const [first] = chosen;
  if (!first) {
    const known = all.map(({ glob }) => glob);
    throw new InputError(
      `${shown(path)} has no path instructions${entry ? ` for "${entry}"` : ""}.`,
      entry ? suggest(entry, known, "paths") : `A valid file looks like this:\n${EXAMPLE}`,
    );
  }
  const texts = chosen.map(({ glob, text }) => (entry ? text : `For ${glob}:\n${text}`));
  const fields = new Map([["paths", chosen.map(({ glob }) => glob)]]);
  const { reviews } = readYaml({ path, text: readTextFile(path) }, CodeRabbit, EXAMPLE).value;
  const filters = reviews?.path_filters?.filter(Boolean);
  return { text: texts.join("\n\n"), path, line: first.line, entry, fields, filters };
}

const GeminiCommand = z.object({ prompt: z.string(), description: z.string().optional() });

/** The `prompt` of a Gemini CLI command, with its two placeholders in the common spelling. */
export function geminiCommand(path: string): CharterSource {
  const text = readTextFile(path);
  const example = 'prompt = """\nReview the diff. Is every error handled?\n"""';
  const { prompt, description } = readToml({ path, text }, GeminiCommand, example);
  // The parser gives no positions. TOML drops a line break that follows the opening quotes.
  const [before = ""] = /^.*?^[ \t]*["']?prompt["']?[ \t]*=[ \t]*(("""|''')\n)?/ms.exec(text) ?? [];
  return {
    text: prompt
      .trimEnd()
      .replaceAll("{{args}}", "$ARGUMENTS")
      .replace(/!\{([^{}`\n]+)\}/g, "!`$1`"),
    path,
    line: before.split("\n").length,
    fields: new Map([["description", description]]),
  };
}
