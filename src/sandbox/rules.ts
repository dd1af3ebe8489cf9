// Collects the project's rule files, such as CLAUDE.md, and the files that they import.

import { posix } from "node:path";
import { type History, listTree } from "../git/history.ts";
import { compare } from "../model/hash.ts";
import { LIMITS } from "../model/limits.ts";
import { decodeText } from "../system/encoding.ts";
import { proseOf } from "./expand.ts";
import type { Staged } from "./stage.ts";

// Files are read from the tree that the reviewer sees, so none is hidden or from a later commit.

export interface Attachment {
  path: string;
  text: string;
}

const RULE_FILES = ["CLAUDE.md", ".claude/CLAUDE.md", "AGENTS.md"];
const MOST_HOPS = 5;
/** Punctuation after a path. Without the look-behind, a long run of it takes quadratic time. */
const CLOSING = /(?<![.,;:!?)*])[.,;:!?)*]+$/;

/** The rule files at the root and above each changed file, outermost first. */
export function ruleFiles({ files, changed }: Pick<Staged, "files" | "changed">): string[] {
  const folders = changed.flatMap((path) =>
    path.split("/").map((_, depth, parts) => parts.slice(0, depth).join("/")),
  );
  const present = new Set(files);
  return [...new Set(["", ...folders].sort(compare))]
    .flatMap((folder) => RULE_FILES.map((name) => posix.join(folder, name)))
    .filter((path) => present.has(path));
}

/** The paths that a text in `folder` imports with `@path`. */
export function importsOf(text: string, folder = "."): string[] {
  return [...proseOf(text).matchAll(/(?<=^|[\s(*])@(?![/~])((?:\\ |[^\s#])+)/g)].map(
    ([, path = ""]) => posix.join(folder, path.replaceAll("\\ ", " ").replace(CLOSING, "")),
  );
}

/** The files with all that they import, each once. One that is missing or not text is left out. */
export async function withImports(
  history: History,
  staged: Staged,
  paths: readonly string[],
): Promise<Attachment[]> {
  if (!paths.some((path) => staged.files.includes(path))) return [];
  const entries = new Map((await listTree(history, staged.head)).map((e) => [e.path, e]));
  const attachments: Attachment[] = [];
  const seen = new Set<string>();

  async function visit(path: string, hops: number): Promise<void> {
    const entry = entries.get(path);
    if (!entry || seen.has(path) || hops > MOST_HOPS) return;
    seen.add(path);
    const bytes = await history.read(entry.id);
    const saved = bytes && bytes.length <= LIMITS.fileBytes ? decodeText(bytes) : null;
    const text = saved?.replace(/\r\n?/g, "\n");
    if (!text?.trim()) return;
    const folder = posix.dirname(path);
    if (entry.mode === "120000") return visit(posix.join(folder, text), hops);
    if (!attachments.some((other) => other.text === text)) attachments.push({ path, text });
    if (!/\.(md|markdown|txt)$/i.test(path)) return;
    for (const imported of importsOf(text, folder)) await visit(imported, hops + 1);
  }

  for (const path of paths) await visit(path, 0);
  return attachments;
}
