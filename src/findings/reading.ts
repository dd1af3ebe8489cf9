import type { Finding } from "../model/finding.ts";

export type Reading =
  /** `prose` says that the findings were split by structure alone, so a judge would do better. */
  | { readable: true; format: string; prose: boolean; findings: Finding[] }
  | { readable: false; why: string };

export function readAs(format: string, findings: Finding[]): Reading {
  return { readable: true, format, prose: false, findings };
}

export function unreadable(why: string): Reading {
  return { readable: false, why };
}

/** A piece of the output, short enough to stand in a `why`. */
export function excerpt(text: string): string {
  const line = text.trim().slice(0, 400).replace(/\s+/g, " ");
  return `"${line.length > 120 ? `${line.slice(0, 120)}…` : line}"`;
}

/** Many findings may share one rule. */
const LONGEST_RULE = 200;

/** The rule's id follows the message, so that a probe's `mentions` can match either. */
export function withRule(message: string, rule: string | undefined): string {
  return rule ? `${message} (${rule.slice(0, LONGEST_RULE)})`.trimStart() : message;
}

/** Whether any finding names a line. */
export function locates(reading: Reading): boolean {
  return reading.readable && reading.findings.some(({ line }) => line !== null);
}
