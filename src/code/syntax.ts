// Parses source text with ast-grep, and says whether an edit broke it.

import { hash } from "node:crypto";
import { createRequire } from "node:module";
import { extname } from "node:path";
import { parse, registerDynamicLanguage, type SgNode } from "@ast-grep/napi";
import type { LanguageName } from "../model/probe.ts";
import { Cache } from "../system/cache.ts";
import { ALL_LANGUAGES } from "./languages/all.ts";
import type { Language } from "./languages/language.ts";

export interface Syntax {
  language: Language;
  grammar: string;
  root: SgNode;
}

/** Each step of an edit asks again for the file before it and after it. Sizes are in characters. */
const latest = new Cache<Syntax>(200_000);
/** A small file counts as this large, which bounds the number of trees too. */
const LEAST_SIZE = 5000;

/**
 * A tree takes this much native memory, which V8 cannot see, so it would let dead trees pile up.
 * It does count a buffer that lives as long as the tree, and one that is never written takes no RAM.
 */
const TREE_BYTES_A_CHARACTER = 50;
const standIns = new WeakMap<SgNode, ArrayBuffer>();

let registered = false;

export function languageOf(path: string): Language | undefined {
  const ending = extname(path);
  return ALL_LANGUAGES.find(({ grammars }) => grammars[ending]);
}

/** The files that a probe's `language` stands for. */
export function endingsOf(name: LanguageName): readonly string[] {
  return ALL_LANGUAGES.flatMap(({ names }) => names[name] ?? []);
}

/** An empty file of the language, to try a rule on. */
export function emptySyntax(name: LanguageName): Syntax {
  return parseSource(`file${endingsOf(name)[0]}`, "") as Syntax;
}

/** Null for a file in no known language. */
export function parseSource(path: string, text: string): Syntax | null {
  const language = languageOf(path);
  const grammar = language?.grammars[extname(path)];
  if (!language || !grammar) return null;
  const key = hash("sha1", grammar + text);
  const known = latest.get(key);
  if (known) return known;
  if (language.grammarPackage) registerGrammars();
  const root = parse(grammar, text).root();
  const bytes = TREE_BYTES_A_CHARACTER * text.length;
  // Only a resizable buffer is sure to get fresh pages, which need no zeroing.
  standIns.set(root, Reflect.construct(ArrayBuffer, [bytes, { maxByteLength: bytes }]));
  return latest.set(key, { language, grammar, root }, Math.max(text.length, LEAST_SIZE));
}

/** Only the first registration in a process counts, so it has to name every grammar. */
function registerGrammars(): void {
  if (registered) return;
  const load = createRequire(import.meta.url);
  const packaged = ALL_LANGUAGES.flatMap(({ grammars, grammarPackage }) =>
    grammarPackage ? Object.values(grammars).map((name) => [name, load(grammarPackage)]) : [],
  );
  registerDynamicLanguage(Object.fromEntries(packaged));
  registered = true;
}

/** How many syntax errors the grammar sees. A missing token is an empty node, not an ERROR. */
export function faultsIn({ language, root }: Syntax): number {
  const broken = root.findAll({ rule: { any: [{ kind: "ERROR" }, { regex: "^$" }] } });
  return broken.length + (language.faults?.(root) ?? 0);
}

/** Whether an edit left a file parsing no worse than it did. Grammars lag behind their languages. */
export function stillParses(path: string, before: string | null, after: string | null): boolean {
  if (after === null) return true;
  if (extname(path) === ".json") return isJson(after) || !isJson(before ?? "0");
  const edited = parseSource(path, after);
  const faults = edited ? faultsIn(edited) : 0;
  return faults === 0 || faults <= faultsIn(parseSource(path, before ?? "") as Syntax);
}

function isJson(text: string): boolean {
  try {
    return JSON.parse(text) !== undefined;
  } catch {
    return false;
  }
}
