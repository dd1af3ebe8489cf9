// Which files at HEAD are the product's own code, and which languages most of that is in.

import { dirname, extname, join } from "node:path/posix";
import picomatch from "picomatch";
import { groupBy } from "../model/lists.ts";
import type { PathTest } from "../system/globs.ts";
import { type History, listTree, type TreeEntry } from "./history.ts";
import { isMachineMade, isSamplePath, isTestMaterial, isToolingPath } from "./path-kinds.ts";

const NOT_A_PROGRAM =
  /\.(md|mdx|rst|txt|adoc|json\w?|ya?ml|toml|ini|cfg|xml|csv|tsv|html?|s?css|less|svg|png|jpe?g|gif|ico|webp|woff2?|ttf|eot|pot?|mo|resx|properties|snap|map|mod)$|(^|\/)(\.[^/]*|[^./]*)$/i;

const MANIFEST = /\/(package\.json|pyproject\.toml|Cargo\.toml|go\.mod)$/;

/** The endings of the languages that have several. */
const FAMILIES = [
  /\.([cm]?[jt]sx?|vue|svelte|astro)$/,
  /\.(rb|erb|rake|haml|slim|jbuilder)$/,
  /\.(cs|cshtml|razor)$/,
  /\.[ch](pp|xx|c|h)?$/,
  /\.pyi?$/,
  /\.kts?$/,
  /\.(exs?|heex)$/,
];

/** A language is minor if the largest has this many times its files. */
const MINOR = 5;
/** Scripts are the product if they outnumber the other program files by more than this factor. */
const ALL_SCRIPTS = 10;

/** The tests also answer for paths that only older commits have. */
export interface CodeMap {
  paths: string[];
  /** The product's files in its largest language, those with the commonest ending first. */
  main: string[];
  isTooling: PathTest;
  /** `.gitattributes` calls it vendored or generated. */
  isMarked: PathTest;
  inMinorLanguage: PathTest;
}

const known = new WeakMap<History, Promise<CodeMap>>();

export function codeMapOf(history: History): Promise<CodeMap> {
  const map = known.get(history) ?? readCodeMap(history);
  known.set(history, map);
  return map;
}

/** The program files at HEAD in the largest language. Tests, samples, tooling and copies do not count. */
export async function mainFiles(history: History): Promise<string[]> {
  return (await codeMapOf(history)).main;
}

async function readCodeMap(history: History): Promise<CodeMap> {
  const entries = await listTree(history, history.head);
  const paths = entries.map(({ path }) => path);
  const isMarked = await linguistMarks(history, entries);
  const packages = new Set(paths.filter((path) => MANIFEST.test(path)).map(dirname));
  const looksLikeTooling = (path: string): boolean =>
    isToolingPath(path) ||
    [...path.matchAll(/\//g)].some(
      ({ index }) => packages.has(path.slice(0, index)) && isToolingPath(path.slice(index + 1)),
    );
  const own = paths.filter(
    (path) =>
      !NOT_A_PROGRAM.test(path) &&
      !isMachineMade(path) &&
      !isTestMaterial(path) &&
      !isSamplePath(path) &&
      !isMarked(path),
  );
  const product = own.filter((path) => !looksLikeTooling(path));
  const allScripts = own.length - product.length > ALL_SCRIPTS * product.length;
  const languages = groupBy(allScripts ? own : product, familyOf);
  const main = largestFirst(groupBy(largestFirst(languages)[0] ?? [], extname)).flat();
  return {
    paths,
    main,
    isMarked,
    isTooling: (path) => !allScripts && looksLikeTooling(path),
    inMinorLanguage: (path) =>
      main.length > 0 &&
      !NOT_A_PROGRAM.test(path) &&
      (languages.get(familyOf(path))?.length ?? 0) * MINOR <= main.length,
  };
}

function familyOf(path: string): RegExp | string {
  return FAMILIES.find((endings) => endings.test(path)) ?? extname(path);
}

function largestFirst(groups: Map<unknown, string[]>): string[][] {
  return [...groups.values()].sort((a, b) => b.length - a.length);
}

/** `git check-attr` reads a commit's attributes only from git 2.40 on. */
async function linguistMarks(history: History, entries: readonly TreeEntry[]): Promise<PathTest> {
  const files = entries
    .filter(({ path }) => /(^|\/)\.gitattributes$/.test(path))
    .sort((a, b) => a.path.length - b.path.length);
  const rules: { attribute: string; set: boolean; matches: PathTest }[] = [];
  for (const { id, path } of files) {
    for (const line of `${await history.read(id)}`.split("\n")) {
      const [, quoted, bare, settings = ""] = /^\s*(?:"(.+?)"|([^#\s]\S*))(.*)/.exec(line) ?? [];
      const pattern = quoted ?? bare ?? "";
      const glob = join(dirname(path), pattern.includes("/") ? "" : "**", pattern);
      for (const [, unset, attribute = "", value] of settings.matchAll(
        /\s([-!]?)linguist-(vendored|generated)(=\S*)?/g,
      )) {
        const matches = picomatch(glob, { dot: true, nonegate: true });
        // The last line that fits a path decides, and a deeper file's lines come later.
        rules.unshift({ attribute, set: !unset && value !== "=false", matches });
      }
    }
  }
  const byAttribute = [...groupBy(rules, ({ attribute }) => attribute).values()];
  return (path) => byAttribute.some((lines) => lines.find(({ matches }) => matches(path))?.set);
}
