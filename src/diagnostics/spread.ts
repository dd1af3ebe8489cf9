// Measures how far the runs of one case differ in what they report.

import { type Finding, type Label, spansOf } from "../model/finding.ts";
import { sumOf } from "../model/lists.ts";
import { near } from "../model/near.ts";
import { overlap } from "./overlap.ts";

export interface Reported extends Finding {
  label: Label;
  /** In a triage case: which of the given findings this is. */
  listed?: string;
}

/** One finding, however the runs of a case worded it. */
export interface Recurring extends Pick<Reported, "file" | "line" | "text" | "label"> {
  /** How many runs report it. */
  runs: number;
}

export interface Spread {
  runs: number;
  /** 1 minus the mean Jaccard similarity of each two runs' sets of findings. */
  value: number;
  /** In bits, over the sizes of the clusters. */
  entropy: number;
  /** How many runs each cluster holds, the largest first. */
  clusters: number[];
  findings: Recurring[];
}

interface Group {
  first: Reported;
  runs: Set<number>;
}

const SAME_PLACE_LINES = 3;
const SAME_WORDS = 0.5;

/** Null for fewer than two runs. Runs that differ by at most `limit` fall into one cluster. */
export function spreadOf(runs: readonly (readonly Reported[])[], limit: number): Spread | null {
  if (runs.length < 2) return null;
  const groups = groupsOf(runs);
  const distance = (a: number, b: number): number => {
    const either = groups.filter((group) => group.runs.has(a) || group.runs.has(b));
    const both = either.filter((group) => group.runs.has(a) && group.runs.has(b));
    return (either.length - both.length) / Math.max(1, either.length);
  };
  const indexes = [...runs.keys()];
  const pairs = indexes.flatMap((a) => indexes.slice(a + 1).map((b) => distance(a, b)));

  let clusters: number[][] = [];
  for (const run of indexes) {
    const close = clusters.filter((runs) => runs.some((other) => distance(run, other) <= limit));
    clusters = [...clusters.filter((one) => !close.includes(one)), [run, ...close.flat()]];
  }
  const sizes = clusters.map(({ length }) => length).sort((a, b) => b - a);
  return {
    runs: runs.length,
    value: rounded(sumOf(pairs, (one) => one) / pairs.length),
    entropy: rounded(sumOf(sizes, (size) => (size / runs.length) * Math.log2(runs.length / size))),
    clusters: sizes,
    findings: groups.map(({ first, runs: { size } }) => ({
      file: first.file,
      line: first.line,
      text: wordingOf(first),
      label: first.label,
      runs: size,
    })),
  };
}

/** The entropy that the instrument's own noise does not account for. */
export function entropyAbove(own: Spread, floor: Spread): number {
  return rounded(Math.max(0, own.entropy - floor.entropy));
}

/** Floating-point error could put a value just above a limit that it equals. */
function rounded(value: number): number {
  return Number(value.toFixed(4));
}

function groupsOf(runs: readonly (readonly Reported[])[]): Group[] {
  const groups: Group[] = [];
  runs.forEach((findings, run) => {
    const own = findings.filter(({ label }) => label !== "duplicate");
    const open = groups.slice();
    // The closest pairs first, or a new finding could take the place of its neighbour.
    const pairs = own
      .flatMap((finding) =>
        open.map((group) => ({ finding, group, score: likeness(finding, group.first) })),
      )
      .filter(({ score }) => score > 0)
      .sort((a, b) => b.score - a.score);
    const placed = new Set<Reported>();
    for (const { finding, group } of pairs) {
      if (placed.has(finding) || group.runs.has(run)) continue;
      placed.add(finding);
      group.runs.add(run);
    }
    for (const finding of own.filter((one) => !placed.has(one))) {
      // The rule labeller can give one run two hits, and they are still one defect.
      const again = isDefect(finding) && groups.some(({ first }) => isDefect(first));
      if (!again) groups.push({ first: finding, runs: new Set([run]) });
    }
  });
  return groups;
}

function isDefect({ label, listed }: Reported): boolean {
  return label === "hit" && listed === undefined;
}

/** 0 for two different findings; otherwise higher the more alike they are. */
function likeness(a: Reported, b: Reported): number {
  if (a.listed ?? b.listed) return Number(a.listed === b.listed);
  if (isDefect(a) || isDefect(b)) return Number(isDefect(a) && isDefect(b));
  if (a.file && b.file && a.file !== b.file) return 0;
  const [ours, theirs] = [spansOf(a), spansOf(b)];
  const words = overlap(wordingOf(a), wordingOf(b));
  if (ours.length === 0 || theirs.length === 0) return words >= SAME_WORDS ? words : 0;
  const within = (slack: number): boolean =>
    ours.some((span) => theirs.some((other) => near(span, other, slack)));
  if (within(0)) return 1.1 + words;
  return words > 0 && within(SAME_PLACE_LINES) ? 1 + words : 0;
}

/** What a finding says, without the place that it opens with. */
function wordingOf({ file, text }: Reported): string {
  if (file === null) return text;
  const at = text.indexOf(file);
  if (at < 0 || /\p{L}/u.test(text.slice(0, at))) return text;
  return text.slice(at + file.length).replace(/^[^\p{L}\s]*[\s:–—-]*/u, "") || text;
}
