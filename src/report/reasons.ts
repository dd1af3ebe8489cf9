// Puts the reason for a verdict, and what it does not prove, into words.

import { caseKindOf } from "../model/case.ts";
import { groupBy, sumOf } from "../model/lists.ts";
import { count, listed } from "../model/wording.ts";
import type { Failure, Gap } from "../scoring/assess.ts";
import { type Evidence, type Tally, tallyOf } from "../scoring/evidence.ts";
import type { Measured, Standing } from "../scoring/verdict.ts";

export const KEEP_RULE = "A keep needs two thirds hits and at most a third false.";
const NEEDS = " It needs two thirds.";

/** The rule behind a verdict, with its figures. */
export function reasonFor(standing: Standing): string {
  const { verdict, assessment, failed, planned, cases } = standing;
  if (verdict === "drop") {
    const last = assessment.outcome === "fails" ? standing : (failed.at(-1) as Measured);
    return `${explain(last)} ${failed.length} revisions have failed: two edits did not help.`;
  }
  if (standing.classes.length === 0 && cases.length === 0)
    return "It claims no class of defect yet.";
  if (!planned && cases.length > 0) return "It has been edited since it was last calibrated.";
  return explain(standing);
}

function explain({ assessment, cases }: Measured): string {
  if (assessment.outcome === "fails") {
    const all = assessment.failures.map(failure).join(" ");
    // Where several classes fail, "It needs two thirds" is said once, after the last.
    const last = Math.max(0, all.lastIndexOf(NEEDS));
    return all.slice(0, last).replaceAll(NEEDS, "") + all.slice(last);
  }
  if (assessment.outcome === "undecided")
    return assessment.gaps.map((one) => gap(one, cases)).join(" ");
  const groups = groupBy(cases, ({ case: kase }) =>
    caseKindOf(kase).alone ? escaped(kase.probe) : kase.class,
  );
  const found = [...groups].map(([name, pool]) => `${name} in ${runs(tallyOf(pool))}`);
  const { findings, falseFindings, unjudged } = tallyOf(cases);
  const open = unjudged > 0 ? `; the ${unjudged} unjudged cannot tip it` : "";
  return `It found ${found.join(", ")}, and ${share(falseFindings, findings)} false${open}. ${KEEP_RULE}`;
}

const escaped = (entry: string): string => `the escaped defect ${entry}`;
const runs = ({ hits, runs: all }: Tally): string => `${hits}/${all} runs`;
const share = (part: number, findings: number): string =>
  `${part} of ${count(findings, "finding")} ${part === 1 ? "is" : "are"}`;

function failure(one: Failure): string {
  if (one.rule === "control") {
    return `It reports ${one.class} with or without the defect: the control "found" it in ${one.finds} of ${one.of} cases. Two thirds have to be clean.`;
  }
  const unlifted = one.unlifted
    ? " It fails without the escaped defects and chosen cases that it did well on, and only cases that bebug picks can lift it."
    : "";
  if (one.rule === "false") {
    return `${share(one.tally.falseFindings, one.tally.findings)} false.${unlifted || " At most a third may be."}`;
  }
  const name = one.journal === undefined ? one.class : escaped(one.journal);
  return `It found ${name} in ${runs(one.tally)}.${unlifted || NEEDS}`;
}

function gap(one: Gap, all: readonly Evidence[]): string {
  switch (one.lacks) {
    case "case":
      return one.class ? `There is no case of ${one.class} yet.` : "It has not been calibrated.";
    case "search":
      return `The search for ${count(one.count, "more case")} of ${one.class} has not ended.`;
    case "site":
      return `The control reports ${one.class} too, so too few cases prove anything, and the history has no other site.`;
    case "runs":
      return `${lacking(
        sumOf(one.cases, ({ missingRuns }) => missingRuns),
        "valid run",
      )}${causesOf(one.cases)}.`;
    case "control":
      return `${lacking(one.cases.length, "control")}${all.some(({ missingRuns }) => missingRuns > 0) ? "" : causesOf(one.cases)}.`;
    case "replacement":
      return `The control reports the defect too in ${count(one.cases.length, "case")}, so another has to be run.`;
    case "judge":
      return `The judge has not yet labelled the reviews of ${count(one.cases.length, "case")}.`;
    case "culprit":
      return `It missed ${listed(one.cases.map((kase) => escaped(kase.case.probe)))}, but nobody has confirmed that the replayed commit holds it.`;
    case "labels": {
      const open = all
        .flatMap((kase) => [...kase.runs, ...kase.controls.filter(({ hit }) => hit === "maybe")])
        .flatMap(({ findings }) => findings);
      return `${count(open.filter(({ label }) => label === "unjudged").length, "unjudged finding")} could tip the result.`;
    }
  }
}

const lacking = (n: number, what: string): string =>
  `${count(n, what)} ${n === 1 ? "is" : "are"} missing`;

export function causesOf(cases: readonly Evidence[]): string {
  const invalid = cases.flatMap((one) => one.invalid).map(({ outcome }) => outcome.cause);
  const counts = [...groupBy(invalid, (cause) => cause)].map(
    ([cause, all]) => `${all.length} ${cause}`,
  );
  return counts.length > 0 ? ` (invalid tries: ${counts.join(", ")})` : "";
}

/** What a verdict does not prove: in a few words, and in full. */
export function caveatsOn(standing: Standing): { gist: string; text: string }[] {
  const { verdict, cases, instrument } = standing;
  const answered = cases.flatMap(({ runs, controls }) => [...runs, ...controls]);
  const versions = [...new Set(answered.flatMap(({ record }) => record.answeredBy ?? []))].sort();
  const inDoubt = sumOf(cases, (one) => one.inDoubt.filter(({ record }) => record.slot > 0).length);
  const caveats = [
    restsOnOneCase(standing) && {
      gist: "only one case",
      text: "One case proves little: a pass that catches half of such defects earns this keep half the time.",
    },
    versions.length > 1 && {
      gist: `${versions.length} model versions pooled`,
      text: `${instrument.model} answered as ${versions.join(" and as ")}, and their runs are pooled. To measure one version, name it as the \`model\`.`,
    },
    verdict === "keep" &&
      inDoubt > 0 && {
        gist: count(inDoubt, "reply may be a miss", "replies may be misses"),
        text: `${count(inDoubt, "reply", "replies")} that named no place counted as invalid. Any that was an all-clear is a miss; \`bebug label\` lists them.`,
      },
  ];
  return caveats.flatMap((caveat) => caveat || []);
}

/** Three runs are a small sample, and a keep must not look like more. */
export function restsOnOneCase({ verdict, cases }: Standing): boolean {
  const pools = groupBy(
    cases.filter((one) => !one.provesNothing && !caseKindOf(one.case).alone),
    ({ case: kase }) => kase.class,
  );
  return verdict === "keep" && [...pools.values()].some(({ length }) => length === 1);
}
