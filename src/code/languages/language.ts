import type { SgNode } from "@ast-grep/napi";

/** The declaration of a name, as far as removing it is concerned. */
export interface Binding {
  kind: "import" | "variable" | "function" | "parameter";
  /** Where the name can be used. */
  scope: SgNode;
  /** What goes when nothing uses the name; null if it cannot go without a trace. */
  removable: SgNode | null;
  /** Written in its place where it cannot simply go, as Go's `_`. */
  placeholder?: string;
  /** Other files can use it too. */
  shared?: boolean;
}

/** What injection has to know about a programming language. */
export interface Language {
  /** The ast-grep grammar for each file ending. */
  grammars: Record<string, string>;
  /** Matches a trimmed line that is a comment or part of one. */
  commentLine: RegExp;
  functionKinds: readonly string[];
  /** Kinds whose children are statements or members. */
  blockKinds: readonly string[];
  /** Kinds of the nodes that declare or use a name. */
  nameKinds: readonly string[];
  /** Kinds of string literals, whose inner lines are never re-indented. */
  stringKinds: readonly string[];
  /** The name that such a node stands for, where that is not its text; "" for none. */
  nameOf?(node: SgNode): string;
  /** Null if the node is a use of the name, or a declaration that other files may use. */
  binding(name: SgNode): Binding | null;
  /** The comments under a node, with whatever else serves as documentation. */
  comments(node: SgNode): SgNode[];
  /** Whether the node is test code although its file is not a test file. */
  isTest?(node: SgNode): boolean;
  /** Faults that the grammar lets through. */
  faults?(root: SgNode): number;
  /** A use of the name that is no node of its own, such as one in a format string. */
  usesInText?(name: string, scope: SgNode): boolean;
}

export const SLASH_COMMENT = /^(\/\/|\/\*|\*(\s|\/|$))/;

export function kindOf(node: SgNode | null | undefined): string {
  return node ? `${node.kind()}` : "";
}

export function ofKinds(node: SgNode, kinds: readonly string[]): SgNode[] {
  return node.findAll({ rule: { any: kinds.map((kind) => ({ kind })) } });
}

export function closest(node: SgNode, kinds: readonly string[]): SgNode | undefined {
  return node.ancestors().find((ancestor) => kinds.includes(kindOf(ancestor)));
}

export function rootOf(node: SgNode): SgNode {
  return node.getRoot().root();
}

export function field(node: SgNode | null | undefined, name: string): SgNode | null {
  return node?.field(name as never) ?? null;
}

/** Whether the node is its parent's field of that name. */
export function isField(node: SgNode, name: string): boolean {
  return field(node.parent(), name)?.id() === node.id();
}

/** The item itself, or `whole` if the list would be left empty without it. */
export function itemOrWhole(item: SgNode, whole: SgNode | null | undefined): SgNode | null {
  const siblings = item
    .parent()
    ?.namedChildren()
    .filter((node) => !/comment/.test(kindOf(node)));
  return (siblings?.length ?? 0) > 1 ? item : (whole ?? null);
}
