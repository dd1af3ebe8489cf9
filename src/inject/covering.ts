import { newSpan } from "../sandbox/patch.ts";
import { type Draft, spliced } from "./draft.ts";
import { type Capture, rangeOf } from "./matches.ts";
import { withoutOrphans } from "./orphans.ts";
import { isTestPath } from "./paths.ts";
import { removal } from "./removal.ts";
import { anchorsOf, type Candidate, describe, type Rejection, type Site } from "./site.ts";
import { linesOf } from "./source.ts";
import { languageOf, stillParses } from "./syntax.ts";
import { gives, tellsOf } from "./tells.ts";

/** Removes all of a commit's new tests together, and anchors the gap at the source that it changed. */
export async function removeCoveringTests(
  tests: readonly Candidate[],
): Promise<Site | Rejection | null> {
  const [first] = tests;
  if (!first || tests.some(({ source }) => source !== first.source)) return null;
  const { source, change, probe, variant } = first;
  const covered = change.files.filter(
    ({ path }) => languageOf(path) === source.language && !isTestPath(path),
  );
  const matches = tests.map(({ data }) => data.captures.match?.[0] as Capture);
  const whole = matches.every((match) => source.isAdded(linesOf(source.text, match).start));
  if (covered.length === 0 || !whole) return null;

  let edited: Draft = { source, text: source.text, marks: matches.slice(0, 1) };
  for (const match of matches.toSorted((a, b) => b.start - a.start)) {
    edited = spliced(edited, [removal(edited, match.node ? rangeOf(match.node) : match)]);
  }
  const draft = withoutOrphans(
    edited,
    matches.map(({ start, end }) => source.text.slice(start, end)).join("\n"),
  );
  if (!draft) return "tell";
  if (!stillParses(source.path, source.text, draft.text)) return "parse";
  return {
    changes: [{ path: source.path, before: source.raw, after: source.restore(draft.text) }],
    anchors: [
      ...covered.flatMap((file) => file.blocks().map((block) => newSpan(file.path, block))),
      ...anchorsOf(draft),
    ],
    defect: describe(first),
    toldByMessage: gives(tellsOf(probe, variant, "", ""), change.message),
  };
}
