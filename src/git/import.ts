// Writes commits for `git fast-import`.

import type { Commit } from "./history.ts";

export const IMPORT = [
  ...["-c", "fastimport.unpackLimit=0", "-c", "core.fsync=none"],
  ...["fast-import", "--quiet", "--date-format=raw-permissive"],
];
const NOBODY = "dev <dev@example.com> 1700000000 +0000";

/** Begins a commit with its first parent's files, or with none if that parent is null. */
export function commitCommand(
  mark: number,
  { author, committer, message }: Commit,
  parents: readonly (string | null)[],
): string {
  const person = (line: string): string =>
    /^[^<>]* <[^<>]*> \d+ [-+]\d+$/.test(line) ? line : NOBODY;
  return [
    "reset refs/heads/staging\n",
    "commit refs/heads/staging\n",
    `mark :${mark}\n`,
    `author ${person(author)}\n`,
    `committer ${person(committer)}\n`,
    dataCommand(message),
    ...[...new Set(parents)].map((id, index) => (id ? `${index ? "merge" : "from"} ${id}\n` : "")),
  ].join("");
}

export function dataCommand(text: string): string {
  return `data ${Buffer.byteLength(text)}\n${text}\n`;
}
