// Labels a finding without a model, and leaves open whatever only a reader could settle.

import type { Case, Listed } from "../model/case.ts";
import {
  endsWithRule,
  type Finding,
  type Label,
  type Labeller,
  type Span,
  spansOf,
} from "../model/finding.ts";
import { near } from "../model/near.ts";
import type { RunFinding } from "../model/records.ts";
import { timeLimited } from "../model/time-limit.ts";
import { denialIn, type Mention, mentionsIn, ownWords } from "./own-words.ts";

export interface Labelling {
  label: Label;
  /** Null while it waits for a judge. */
  labelledBy: Labeller | null;
  why: string;
  /** Unjudged, and it could still turn out to be a hit. */
  mayHit: boolean;
}

export const ANCHOR_SLACK = 3;

/** What is known of the run that a finding is in. */
export interface RunContext {
  /** False for a tool's output and for JSON. */
  prose: boolean;
  control: boolean;
  /** For a control: the findings of the case's runs that are labelled `hit`. */
  hits?: readonly Finding[];
}

/** A finding states its problem within this many characters. One word later on may be in passing. */
const OPENING = 400;

const hit = (why: string): Labelling => ({ label: "hit", labelledBy: "rule", why, mayHit: false });
const noHit = (why: string): Labelling => ({ ...hit(why), label: "unjudged" });
const open = (why: string): Labelling => ({ ...noHit(why), mayHit: true });

/** A hit lies near an anchor and says one of the probe's words. Words alone never make a miss. */
export function ruleLabel(finding: Finding, kase: Case, run: RunContext): Labelling {
  const anchors = run.control ? kase.controlAnchors : kase.anchors;
  const spans = spansOf(finding);
  const at = spans.findIndex((span) => anchors.some((anchor) => near(span, anchor, ANCHOR_SLACK)));
  const label = (): Labelling => {
    const mentions = mentionsIn(finding, kase.mentions);
    if (spans.length > 0 && at < 0) return elsewhere(finding, mentions, anchors, run);
    return run.control
      ? inControl(finding, mentions, kase, run)
      : inRun(finding, mentions, at, kase, run);
  };
  // A time limit costs more than the label, and most of a linter's findings lie elsewhere.
  if (spans.length > 0 && at < 0 && !run.prose) return elsewhere(finding, [], anchors, run);
  return timeLimited(label, () => open("the probe's mentions take too long to match"));
}

function elsewhere(
  finding: Finding,
  [first]: readonly Mention[],
  anchors: readonly Span[],
  { control }: RunContext,
): Labelling {
  // A short name that fits several files is kept as it was written.
  const mayMean = (span: Span): boolean =>
    anchors.some(
      (anchor) =>
        span.file.split("/").length === 1 &&
        anchor.file.endsWith(`/${span.file}`) &&
        near({ ...span, file: anchor.file }, anchor, ANCHOR_SLACK),
    );
  if (first && spansOf(finding).some(mayMean)) return open("its file may be the defect's");
  // By its form, a closing paragraph with no place could be a finding of its own.
  if (first?.own && first.closing && !control && !finding.aside) {
    return open(`at another line, but ends on "${first.said}" with no line`);
  }
  return noHit(`not within ${ANCHOR_SLACK} lines of the defect`);
}

/** Why a finding that is at the defect, or has no line, cannot be about it. */
function ruledOut(
  finding: Finding,
  mentions: readonly Mention[],
  kase: Case,
  run: RunContext,
): string | null {
  if (finding.aside) {
    const unsure = finding.unsure === true && !run.control;
    if (finding.line === null) return unsure || mentions.length > 0 ? null : "no finding";
    return unsure ? null : "under a heading that clears it";
  }
  const { rule = !run.prose && endsWithRule(finding.text) } = finding;
  const matches = mentions.length > 0 || kase.mentions.length === 0;
  return rule && !matches ? "a tool's finding that matches none of the mentions" : null;
}

function inRun(
  finding: Finding,
  mentions: readonly Mention[],
  at: number,
  kase: Case,
  run: RunContext,
): Labelling {
  const why = ruledOut(finding, mentions, kase, run);
  if (why) return noHit(why);
  if (at < 0) return open("it names no line");
  if (finding.unsure) return open("at the defect, but the review may not mean it as a problem");
  if (kase.mentions.length === 0) return open("at the defect, whose class has no mentions");
  const own = mentions.filter((mention) => mention.own);
  const [first] = own;
  if (!first) return open("at the defect, but its own words match none of the mentions");
  const denial = finding.rule ? null : denialIn(finding, own);
  if (denial) return open(`at the defect, and says "${first.said}", but also "${denial}"`);
  // Prose cites further places as evidence, whatever its own subject is.
  if (at > 0 && run.prose && !first.headline) return open("it cites the defect only in passing");
  if (first.after > OPENING && own.length === 1) {
    return open(`at the defect, but says "${first.said}" only in passing`);
  }
  return hit(`at the defect, and says "${first.said}"`);
}

/** Sound code holds the probe's words too, so they prove nothing here. */
function inControl(
  finding: Finding,
  mentions: readonly Mention[],
  kase: Case,
  run: RunContext,
): Labelling {
  const words = ownWords(finding);
  if (words !== "" && run.hits?.some((each) => ownWords(each) === words)) {
    return hit("says what a hit says, of code without the defect");
  }
  const why = ruledOut(finding, mentions, kase, run);
  return why ? noHit(why) : open("it may report the defect, in other words than the hits");
}

/** A finding that a triage pass let through is known by its id. */
export function survivorLabel(
  finding: RunFinding,
  earlier: readonly RunFinding[],
  kase: Case,
): Labelling {
  const by = (label: Label, why: string): Labelling => ({
    label,
    labelledBy: "rule",
    why,
    mayHit: false,
  });
  const listed = ({ listed }: RunFinding): Listed | undefined =>
    kase.listed?.find(({ id }) => id === listed);
  const own = listed(finding);
  if (!own) return by("unjudged", "not one of the findings that the pass was given");
  if (earlier.some((other) => listed(other)?.problem === own.problem))
    return by("duplicate", "rewords an earlier one");
  return own.kind === "real" ? by("hit", "one of the real findings") : by("false", "mere taste");
}
