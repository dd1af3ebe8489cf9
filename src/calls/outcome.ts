// Turns a reviewer's reply into what its run records.

import { isAllClear } from "../findings/all-clear.ts";
import { survivorsIn } from "../findings/kept-ids.ts";
import { type ReviewedTree, readReview } from "../findings/read.ts";
import { locates } from "../findings/reading.ts";
import { changedSpans, originalLine, readPatch } from "../git/patch.ts";
import type { Case, Listed } from "../model/case.ts";
import { type Finding, spansOf } from "../model/finding.ts";
import { near } from "../model/near.ts";
import { type Revision, textHash } from "../model/pass.ts";
import type { RunFinding, RunRecord } from "../model/records.ts";
import type { Complete } from "../runners/runner.ts";
import type { Staged } from "../sandbox/stage.ts";

/** What a review was a review of. */
export interface Reviewed {
  case: Case;
  control: boolean;
  staged: Staged;
  scope: Revision["scope"];
}

export function treeOf({ files, changed }: Staged, root: string | null): ReviewedTree {
  return { root, files, changed };
}

/** The reply with the whole review as its output, where the reviewer put some of it elsewhere. */
export function wholeReview(reply: Complete, root: string | null, { staged }: Reviewed): Complete {
  const { output, stderr, interim } = reply;
  const elsewhere = output.trim() ? interim : stderr;
  if (!elsewhere) return reply;
  const namesLines = (text: string): boolean => {
    const reading = readReview(text, treeOf(staged, root));
    return reading.readable && !reading.doubtful && locates(reading);
  };
  // A model's notes to itself are no part of a review that stands without them.
  if (namesLines(output) || (output.trim() && isAllClear(output)) || !namesLines(elsewhere))
    return reply;
  return { ...reply, output: `${elsewhere}\n\n${output}`.trim(), interim: undefined };
}

/** The findings of a review that came to an end, or why it is no review after all. */
export function outcomeOf(
  reply: Complete,
  root: string | null,
  reviewed: Reviewed,
): RunRecord["outcome"] {
  const { listed } = reviewed.case;
  const survivors = listed && survivorsOf(reply.output, listed);
  const reading = readReview(reply.output, treeOf(reviewed.staged, root));
  // An error message may quote an id too, so exit code 1 takes findings, or ids and no other word.
  const rest = listed?.reduce((text, { id }) => text.replaceAll(id, ""), reply.output) ?? "";
  const lists = reading.readable && (!reading.doubtful || !/\p{L}/u.test(rest));
  if (survivors && (!reply.promisesFindings || (lists && survivors.length > 0))) {
    return { valid: true, format: "ids", prose: false, findings: survivors };
  }
  if (reply.promisesFindings) {
    // A program that dies with exit code 1 may say so on standard output, which reads as prose.
    const found =
      reading.readable &&
      !reading.doubtful &&
      reading.findings.some(({ file }) => file !== null || !reading.prose);
    if (!found) return { valid: false, cause: "crash", detail: reply.promisesFindings.otherwise };
  }
  if (!reading.readable) return { valid: false, cause: "unreadable", detail: reading.why };
  if (listed && reading.findings.length > 0) {
    return { valid: false, cause: "unreadable", detail: "it cites none of the findings by its id" };
  }
  // Each run has another sandbox, and its path would make the same finding look different.
  const findings = reading.findings.map((finding) =>
    root ? { ...finding, text: finding.text.replaceAll(`${root}/`, "") } : finding,
  );
  return {
    valid: true,
    format: reading.format,
    prose: reading.prose,
    findings: placed(findings, reviewed),
    ...(reading.doubtful && {
      doubtful: wordsHash(root ? reply.output.replaceAll(root, "") : reply.output),
    }),
  };
}

/** The same for replies that differ only in a time or a count, as long as none becomes zero. */
function wordsHash(output: string): string {
  return textHash(
    output.replace(/\d+([.,:]\d+)*/g, (number) => (/[1-9]/.test(number) ? "1" : "0")),
  );
}

function survivorsOf(output: string, listed: readonly Listed[]): RunFinding[] | undefined {
  const byId = new Map(listed.map((finding) => [finding.id, finding]));
  return survivorsIn(output, [...byId.keys()])?.map((id) => {
    const { file, line, text } = byId.get(id) as Listed;
    return { file, line, text, realLine: line, listed: id };
  });
}

/** The findings within the pass's scope, each with its line in the real commit. */
export function placed<F extends Finding>(
  findings: readonly F[],
  reviewed: Reviewed,
): (F & RunFinding)[] {
  const edits = reviewed.control ? [] : readPatch(reviewed.case.patch);
  const inScope = reviewed.scope === "all" ? (): boolean => true : inDiff(reviewed.staged);
  return findings.filter(inScope).map((finding) => {
    const blocks = edits.find(({ path }) => path === finding.file)?.blocks ?? [];
    return {
      ...finding,
      realLine: finding.line === null ? null : originalLine(blocks, finding.line),
    };
  });
}

function inDiff({ diff, changed }: Staged): (finding: Finding) => boolean {
  const lines = changedSpans(readPatch(diff));
  return (finding) => {
    const spans = spansOf(finding);
    if (spans.length === 0) return finding.file === null || changed.includes(finding.file);
    return spans.some((span) => lines.some((changedSpan) => near(span, changedSpan)));
  };
}
