import { createRequire } from "node:module";
import { extname } from "node:path";
import { parse, parseAsync, registerDynamicLanguage, type SgNode } from "@ast-grep/napi";
import type { LanguageName } from "../model/probe.ts";
import { go } from "./languages/go.ts";
import { java } from "./languages/java.ts";
import type { Language } from "./languages/language.ts";
import { python } from "./languages/python.ts";
import { rust } from "./languages/rust.ts";
import { typescript } from "./languages/typescript.ts";
import { keep, recall } from "./parse-cache.ts";

/** Each name that a probe may use, and the file ending whose grammar its rules must fit. */
const NAMED: Record<LanguageName, { language: Language; ending: string }> = {
  typescript: { language: typescript, ending: ".ts" },
  javascript: { language: typescript, ending: ".js" },
  tsx: { language: typescript, ending: ".tsx" },
  go: { language: go, ending: ".go" },
  python: { language: python, ending: ".py" },
  rust: { language: rust, ending: ".rs" },
  java: { language: java, ending: ".java" },
};

/** Grammars that come in packages of their own. */
const PACKAGED = ["go", "python", "rust", "java"];
let registered = false;

export interface Syntax {
  language: Language;
  grammar: string;
  root: SgNode;
}

export function languageOf(path: string): Language | undefined {
  const ending = extname(path);
  return Object.values(NAMED).find(({ language }) => language.grammars[ending])?.language;
}

export function endingsOf(name: LanguageName): string[] {
  return name === "tsx" ? [".tsx", ".jsx"] : Object.keys(NAMED[name].language.grammars);
}

/** An empty file of the language, to try a rule on. */
export function emptySyntax(name: LanguageName): Syntax {
  return parseSource(`file${NAMED[name].ending}`, "") as Syntax;
}

/** Null for a file in no known language. */
export function parseSource(path: string, text: string): Syntax | null {
  const kind = grammarOf(path);
  if (!kind) return null;
  const root = recall(kind.grammar, text) ?? keep(kind.grammar, text, parse(kind.grammar, text));
  return { ...kind, root };
}

/** Parses on another thread what `parseSource` is about to be asked for. */
export async function parseAhead(path: string, text: string): Promise<void> {
  const { grammar } = grammarOf(path) ?? {};
  if (grammar && !recall(grammar, text)) keep(grammar, text, await parseAsync(grammar, text));
}

function grammarOf(path: string): Omit<Syntax, "root"> | null {
  const language = languageOf(path);
  const grammar = language?.grammars[extname(path)];
  if (!language || !grammar) return null;
  if (!registered && PACKAGED.includes(grammar)) {
    // Only the first call counts, so it has to name them all.
    const load = createRequire(import.meta.url);
    const grammars = PACKAGED.map((name) => [name, load(`@ast-grep/lang-${name}`)]);
    registerDynamicLanguage(Object.fromEntries(grammars));
    registered = true;
  }
  return { language, grammar };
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
