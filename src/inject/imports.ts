import type { SgNode } from "@ast-grep/napi";
import { type Draft, type Splice, spliced } from "./draft.ts";
import { kindOf, ofKinds } from "./languages/language.ts";
import { rangeOf } from "./matches.ts";
import { leadingStart } from "./removal.ts";
import { indentAt, lineEnd } from "./source.ts";
import { parseSource } from "./syntax.ts";

const IMPORT = /^(import_(from_)?statement|import_declaration|use_declaration)$/;
const HEADER =
  /^(package_(clause|declaration)|future_import_statement|hash_bang_line|inner_attribute_item)$/;

/** Adds an import line, such as `import "fmt"`, in its sorted place, unless the file has it. */
export function withImport(draft: Draft, line: string): Draft {
  const root = parseSource(draft.source.path, draft.text)?.root;
  if (!root) return draft;
  const statements = root.namedChildren().filter((node) => IMPORT.test(kindOf(node)));
  const specs = draft.source.path.endsWith(".go") ? ofKinds(root, ["import_spec"]) : [];
  const grouped = specs.filter((spec) => kindOf(spec.parent()) === "import_spec_list");
  const [siblings, entry] =
    grouped.length > 0 ? [grouped, line.replace(/^import /, "")] : [statements, line];
  if (siblings.some((node) => plain(node.text()) === plain(entry))) return draft;
  return spliced(draft, [
    siblings.length > 0 ? among(draft, siblings, entry) : first(draft, root, line),
  ]);
}

const plain = (code: string): string => code.replace(/["';\s]/g, "");

/** Into the group of imports whose lines are most like the new one. */
function among({ text }: Draft, siblings: readonly SgNode[], entry: string): Splice {
  const likeness = (node: SgNode): number =>
    [...node.text()].findIndex((character, index) => character !== entry[index]);
  const nearest = siblings.reduce((best, node) => (likeness(node) > likeness(best) ? node : best));
  const sameGroup = (node: SgNode): boolean => {
    const ends = [rangeOf(node).start, rangeOf(nearest).start];
    return !/\n\s*\n/.test(text.slice(Math.min(...ends), Math.max(...ends)));
  };
  const group = siblings.filter(sameGroup);
  const previous = group.findLast((node) => node.text() < entry);
  const { start, end } = rangeOf(previous ?? (group[0] as SgNode));
  const indent = indentAt(text, start);
  const at = previous ? lineEnd(text, end - 1) : start - indent.length;
  return { start: at, end: at, text: `${indent}${entry}\n` };
}

function first(draft: Draft, root: SgNode, line: string): Splice {
  const isPreamble = (node: SgNode): boolean =>
    HEADER.test(kindOf(node)) || /comment/.test(kindOf(node)) || kindOf(node.child(0)) === "string";
  const code = root.namedChildren().find((node) => !isPreamble(node));
  const at = code ? leadingStart(draft, rangeOf(code).start) : draft.text.length;
  const gap = /(function|class|decorated)_definition/.test(kindOf(code)) ? "\n\n" : "\n";
  return { start: at, end: at, text: `${line}\n${gap}` };
}
