import type { Finding } from "../../model/finding.ts";
import { placesIn } from "../citations.ts";
import { findingAt, type Place, placeAt, printedPath, resolvePath } from "../locations.ts";
import { kindOfTitle } from "../prose/titles.ts";
import { type Reading, readAs, withRule } from "../reading.ts";
import type { ReviewedTree } from "../tree.ts";
import { isObject, type JsonObject } from "./json-access.ts";

// Keys are compared in lower case and without `_`, `-` and spaces.
const keys = (list: string): string[] => list.trim().split(/\s+/);
const FILE = keys(`file path filepath filename relevantfile absolutefilepath relativepath uri
  sourcefile файл`);
const START = keys(`startline linestart fromline beginline line linenumber lineno linenum lines
  linenumbers linerange row start begin строка`);
const END = keys("endline lineend toline endlinenumber end line");
const WHERE = keys(`location locations codelocation loc where at position pos posn range region
  positions span labels место`);
const TEXT = keys(`title issueheader headline summary message msg issue problem finding bug
  description desc body comment reviewcomment text content issuecontent detail details explanation
  reason reasoning rationale why impact scenario failurescenario exploitscenario note suggestion
  recommendation fix suggestedfix remediation заголовок проблема описание сообщение исправление`);
const RULE = keys("ruleid rule checkid checkname testid fromlinter code");
const GRADE = keys("severity priority level confidence category type kind");
const LISTS = keys("results diagnostics annotations items reviews reviewcomments messages");
const QUOTED = /code|snippet|diff|hunk|patch|excerpt|quote|source|context|author/;
const DEEPEST = 8;

interface Walk {
  tree: ReviewedTree;
  findings: Finding[];
  /** A list of findings was there, even if empty. */
  listed: boolean;
  /** Something in a list of findings was not understood. */
  puzzled: boolean;
  /** Objects elsewhere were not understood, and they could be the findings. */
  passedOver: boolean;
}

interface Scope {
  file: string | null;
  /** Whether a key above says that these are findings. */
  inList: boolean;
  depth: number;
}

/** Reads JSON in a shape of the charter's own, by the usual spellings of its keys. */
export function readGenericJson(value: unknown, tree: ReviewedTree): Reading | null {
  const listed = Array.isArray(value) && value.length === 0;
  const walk: Walk = { tree, findings: [], listed, puzzled: false, passedOver: false };
  visit(value, { file: null, inList: false, depth: 0 }, walk);
  const understood = walk.findings.length > 0 || (walk.listed && !walk.passedOver);
  return understood && !walk.puzzled ? readAs("json", walk.findings) : null;
}

function visit(value: unknown, scope: Scope, walk: Walk): void {
  if (scope.depth > DEEPEST) walk.puzzled = true;
  else if (Array.isArray(value)) {
    walk.listed ||= scope.inList;
    for (const entry of value) visitEntry(entry, { ...scope, depth: scope.depth + 1 }, walk);
  } else if (isObject(value)) visitObject(value, scope, walk);
}

function visitEntry(entry: unknown, scope: Scope, walk: Walk): void {
  if (typeof entry === "string") {
    const finding = findingAt(placesIn(entry, walk.tree, scope.file), entry);
    if (scope.inList || finding.line !== null) walk.findings.push(finding);
    return;
  }
  const [count, listed] = [walk.findings.length, walk.listed];
  walk.listed = false;
  visit(entry, scope, walk);
  if (walk.findings.length === count && !walk.listed && !isPraise(entry)) {
    walk[scope.inList ? "puzzled" : "passedOver"] = true;
  }
  walk.listed ||= listed;
}

function visitObject(object: JsonObject, scope: Scope, walk: Walk): void {
  const fields = fieldsOf(object);
  const places = placesOf(fields, scope.file, walk.tree, 0);
  const hasLine = places.some(({ line }) => line !== null);
  const texts = TEXT.flatMap((key) => stringsOf(fields.get(key)));
  const lists = Object.entries(object).filter(
    ([key, inner]) => isList(key) && Array.isArray(inner),
  );
  // A finding may list its "suggestions"; a group has little to say beyond a summary.
  const graded = GRADE.some((key) => fields.has(key));
  const isGroup = lists.some(([key]) => !/^(?:sugg|recomm|notes)/i.test(key) || !graded);
  const worded = texts.length > 0 && (scope.inList || graded || places.length > 0);
  const titled = scope.depth === 1 && texts.length > 1;

  if (hasLine || (!isGroup && (worded || titled) && (scope.depth > 0 || places.length > 0))) {
    if (isPraise(object)) walk.listed = true;
    else addFinding(fields, places, texts, walk);
    return;
  }
  for (const [key, inner] of Object.entries(object)) {
    if (inner === null) walk.listed ||= /^(?:findings|issues|comments)$/i.test(key);
    if (inner === null || typeof inner !== "object") continue;
    const named = /[./]/.test(key) ? resolvePath(key, walk.tree) : null;
    const kind = kindOfTitle(spaced(key));
    if (
      named === null &&
      (kind === "fine" || (kind === "summary" && scope.depth === 0 && Array.isArray(inner)))
    )
      continue;
    const file = named ?? places[0]?.file ?? scope.file;
    const inList = named !== null || isList(key) || (scope.inList && !Array.isArray(inner));
    const grouped = scope.inList && !/^(?:files?|tags|labels|references)/i.test(key);
    visit(inner, { file, inList: inList || grouped, depth: scope.depth + 1 }, walk);
  }
}

function addFinding(fields: Fields, places: Place[], texts: string[], walk: Walk): void {
  const message = [...new Set([...texts, ...otherTexts(fields)])].join("\n");
  if (message === "") return;
  const rule = RULE.map((key) => fields.get(key)).find(
    (id): id is string => typeof id === "string" && /^[\w@./()-]{1,80}$/.test(id),
  );
  const hasLine = places.some(({ line }) => line !== null);
  const cited = hasLine ? [] : placesIn(message, walk.tree, places[0]?.file ?? null);
  walk.findings.push(findingAt([...places, ...cited], withRule(message, rule)));
}

/** Under keys that are not known, a sentence is taken to be part of the message. */
function otherTexts(fields: Fields): string[] {
  const nested = [...fields.values()].filter(isObject).map(fieldsOf);
  return [
    ...nested.flatMap((inner) => stringsOf(inner.get("message"))),
    ...[...fields]
      .filter(
        ([key]) =>
          ![FILE, WHERE, START, GRADE].some((known) => known.includes(key)) && !QUOTED.test(key),
      )
      .flatMap(([, value]) => stringsOf(value).filter((text) => text.includes(" "))),
  ];
}

type Fields = Map<string, unknown>;

function fieldsOf(object: JsonObject): Fields {
  return new Map(
    Object.entries(object).map(([key, value]) => [key.toLowerCase().replace(/[_\- ]/g, ""), value]),
  );
}

function stringsOf(value: unknown): string[] {
  const values: unknown[] = Array.isArray(value) ? value : [value];
  return values.filter((each): each is string => typeof each === "string" && each.trim() !== "");
}

export function spaced(key: string): string {
  return key.replace(/_|(?<=[a-z])(?=[A-Z])/g, " ");
}

function isList(key: string): boolean {
  // "errors" without a place are how services report their own failure.
  if (/^errors?$/i.test(key)) return false;
  const plain = key.toLowerCase().replaceAll("_", "");
  return LISTS.includes(plain) || kindOfTitle(spaced(key)) === "problems";
}

function isPraise(value: unknown): boolean {
  if (!isObject(value)) return false;
  return ["type", "kind", "severity", "category", "status"].some((key) =>
    stringsOf(value[key]).some((grade) =>
      /^(?:praise|positive|strength|pass(?:ed)?|ok)$/i.test(grade),
    ),
  );
}

function placesOf(
  fields: Fields,
  around: string | null,
  tree: ReviewedTree,
  depth: number,
): Place[] {
  const [name] = FILE.flatMap((key) => stringsOf(fields.get(key)));
  const own = name === undefined ? [] : placesNamed(name, tree);
  const file = own[0]?.file ?? around;
  const inner = [...WHERE, ...FILE].flatMap((key) => {
    const value = depth < 3 ? fields.get(key) : undefined;
    return (Array.isArray(value) ? value : [value]).flatMap((each: unknown): Place[] => {
      if (isObject(each)) return placesOf(fieldsOf(each), file, tree, depth + 1);
      return typeof each === "string" && WHERE.includes(key) ? placesIn(each, tree, file) : [];
    });
  });
  const subject = file ?? inner[0]?.file ?? (tree.changed.length === 1 ? tree.changed[0] : null);
  return [...own, ...(subject ? linesOf(fields, subject, tree) : []), ...inner];
}

/** A file's field may hold its line as well. */
function placesNamed(name: string, tree: ReviewedTree): Place[] {
  const cited = /[:#]L?\d/.test(name) ? placesIn(name, tree) : [];
  return cited.length > 0 ? cited : [placeAt(resolvePath(name, tree) ?? printedPath(name, tree))];
}

function linesOf(fields: Fields, file: string, tree: ReviewedTree): Place[] {
  const first = (names: string[]): unknown =>
    names.map((key) => fields.get(key)).find((value) => value !== undefined && value !== null);
  const numberOf = (value: unknown): unknown =>
    isObject(value) ? (value.line ?? value.row) : value;
  const start = first(START);
  if (Array.isArray(start)) {
    // Two numbers are a range, and more are a list.
    if (start.length === 2) return [placeAt(file, start[0], start[1])];
    return start.map((line) => placeAt(file, line));
  }
  if (typeof start === "string" && /\D/.test(start)) {
    return placesIn(`line ${start}`, tree, file).filter(({ line }) => line !== null);
  }
  if (isObject(start) && numberOf(start) === undefined) {
    return [
      placeAt(
        file,
        numberOf(start.start ?? start.begin ?? start.from),
        numberOf(start.end ?? start.to),
      ),
    ];
  }
  return start === undefined ? [] : [placeAt(file, numberOf(start), numberOf(first(END)))];
}
