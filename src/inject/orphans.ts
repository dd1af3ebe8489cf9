import { kind, type SgNode } from "@ast-grep/napi";
import { groupBy } from "../model/lists.ts";
import { type Draft, spliced } from "./draft.ts";
import type { Binding } from "./languages/language.ts";
import { rangeOf } from "./matches.ts";
import { removal } from "./removal.ts";
import { parseSource, type Syntax } from "./syntax.ts";

interface Unused extends Binding {
  name: string;
  /** Tells this declaration from others of the same name, wherever edits have moved it. */
  key: string;
}

/** An orphan may orphan another; a longer chain than this would gut the commit. */
const MOST_REMOVED = 12;

export function namesIn(code: string): string[] {
  return code.match(/[\p{L}_][\p{L}\d_]*/gu) ?? [];
}

/**
 * Removes the imports, variables and private declarations that only `removed` used. Null if one
 * cannot go, such as a parameter: it would point at what is missing.
 */
export function withoutOrphans(edited: Draft, removed: string): Draft | null {
  const original = edited.source.syntax();
  if (!original) return edited;
  const names = new Set(namesIn(removed));
  let draft = edited;
  for (let round = 0; round <= MOST_REMOVED; round++) {
    const unused = unusedIn(parseSource(draft.source.path, draft.text) as Syntax, names);
    const before = groupBy(unused.length > 0 ? unusedIn(original, names) : [], ({ key }) => key);
    const orphan = unused.find(({ key }) => !before.get(key)?.pop());
    if (!orphan) return draft;
    if (!orphan.removable) return null;

    const code = orphan.removable.text();
    // Older code, once removed, would show in the diff and say what is missing.
    const own = code.split("\n").every((line) => !line.trim() || draft.source.isAddedText(line));
    if (orphan.kind === "function" && !own) return null;
    const range = rangeOf(orphan.removable);
    const { placeholder } = orphan;
    draft = spliced(draft, [placeholder ? { ...range, text: placeholder } : removal(draft, range)]);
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
    const found = occurrences.map((node) => ({
      at: rangeOf(node).start,
      binding: language.binding(node),
    }));
    return found.flatMap(({ at, binding }) => {
      if (!binding || language.usesInText?.(name, binding.scope)) return [];
      const { start, end } = rangeOf(binding.scope);
      const used = found.some(
        (use) => !use.binding && start <= use.at && use.at < end && use.at !== at,
      );
      return used ? [] : [{ ...binding, name, key: `${binding.kind} ${name}` }];
    });
  });
}
