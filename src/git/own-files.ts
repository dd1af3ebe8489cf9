// Tells bebug's own files in a commit from the project's: any workspace's, and reports under any name.

import type { History } from "./history.ts";

const BY_NAME = /(^|\/)(\.bebug(\/|$)|bebug\.ya?ml$|bebug-report\.html$)/i;

/** Most of a tree is of these kinds, and reading it would cost more than staging does. */
const UNREAD =
  /[-.]lock\.(json|yaml)$|\.([cm]?[jt]sx?|vue|svelte|go|rs|pyi?|rb|php|java|kts?|scala|swift|cs|[ch](pp|c|h)?|mm?|dart|exs?|lua|sh|sql|proto|s?css|map|lock|snap|po|csv|png|jpe?g|gif|webp|ico|svg|pdf|woff2?|[ot]tf|mp[34]|zip|t?gz|jar|wasm|so|dll|exe|bin)$/i;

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
        known.set(id + path, BY_NAME.test(path) || (await holdsOwn(history, path, id)));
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

/** The schemas that this needs take long to load, and a search of source files never gets here. */
let content: Promise<typeof import("./own-content.ts")> | undefined;

async function holdsOwn(history: History, path: string, id: string): Promise<boolean> {
  content ??= import("./own-content.ts");
  const [{ isOwn }, bytes] = await Promise.all([content, history.read(id)]);
  return isOwn(path, bytes);
}
