// `check`: the gate for CI.

import { caseKindOf } from "../model/case.ts";
import { describeInstrument } from "../model/instrument.ts";
import { uniqueBy } from "../model/lists.ts";
import type { Pass } from "../model/pass.ts";
import { entryOf } from "../plan/standings.ts";
import { type Target, targetsOf } from "../plan/targets.ts";
import { commandLine, type Place } from "../report/commands.ts";
import { reasonFor } from "../report/reasons.ts";
import { type Report, reportOf } from "../report/report.ts";
import { type Ledger, retiredReason } from "../scoring/ledger.ts";
import { previousRevision, wasMeasured } from "../scoring/revisions.ts";
import { type Standing, standingOf } from "../scoring/verdict.ts";
import { profileOf } from "../workspace/passes.ts";
import { defaultProfileAt } from "../workspace/past.ts";
import { idOf, presentPass } from "../workspace/presence.ts";
import { openRecorded } from "../workspace/recorded.ts";
import type { Location, Workspace } from "../workspace/workspace.ts";
import { untriaged } from "./journal/untriaged.ts";

export interface CheckOptions extends Location {
  /** A commit whose default profile may lose no pass without `retire`. */
  against?: string;
}

export interface Problem {
  kind: "no-keep" | "no-control" | "retired" | "vanished" | "untriaged";
  /** The id of the pass, or of the journal entry. */
  subject: string;
  reason: string;
  /** What to do before the command, if anything. */
  first?: string;
  command: string;
}

export interface CheckResult extends Report {
  /** The gate is open if there are none. */
  problems: Problem[];
}

interface Gate {
  workspace: Workspace;
  ledger: Ledger;
  place: Place;
}

/** The gate for CI. It makes no call, needs no key and writes nothing. */
export async function check(options: CheckOptions = {}): Promise<CheckResult> {
  const { workspace, store } = await openRecorded(options);
  const ledger = store.ledger();
  const gate = { workspace, ledger, place: options };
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
    return entryOf(workspace, ledger, options, standing, pass);
  });
  const missing = listed.filter((_, index) => !found[index]);
  const problems = [
    ...entries.flatMap(({ standing }) => unproven(gate, standing) ?? []),
    ...(await vanished(gate, passes, missing, options.against)),
    ...untriaged(workspace, ledger, options).map(
      ({ id, command }): Problem => ({
        kind: "untriaged",
        subject: id,
        reason: "This journal entry has not been triaged.",
        command,
      }),
    ),
  ];
  return { ...reportOf(ledger, entries), problems };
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
  const unlabelled = assessment.outcome === "undecided" && assessment.gaps[0]?.lacks === "labels";
  return unlabelled ? { ...open, command: commandLine(place, "label") } : open;
}

/** The passes that are gone, or have left the default profile, without `retire`. */
async function vanished(
  { workspace, ledger, place }: Gate,
  passes: readonly Pass[],
  missing: readonly string[],
  against?: string,
): Promise<Problem[]> {
  const before = against === undefined ? [] : await defaultProfileAt(workspace, against);
  const inUse = (id: string): boolean => retiredReason(ledger, id) === null;
  const isListed = (id: string): boolean => passes.some((pass) => pass.id === id);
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
        problem(id, `It was in the default profile at ${against}, and was not retired.`),
      ),
  ];
  return uniqueBy(problems, ({ subject }) => subject);
}
