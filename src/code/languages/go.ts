// All that is particular to Go.

import type { SgNode } from "@ast-grep/napi";
import {
  type Binding,
  closest,
  field,
  isField,
  itemOrWhole,
  kindOf,
  type Language,
  ofKinds,
  rootOf,
  SLASH_COMMENT,
} from "./language.ts";

const FUNCTIONS = ["function_declaration", "method_declaration", "func_literal"];
const CASES = ["expression_case", "default_case", "communication_case", "type_case"];
const SCOPES = [
  "block",
  "if_statement",
  "for_statement",
  "expression_switch_statement",
  "source_file",
  ...CASES,
];

export const go: Language = {
  names: { go: [".go"] },
  grammars: { ".go": "go" },
  grammarPackage: "@ast-grep/lang-go",
  indent: "\t",
  imports: {
    line: /^import\b/,
    kinds: ["import_declaration"],
    headerKinds: ["package_clause"],
    originOf: (module) =>
      module.startsWith(".") ? "project" : /^[^/]*\./.test(module) ? "package" : "standard",
    spaced: true,
    sortsAcrossOrigins: true,
    listed,
  },
  errorCheck: /\berr != nil\b/,
  commentLine: SLASH_COMMENT,
  functionKinds: FUNCTIONS,
  namedFunctionKinds: ["function_declaration", "method_declaration"],
  conditionalKind: /^if_|_case$/,
  blockKinds: ["source_file", "block", "statement_list", ...CASES],
  nameKinds: ["identifier", "package_identifier", "type_identifier", "import_spec"],
  stringKinds: ["raw_string_literal"],
  comments: (node) => ofKinds(node, ["comment"]),
  nameOf,
  binding,
};

function listed(root: SgNode, line: string): { entries: SgNode[]; entry: string } | null {
  const specs = ofKinds(root, ["import_spec"]);
  const entries = specs.filter((spec) => kindOf(spec.parent()) === "import_spec_list");
  return entries.length > 0 ? { entries, entry: line.replace(/^import /, "") } : null;
}

/** An import has no node for its name: that is the alias, or the path's last part. */
function nameOf(node: SgNode): string {
  if (kindOf(node) !== "import_spec") return isNoUse(node) ? "" : node.text();
  const path = (field(node, "path")?.text() ?? "").slice(1, -1).replace(/[/.]v\d+$/, "");
  return field(node, "name")?.text() ?? path.replace(/^.*\/(go-)?/, "");
}

/** An import's alias, or a variable that is only assigned to, which Go refuses as unused. */
function isNoUse(name: SgNode): boolean {
  const parent = name.parent();
  if (!parent) return false;
  const assigned = kindOf(parent.parent()) === "assignment_statement" && isField(parent, "left");
  return assigned || kindOf(parent) === "import_spec";
}

function binding(name: SgNode): Binding | null {
  if (kindOf(name) === "import_spec") {
    const whole = closest(name, ["import_declaration"]);
    return { kind: "import", scope: rootOf(name), removable: itemOrWhole(name, whole) };
  }
  const parent = name.parent();
  const scope = closest(name, SCOPES);
  if (!parent || !scope || kindOf(name) !== "identifier") return null;
  const shared = kindOf(scope) === "source_file";
  if (shared && /^\p{Lu}/u.test(name.text())) return null;
  switch (kindOf(parent)) {
    case "expression_list":
      return isField(parent, "left") ? shortVariable(name, parent, scope) : null;
    case "var_spec":
    case "const_spec": {
      const whole = closest(parent, ["var_declaration", "const_declaration"]);
      // A member of an enumeration stands there whether it is used or not.
      const member =
        /^const \(/.test(whole?.text() ?? "") && (field(parent, "type") || !field(parent, "value"));
      if (member || /\biota\b/.test(parent.text())) return null;
      const alone = parent.fieldChildren("name" as never).length === 1 && !isAssigned(name, scope);
      return {
        kind: "variable",
        scope,
        shared,
        removable: alone ? itemOrWhole(parent, whole) : null,
      };
    }
    case "function_declaration":
      return { kind: "function", scope, shared, removable: null };
    case "parameter_declaration": {
      const list = parent.parent();
      const owner = list?.parent();
      const input = list && isField(list, "parameters") && FUNCTIONS.includes(kindOf(owner));
      // A context is taken by convention, used or not.
      if (!owner || !input || field(parent, "type")?.text() === "context.Context") return null;
      return { kind: "parameter", scope: owner, removable: null };
    }
    default:
      return null;
  }
}

function shortVariable(name: SgNode, list: SgNode, scope: SgNode): Binding | null {
  const statement = list.parent();
  if (!/^(short_var_declaration|range_clause)$/.test(kindOf(statement))) return null;
  const variable = { kind: "variable", scope, removable: null } as const;
  if (isAssigned(name, scope)) return variable;
  const others = list
    .namedChildren()
    .filter((node) => node.id() !== name.id() && node.text() !== "_");
  if (others.length === 0) {
    const alone = go.blockKinds.includes(kindOf(statement?.parent()));
    return alone ? { ...variable, removable: statement } : variable;
  }
  // `:=` needs one new name on its left.
  const earlier = scope.text().slice(0, list.range().start.index - scope.range().start.index);
  const header = closest(name, FUNCTIONS)?.text().split("{\n")[0] ?? "";
  const isNew = (node: SgNode): boolean =>
    !new RegExp(`\\b${node.text()}\\b`).test(header + earlier);
  return kindOf(statement) === "range_clause" || others.some(isNew)
    ? { ...variable, removable: name, placeholder: "_" }
    : variable;
}

/** An assignment would be left without its variable. */
function isAssigned(name: SgNode, scope: SgNode): boolean {
  return scope.findAll({ rule: { kind: "identifier", regex: `^${name.text()}$` } }).some(isNoUse);
}
