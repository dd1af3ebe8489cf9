// All that is particular to Python.

import type { SgNode } from "@ast-grep/napi";
import {
  type Binding,
  closest,
  isField,
  kindOf,
  type Language,
  ofKinds,
  rootOf,
} from "./language.ts";

const STANDARD_MODULE =
  /^(abc|asyncio|base64|collections|contextlib|dataclasses|datetime|enum|functools|hashlib|io|itertools|json|logging|math|os|pathlib|random|re|secrets|socket|ssl|subprocess|sys|threading|time|typing|urllib|uuid|warnings)\b/;

export const python: Language = {
  names: { python: [".py"] },
  grammars: { ".py": "python" },
  grammarPackage: "@ast-grep/lang-python",
  indent: "    ",
  imports: {
    line: /^(import|from)\b/,
    kinds: ["import_statement", "import_from_statement"],
    headerKinds: ["future_import_statement"],
    originOf: (module) =>
      module.startsWith(".") ? "project" : STANDARD_MODULE.test(module) ? "standard" : "package",
    spaced: true,
    sortsLast: (line) => line.startsWith("from "),
  },
  widelySpacedKinds: ["function_definition", "class_definition", "decorated_definition"],
  folderStems: ["init"],
  docTest: /^\W*>>> /,
  commentLine: /^#/,
  functionKinds: ["function_definition"],
  namedFunctionKinds: ["function_definition"],
  conditionalKind: /^(if|elif|else|match|except|conditional)_/,
  blockKinds: ["module", "block"],
  nameKinds: ["identifier"],
  stringKinds: ["string"],
  comments: (node) => [
    ...ofKinds(node, ["comment"]),
    ...node.findAll({ rule: { kind: "string", inside: { kind: "expression_statement" } } }),
  ],
  nameOf,
  binding,
  faults,
  usesInText,
};

/** An attribute, a keyword and the module in `from x import y` are not uses of a name. */
function nameOf(node: SgNode): string {
  const parent = node.parent();
  const foreign =
    isField(node, "attribute") ||
    (kindOf(parent) === "keyword_argument" && isField(node, "name")) ||
    (parent && kindOf(parent) === "dotted_name" && (node.prev() || isField(parent, "module_name")));
  return foreign ? "" : node.text();
}

function binding(name: SgNode): Binding | null {
  const parent = name.parent();
  const statement = closest(name, ["import_statement", "import_from_statement"]);
  if (!parent) return null;
  if (statement) {
    const item = closest(name, ["aliased_import"]) ?? parent;
    const alone = statement.fieldChildren("name" as never).length === 1;
    return { kind: "import", scope: rootOf(name), removable: alone ? statement : item };
  }
  const owner = closest(name, ["function_definition", "class_definition"]);
  const local = owner && kindOf(owner) === "function_definition" ? owner : null;
  switch (kindOf(parent)) {
    case "assignment":
      if (!isField(name, "left")) return null;
      if (local)
        return isOuter(name, local) ? null : { kind: "variable", scope: local, removable: parent };
      // A class's own names are reached as attributes, which are not followed.
      return !owner && /^(_[^_]|[A-Z][A-Z\d_]+$)/.test(name.text())
        ? { kind: "variable", scope: rootOf(name), removable: parent, shared: true }
        : null;
    case "as_pattern_target":
    case "pattern_list":
      return local && { kind: "variable", scope: local, removable: null };
    case "function_definition":
      return /^_[^_]/.test(name.text()) && kindOf(parent.parent()) === "module"
        ? { kind: "function", scope: rootOf(name), removable: parent, shared: true }
        : null;
    case "default_parameter":
    case "typed_default_parameter":
    case "typed_parameter":
    case "parameters": {
      const declares = !isField(name, "value") && !/^(self|cls)$/.test(name.text());
      return local && declares ? { kind: "parameter", scope: local, removable: null } : null;
    }
    default:
      return null;
  }
}

function isOuter(name: SgNode, owner: SgNode): boolean {
  return new RegExp(`^\\s*(global|nonlocal) .*\\b${name.text()}\\b`, "m").test(owner.text());
}

/** A name in `__all__` or in a quoted annotation. */
function usesInText(name: string, scope: SgNode): boolean {
  const places = [{ kind: "type" }, { kind: "assignment", regex: "^__all__" }];
  const rule = {
    kind: "string",
    regex: `\\b${name}\\b`,
    inside: { any: places, stopBy: "end" as const },
  };
  return scope.find({ rule }) !== null;
}

/** The grammar accepts an empty block and statements that do not line up. */
function faults(root: SgNode): number {
  return ofKinds(root, ["block", "module"]).filter((block) => {
    const starts = block
      .namedChildren()
      .filter((node) => kindOf(node) !== "comment" && node.prev()?.text() !== ";")
      .map((node) => node.range().start.column);
    return new Set(starts).size > 1 || (starts.length === 0 && kindOf(block) === "block");
  }).length;
}
