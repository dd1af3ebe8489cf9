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
  /** Files by each ending of their path: `b/c.ts` is under `c.ts` and `b/c.ts`. */
  byEnding: Map<string, string[]>;
}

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
  const index = { files, changed, byEnding };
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
