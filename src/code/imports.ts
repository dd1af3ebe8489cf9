import type { SgNode } from "@ast-grep/napi";
import { kindOf, ofKinds } from "./languages/language.ts";
import { rangeOf } from "./matches.ts";
import { leadingStart } from "./removal.ts";
import { indentAt, lineEnd } from "./source.ts";
import { type Draft, type Splice, spliced } from "./splice.ts";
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

const PYTHON_STANDARD =
  /^(abc|asyncio|base64|collections|contextlib|dataclasses|datetime|enum|functools|hashlib|io|itertools|json|logging|math|os|pathlib|random|re|secrets|socket|ssl|subprocess|sys|threading|time|typing|urllib|uuid|warnings)\b/;

/** The module that an import names. */
function moduleOf(line: string): string {
  return /["']([^"']*)/.exec(line)?.[1] ?? line.replace(/^(pub\S* )?\w+ /, "");
}

/** Formatters group imports in this order: the standard library, packages, the project. */
function rankOf(line: string, path: string): number {
  const name = moduleOf(line);
  if (/^(\.|(crate|self|super)::)/.test(name)) return 3;
  if (path.endsWith(".go")) return /^[^/]*\./.test(name) ? 2 : 1;
  if (path.endsWith(".py")) return PYTHON_STANDARD.test(name) ? 1 : 2;
  return /^(node:|(std|core)::|javax?\.)/.test(name) ? 1 : 2;
}

/** Into the first group that has imports of the same origin, or else into a group of its own. */
function among(
  { text, source: { path } }: Draft,
  siblings: readonly SgNode[],
  entry: string,
): Splice {
  const rank = rankOf(entry, path);
  const ranked = (node: SgNode): number => rankOf(node.text(), path);
  const kin = siblings.find((node) => ranked(node) === rank);
  const together = (node: SgNode): boolean => {
    const ends = [node, kin ?? node].map((end) => rangeOf(end).start);
    return !/\n\s*\n/.test(text.slice(Math.min(...ends), Math.max(...ends)));
  };
  // Python puts `import x` above `from x import y`.
  const order = (line: string): string => `${line.startsWith("from ")} ${moduleOf(line)}`;
  const group = kin ? siblings.filter(together) : siblings;
  const previous = group.findLast((node) =>
    kin
      ? (ranked(node) === rank || path.endsWith(".go")) && order(node.text()) < order(entry)
      : ranked(node) < rank,
  );
  const { start, end } = rangeOf(previous ?? kin ?? (siblings[0] as SgNode));
  const indent = indentAt(text, start);
  const at = previous ? lineEnd(text, end - 1) : start - indent.length;
  const gap = !kin && /\.(go|py|rs|java)$/.test(path) ? "\n" : "";
  const line = `${indent}${entry}\n`;
  return { start: at, end: at, text: previous ? gap + line : line + gap };
}

function first(draft: Draft, root: SgNode, line: string): Splice {
  const isPreamble = (node: SgNode): boolean =>
    HEADER.test(kindOf(node)) || /comment/.test(kindOf(node)) || kindOf(node.child(0)) === "string";
  const code = root.namedChildren().find((node) => !isPreamble(node));
  const at = code ? leadingStart(draft, rangeOf(code).start) : draft.text.length;
  const gap = /(function|class|decorated)_definition/.test(kindOf(code)) ? "\n\n" : "\n";
  return { start: at, end: at, text: `${line}\n${gap}` };
}
