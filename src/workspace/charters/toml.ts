// Reads another tool's TOML file, with errors that give the line or the key.

import { parse, TomlError } from "smol-toml";
import type * as z from "zod";
import { toDotPath } from "zod/v4/core";
import { InputError } from "../../model/errors.ts";
import { shown } from "../text-file.ts";

/** As strict as the tool that the file is for. `example` is a valid file's text. */
export function readToml<T>(
  { path, text }: { path: string; text: string },
  schema: z.ZodType<T>,
  example: string,
): T {
  const advice = `A valid file looks like this:\n${example}`;
  let table: unknown;
  try {
    table = parse(text);
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    const [problem] = error.message.replace("Invalid TOML document: ", "").split("\n");
    throw new InputError(
      `${shown(path)}:${error.line}: this is not valid TOML: ${problem}.`,
      advice,
    );
  }
  const result = schema.safeParse(table);
  if (result.success) return result.data;
  const { path: key, message } = result.error.issues[0] as z.core.$ZodIssue;
  const problem = message
    .replace("Invalid input: ", "")
    .replace("received undefined", "found none");
  throw new InputError(`${shown(path)}: \`${toDotPath(key)}\`: ${problem}.`, advice);
}
