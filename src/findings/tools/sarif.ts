// Reads a SARIF 2.1 log.

import { unescape as percentDecode } from "node:querystring";
import type { Finding } from "../../model/finding.ts";
import { isObject, listAt, textAt, valueAt } from "../json/json-access.ts";
import { type Place, placeAt, printedPath } from "../locations.ts";
import { excerpt, type Reading, readAs, toolFinding, unreadable } from "../reading.ts";
import type { ReviewedTree } from "../tree.ts";

const NO_PROBLEM: unknown[] = ["pass", "notApplicable", "informational"];
const MOST_BASES = 16;
/** Results share their rule's message, so a small log could otherwise unfold to any size. */
const LONGEST_TEMPLATE = 2000;

export function readSarif(log: unknown, tree: ReviewedTree): Reading | null {
  const version = textAt(log, "version");
  const runs = listAt(log, "runs");
  const declared = /sarif/i.test(textAt(log, "$schema") ?? "");
  if (!declared && (version === undefined || valueAt(log, "runs") === undefined)) {
    if (!runs.some((run) => valueAt(run, "tool"))) return null;
  }
  if (version?.startsWith("1.")) return unreadable("the log is SARIF 1; have the tool print 2.1");
  if (runs.length === 0) return unreadable("the SARIF log has no runs, so no tool has looked");
  const failure = runs.map(failureOf).find((why) => why !== null);
  if (failure) return unreadable(failure);
  return readAs(
    "sarif",
    runs.flatMap((run) => findingsOf(run, tree)),
  );
}

function failureOf(run: unknown): string | null {
  const invocations = listAt(run, "invocations");
  const notes = ["toolExecutionNotifications", "toolConfigurationNotifications"].flatMap((key) =>
    invocations.flatMap((invocation) => listAt(invocation, key)),
  );
  const error = notes.find((note) => valueAt(note, "level") === "error");
  const failed = invocations.find((each) => valueAt(each, "executionSuccessful") === false);
  // Some tools call a run successful although they could read none of the files.
  if (failed || (error && listAt(run, "results").length === 0)) {
    const cause =
      textAt(error ?? notes[0], "message", "text") ?? textAt(failed, "exitCodeDescription");
    return `the SARIF log says that the tool failed${cause ? `: ${excerpt(cause)}` : ""}`;
  }
  if (listAt(run, "externalPropertyFileReferences", "results").length > 0) {
    return "the SARIF log keeps results in other files; have the tool print them in the log";
  }
  const results = valueAt(run, "results");
  if (!Array.isArray(results)) return 'a SARIF run has no "results", which means the tool failed';
  return results.every(isObject) ? null : "a SARIF result is not an object";
}

function findingsOf(run: unknown, tree: ReviewedTree): Finding[] {
  const components = [valueAt(run, "tool", "driver"), ...listAt(run, "tool", "extensions")];
  const rules = components.flatMap((component) => listAt(component, "rules"));
  const rulesById = new Map(rules.map((rule) => [textAt(rule, "id"), rule]));
  return listAt(run, "results")
    .filter(isProblem)
    .map((result) => {
      const id = textAt(result, "ruleId") ?? textAt(result, "rule", "id");
      const extension = valueAt(result, "rule", "toolComponent", "index");
      const component = components[typeof extension === "number" ? extension + 1 : 0];
      const index = valueAt(result, "ruleIndex") ?? valueAt(result, "rule", "index");
      const rule = itemAt(listAt(component, "rules"), index) ?? rulesById.get(id ?? "");
      const places = [...listAt(result, "locations"), ...listAt(result, "relatedLocations")];
      const message = messageOf(valueAt(result, "message"), rule, component);
      return toolFinding(
        places.flatMap((location) => placeOf(location, run, tree)),
        message,
        id ?? textAt(rule, "id"),
      );
    });
}

function itemAt(list: unknown[], index: unknown): unknown {
  return typeof index === "number" ? list[index] : undefined;
}

function isProblem(result: unknown): boolean {
  const suppressed = listAt(result, "suppressions").some(
    (suppression) => (textAt(suppression, "status") ?? "accepted") === "accepted",
  );
  const gone = valueAt(result, "baselineState") === "absent";
  return !suppressed && !gone && !NO_PROBLEM.includes(valueAt(result, "kind"));
}

function messageOf(message: unknown, rule: unknown, component: unknown): string {
  if (typeof message === "string") return message;
  const id = textAt(message, "id") ?? "";
  const own = textAt(message, "text") ?? textAt(message, "markdown");
  const values = listAt(message, "arguments");
  // Many tools do not double the braces of a message that has no arguments.
  if (own !== undefined && values.length === 0) return own;
  const shared =
    textAt(rule, "messageStrings", id, "text") ??
    textAt(component, "globalMessageStrings", id, "text") ??
    textAt(rule, "shortDescription", "text") ??
    textAt(rule, "fullDescription", "text");
  const template = own ?? shared?.slice(0, LONGEST_TEMPLATE) ?? "";
  let room = 10 * LONGEST_TEMPLATE;
  return template.replace(/\{\{|\}\}|\{(\d{1,3})\}/g, (mark, index?: string) => {
    if (index === undefined) return mark.charAt(0);
    const value = values[Number(index)];
    if (typeof value !== "string" || value.length > room) return mark;
    room -= value.length;
    return value;
  });
}

function placeOf(location: unknown, run: unknown, tree: ReviewedTree): Place[] {
  const physical = valueAt(location, "physicalLocation");
  const named = valueAt(physical, "artifactLocation");
  const artifact = textAt(named, "uri")
    ? named
    : valueAt(itemAt(listAt(run, "artifacts"), valueAt(named, "index")), "location");
  const uri = uriOf(artifact, run);
  if (uri === undefined) return [];
  const file = printedPath(/^file:/i.test(uri) ? uri : percentDecode(uri), tree);
  const region = ["region", "contextRegion"]
    .map((key) => valueAt(physical, key))
    .find((each) => valueAt(each, "startLine") !== undefined);
  return [placeAt(file, valueAt(region, "startLine"), valueAt(region, "endLine"))];
}

/** Follows the chain of `uriBaseId`s. One that is not declared stands for the root. */
function uriOf(artifact: unknown, run: unknown): string | undefined {
  let uri = textAt(artifact, "uri")?.slice(0, LONGEST_TEMPLATE);
  let base = artifact;
  const seen = new Set<unknown>();
  while (uri !== undefined && !/^(?:[a-z]{1,16}:|\/)/i.test(uri) && seen.size < MOST_BASES) {
    base = valueAt(run, "originalUriBaseIds", textAt(base, "uriBaseId") ?? "");
    const folder = textAt(base, "uri");
    if (folder === undefined || seen.has(base) || folder.length > LONGEST_TEMPLATE) break;
    seen.add(base);
    uri = folder.endsWith("/") ? folder + uri : `${folder}/${uri}`;
  }
  return uri;
}
