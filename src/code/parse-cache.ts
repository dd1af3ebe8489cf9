import type { SgNode, SgRoot } from "@ast-grep/napi";
import { sumOf } from "../model/lists.ts";
import { expectGarbage } from "../system/memory.ts";

// The latest syntax trees. Each step of an edit asks again for the file before it and after it.

const KEPT = { least: 2, most: 8, characters: 400_000 };
const TREE_BYTES_A_CHARACTER = 40;

let kept: { grammar: string; text: string; root: SgNode }[] = [];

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
  expectGarbage(TREE_BYTES_A_CHARACTER * text.length);
  return root;
}
