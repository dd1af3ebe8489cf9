// Reads the judge's answer into labelled findings, and checks each quote against the review.

import * as z from "zod";
import { toDotPath } from "zod/v4/core";
import type { Invalid } from "../model/call.ts";
import type { Finding, Label } from "../model/finding.ts";
import { jsonValuesIn } from "./json/json-in-prose.ts";
import { printedPath, resolvePath } from "./locations.ts";
import { excerpt } from "./reading.ts";
import type { ReviewedTree } from "./tree.ts";

const Given = z.enum(["hit", "valid", "false", "duplicate"]);

/** What the judge is asked for. The reason comes before the label, so that it is thought of first. */
const Answer = z.strictObject({
  review: z.boolean(),
  findings: z.array(
    z.strictObject({
      number: z.number().nullable(),
      quote: z.string(),
      file: z.string().nullable(),
      line: z.number().nullable(),
      why: z.string(),
      label: Given,
    }),
  ),
});

export function judgementSchema(): Record<string, unknown> {
  const { $schema: _, ...schema } = z.toJSONSchema(Answer);
  return schema;
}

/** One finding of the answer, read leniently: not every server holds a model to the schema. */
const Entry = z.object({
  number: z.coerce.number().nullish().catch(null),
  quote: z.string(),
  file: z.string().nullish().catch(null),
  line: z.coerce.number().int().positive().nullish().catch(null),
  why: z.string().catch(""),
  label: z.preprocess((label) => String(label).trim().toLowerCase(), Given),
});
type Entry = z.infer<typeof Entry>;

interface Labelled {
  label: Exclude<Label, "unjudged">;
  why: string;
}

export type Judgement<F> = { valid: true; findings: (F & Labelled)[]; noReview?: true } | Invalid;

/** The judge's findings in a prose review. Each has to quote the review. */
export function readSplit(answer: string, review: string, tree: ReviewedTree): Judgement<Finding> {
  const entries = entriesOf(answer);
  if (!Array.isArray(entries)) return entries;
  const invented = entries.find(({ quote }) => !quotes(quote, review));
  if (invented)
    return refused(`it quotes ${excerpt(invented.quote)}, which the review does not say`);
  const findings = entries.map(({ quote, file, line, label, why }) => ({
    file: file ? (resolvePath(file, tree) ?? printedPath(file, tree)) : null,
    line: (file && line) || null,
    text: quote.trim(),
    label,
    why,
  }));
  return { valid: true, findings };
}

/** The judge's labels for findings that it was given by number. Each needs exactly one. */
export function readLabels<F extends Finding>(answer: string, given: readonly F[]): Judgement<F> {
  const entries = entriesOf(answer);
  if (!Array.isArray(entries)) return entries;
  const findings: (F & Labelled)[] = [];
  for (const [index, finding] of given.entries()) {
    const [entry, second] = entries.filter(({ number }) => number === index + 1);
    if (!entry || second)
      return refused(`finding ${index + 1} has ${entry ? "two labels" : "no label"}`);
    if (!quotes(entry.quote, listed(finding))) {
      return refused(`it quotes ${excerpt(entry.quote)}, which finding ${index + 1} does not say`);
    }
    findings.push({ ...finding, label: entry.label, why: entry.why });
  }
  return { valid: true, findings };
}

/** A finding as the judge is shown it. */
export function listed({ file, line, text }: Finding): string {
  return file === null ? text : `${file}${line === null ? "" : `:${line}`}: ${text}`;
}

/** The entries of an answer, or the whole judgement where there are none to read. */
function entriesOf(answer: string): Entry[] | Judgement<never> {
  // The last list counts: a model that thinks aloud may first repeat JSON from the review, which
  // could have been written to set its own labels.
  const whole = (
    jsonValuesIn(answer) as ({ findings?: unknown; review?: unknown } | null)[]
  ).findLast((value) => Array.isArray(value?.findings));
  if (!whole) return refused('it holds no JSON object with "findings"');
  if (`${whole.review}`.toLowerCase() === "false")
    return { valid: true, findings: [], noReview: true };
  const { data, error } = z.array(Entry).safeParse(whole.findings);
  const [issue] = error?.issues ?? [];
  return data ?? refused(`findings${toDotPath(issue?.path ?? [])}: ${issue?.message}`);
}

/** Word for word, whatever became of white space and Markdown. An ellipsis may stand for a gap. */
function quotes(quote: string, source: string): boolean {
  const words = (text: string): string => text.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, "");
  const whole = words(source);
  const parts = quote
    .split(/\.\.\.|…/)
    .map(words)
    .filter(Boolean);
  let from = 0;
  for (const part of parts) {
    const at = whole.indexOf(part, from);
    if (at < 0) return false;
    from = at + part.length;
  }
  return parts.length > 0 || whole === "";
}

function refused(why: string): Invalid {
  return { valid: false, cause: "unreadable", detail: `the judge's answer cannot be used: ${why}` };
}
