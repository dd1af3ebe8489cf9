// All that is particular to Rust.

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

export const rust: Language = {
  names: { rust: [".rs"] },
  grammars: { ".rs": "rust" },
  grammarPackage: "@ast-grep/lang-rust",
  indent: "    ",
  imports: {
    line: /^(pub )?use\b/,
    kinds: ["use_declaration"],
    headerKinds: ["inner_attribute_item"],
    originOf(module) {
      if (/^(crate|self|super)::/.test(module)) return "project";
      return /^(std|core)::/.test(module) ? "standard" : "package";
    },
    spaced: true,
  },
  folderStems: ["mod", "lib"],
  docTest: /^\W*assert(_eq|_ne)?!/,
  commentLine: SLASH_COMMENT,
  functionKinds: ["function_item"],
  namedFunctionKinds: ["function_item", "function_signature_item"],
  conditionalKind: /^(if|else|match)_/,
  blockKinds: ["source_file", "block", "declaration_list"],
  nameKinds: ["identifier", "type_identifier", "shorthand_field_identifier"],
  stringKinds: ["string_literal", "raw_string_literal"],
  comments: (node) => ofKinds(node, ["line_comment", "block_comment"]),
  binding,
  inlineTests: { contain: isTest, under: testsUnder },
  usesInText: (name, scope) => new RegExp(`\\{${name}[:}]`).test(scope.text()),
};

function isTest(node: SgNode): boolean {
  return [node, ...node.ancestors()].some(hasTestAttribute);
}

function testsUnder(block: SgNode | null): SgNode[] {
  return (block?.namedChildren() ?? []).flatMap((item) => {
    if (/attribute|comment/.test(kindOf(item))) return [];
    if (isTest(item)) return [item];
    return kindOf(item) === "function_item" ? [] : testsUnder(field(item, "body"));
  });
}

function hasTestAttribute(item: SgNode): boolean {
  for (
    let node = item.prev();
    node && /attribute_item|comment/.test(kindOf(node));
    node = node.prev()
  ) {
    if (/^#\[(\w+::)?test\b|^#\[cfg\((all\()?test\b/.test(node.text())) return true;
  }
  return false;
}

const isPublic = (item: SgNode): boolean => kindOf(item.child(0)) === "visibility_modifier";

function binding(name: SgNode): Binding | null {
  const parent = name.parent();
  if (!parent) return null;
  const use = closest(name, ["use_declaration"]);
  if (use) return isPublic(use) ? null : imported(name, use);
  switch (kindOf(parent)) {
    case "let_declaration": {
      const scope = parent.parent();
      return scope && isField(name, "pattern")
        ? { kind: "variable", scope, removable: parent }
        : null;
    }
    case "tuple_struct_pattern":
    case "tuple_pattern": {
      const scope = closest(name, ["match_arm", "if_expression", "for_expression", "block"]);
      const declares = scope && !isField(name, "type") && /^[a-z]/.test(name.text());
      return declares ? { kind: "variable", scope, removable: name, placeholder: "_" } : null;
    }
    case "function_item":
    case "const_item":
      return isField(name, "name") && !isPublic(parent) && kindOf(parent.parent()) === "source_file"
        ? { kind: "function", scope: rootOf(name), removable: parent }
        : null;
    case "parameter": {
      const scope = closest(name, ["function_item", "closure_expression"]);
      return scope && isField(name, "pattern")
        ? { kind: "parameter", scope, removable: null }
        : null;
    }
    default:
      return null;
  }
}

function imported(name: SgNode, use: SgNode): Binding | null {
  const last = isField(name, "name") || isField(name, "alias");
  let item = last ? (name.parent() as SgNode) : name;
  if (!/^use_(list|declaration)$/.test(kindOf(item.parent()))) return null;
  // Climb out of each list that the item is alone in.
  while (kindOf(item.parent()) === "use_list" && !itemOrWhole(item, null)) {
    item = item.parent()?.parent() ?? use;
  }
  const removable = kindOf(item.parent()) === "use_list" ? item : use;
  return { kind: "import", scope: use.parent() ?? rootOf(name), removable };
}
