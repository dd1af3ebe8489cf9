// The languages that bebug can parse, and the text patterns that they have between them.

import { go } from "./go.ts";
import { java } from "./java.ts";
import type { Language } from "./language.ts";
import { python } from "./python.ts";
import { rust } from "./rust.ts";
import { typescript } from "./typescript.ts";

export const ALL_LANGUAGES: readonly Language[] = [typescript, go, python, rust, java];

// These ask every language, since they also serve documentation and files that have no grammar.

export function isImportLine(line: string): boolean {
  return ALL_LANGUAGES.some(({ imports }) => imports.line.test(line));
}

export function isDocTest(line: string): boolean {
  return ALL_LANGUAGES.some(({ docTest }) => docTest?.test(line));
}

export function standsForFolder(stem: string): boolean {
  return ALL_LANGUAGES.some(({ folderStems }) => folderStems?.includes(stem));
}
