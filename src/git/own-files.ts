// Tells bebug's own files in a commit from the project's: any workspace's, and reports under any name.

import { EntryFile } from "../model/journal.ts";
import { KINDS } from "../model/records.ts";
import { decodeText } from "../system/encoding.ts";
import type { History } from "./history.ts";

const BY_NAME = /(^|\/)(\.bebug(\/|$)|bebug\.ya?ml$|bebug-report\.html$)/i;

/** Most of a tree is of these kinds, and reading it would cost more than staging does. */
const UNREAD =
  /\.([cm]?[jt]sx?|vue|svelte|go|rs|pyi?|rb|php|java|kts?|scala|swift|cs|[ch](pp|c|h)?|mm?|dart|exs?|lua|sh|sql|proto|s?css|map|lock|snap|po|csv|png|jpe?g|gif|webp|ico|svg|pdf|woff2?|[ot]tf|mp[34]|zip|t?gz|jar|wasm|so|dll|exe|bin)$/i;

const key = (names: readonly string[]): string =>
  `(^|[{,])[ \\t]*["']?(${names.join("|")})["']?[ \\t]*:`;
const frontmatter = (text: string): string | undefined =>
  /^\s*---[ \t]*\r?\n([\s\S]*?)(?<=\n)---/.exec(text)?.[1];

const PASS = new RegExp(key(["catches"]), "im");
const PROBE = new RegExp(key(["defect", "variants", "guide"]), "im");
const ENTRY = new RegExp(key(Object.keys(EntryFile.shape)), "im");

function isEntry(text: string): boolean {
  const keys = frontmatter(text)?.trim();
  return keys === "" || ENTRY.test(keys ?? "");
}

/** The files that people write for a workspace: the folder that each is in, and what it holds. */
const PARTS: [place: RegExp, holds: (text: string) => boolean][] = [
  [/(^|\/)passes\/[^/]+\.(md|markdown)$/i, (text) => PASS.test(frontmatter(text) ?? "")],
  [/(^|\/)probes\/([^/]+\/)?[^/]+\.ya?ml$/i, (text) => PROBE.test(text)],
  [/(^|\/)journal\/[^/]+\.(md|markdown)$/i, isEntry],
  [/(^|\/)(passes|probes|journal|reports)\/readme\.md$/i, (text) => text.includes("bebug")],
];

/** What every release has written into its HTML, Markdown and JUnit, also after a formatter. */
const REPORTS = [
  /<title>\s*Review passes of [^<]*\sbebug\s*<\/title>/,
  /^#+ bebug: .*\s+\| *Pass *\| *Verdict *\|/m,
  /<testsuites?\s+name="bebug"\s/,
];
const RECORD = new RegExp(
  `^\\s*\\{\\s*"formatVersion": ?\\d+,\\s*"id": ?"[^]*"kind": ?"(${KINDS.join("|")}|prompt)"`,
);
/** What `--json` prints, where it names a defect. */
const RESULT = /^\s*\{\s*"formatVersion": ?\d+,(?=.*"defect":)(?=.*"anchors":)/s;

const answers = new WeakMap<History, Map<string, boolean>>();

/**
 * The paths of the files that are bebug's. `id` names a file's object, which is read once for all
 * the commits that hold it.
 */
export async function ownFiles(
  history: History,
  files: readonly { path: string; id: string }[],
): Promise<Set<string>> {
  const known = answers.get(history) ?? new Map<string, boolean>();
  answers.set(history, known);
  const candidates = files.filter(({ path }) => !UNREAD.test(path) || BY_NAME.test(path));
  await Promise.all(
    candidates
      .filter(({ path, id }) => !known.has(id + path))
      .map(async ({ path, id }) => {
        known.set(id + path, BY_NAME.test(path) || isOwn(path, await history.read(id)));
      }),
  );
  return new Set(candidates.flatMap(({ path, id }) => (known.get(id + path) ? [path] : [])));
}

/** The same for a few files of one commit. */
export function ownFilesAt(
  history: History,
  commit: string,
  files: readonly { path: string }[],
): Promise<Set<string>> {
  return ownFiles(
    history,
    files.map(({ path }) => ({ path, id: `${commit}:${path}` })),
  );
}

function isOwn(path: string, bytes: Buffer | null): boolean {
  const text = (bytes && decodeText(bytes)) ?? "";
  return (
    PARTS.some(([place, holds]) => place.test(path) && holds(text)) ||
    [RECORD, RESULT].some((start) => start.test(text)) ||
    (text.includes("bebug") && REPORTS.some((mark) => mark.test(text)))
  );
}
