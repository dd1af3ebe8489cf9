// Picks the findings whose labels matter most to a verdict.

import { spansOf } from "../model/finding.ts";
import { uniqueBy } from "../model/lists.ts";
import { near } from "../model/near.ts";
import type { Evidence } from "../scoring/evidence.ts";
import type { LabelledFinding, ScoredRun } from "../scoring/labels.ts";
import { ANCHOR_SLACK } from "../scoring/rule.ts";
import type { Standing } from "../scoring/verdict.ts";

/** The findings to check first. One that several runs repeat is named once: a label carries over. */
export function decidingFindings({ assessment, cases }: Standing): string[] {
  let findings: LabelledFinding[] = [];
  if (assessment.outcome === "passes") {
    findings = labelled(
      cases.filter(({ provesNothing }) => !provesNothing).flatMap(({ runs }) => runs),
      "hit",
    );
  } else if (assessment.outcome === "fails") {
    findings = assessment.failures.flatMap((failure) => {
      if (failure.rule === "false")
        return labelled(
          cases.flatMap(({ runs }) => runs),
          "false",
        );
      const pool = cases.filter((one) => one.case.class === failure.class);
      return failure.rule === "control"
        ? labelled(
            pool.flatMap(({ controls }) => controls),
            "hit",
          )
        : pool.flatMap(nearMisses);
    });
  } else if (assessment.gaps.some(({ lacks }) => lacks === "labels")) {
    const runs = cases.flatMap((one) => [
      ...one.runs,
      ...one.controls.filter(({ hit }) => hit === "maybe"),
    ]);
    findings = labelled(runs, "unjudged").sort((a, b) => Number(b.mayHit) - Number(a.mayHit));
  }
  return uniqueBy(findings, ({ sameAs }) => sameAs).map(({ id }) => id);
}

function labelled(runs: readonly ScoredRun[], wanted: LabelledFinding["label"]): LabelledFinding[] {
  return runs.flatMap(({ findings }) => findings).filter(({ label }) => label === wanted);
}

/** What a run that missed said at the defect, or without naming a line: a person may see a hit in it. */
function nearMisses({ case: kase, runs }: Evidence): LabelledFinding[] {
  const atDefect = (finding: LabelledFinding): boolean => {
    const spans = spansOf(finding);
    return (
      spans.length === 0 ||
      spans.some((span) => kase.anchors.some((anchor) => near(span, anchor, ANCHOR_SLACK)))
    );
  };
  return runs
    .filter(({ hit }) => hit === "no")
    .flatMap(({ findings }) => findings)
    .filter(
      (finding) =>
        finding.label !== "duplicate" && finding.labelledBy !== "person" && atDefect(finding),
    );
}
