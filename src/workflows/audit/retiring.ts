// The latest audit as the reason to retire a pass.

import { caseKindOf } from "../../model/case.ts";
import { InputError } from "../../model/errors.ts";
import type { RetirementRecord } from "../../model/records.ts";
import { count } from "../../model/wording.ts";
import { latestAudit, passesIn, recordedGrid } from "../../plan/audit/entrants.ts";
import { membersOf } from "../../plan/plan.ts";
import { reasonOf } from "../../report/audit/words.ts";
import { commandLine } from "../../report/commands.ts";
import { answersOf } from "../../scoring/audit/answers.ts";
import { ownCases } from "../../scoring/audit/grid.ts";
import type { Store } from "../../workspace/records/store.ts";
import type { Location, Workspace } from "../../workspace/workspace.ts";

const ANYWAY = 'To retire it all the same, add --reason "why".';

/** None unless the audit finds the pass covered as it is today. Refuses where that would leave a gap. */
export function auditsReason(
  workspace: Workspace,
  store: Store,
  pass: string,
  location: Location,
): { reason: string; evidence: RetirementRecord["audit"] } | undefined {
  const [latest, ledger] = [latestAudit(store.records), store.ledger()];
  if (!latest?.passes.includes(pass)) return undefined;
  const grid = recordedGrid(workspace, ledger, latest);
  const one = answersOf(grid).answers.find(({ entrant }) => entrant.pass === pass);
  if (one?.answer !== "covered") return undefined;

  const newer = membersOf(ledger, pass).find(
    ({ case: kase, planned, void: isVoid }) =>
      !isVoid &&
      !planned.lost &&
      !latest.cases.includes(kase.id) &&
      (caseKindOf(kase).alone || one.entrant.classes.includes(kase.class)),
  );
  if (newer) {
    throw new InputError(
      `${pass} has a case, ${newer.case.id}, that the latest audit did not have.`,
      `Run \`${commandLine(location, "audit")}\` again. ${ANYWAY}`,
    );
  }
  const coveredBy = one.coveredBy.map((other) => other.pass);
  for (const profile of Object.keys(workspace.config.profiles ?? {})) {
    const listed = passesIn(workspace, profile);
    const absent = one.coveredBy.find((other) => !other.admitted && !listed.includes(other.pass));
    if (!absent || !listed.includes(pass)) continue;
    throw new InputError(
      `${absent.pass} covers for ${pass}, but the profile ${profile} does not list it.`,
      `Run \`${commandLine(location, "onboard", absent.pass)}\` first. ${ANYWAY}`,
    );
  }
  return {
    reason: `An audit on ${count(grid.cases.length, "case")} finds it covered. ${reasonOf(grid, one, location)}`,
    evidence: { id: latest.id, coveredBy, cases: ownCases(grid, one.entrant).map(({ id }) => id) },
  };
}
