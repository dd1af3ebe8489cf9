// Reads and writes the file of steps that `diagnose --steps` checks a pass's runs against.

import { mkdirSync, renameSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { stringify } from "yaml";
import * as z from "zod";
import { InputError, messageOf } from "../model/errors.ts";
import { isFile, readTextFile, shown } from "./text-file.ts";
import { readYaml, type YamlFile } from "./yaml.ts";

const savedRule = { line: z.int().positive(), rule: z.string().optional() };

const StepsFile = z.strictObject({
  steps: z.array(
    z.strictObject({ ...savedRule, step: z.string().min(1), anytime: z.boolean().optional() }),
  ),
  unobservable: z.array(z.strictObject(savedRule)).optional(),
});
export type StepsFile = z.infer<typeof StepsFile>;

const EXAMPLE = "steps:\n  - line: 5\n    step: Search for other id generators";
const HEADER = `# What a trace should show if the charter is followed, in order. A model wrote this; correct it.
# \`anytime: true\` takes a step out of the order. Delete the file to have it written again.
`;

/**
 * The file lies in `passes/`, which no reviewer sees. A bare charter's id is a path, so it is
 * flattened.
 */
export function stepsPath({ dir }: { dir: string }, pass: string): string {
  const name = pass.replace(/[^\p{L}\d_.-]+/gu, "-").replace(/^[.-]+/, "");
  return join(dir, "passes", `${name}.steps.yaml`);
}

/** Null if there is no such file yet. */
export function readSteps(path: string): YamlFile<StepsFile> | null {
  return isFile(path) ? readYaml({ path, text: readTextFile(path) }, StepsFile, EXAMPLE) : null;
}

export function writeSteps(path: string, steps: StepsFile): void {
  // Written whole or not at all: a cut-off file would still be valid YAML, with steps missing.
  const partial = `${path}.partial`;
  try {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(partial, HEADER + stringify(steps, { lineWidth: 0 }));
    renameSync(partial, path);
  } catch (error) {
    throw new InputError(
      `Cannot write ${shown(path)}: ${messageOf(error)}.`,
      "Make the folder writable and run the same command again. The model's answer is on record.",
    );
  }
}
