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
const SCOPES = ["block", "if_statement", "for_statement", "source_file"];

export const go: Language = {
  grammars: { ".go": "go" },
  commentLine: SLASH_COMMENT,
  functionKinds: FUNCTIONS,
  blockKinds: [
    "source_file",
    "block",
    "statement_list",
    "expression_case",
    "default_case",
    "communication_case",
  ],
  nameKinds: ["identifier", "package_identifier", "type_identifier", "import_spec"],
  stringKinds: ["raw_string_literal"],
  comments: (node) => ofKinds(node, ["comment"]),
  nameOf,
  binding,
};

/** An import has no node for its name: that is the alias, or the path's last part. */
function nameOf(node: SgNode): string {
  if (kindOf(node) !== "import_spec")
    return kindOf(node.parent()) === "import_spec" ? "" : node.text();
  const path = (field(node, "path")?.text() ?? "").slice(1, -1).replace(/[/.]v\d+$/, "");
  return field(node, "name")?.text() ?? path.replace(/^.*\/(go-)?/, "");
}

function binding(name: SgNode): Binding | null {
  if (kindOf(name) === "import_spec") {
    const whole = closest(name, ["import_declaration"]);
    return { kind: "import", scope: rootOf(name), removable: itemOrWhole(name, whole) };
  }
  const parent = name.parent();
  const scope = closest(name, SCOPES);
  if (!parent || !scope || kindOf(name) !== "identifier") return null;
  switch (kindOf(parent)) {
    case "expression_list": {
      const statement = parent.parent();
      if (
        !isField(parent, "left") ||
        !/^(short_var_declaration|range_clause)$/.test(kindOf(statement))
      )
        return null;
      const others = parent
        .namedChildren()
        .some((node) => node.id() !== name.id() && node.text() !== "_");
      if (others) return { kind: "variable", scope, removable: name, placeholder: "_" };
      const alone = go.blockKinds.includes(kindOf(statement?.parent()));
      return { kind: "variable", scope, removable: alone ? statement : null };
    }
    case "var_spec":
    case "const_spec": {
      const whole = closest(parent, ["var_declaration", "const_declaration"]);
      // Another file of the package may use a top-level name.
      const removable = kindOf(scope) === "source_file" ? null : itemOrWhole(parent, whole);
      return /^\p{Lu}/u.test(name.text()) ? null : { kind: "variable", scope, removable };
    }
    case "function_declaration":
      return /^\p{Lu}/u.test(name.text()) ? null : { kind: "function", scope, removable: null };
    case "parameter_declaration": {
      const owner = closest(name, FUNCTIONS);
      const list = parent.parent();
      const input = owner && list && isField(list, "parameters");
      return input ? { kind: "parameter", scope: owner, removable: null } : null;
    }
    default:
      return null;
  }
}
