import { readFileSync } from "node:fs";
import { join } from "node:path";
import { makeRepo, writeFiles } from "../support/repo.ts";
import { recordsIn } from "../support/team.ts";
import { ROOT } from "./timing.ts";

/** A repository whose workspace has this project's records so many times, each under other ids. */
export function copiedRecords(times) {
  const { root, commit } = makeRepo();
  commit("Start");
  const records = recordsIn(ROOT);
  const ids = new Set(records.map(({ id }) => id));
  for (let copy = 0; copy < times; copy++) {
    const renamed = (text) =>
      text
        .replace(/"([\da-f]{10,16})"/g, (all, id) => (ids.has(id) ? `"${id}x${copy}"` : all))
        .replace(/"pass": "([\w-]+)"/, `"pass": "$1-${copy}"`);
    const files = records.map(({ path, kind, id }) => [
      `reports/${kind}s/${id}x${copy}.json`,
      renamed(readFileSync(join(ROOT, "reports", path), "utf8")),
    ]);
    writeFiles(join(root, ".bebug"), Object.fromEntries(files));
  }
  return root;
}
