import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import type { SgNode, SgRoot } from "@ast-grep/napi";
import { sumOf } from "../model/lists.ts";

// The latest syntax trees. Each step of an edit asks again for the file before it and after it.

// A tree takes some 40 times the memory of its text.
const KEPT = { least: 2, most: 8, characters: 400_000 };
const COLLECT_AFTER_CHARACTERS = 250_000;

let kept: { grammar: string; text: string; root: SgNode }[] = [];
let uncollected = 0;
let collect: (() => void) | undefined;

export function recall(grammar: string, text: string): SgNode | undefined {
  const found = kept.find((one) => one.grammar === grammar && one.text === text);
  if (found) kept = [found, ...kept.filter((one) => one !== found)];
  return found?.root;
}

export function keep(grammar: string, text: string, tree: SgRoot): SgNode {
  const root = tree.root();
  kept = [{ grammar, text, root }, ...kept].slice(0, KEPT.most);
  while (kept.length > KEPT.least && sumOf(kept, (one) => one.text.length) > KEPT.characters)
    kept.pop();
  uncollected += text.length;
  if (uncollected > COLLECT_AFTER_CHARACTERS) freeTrees();
  return root;
}

/** Only the collector frees a tree, and as it cannot see their size, it lets them pile up. */
function freeTrees(): void {
  if (!collect) {
    setFlagsFromString("--expose-gc");
    collect = runInNewContext("gc") as () => void;
    setFlagsFromString("--no-expose-gc");
  }
  collect();
  uncollected = 0;
}
