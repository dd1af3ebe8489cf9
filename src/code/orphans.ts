// Removes the declarations that an edit left unused, which would point a reviewer at it.

import { kind, type SgNode } from "@ast-grep/napi";
import { groupBy } from "../model/lists.ts";
import { type Binding, closest, DEFAULTING_KINDS } from "./languages/language.ts";
import { rangeOf } from "./matches.ts";
import { removal } from "./removal.ts";
import { type EditedFile, spliced } from "./splice.ts";
import { parseSource, type Syntax } from "./syntax.ts";

interface Unused extends Binding {
  name: string;
  /** Tells this declaration from others of the same name, wherever edits have moved it. */
  key: string;
}

interface Declared {
  binding: Binding;
  /** The offset from which it hides outer declarations of its name. */
  from: number;
}

/** Code that waits, fails, consumes or acts matters even if its value is unused. */
const SIDE_EFFECT = new RegExp(
  [
    /\b(await|yield)\b|<-|\)\?|\b(fetch|spawn|set(Timeout|Interval)|https?\.get)\(/.source,
    /\.(pop|shift|splice|next|take|poll|remove|read|recv|write|lock|acquire)\w*\(/.source,
    /\.(send|post|request|connect|execute|query|start|open|save|insert|update|delete|run)\(/.source,
  ].join("|"),
  "i",
);

/** Removing one declaration may leave another unused. More than this would gut the commit. */
const MOST_REMOVED = 12;

export function namesIn(code: string): string[] {
  return code.match(/[\p{L}_][\p{L}\d_]*/gu) ?? [];
}

/**
 * Removes the imports, variables and private declarations that only `removed` used. Null if one
 * cannot go, such as a parameter: it would point at what is missing. `elsewhere` is what the commit
 * added to its other files, the only code outside this file that can use a name which it declared.
 */
export function withoutOrphans(
  edited: EditedFile,
  removed: string,
  elsewhere = "",
): EditedFile | null {
  const original = edited.source.syntax();
  if (!original) return edited;
  const names = new Set(namesIn(removed));
  let file = edited;
  for (let round = 0; round <= MOST_REMOVED; round++) {
    const unused = unusedIn(parseSource(file.source.path, file.text) as Syntax, names);
    const before = groupBy(unused.length > 0 ? unusedIn(original, names) : [], ({ key }) => key);
    const orphan = unused.find(
      ({ key, name, shared }) =>
        !before.get(key)?.pop() && !(shared && namesIn(elsewhere).includes(name)),
    );
    if (!orphan) return file;
    if (!orphan.removable) return null;

    const code = orphan.removable.text();
    // Removing code that the commit did not write would show in the diff, and point at the defect.
    const own = code.split("\n").every((line) => !line.trim() || file.source.isAddedText(line));
    const { placeholder } = orphan;
    if (orphan.kind !== "import" && !placeholder && !own) return null;
    if (orphan.kind === "variable" && hasSideEffect(orphan.removable)) return null;
    const range = rangeOf(orphan.removable);
    file = spliced(file, [placeholder ? { ...range, text: placeholder } : removal(file, range)]);
    for (const name of namesIn(code)) names.add(name);
  }
  return null;
}

function unusedIn({ language, grammar, root }: Syntax, names: ReadonlySet<string>): Unused[] {
  if (names.size === 0) return [];
  const kinds = language.nameKinds.filter((name) => kind(grammar, name) !== 0);
  const nodes = root.findAll({
    rule: { any: kinds.map((name) => ({ kind: name })), regex: [...names].join("|") },
  });
  const nameOf = language.nameOf ?? ((node: SgNode): string => node.text());
  return [...groupBy(nodes, nameOf)].flatMap(([name, occurrences]) => {
    if (!names.has(name) || name === "_") return [];
    const declared: Declared[] = [];
    const uses: number[] = [];
    const defaults: number[] = [];
    for (const node of occurrences) {
      const binding = language.binding(node);
      if (binding) declared.push({ binding, from: visibleFrom(node, binding) });
      else (onlyDefaults(node) ? defaults : uses).push(rangeOf(node).start);
    }
    return declared
      .filter((own) => !uses.some((at) => reaches(own, at, declared)))
      .filter(({ binding }) => !language.usesInText?.(name, binding.scope))
      .map((own) => ({
        ...own.binding,
        ...(defaults.some((at) => reaches(own, at, declared)) && { removable: null }),
        name,
        key: `${own.binding.kind} ${name}`,
      }));
  });
}

/** Whether a name is there only to be given its own default, as in `if n == 0 { n = 5 }`. */
function onlyDefaults(name: SgNode): boolean {
  const n = name.text();
  const guarded = `if\\b[^\\n;]*\\b${n}\\b[^\\n;]*[{:)]\\s*${n} = [^\\n]*\\s*\\}?`;
  const inline = `${n} (= ${n} (or|\\?\\?|\\|\\|)|\\?\\?=|\\|\\|=) [^\\n]*`;
  const pattern = new RegExp(`^(${guarded}|${inline})$`);
  return DEFAULTING_KINDS.some((around) => pattern.test(closest(name, [around])?.text() ?? ""));
}

/** A variable hides an outer one only after its declaration, whose value may still use that one. */
function visibleFrom(name: SgNode, { kind, scope }: Binding): number {
  const declaration =
    kind === "variable" && name.ancestors().find((node) => node.text().includes("="));
  return declaration && declaration.id() !== scope.id()
    ? rangeOf(declaration).end
    : rangeOf(name).end;
}

/** Whether a use at an offset is in a declaration's scope, and no inner one hides it there. */
function reaches({ binding }: Declared, at: number, all: readonly Declared[]): boolean {
  const outer = rangeOf(binding.scope);
  const hides = (other: Declared): boolean => {
    const { start, end } = rangeOf(other.binding.scope);
    return end - start < outer.end - outer.start && other.from <= at && at < end;
  };
  return outer.start <= at && at < outer.end && !all.some(hides);
}

/** Removing such a variable would be a second defect. A function's body runs only when called. */
function hasSideEffect(declaration: SgNode): boolean {
  const [value = ""] = declaration.text().split(/=>|->|\b(?:func|function|lambda)\b/);
  return SIDE_EFFECT.test(value);
}
