// Who takes part in an audit, and the grid of the latest one on record.

import type { Case } from "../../model/case.ts";
import { compare } from "../../model/hash.ts";
import { instrumentKey, RUNNER_KINDS } from "../../model/instrument.ts";
import { groupBy } from "../../model/lists.ts";
import type { Pass } from "../../model/pass.ts";
import type { AuditRecord, Records } from "../../model/records.ts";
import { type Entrant, type Grid, gridOf } from "../../scoring/audit/grid.ts";
import { isPlainPrompt } from "../../scoring/baseline.ts";
import { type Ledger, retiredReason, voidReason } from "../../scoring/ledger.ts";
import { classesOf } from "../../scoring/series.ts";
import { dropOf, standingOf } from "../../scoring/verdict.ts";
import { fileFilter } from "../../system/file-filter.ts";
import { placedClaims } from "../../workspace/claims.ts";
import { loadPass, profileOf } from "../../workspace/passes.ts";
import { presentPass } from "../../workspace/presence.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { type Target, targetsOf } from "../targets.ts";

/** The built-in pass whose charter is the plain prompt. */
export const GENERAL = "general";

/** The plain prompt, run as most of the model passes are. None if they have it, or none is a model. */
export function generalBeside(
  workspace: Workspace,
  targets: readonly Target[],
): Target | undefined {
  const pass = loadPass(workspace, GENERAL);
  // A workspace may have another pass of that name.
  if (!isPlainPrompt(pass.revision) || targets.some((one) => one.pass.id === GENERAL))
    return undefined;
  const models = targets.filter(({ settings }) => RUNNER_KINDS[settings.runner].hasModel);
  const [commonest] = [
    ...groupBy(models, ({ instrument }) => instrumentKey(instrument)).values(),
  ].sort((a, b) => b.length - a.length);
  return commonest?.[0] && { ...commonest[0], pass };
}

/** The ids of the passes that a profile lists. */
export function passesIn(workspace: Workspace, profile: string): string[] {
  return (profileOf(workspace, profile) ?? []).flatMap(
    (name) => presentPass(workspace, name)?.id ?? [],
  );
}

export function entrantOf(
  workspace: Workspace,
  ledger: Ledger,
  { pass, instrument, judge }: { pass: Pass } & Pick<Entrant, "instrument" | "judge">,
  inUse = true,
): Entrant {
  const { id, revision } = pass;
  const inFiles = fileFilter(revision.files ?? []);
  return {
    ...{ pass: id, revision, instrument, judge, inUse },
    admitted: passesIn(workspace, "default").includes(id),
    classes: inUse ? classesOf(ledger, pass) : [],
    claims: inUse ? placedClaims(pass) : [],
    verdict: (dropOf(ledger, id) ?? standingOf(ledger, id, instrument, revision)).verdict,
    reaches: ({ anchors }: Case) =>
      anchors.length === 0 || anchors.some(({ file }) => inFiles(file)),
  };
}

export function latestAudit({ audit }: Records): AuditRecord | undefined {
  return audit.toSorted((a, b) => a.sequence - b.sequence || compare(a.id, b.id)).at(-1);
}

/** With the passes as they are today, so an edited one is unknown again and a retired one is gone. */
export function recordedGrid(
  workspace: Workspace,
  ledger: Ledger,
  { passes, general, cases }: AuditRecord,
): Grid {
  const own = passes
    .flatMap((id) => presentPass(workspace, id) ?? [])
    .filter(({ id }) => retiredReason(ledger, id) === null)
    .map((pass) => entrantOf(workspace, ledger, targetsOf(workspace, ledger, pass)[0] as Target));
  const plain = general
    ? [entrantOf(workspace, ledger, { ...general, pass: loadPass(workspace, GENERAL) }, false)]
    : [];
  const live = cases.filter((id) => voidReason(ledger, id) === null).map(ledger.case);
  return gridOf(ledger, [...own, ...plain], live);
}
