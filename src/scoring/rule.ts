import type { Case, Listed } from "../model/case.ts";
import { type Finding, type Label, type Labeller, near, spansOf } from "../model/finding.ts";
import type { RunFinding } from "../model/records.ts";
import { timeLimited } from "../model/time-limit.ts";

export interface Labelling {
  label: Label;
  /** Null while it waits for a judge. */
  labelledBy: Labeller | null;
  why: string;
  /** Unjudged, and it could still turn out to be a hit. */
  mayHit: boolean;
}

export const ANCHOR_SLACK = 3;

/** Labels without a model: a hit lies near an anchor and uses one of the probe's words. */
export function ruleLabel(finding: Finding, kase: Case, control: boolean): Labelling {
  const by = (label: Label, why: string, mayHit = false): Labelling => ({
    label,
    labelledBy: "rule",
    why,
    mayHit,
  });
  const anchors = control ? kase.controlAnchors : kase.anchors;
  if (
    !spansOf(finding).some((span) => anchors.some((anchor) => near(span, anchor, ANCHOR_SLACK)))
  ) {
    return by("unjudged", `not within ${ANCHOR_SLACK} lines of the defect`);
  }
  if (kase.mentions.length === 0)
    return by("unjudged", "at the defect, whose class has no mentions", true);
  // A file called timeout.ts does not make every finding in it one about a timeout.
  const name = finding.file?.split("/").at(-1);
  const words = name?.includes(".")
    ? finding.text.replaceAll(finding.file ?? name, "").replaceAll(name, "")
    : finding.text;
  const byMentions = (): Labelling => {
    for (const mention of kase.mentions) {
      const [said] = new RegExp(mention, "i").exec(words) ?? [];
      if (said !== undefined) return by("hit", `at the defect, and says "${said}"`);
    }
    return by("unjudged", "at the defect, but matches none of the mentions");
  };
  return timeLimited(byMentions, () =>
    by("unjudged", "at the defect, and the probe's mentions take too long to match", true),
  );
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
