// Finds what a checkout of the repository has and a sandbox lacks.

import { existsSync } from "node:fs";
import { join, posix } from "node:path";
import { type History, readText, type TreeEntry } from "../git/history.ts";

const INSTALLED = ["node_modules", ".venv", "venv", "vendor"];

/** Notes on the parts of a tree whose content git keeps elsewhere. */
export async function contentGaps(
  history: History,
  entries: readonly TreeEntry[],
): Promise<string[]> {
  const attributes = await Promise.all(
    entries
      .filter(({ path }) => path === ".gitattributes" || path.endsWith("/.gitattributes"))
      .map(({ id }) => readText(history, id)),
  );
  return [
    entries.some(({ mode }) => mode === "160000") &&
      "Submodules are empty folders in the sandbox, so a reviewer cannot read their code.",
    attributes.some((text) => /^[^#\n]*\sfilter=lfs\b/m.test(text ?? "")) &&
      "Git LFS files are pointers in the sandbox, so a reviewer cannot read their content.",
  ].filter((note) => note !== false);
}

/** A folder of dependencies that the changed files would have in a checkout, and that is not committed. */
export async function lackingDependencies(
  history: History,
  { head, changed, files }: { head: string; changed: string[]; files: string[] },
): Promise<string | undefined> {
  const folders = new Set(["."]);
  for (const file of changed)
    for (let up = posix.dirname(file); !folders.has(up); up = posix.dirname(up)) folders.add(up);
  for (const folder of folders) {
    // A fresh clone has none installed either.
    const manifest = await readText(history, `${head}:${posix.join(folder, "package.json")}`);
    const declared = /"(devD|d)ependencies"\s*:\s*\{\s*"/.test(manifest ?? "");
    const lacking = INSTALLED.find((name) => {
      const path = posix.join(folder, name);
      const isDue =
        existsSync(join(history.repository.root, path)) || (declared && name === "node_modules");
      return isDue && !files.some((file) => file.startsWith(`${path}/`));
    });
    if (lacking) return posix.join(folder, lacking);
  }
  return undefined;
}
