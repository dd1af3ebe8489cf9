// `retune`: says why a pass failed, and drafts one small edit of its charter. It applies nothing.

import type { Spend } from "../../calls/answers.ts";
import { type Session, type SessionOptions, withLockedSession } from "../../calls/session.ts";
import { InputError } from "../../model/errors.ts";
import type { Pass } from "../../model/pass.ts";
import { oneLine } from "../../model/wording.ts";
import { type Estimate, estimate } from "../../plan/cost.ts";
import { membersOf } from "../../plan/plan.ts";
import { commandLine } from "../../report/commands.ts";
import type { RetuneResult } from "../../report/terminal/retune.ts";
import { dropOf } from "../../scoring/verdict.ts";
import { diagnose } from "../diagnose/diagnose.ts";
import { noRuns, type Subject, subjectOf, wasRun } from "../diagnose/subject.ts";
import { draftEdit, edited } from "./draft.ts";
import { faultsIn, namesIn } from "./faults.ts";
import { charterFileOf, savePatch } from "./patch.ts";

export interface RetuneOptions extends SessionOptions {
  /** The pass's id, or a charter's path. */
  pass: string;
}

type Outcome = Pick<RetuneResult, "outcome" | "edit" | "diagnosis">;

export function retune(options: RetuneOptions): Promise<RetuneResult> {
  return withLockedSession(options, async (session) => {
    const { calls } = session;
    const subject = await failedPass(session, options);
    const { id } = subject.pass;
    const outcome = await draftFor(session, subject, options, async () => undefined);
    return {
      formatVersion: 1,
      pass: id,
      ...outcome,
      next: commandLine(options, outcome.outcome === "pending" ? "retune" : "verify", id),
      waiting: calls.waiting,
      ...calls.spent,
    };
  });
}

/** What `retune` would cost. */
export function dryRetune(options: RetuneOptions): Promise<Estimate> {
  return estimate(options, async (session) =>
    draftFor(session, await failedPass(session, options), options, undefined),
  );
}

async function failedPass({ workspace, store }: Session, options: RetuneOptions): Promise<Subject> {
  const ledger = store.ledger();
  const subject = await subjectOf(workspace, ledger, options);
  const { id } = subject.pass;
  if (dropOf(ledger, id)) {
    throw new InputError(
      `${id} was dropped: two edits did not help.`,
      `Remove it with \`${commandLine(options, "retire", id)}\`, or start a new series with \`${commandLine(options, "calibrate", id, "--reopen", "REASON")}\`.`,
    );
  }
  if (!subject.targets.some(({ evidence }) => evidence.some(wasRun)))
    throw noRuns(subject, ledger, options);
  return subject;
}

async function draftFor(
  session: Session,
  { pass, targets }: Subject,
  options: RetuneOptions,
  spend: Spend,
): Promise<Outcome> {
  const none = { edit: null, diagnosis: null };
  const evidence = targets.flatMap((target) => target.evidence);
  const faults = await faultsIn(session, evidence);
  if (faults.length === 0) return { ...none, outcome: "nothing to mend" };
  const author = targets[0]?.author;
  if (!author || !pass.revision.charter) {
    session.note(whyNoDraft(pass));
    return { ...none, outcome: "advice", diagnosis: await diagnose(options) };
  }

  const file = charterFileOf(pass);
  const known = membersOf(session.store.ledger(), pass.id).map((one) => one.case);
  const { companions } = pass.revision;
  const names = await namesIn(session, known);
  const drafting = { pass: pass.id, author, charter: file.charter, companions, faults, names };
  const draft = await draftEdit(session, drafting, spend);
  if (draft.state === "unusable") session.note(`The author drafted no edit: ${draft.why}.`);
  if (draft.state !== "answered" || !spend) return { ...none, outcome: "pending" };

  const { why, remedy, edits } = draft.value;
  const unclaimed = draft.value.unclaimed.filter((name) => known.some((one) => one.class === name));
  const saved = savePatch(session.workspace, pass, file, edited(file.charter, edits) as string);
  return { ...none, outcome: "drafted", edit: { why: oneLine(why), unclaimed, remedy, ...saved } };
}

function whyNoDraft({ id, revision }: Pass): string {
  return revision.charter
    ? "There is no author to draft an edit; `author` in bebug.yaml names one. This is what the runs show."
    : `${id} has no charter to edit. This is what the runs show.`;
}
