// All that is particular to TypeScript and JavaScript.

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

const FUNCTIONS = [
  "function_declaration",
  "function_expression",
  "generator_function",
  "generator_function_declaration",
  "arrow_function",
  "method_definition",
];

const TYPED = [".ts", ".mts", ".cts", ".tsx"];
const UNTYPED = [".js", ".mjs", ".cjs", ".jsx"];

export const typescript: Language = {
  names: {
    typescript: [...TYPED, ...UNTYPED],
    javascript: [...UNTYPED, ...TYPED],
    tsx: [".tsx", ".jsx"],
  },
  grammars: {
    ".ts": "TypeScript",
    ".mts": "TypeScript",
    ".cts": "TypeScript",
    ".tsx": "Tsx",
    ".js": "JavaScript",
    ".mjs": "JavaScript",
    ".cjs": "JavaScript",
    ".jsx": "JavaScript",
  },
  indent: "  ",
  imports: {
    line: /^import\b|\brequire\(/,
    kinds: ["import_statement"],
    headerKinds: ["hash_bang_line"],
    originOf: (module) =>
      module.startsWith(".") ? "project" : module.startsWith("node:") ? "standard" : "package",
    spaced: false,
  },
  folderStems: ["index"],
  commentLine: SLASH_COMMENT,
  functionKinds: FUNCTIONS,
  namedFunctionKinds: [
    "function_declaration",
    "function_signature",
    "method_definition",
    "method_signature",
  ],
  conditionalKind: /^(if|else|switch|catch|ternary|conditional)_/,
  blockKinds: ["program", "statement_block", "class_body", "switch_case", "switch_default"],
  nameKinds: [
    "identifier",
    "type_identifier",
    "shorthand_property_identifier",
    "shorthand_property_identifier_pattern",
  ],
  stringKinds: ["template_string", "string"],
  comments: (node) => ofKinds(node, ["comment"]),
  binding,
};

function binding(name: SgNode): Binding | null {
  const parent = name.parent();
  if (!parent) return null;
  switch (kindOf(parent)) {
    case "import_specifier":
      return field(parent, "alias") && !isField(name, "alias") ? null : imported(parent);
    case "import_clause":
      return imported(name);
    case "namespace_import":
      return imported(parent);
    case "variable_declarator":
      return isField(name, "name") ? variable(parent, itemOrWhole(parent, parent.parent())) : null;
    case "object_pattern": {
      const declarator = parent.parent();
      // A name beside `...rest` is there to be left out of it.
      if (parent.namedChildren().some((node) => kindOf(node) === "rest_pattern")) return null;
      if (declarator && kindOf(declarator) === "variable_declarator") {
        return variable(
          declarator,
          itemOrWhole(name, itemOrWhole(declarator, declarator.parent())),
        );
      }
      return parameter(name);
    }
    case "function_declaration":
    case "interface_declaration":
    case "type_alias_declaration": {
      const scope = parent.parent();
      const local = scope && isField(name, "name") && kindOf(scope) !== "export_statement";
      return local ? { kind: "function", scope, removable: parent } : null;
    }
    case "required_parameter":
    case "optional_parameter":
      return isField(name, "pattern") ? parameter(name) : null;
    case "formal_parameters":
      return parameter(name);
    case "arrow_function":
    case "catch_clause":
      return isField(name, "parameter")
        ? { kind: "parameter", scope: parent, removable: null }
        : null;
    default:
      return null;
  }
}

function imported(item: SgNode): Binding {
  const statement = closest(item, ["import_statement"]);
  const list = kindOf(item) === "import_specifier" ? item.parent() : null;
  const removable = itemOrWhole(item, list ? itemOrWhole(list, statement) : statement);
  return { kind: "import", scope: rootOf(item), removable };
}

function variable(declarator: SgNode, removable: SgNode | null): Binding | null {
  const scope = declarator.parent()?.parent();
  if (!scope || kindOf(scope) === "export_statement") return null;
  return { kind: "variable", scope, removable };
}

function parameter(name: SgNode): Binding | null {
  // A signature in a type has parameters too, which belong to no function around it.
  const scope = closest(name, ["formal_parameters"])?.parent();
  return scope && FUNCTIONS.includes(kindOf(scope))
    ? { kind: "parameter", scope, removable: null }
    : null;
}
