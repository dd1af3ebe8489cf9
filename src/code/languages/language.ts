// What a language has to supply, and the helpers on syntax trees that the languages share.

import type { SgNode } from "@ast-grep/napi";
import type { LanguageName } from "../../model/probe.ts";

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

/** How a language writes its imports, and how its formatters arrange them. */
export interface Imports {
  /** Matches a trimmed line that starts one. */
  line: RegExp;
  kinds: readonly string[];
  /** Kinds that stay above the first import, as comments do. */
  headerKinds: readonly string[];
  /** Where a module comes from. Imports are grouped by this, in this order. */
  originOf(module: string): Origin;
  /** Whether a blank line sets the groups apart. */
  spaced: boolean;
  /** Whether a run of lines is sorted by name alone, whatever their origins. */
  sortsAcrossOrigins?: boolean;
  /** Whether a line goes below the others of its group. */
  sortsLast?(line: string): boolean;
  /** Where one statement lists many imports: its entries, and `line` written as one of them. */
  listed?(root: SgNode, line: string): { entries: SgNode[]; entry: string } | null;
}

export const ORIGINS = ["standard", "package", "project"] as const;
export type Origin = (typeof ORIGINS)[number];

/** What injection has to know about a programming language. */
export interface Language {
  /** The file endings for each name that a probe may use. Its rules must fit the first. */
  names: Partial<Record<LanguageName, readonly string[]>>;
  /** The ast-grep grammar for each file ending. */
  grammars: Record<string, string>;
  /** The npm package of a grammar that ast-grep does not bring. */
  grammarPackage?: string;
  /** One level of indentation, for a file that shows none. */
  indent: string;
  imports: Imports;
  /** Kinds that have two blank lines around them at the top level, not one. */
  widelySpacedKinds?: readonly string[];
  /** File names, without ending or outer underscores, that stand for their folder's module. */
  folderStems?: readonly string[];
  /** Matches a line of an example in documentation that a test runner executes. */
  docTest?: RegExp;
  /** Matches a condition that only hands an error on. */
  errorCheck?: RegExp;
  /** Matches a trimmed line that is a comment or part of one. */
  commentLine: RegExp;
  functionKinds: readonly string[];
  /** Kinds of the statements and members that declare a function by name. */
  namedFunctionKinds: readonly string[];
  /** Matches the kinds of a conditional and of its arms. */
  conditionalKind: RegExp;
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
  /** For a language whose tests may stand in any source file. */
  inlineTests?: {
    contain(node: SgNode): boolean;
    /** The outermost pieces of test code. */
    under(root: SgNode): SgNode[];
  };
  /** Faults that the grammar lets through. */
  faults?(root: SgNode): number;
  /** A use of the name that is no node of its own, such as one in a format string. */
  usesInText?(name: string, scope: SgNode): boolean;
}

export const SLASH_COMMENT = /^(\/\/|\/\*|\*(\s|\/|$))/;

/** Kinds of statement that can give a name its default. The grammars name them alike. */
export const DEFAULTING_KINDS = ["if_statement", "expression_statement"];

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
