// The verdicts on passes as they are now, for the commands that only read.

import { instrumentKey } from "../model/instrument.ts";
import type { Pass } from "../model/pass.ts";
import type { ReportEntry } from "../report/report.ts";
import type { Ledger } from "../scoring/ledger.ts";
import { instrumentsOf } from "../scoring/series.ts";
import { latestStandings, type Standing, standingOf } from "../scoring/verdict.ts";
import { placedClaims } from "../workspace/claims.ts";
import { loadPass, profileOf } from "../workspace/passes.ts";
import { presentPass } from "../workspace/presence.ts";
import { shown } from "../workspace/text-file.ts";
import type { Location, Workspace } from "../workspace/workspace.ts";
import { type Target, targetsOf } from "./targets.ts";

/** The verdicts on the named passes; with none, on the default profile and on all that have records. */
export function entriesOf(
  workspace: Workspace,
  ledger: Ledger,
  location: Location,
  names: readonly string[] = [],
): ReportEntry[] {
  const wanted =
    names.length > 0 ? names : [...(profileOf(workspace, "default") ?? []), ...ledger.passes];
  const seen = new Set<string>();
  return wanted.flatMap((name) => {
    const pass = ledger.passes.includes(name)
      ? presentPass(workspace, name)
      : loadPass(workspace, name);
    const id = pass?.id ?? name;
    if (seen.has(id)) return [];
    seen.add(id);
    const standings = pass
      ? currentStandings(workspace, ledger, pass)
      : latestStandings(ledger, id);
    return standings.map((standing) => entryOf(workspace, ledger, location, standing, pass));
  });
}

/** The pass as it is now: on its configured instrument, and on any other that has measured it. */
function currentStandings(workspace: Workspace, ledger: Ledger, pass: Pass): Standing[] {
  const [{ instrument: configured }] = targetsOf(workspace, ledger, pass) as [Target];
  const others = instrumentsOf(ledger, pass.id).filter(
    (one) => instrumentKey(one) !== instrumentKey(configured),
  );
  const all = [configured, ...others].map((instrument) =>
    standingOf(ledger, pass.id, instrument, pass.revision),
  );
  const telling = all.filter(({ planned, verdict }) => planned || verdict === "drop");
  const begun = all.filter(({ series }) => series.plans.length > 0);
  const own = all[0] as Standing;
  if (begun.includes(own)) return [...new Set([own, ...telling])];
  return [telling, begun, [own]].find(({ length }) => length > 0) ?? [];
}

/** A standing, with what its advice needs to name the right file and command. */
export function entryOf(
  workspace: Workspace,
  ledger: Ledger,
  { repo, dir }: Location,
  standing: Standing,
  pass: Pass | null,
): ReportEntry {
  const [configured] = pass ? targetsOf(workspace, ledger, pass) : [];
  const { model } = standing.instrument;
  return {
    standing,
    inUse:
      !configured || instrumentKey(configured.instrument) === instrumentKey(standing.instrument),
    location: { repo, dir },
    charter: pass && !pass.builtIn ? shown(pass.charterAt.path) : undefined,
    claims: pass?.claims && placedClaims(pass),
    file: pass && !pass.bare ? shown(pass.path) : undefined,
    model: model !== null && model !== configured?.instrument.model ? model : undefined,
  };
}
