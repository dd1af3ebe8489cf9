// The files of the reviewed tree, indexed by the ways in which a review may name them.

import { createHash } from "node:crypto";

/** What is known of the reviewed tree, for turning the paths of a review into its own. */
export interface ReviewedTree {
  /** The sandbox's absolute path, if the reviewer had one. */
  root: string | null;
  /** Every file of the tree. */
  files: readonly string[];
  /** The files of the change; a bare or ambiguous name means one of these first. */
  changed: readonly string[];
}

export interface TreeIndex {
  files: Set<string>;
  changed: Set<string>;
  /** Files, changed ones first, by each ending of their path: `c.ts` and `b/c.ts`. */
  byEnding: Map<string, string[]>;
  /** For endings that prose would break up (`my notes.md`): their lengths, by their last word. */
  brokenUp: Map<string, Set<number>>;
  /** Changed files by the SHA-256 of their path, as a link into a diff names them. */
  byDigest: Map<string, string>;
}

/** The characters of a path that stay together as one word in prose. */
export const PATH_CHARACTERS = String.raw`\p{L}\p{M}\p{N}_.@+~%$\-`;
const ONE_WORD = new RegExp(`^[${PATH_CHARACTERS}/]*$`, "u");
const BREAK = new RegExp(`[^${PATH_CHARACTERS}]`, "u");

const indexes = new WeakMap<ReviewedTree, TreeIndex>();

/** Built once for a tree, so that a look-up costs the same however many files there are. */
export function indexOf(tree: ReviewedTree): TreeIndex {
  const known = indexes.get(tree);
  if (known) return known;
  const changed = new Set(tree.changed);
  const files = new Set([...changed, ...tree.files]);
  const byEnding = new Map<string, string[]>();
  for (const file of files) {
    for (const ending of endingsOf(file.normalize())) {
      const others = byEnding.get(ending);
      if (others) others.push(file);
      else byEnding.set(ending, [file]);
    }
  }
  const brokenUp = new Map<string, Set<number>>();
  for (const ending of byEnding.keys()) {
    if (ONE_WORD.test(ending)) continue;
    const word = ending.split(BREAK).at(-1) ?? "";
    brokenUp.set(word, (brokenUp.get(word) ?? new Set<number>()).add(ending.length));
  }
  const digestOf = (file: string): string => createHash("sha256").update(file).digest("hex");
  const byDigest = new Map(tree.changed.map((file) => [digestOf(file), file]));
  const index = { files, changed, byEnding, brokenUp, byDigest };
  indexes.set(tree, index);
  return index;
}

/** The path itself, then what is left as each leading folder is taken off. */
export function endingsOf(path: string): string[] {
  const endings = [path];
  for (let at = path.indexOf("/"); at >= 0; at = path.indexOf("/", at + 1)) {
    endings.push(path.slice(at + 1));
  }
  return endings;
}
