// Checks a user's probe before a search, and names the line of each mistake.

import { configOf, namesOf } from "../code/matches.ts";
import { emptySyntax } from "../code/syntax.ts";
import { InputError, messageOf } from "../model/errors.ts";
import type { Lookup, Matcher, Probe, Variant } from "../model/probe.ts";
import { oneLine, suggest } from "../model/wording.ts";
import { namesAddedBy, PLACES, SURROUNDINGS } from "./lookups.ts";
import { BUILT_IN_DATA, type Data } from "./template.ts";
import { faultsOf } from "./template-check.ts";

type Path = (string | number)[];
type Refuse = (path: Path, problem: string, advice: string) => never;

/** Refuses a probe whose rules do not compile or whose templates name what nothing captures. */
export function validateProbe(probe: Probe, vars: Data["vars"]): void {
  const refuse: Refuse = (path, problem, advice) => {
    throw new InputError(`${probe.locate(...path)}: ${problem}.`, advice);
  };
  for (const [index, variant] of (probe.variants ?? []).entries()) {
    const at = ["variants", index];
    const edits = [
      { edit: variant, path: at },
      ...(variant.edits ?? []).map((edit, n) => ({ edit, path: [...at, "edits", n] })),
    ];
    const captures = capturesOf(variant);
    const data = dataOf(variant, vars);
    const capture = (name: string | undefined, path: Path): void =>
      checkCapture(name, captures, path, refuse);

    checkRule(variant, variant, [...at, "rule"], refuse);
    for (const key of ["find", "hint"] as const) {
      if (/\{\{[\w.]+\}\}/.test(variant[key] ?? "")) {
        const advice = "Move the condition to `with`, or write \\{\\{ for two plain braces.";
        refuse([...at, key], `a variant's own \`${key}\` is not a template`, advice);
      }
    }
    for (const [n, lookup] of (variant.with ?? []).entries()) {
      const above = { ...variant, with: variant.with?.slice(0, n) };
      checkLookup(lookup, above, vars, [...at, "with", n], refuse);
    }
    for (const [n, lookup] of (variant.unless ?? []).entries())
      checkLookup(lookup, variant, vars, [...at, "unless", n], refuse);
    for (const { edit, path } of edits) {
      capture(edit.target, [...path, "target"]);
      for (const key of ["replace", "before", "after"] as const)
        checkTemplate(edit[key], data, [...path, key], refuse);
    }
    for (const key of ["anchors", "written"] as const)
      for (const name of variant[key] ?? []) capture(name, [...at, key]);
    const named = Object.entries(variant.let ?? {});
    for (const [n, [name, template]] of named.entries()) {
      const above = { ...variant, let: Object.fromEntries(named.slice(0, n)) };
      checkTemplate(template, dataOf(above, vars), [...at, "let", name], refuse);
    }
    for (const line of variant.imports ?? []) checkTemplate(line, data, [...at, "imports"], refuse);
    if (variant.defect) checkTemplate(variant.defect, data, [...at, "defect"], refuse);
  }
  // Variants share the probe's `defect`, and each may capture only some of what it names.
  const shared = (probe.variants ?? []).flatMap((variant) => dataOf(variant, vars));
  if (shared.length > 0) checkTemplate(probe.defect, shared, ["defect"], refuse);
}

/** `variant` holds only the `with` lookups that run before this one. */
function checkLookup(
  lookup: Lookup,
  variant: Variant,
  vars: Data["vars"],
  path: Path,
  refuse: Refuse,
): void {
  checkRule(lookup, variant, [...path, "rule"], refuse);
  checkCapture(lookup.in, [...PLACES, ...capturesOf(variant)], [...path, "in"], refuse);
  const texts = {
    find: lookup.find,
    hint: lookup.hint,
    files: lookup.files?.join(" "),
    rule: regexesIn(lookup).join(" "),
  };
  for (const [key, text] of Object.entries(texts))
    checkTemplate(text, dataOf(variant, vars), [...path, key], refuse);
  for (const key of ["files", "elsewhere"] as const) {
    if (lookup[key] && lookup.in !== "commit" && lookup.in !== "tree")
      refuse([...path, key], `\`${key}\` has no effect here`, "Add `in: tree` or `in: commit`.");
  }
}

function checkCapture(name: string | undefined, known: string[], path: Path, refuse: Refuse): void {
  if (name && !known.includes(name))
    refuse(path, `nothing captures "${name}"`, suggest(name, known, "names here"));
}

function capturesOf(variant: Variant): string[] {
  const found = (variant.with ?? []).flatMap(namesAddedBy);
  return [...SURROUNDINGS, ...namesOf(variant), ...found];
}

/** Every name that the variant's templates may use. */
function dataOf(variant: Variant, vars: Data["vars"]): string[] {
  const captures = capturesOf(variant);
  return [
    ...captures,
    ...Object.keys(variant.let ?? {}),
    ...BUILT_IN_DATA,
    ...Object.keys(vars).flatMap((name) => [name, `vars.${name}`]),
    ...captures.flatMap((name) => [`all.${name}`, `fileOf.${name}`]),
  ];
}

/** The `regex` values anywhere in a rule. */
function regexesIn(value: unknown): string[] {
  if (typeof value !== "object" || value === null) return [];
  return Object.entries(value).flatMap(([key, child]) =>
    key === "regex" && typeof child === "string" ? [child] : regexesIn(child),
  );
}

function checkRule(matcher: Matcher, { language }: Variant, path: Path, refuse: Refuse): void {
  if (!matcher.rule) return;
  if (!language) refuse(path, "a `rule` needs the variant's `language`", "Add it, or use `find`.");
  const advice = "Rules are ast-grep's: see https://ast-grep.github.io/reference/rule.html.";
  const untemplated = JSON.stringify(configOf(matcher)).replace(
    /("regex":")((?:[^"\\]|\\.)*)/g,
    (_, key, regex) => key + regex.replace(/\{\{.*?\}\}/g, "x"),
  );
  try {
    emptySyntax(language).root.findAll(JSON.parse(untemplated));
  } catch (error) {
    const cause = oneLine(messageOf(error).split("|->").at(-1) ?? "").replace(/\.$/, "");
    refuse(path, `the rule does not compile: ${cause}`, advice);
  }
  // ast-grep takes a pattern with a bracket missing, and then never matches.
  for (const [, quoted = ""] of untemplated.matchAll(
    /"(?:pattern|context)":("(?:[^"\\]|\\.)*")/g,
  )) {
    const code = (JSON.parse(quoted) as string).replace(/"[^"]*"|'[^'\s]*'|`[^`]*`/g, "");
    const times = (bracket: string): number => code.split(bracket).length;
    if (times("(") !== times(")") || times("{") !== times("}") || times("[") !== times("]")) {
      refuse(path, `the rule does not compile: the brackets of ${quoted} do not pair up`, advice);
    }
  }
}

function checkTemplate(
  template: string | undefined,
  data: string[],
  path: Path,
  refuse: Refuse,
): void {
  const [fault] = faultsOf(template ?? "", data);
  if (fault) refuse(path, fault.problem, fault.advice);
}
