// The pass under diagnosis, with its rules and its stored runs.

import type { LintedRule } from "../../diagnostics/lint.ts";
import { type Thresholds, thresholdsOf } from "../../model/config.ts";
import { InputError } from "../../model/errors.ts";
import { spansOf } from "../../model/finding.ts";
import { describeInstrument } from "../../model/instrument.ts";
import { uniqueBy } from "../../model/lists.ts";
import { near } from "../../model/near.ts";
import type { Pass } from "../../model/pass.ts";
import type { PlannedCase } from "../../model/records.ts";
import { type Target, targetsOf } from "../../plan/targets.ts";
import { commandLine } from "../../report/commands.ts";
import type { Evidence } from "../../scoring/evidence.ts";
import type { Ledger } from "../../scoring/ledger.ts";
import { ANCHOR_SLACK } from "../../scoring/rule.ts";
import { instrumentsOf } from "../../scoring/series.ts";
import { standingOf } from "../../scoring/verdict.ts";
import { loadPass } from "../../workspace/passes.ts";
import type { Location, Workspace } from "../../workspace/workspace.ts";
import { lint } from "../lint.ts";

/** The pass under diagnosis, as it is now. */
export interface Subject {
  pass: Pass;
  rules: LintedRule[];
  thresholds: Thresholds;
  /** One for each instrument, with what its runs for the verdict show. */
  targets: (Target & { evidence: Evidence[] })[];
  /** Its cases on any instrument, so that a model that was never calibrated can be compared. */
  cases: PlannedCase[];
}

export interface SubjectOptions extends Location {
  /** A pass's id or a charter's path. */
  pass: string;
  /** Diagnose on each of these models, in place of the configured one. */
  models?: readonly string[];
}

export async function subjectOf(
  workspace: Workspace,
  ledger: Ledger,
  { pass: name, models, repo, dir }: SubjectOptions,
): Promise<Subject> {
  const pass = loadPass(workspace, name);
  const evidenceOn = (instrument: Target["instrument"]): Evidence[] =>
    standingOf(ledger, pass.id, instrument, pass.revision).cases;
  const targets = targetsOf(workspace, ledger, pass, models).map((target) => ({
    ...target,
    evidence: evidenceOn(target.instrument),
  }));
  const all = instrumentsOf(ledger, pass.id).flatMap(evidenceOn);
  const [linted] = (await lint({ repo, dir, passes: [name] })).passes;
  return {
    pass,
    rules: linted?.rules ?? [],
    thresholds: thresholdsOf(workspace.config),
    targets,
    cases: uniqueBy(all, (one) => one.case.id).map(({ planned }) => planned),
  };
}

export function wasRun({ runs, invalid }: Evidence): boolean {
  return runs.length + invalid.length > 0;
}

/** Findings at the defect that the rule took for none. An edit would be wasted on a wrong label. */
export function doubtfulMisses({ targets }: Subject): string[] {
  return targets
    .flatMap(({ evidence }) => evidence)
    .flatMap(({ case: { anchors }, runs }) =>
      runs
        .flatMap(({ hit, findings }) => (hit === "yes" ? [] : findings))
        .filter(({ label, labelledBy }) => label === "unjudged" && labelledBy === "rule")
        .filter((finding) =>
          spansOf(finding).some((span) => anchors.some((at) => near(span, at, ANCHOR_SLACK))),
        )
        .map(({ id }) => id),
    );
}

/** Why there is nothing to diagnose, and how to get something. */
export function noRuns({ pass, targets }: Subject, ledger: Ledger, at: SubjectOptions): InputError {
  const others = instrumentsOf(ledger, pass.id).filter((instrument) =>
    standingOf(ledger, pass.id, instrument, pass.revision).cases.some(wasRun),
  );
  const flags = (at.models ?? []).flatMap((model) => ["--model", model]);
  const on = targets.map(({ instrument }) => describeInstrument(instrument)).join(" or ");
  const elsewhere =
    others.length > 0
      ? ` It has runs on ${others.map(describeInstrument).join(" and on ")}; --model chooses a model.`
      : "";
  return new InputError(
    `${pass.id}, as it is now, has no stored runs on ${on}.`,
    `Run \`${commandLine(at, "calibrate", pass.id, ...flags)}\` first.${elsewhere}`,
  );
}
