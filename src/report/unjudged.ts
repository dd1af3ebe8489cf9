// Lists the findings that wait for a label, those that could change a verdict first.

import { groupBy } from "../model/lists.ts";
import type { Evidence } from "../scoring/evidence.ts";
import type { LabelledFinding, ScoredRun } from "../scoring/labels.ts";
import type { Standing } from "../scoring/verdict.ts";
import { decidingFindings } from "./deciding.ts";
import { type FindingReport, findingsOf, runNumbers } from "./report.ts";

/** A finding that waits for a person. One that several runs of a case repeat stands for them all. */
export interface Unjudged extends FindingReport {
  pass: string;
  case: string;
  /** Whether its label could change the verdict. */
  tips: boolean;
  /** It is a whole reply that names no place, and `id` is its run's. It may be no review at all. */
  doubtful: boolean;
}

/** An unjudged finding with what it was worked out from. */
export interface Waiting {
  unjudged: Unjudged;
  standing: Standing;
  evidence: Evidence;
  run: ScoredRun;
  finding: LabelledFinding;
}

const WHOLE_REPLY = {
  file: null,
  line: null,
  realLine: null,
  label: "unjudged",
  labelledBy: "rule",
  why: "it may be no review",
  mayHit: true,
} as const;

/** Those that can tip a verdict come first, and among them those that may be hits. */
export function waitingIn(standings: readonly Standing[]): Waiting[] {
  const rank = ({ unjudged, standing, finding }: Waiting): number => {
    if (!unjudged.tips) return 3;
    if (standing.verdict !== "undecided") return 2;
    return finding.mayHit ? 0 : 1;
  };
  const all = [...standings.flatMap(doubtsOf), ...standings.flatMap(waitingOf)].sort(
    (a, b) => rank(a) - rank(b),
  );
  const same = groupBy(all, ({ unjudged, finding, run }) =>
    unjudged.doubtful
      ? run.record.outcome.doubtful
      : [unjudged.case, unjudged.run === 0, finding.sameAs].join(),
  );
  return [...same.values()].map(([first]) => first as Waiting);
}

function doubtsOf(standing: Standing): Waiting[] {
  return standing.cases.flatMap((evidence) =>
    evidence.inDoubt.map((run) => {
      const { id, slot } = run.record;
      const text = run.findings.map((one) => one.text).join("\n\n");
      const finding = { ...WHOLE_REPLY, id, sameAs: id, text };
      const [shown] = findingsOf({ findings: [finding] }, slot) as [FindingReport];
      const tips = evidence.missingRuns > 0 || evidence.control === "missing";
      const about = { pass: standing.pass, case: evidence.case.id, tips, doubtful: true };
      return { unjudged: { ...shown, ...about }, standing, evidence, run, finding };
    }),
  );
}

function waitingOf(standing: Standing): Waiting[] {
  const deciding = new Set(decidingFindings(standing));
  const { assessment } = standing;
  const waits =
    assessment.outcome === "undecided" &&
    assessment.gaps.some(({ lacks }) => lacks === "labels" || lacks === "judge");
  return standing.cases.flatMap((evidence) => {
    const numbers = runNumbers(evidence.runs);
    // A control counts only for whether it reports the defect.
    const controls = evidence.controls.filter(({ hit }) => hit === "maybe");
    return [...evidence.runs, ...controls].flatMap((run, index) =>
      findingsOf(run, numbers[index] ?? 0).flatMap((shown, position) => {
        if (shown.label !== "unjudged") return [];
        const about = {
          pass: standing.pass,
          case: evidence.case.id,
          tips: waits || deciding.has(shown.id),
          doubtful: false,
        };
        const finding = run.findings[position] as LabelledFinding;
        return [{ unjudged: { ...shown, ...about }, standing, evidence, run, finding }];
      }),
    );
  });
}
