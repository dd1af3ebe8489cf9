// Reads JSON in a shape of a charter's or a tool's own, by the usual spellings of its keys.

import type { Finding } from "../../model/finding.ts";
import { placesIn } from "../citations.ts";
import { findingAt, type Place, placeAt, printedPath, resolvePath } from "../locations.ts";
import { standingUnder } from "../prose/titles.ts";
import { type Reading, readAs, toolFinding } from "../reading.ts";
import type { ReviewedTree } from "../tree.ts";
import { isObject, type JsonObject, textAt, valueAt } from "./json-access.ts";

// Keys are compared in lower case and without `_`, `-` and spaces.
const keys = (list: string): string[] => list.trim().split(/\s+/);
const FILE = keys(`file path filepath filename relevantfile absolutefilepath relativepath uri
  sourcefile файл`);
const START = keys(`startline linestart fromline beginline line linenumber lineno linenum lines
  linenumbers linerange row start begin строка`);
const END = keys("endline lineend toline endlinenumber endlocation end line");
const WHERE = keys(`location locations additionallocations relatedlocations codelocation loc where
  at position pos posn range region positions span labels место`);
const TEXT = keys(`title issueheader headline summary message msg issue problem finding bug
  description desc body comment reviewcomment text content issuecontent detail details explanation
  reason reasoning rationale why impact scenario failurescenario exploitscenario note suggestion
  recommendation fix suggestedfix remediation заголовок проблема описание сообщение исправление`);
const RULE = keys("ruleid rule checkid checkname testid fromlinter code");
const OF_A_TOOL = keys("checkid checkname testid fromlinter messageid column labels endlocation");
const GRADE = keys("severity priority level confidence category type kind");
const LIST =
  /(?:results|diagnostics|annotations|items|reviews|messages|issues|problems|findings|bugs|defects|concerns|warnings|violations|vulnerabilities|comments|suggestions|recommendations|nits|blockers|^(?:critical|major|minor|high|medium|low))$/i;
const QUOTED = /code|snippet|diff|hunk|patch|excerpt|quote|source|context|author|output/;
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
  /** Whether a key above clears them: "strengths". */
  cleared: boolean;
  depth: number;
}

export function readGenericJson(value: unknown, tree: ReviewedTree): Reading | null {
  // rdjson leaves an empty list out, so a clean result may hold only the tool's name.
  const bareRdjson = textAt(value, "source", "name") && Object.keys(value ?? {}).length <= 2;
  const listed = Array.isArray(value) ? value.length === 0 : Boolean(bareRdjson);
  const walk: Walk = { tree, findings: [], listed, puzzled: false, passedOver: false };
  visit(value, { file: null, inList: false, cleared: false, depth: 0 }, walk);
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
    if (scope.inList || finding.line !== null) add(finding, scope.cleared, walk);
    return;
  }
  const [count, listed] = [walk.findings.length, walk.listed];
  walk.listed = false;
  visit(entry, scope, walk);
  if (walk.findings.length === count && !walk.listed && !scope.cleared && !isPraise(entry)) {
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
    ([key, inner]) => LIST.test(key) && Array.isArray(inner),
  );
  // A finding may list its "suggestions"; a group has little to say beyond a summary.
  const graded = GRADE.some((key) => fields.has(key));
  const isGroup = lists.some(([key]) => !/^(?:sugg|recomm|notes)/i.test(key) || !graded);
  const worded = texts.length > 0 && (scope.inList || graded || places.length > 0);
  const titled = scope.depth === 1 && texts.length > 1;

  if (hasLine || (!isGroup && (worded || titled) && (scope.depth > 0 || places.length > 0))) {
    const finding = findingOf(fields, places, texts, walk);
    if (finding) add(finding, scope.cleared || isPraise(object), walk);
    return;
  }
  for (const [key, inner] of Object.entries(object)) {
    if (inner === null) walk.listed ||= /^(?:findings|issues|comments)$/i.test(key);
    if (inner === null || typeof inner !== "object") continue;
    const named = /[./]/.test(key) ? resolvePath(key, walk.tree) : null;
    // golangci-lint lists the linters that it has, and Warden a skill's files.
    if (key === "Linters" || (key === "files" && fields.has("skill"))) continue;
    // "errors" with no line of their own are how a tool or a service reports its own failure.
    if (/^errors?$/i.test(key) && !scope.inList && ![inner].flat().some(isPlaced)) continue;
    const cleared = scope.cleared || (named === null && standingUnder(spaced(key)) === "cleared");
    const file = named ?? places[0]?.file ?? scope.file;
    const inList = named !== null || LIST.test(key) || (scope.inList && !Array.isArray(inner));
    const grouped = scope.inList && !/^(?:files?|tags|labels|references)/i.test(key);
    const below = { file, cleared, inList: !cleared && (inList || grouped) };
    visit(inner, { ...below, depth: scope.depth + 1 }, walk);
  }
}

function isPlaced(entry: unknown): boolean {
  return isObject(entry) && Object.keys(entry).some((key) => /line|location/i.test(key));
}

function add(finding: Finding, cleared: boolean, walk: Walk): void {
  if (!cleared) walk.findings.push(finding);
  else if (finding.line !== null) walk.findings.push({ ...finding, aside: true });
}

function findingOf(fields: Fields, places: Place[], texts: string[], walk: Walk): Finding | null {
  const message = [...new Set([...texts, ...otherTexts(fields)])].join("\n");
  if (message === "") return null;
  const coded = textAt(fields.get("code"), "value");
  const rule =
    coded ??
    RULE.map((key) => fields.get(key)).find(
      (id): id is string => typeof id === "string" && /^[\w@./()-]{1,80}$/.test(id),
    );
  const hasLine = places.some(({ line }) => line !== null);
  const cited = hasLine ? [] : placesIn(message, walk.tree, places[0]?.file ?? null);
  const { rule: id, ...finding } = toolFinding([...places, ...cited], message, rule);
  // A model's JSON may name a "rule" of its charter, and still words each finding in its own way.
  if (!coded && !OF_A_TOOL.some((key) => fields.has(key))) return finding;
  const [own = id] = stringsOf(fields.get("symbol"));
  return own === undefined ? finding : { ...finding, rule: own };
}

/** Under keys that are not known, a sentence is taken to be part of the message. */
function otherTexts(fields: Fields): string[] {
  const nested = [...fields].flatMap(([key, value]) =>
    key !== "fix" && isObject(value) ? fieldsOf(value) : [],
  );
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

function isPraise(value: unknown): boolean {
  return ["type", "kind", "severity", "category", "status"].some((key) =>
    /^(?:praise|positive|strength|pass(?:ed)?|ok)$/i.test(textAt(value, key) ?? ""),
  );
}

function placesOf(
  fields: Fields,
  around: string | null,
  tree: ReviewedTree,
  depth: number,
): Place[] {
  // To stylelint "source" is the file, and to others it is code or the tool's name.
  const source = fields.has("warnings") ? stringsOf(fields.get("source")) : [];
  const [name] = [...FILE.flatMap((key) => stringsOf(fields.get(key))), ...source];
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
  return cited.length > 0 ? cited : [placeAt(printedPath(name, tree))];
}

function linesOf(fields: Fields, file: string, tree: ReviewedTree): Place[] {
  const first = (names: string[]): unknown =>
    names.map((key) => fields.get(key)).find((value) => value !== undefined && value !== null);
  const numberOf = (value: unknown): unknown =>
    isObject(value) ? (value.line ?? value.row) : value;
  const start = first(fields.has("endlocation") ? ["location"] : START);
  if (Array.isArray(start)) {
    // Two numbers are a range, and more are a list.
    if (start.length === 2) return [placeAt(file, start[0], start[1])];
    return start.map((line) => placeAt(file, line));
  }
  if (typeof start === "string" && /\D/.test(start)) {
    return placesIn(`line ${start}`, tree, file).filter(({ line }) => line !== null);
  }
  const ranged = isObject(start) && numberOf(start) === undefined;
  const from = ranged ? (start.start ?? start.begin ?? start.from) : start;
  const to = ranged ? (start.end ?? start.to) : first(END);
  const end = numberOf(to);
  // An end at column 1 takes in nothing of its line.
  const last = valueAt(to, "column") === 1 && typeof end === "number" ? end - 1 : end;
  return start === undefined ? [] : [placeAt(file, numberOf(from), last)];
}
