// `check`: the gate for CI.

import { caseKindOf } from "../../model/case.ts";
import { describeInstrument } from "../../model/instrument.ts";
import { uniqueBy } from "../../model/lists.ts";
import type { Pass } from "../../model/pass.ts";
import type { RunRecord } from "../../model/records.ts";
import { entryOf } from "../../plan/standings.ts";
import { type Target, targetsOf } from "../../plan/targets.ts";
import { commandLine } from "../../report/commands.ts";
import { reasonFor } from "../../report/reasons.ts";
import { type Report, reportOf } from "../../report/report.ts";
import { retiredReason } from "../../scoring/ledger.ts";
import { previousRevision, wasMeasured } from "../../scoring/revisions.ts";
import { type Standing, standingOf } from "../../scoring/verdict.ts";
import { profileOf } from "../../workspace/passes.ts";
import { defaultProfileAt, type Past, withPast } from "../../workspace/past.ts";
import { idOf, presentPass } from "../../workspace/presence.ts";
import { openRecorded } from "../../workspace/records/recorded.ts";
import type { Location } from "../../workspace/workspace.ts";
import { untriaged } from "../journal/untriaged.ts";
import { narrowed, unverified } from "./edits.ts";
import type { Gate, Problem, Warning } from "./gate.ts";
import { newCharters } from "./new-charters.ts";
import { confirmWorkspace, noPass } from "./nothing.ts";

export interface CheckOptions extends Location {
  /** A commit to compare with: its default profile may lose no pass without `retire`. */
  against?: string;
}

export interface CheckResult extends Report {
  /** The gate is open if there are none. */
  problems: Problem[];
  /** What weakens a keep, or has escaped the gate. Only `--strict` fails on these. */
  warnings: Warning[];
}

/** The gate for CI. It makes no call, needs no key and writes nothing. */
export async function check(options: CheckOptions = {}): Promise<CheckResult> {
  const { workspace, store } = await openRecorded(options);
  confirmWorkspace(workspace, options);
  const gate = { workspace, ledger: store.ledger(), place: options };
  const decide = (past: Past | null): Promise<CheckResult> =>
    resultOf(gate, store.records.run, past);
  return options.against === undefined
    ? decide(null)
    : withPast(workspace, options.against, decide);
}

async function resultOf(
  gate: Gate,
  runs: readonly RunRecord[],
  past: Past | null,
): Promise<CheckResult> {
  const { workspace, ledger, place } = gate;
  const listed = profileOf(workspace, "default") ?? [];
  const found = listed.map((name) => presentPass(workspace, name));
  const passes = uniqueBy(
    found.filter((pass) => pass !== null),
    ({ id }) => id,
  );
  const entries = passes.map((pass) => {
    // A keep on any other instrument says nothing about the one that reviews.
    const [{ instrument }] = targetsOf(workspace, ledger, pass) as [Target];
    const standing = standingOf(ledger, pass.id, instrument, pass.revision);
    return entryOf(workspace, ledger, place, standing, pass);
  });
  const missing = listed.filter((_, index) => !found[index]);
  const gone = await vanished(gate, passes, missing, past);
  const empty = listed.length === 0 && gone.length === 0 ? noPass(gate) : null;
  const problems = [
    ...entries.flatMap(({ standing }) => unproven(gate, standing) ?? []),
    ...gone,
    ...(empty ? [empty] : []),
    ...untriaged(workspace, ledger, place).map(
      ({ id, command }): Problem => ({
        kind: "untriaged",
        subject: id,
        reason: "This journal entry has not been triaged.",
        command,
      }),
    ),
  ];
  const warnings = [
    ...(await Promise.all(entries.map(({ standing }) => narrowed(gate, standing, past)))),
    ...entries.map(({ standing }) => unverified(gate, standing, runs)),
    ...(past ? await newCharters(gate, passes, past) : []),
  ].filter((warning) => warning !== null);
  return { ...reportOf(ledger, entries), problems, warnings };
}

function unproven({ ledger, place }: Gate, standing: Standing): Problem | null {
  const { pass, verdict, instrument, revision, assessment, cases } = standing;
  const problem = (kind: Problem["kind"], reason: string, command: string): Problem => ({
    kind,
    subject: pass,
    reason,
    command: commandLine(place, command, pass),
  });
  if (verdict === "drop") return problem("no-keep", reasonFor(standing), "retire");
  if (retiredReason(ledger, pass) !== null)
    return problem("retired", "It was retired, but the default profile lists it.", "onboard");
  if (verdict === "keep") {
    const bare = cases.some((one) => one.control === "none" && caseKindOf(one.case).control);
    return bare
      ? problem("no-control", "Its keep was given without a control.", "calibrate")
      : null;
  }
  if (verdict === "retune")
    return { ...problem("no-keep", reasonFor(standing), "verify"), first: "Edit its charter" };
  if (standing.series.plans.length === 0) {
    const elsewhere = wasMeasured(ledger, pass);
    const reason = `It has not been calibrated${elsewhere ? ` on ${describeInstrument(instrument)}, which is what it runs on` : ""}.`;
    return problem("no-keep", reason, elsewhere ? "calibrate" : "onboard");
  }
  const edited = previousRevision(ledger, pass, instrument, revision) !== undefined;
  const open = problem("no-keep", reasonFor(standing), edited ? "verify" : "calibrate");
  const [gap] = assessment.outcome === "undecided" ? assessment.gaps : [];
  if (gap?.lacks === "culprit") {
    const entries = gap.cases.map((one) => one.case.probe);
    return { ...open, command: commandLine(place, "journal", "triage", ...entries) };
  }
  return gap?.lacks === "labels" ? { ...open, command: commandLine(place, "label") } : open;
}

/** The passes that are gone, or have left the default profile, without `retire`. */
async function vanished(
  { workspace, ledger, place }: Gate,
  passes: readonly Pass[],
  missing: readonly string[],
  past: Past | null,
): Promise<Problem[]> {
  const before = past ? await defaultProfileAt(workspace, past) : [];
  const inUse = (id: string): boolean => retiredReason(ledger, id) === null;
  const isListed = (id: string): boolean =>
    passes.some((pass) => ledger.namesOf(pass.id).includes(id));
  const problem = (id: string, reason: string): Problem => {
    const measured = wasMeasured(ledger, id);
    return {
      kind: "vanished",
      subject: id,
      reason,
      first: measured ? undefined : "Only a measured pass can be retired, so restore it",
      command: commandLine(place, measured ? "retire" : "calibrate", id),
    };
  };
  const problems = [
    ...missing.map((name) =>
      problem(idOf(workspace, name), "The default profile lists it, but its charter is gone."),
    ),
    ...ledger.passes
      .filter((id) => inUse(id) && !isListed(id) && wasMeasured(ledger, id))
      .filter((id) => !presentPass(workspace, id))
      .map((id) => problem(id, "It has records, but its charter is gone and it was not retired.")),
    ...before
      .map((name) => idOf(workspace, name))
      .filter((id) => inUse(id) && !isListed(id))
      .map((id) =>
        problem(id, `It was in the default profile at ${past?.ref}, and was not retired.`),
      ),
  ];
  return uniqueBy(problems, ({ subject }) => subject);
}
