// What a reader makes of a reviewer's output.

import { endsWithRule, type Finding } from "../model/finding.ts";
import { findingAt, type Place } from "./locations.ts";

export type Reading =
  | {
      readable: true;
      format: string;
      /** The findings were split by structure alone, so a judge would do better. */
      prose: boolean;
      /** It may be a notice that no review took place. Its findings hold if it is a review. */
      doubtful: boolean;
      findings: Finding[];
    }
  | { readable: false; why: string };

export function readAs(format: string, read: Finding[]): Reading {
  // Without the null, "(non-blocking)" would be taken for the rule id of an older run's finding.
  const findings = read.map((finding) =>
    finding.rule === undefined && endsWithRule(finding.text) ? { ...finding, rule: null } : finding,
  );
  return { readable: true, format, prose: false, doubtful: false, findings };
}

export function inDoubt(text: string): Reading {
  const findings = [{ file: null, line: null, text: text.trim() }];
  return { readable: true, format: "markdown", prose: true, doubtful: true, findings };
}

export function unreadable(why: string): Reading {
  return { readable: false, why };
}

/** The parts of one review as one. Beside findings at lines, prose with none is a remark. */
export function joined(parts: readonly Reading[]): Reading {
  const failed = parts.find(({ readable }) => !readable);
  if (failed) return failed;
  const readings = parts.filter((part) => part.readable);
  const located = readings.some((part) => locates(part) && !part.doubtful);
  const counted = new Set(readings.filter((part) => !located || !part.prose || locates(part)));
  return {
    readable: true,
    format: [...counted][0]?.format ?? "json",
    prose: [...counted].some(({ prose }) => prose),
    doubtful: !located && readings.some(({ doubtful }) => doubtful),
    findings: readings.flatMap((part) =>
      counted.has(part)
        ? part.findings
        : part.findings.map((each): Finding => ({ ...each, aside: true, unsure: true })),
    ),
  };
}

/** A piece of the output, short enough to stand in a `why`. */
export function excerpt(text: string): string {
  const line = text.trim().slice(0, 400).replace(/\s+/g, " ");
  return `"${line.length > 120 ? `${line.slice(0, 120)}…` : line}"`;
}

/** Many findings may share one rule. */
const LONGEST_RULE = 200;

/** A finding whose text is the tool's message, then its rule's id. */
export function toolFinding(places: readonly Place[], message: string, id?: string): Finding {
  const rule = id?.slice(0, LONGEST_RULE);
  if (!rule) return findingAt(places, message);
  return { ...findingAt(places, `${message} (${rule})`.trimStart()), rule };
}

/** Whether any finding names a line. */
export function locates(reading: Reading): boolean {
  return reading.readable && reading.findings.some(({ line }) => line !== null);
}
