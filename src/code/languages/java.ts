// All that is particular to Java.

import type { SgNode } from "@ast-grep/napi";
import {
  type Binding,
  closest,
  isField,
  kindOf,
  type Language,
  ofKinds,
  rootOf,
  SLASH_COMMENT,
} from "./language.ts";

const FUNCTIONS = ["method_declaration", "constructor_declaration"];
const COMMENTS = ["line_comment", "block_comment"];

export const java: Language = {
  names: { java: [".java"] },
  grammars: { ".java": "java" },
  grammarPackage: "@ast-grep/lang-java",
  indent: "    ",
  imports: {
    line: /^import\b/,
    kinds: ["import_declaration"],
    headerKinds: ["package_declaration"],
    originOf: (module) => (/^javax?\./.test(module) ? "standard" : "package"),
    spaced: true,
  },
  commentLine: SLASH_COMMENT,
  functionKinds: FUNCTIONS,
  namedFunctionKinds: ["method_declaration"],
  conditionalKind: /^(if|switch|catch|ternary)_/,
  blockKinds: [
    "program",
    "block",
    "class_body",
    "constructor_body",
    "switch_block_statement_group",
  ],
  nameKinds: ["identifier", "type_identifier"],
  stringKinds: ["string_literal"],
  comments: (node) => ofKinds(node, COMMENTS),
  binding,
  usesInText: (name, scope) => new RegExp(`\\{@link(plain)? ${name}\\b`).test(scope.text()),
};

const isPrivate = (member: SgNode): boolean => /\bprivate\b/.test(member.child(0)?.text() ?? "");

function binding(name: SgNode): Binding | null {
  const parent = name.parent();
  const outer = parent?.parent();
  if (!parent || !outer || !isField(name, "name")) return null;
  const file = rootOf(name);
  switch (kindOf(parent)) {
    case "scoped_identifier":
      return kindOf(outer) === "import_declaration" && !outer.text().includes("*")
        ? { kind: "import", scope: file, removable: outer }
        : null;
    case "variable_declarator": {
      const removable = outer.fieldChildren("declarator" as never).length > 1 ? parent : outer;
      if (kindOf(outer) === "local_variable_declaration") {
        return { kind: "variable", scope: outer.parent() ?? file, removable };
      }
      return isPrivate(outer) ? { kind: "function", scope: file, removable } : null;
    }
    case "method_declaration":
      return isPrivate(parent) ? { kind: "function", scope: file, removable: parent } : null;
    case "formal_parameter": {
      const scope = closest(name, [...FUNCTIONS, "lambda_expression"]);
      return scope ? { kind: "parameter", scope, removable: null } : null;
    }
    default:
      return null;
  }
}
