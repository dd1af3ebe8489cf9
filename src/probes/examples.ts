// Runs a probe's examples as if each were a commit.

import type { Change } from "../git/change.ts";
import { parseFile } from "../git/log.ts";
import { makePatch } from "../git/patch.ts";
import { hashOf } from "../model/hash.ts";
import type { Example, Probe } from "../model/probe.ts";
import { sitesIn, templatesOf } from "./find-sites.ts";
import type { Data } from "./template.ts";
import { newTreeCache } from "./tree-lookup.ts";

export interface ExampleResult {
  /** `file:line` of the example. */
  place: string;
  /** The file's text at each site: one for an example with a `result`, else none. */
  expected: string[];
  actual: string[];
}

/** Runs each example of a probe through the same code that searches a history. */
export async function runExamples(probe: Probe, vars: Data["vars"] = {}): Promise<ExampleResult[]> {
  const results: ExampleResult[] = [];
  const options = { seed: "", vars, trees: newTreeCache() };
  for (const [index, template] of templatesOf(probe).entries()) {
    for (const [n, example] of (template.variant.examples ?? []).entries()) {
      const actual: string[] = [];
      for await (const { site } of sitesIn(changeFrom(example), [template], options)) {
        if (typeof site === "string" || site.toldByMessage) continue;
        const edited = site.changes.find(({ path }) => path === example.file);
        actual.push(edited ? (edited.after ?? "") : example.source);
      }
      const place = probe.locate("variants", index, "examples", n);
      results.push({
        place,
        expected: example.result === undefined ? [] : [example.result],
        // As in a search, matches that lead to the same edit are one site.
        actual: [...new Set(actual)],
      });
    }
  }
  return results;
}

function changeFrom({
  file,
  source,
  parent,
  message = "",
  changed = {},
  tree = {},
}: Example): Change {
  const before: Record<string, string | undefined> = { ...tree, [file]: parent };
  const written = { ...changed, [file]: source };
  const after: Record<string, string> = { ...tree, ...written };
  return {
    id: "example",
    message,
    files: Object.entries(written).flatMap(
      ([path, text]) =>
        parseFile(Buffer.from(makePatch([{ path, before: before[path] ?? null, after: text }]))) ??
        [],
    ),
    text: async (path) => after[path] ?? null,
    parentText: async ({ path }) => before[path] ?? "",
    tree: async () =>
      Object.entries(after).map(([path, text]) => ({ mode: "100644", id: hashOf(text), path })),
  };
}
