import type { Supplier } from "../calls/calibration.ts";
import { supplyCases } from "../cases/supply.ts";
import type { Case } from "../model/case.ts";
import type { RunnerSettings } from "../model/instrument.ts";
import { groupBy, uniqueBy } from "../model/lists.ts";
import type { PlannedCase } from "../model/records.ts";
import { isReplaceable } from "../scoring/assess.ts";
import type { Evidence } from "../scoring/evidence.ts";
import type { Standing } from "../scoring/verdict.ts";
import type { Roster } from "./roster.ts";

/** A case's first forebear, and how many replacements lie between them. */
export function rootOf(
  planned: readonly PlannedCase[],
  one: PlannedCase,
): { root: PlannedCase; depth: number } {
  const replaced = planned.find(({ id }) => id === one.replaces);
  if (!replaced) return { root: one, depth: 0 };
  const { root, depth } = rootOf(
    planned.filter((other) => other !== one),
    replaced,
  );
  return { root, depth: depth + 1 };
}

/** The cases that proved nothing and have no successor yet. */
export function toReplace(standings: readonly Standing[]): PlannedCase[] {
  const spent = standings.flatMap(({ cases, assessment }) => {
    // The history may have grown since it had no other site, and a verdict waits for one.
    const gaps = assessment.outcome === "undecided" ? assessment.gaps : [];
    const waits = ({ case: kase, planned }: Evidence): boolean =>
      planned.irreplaceable === true &&
      !cases.some((other) => other.planned.replaces === planned.id) &&
      gaps.some((gap) => gap.lacks === "site" && gap.class === kase.class);
    return cases.filter((one) => one.provesNothing && (isReplaceable(one, cases) || waits(one)));
  });
  return uniqueBy(
    spent.map(({ planned }) => planned),
    ({ id }) => id,
  );
}

/** Picks another case in the place of each, or notes that there is none. False if neither happened. */
export async function replace(
  session: Supplier,
  roster: Roster,
  spent: readonly PlannedCase[],
  author: RunnerSettings | null,
): Promise<boolean> {
  let changed = false;
  for (const [name, group] of groupBy(spent, ({ id }) => roster.case(id).class)) {
    const all = roster.planned.filter(({ id }) => roster.case(id).class === name);
    const roots = all.filter(({ replaces }) => replaces === undefined);
    // Each has a fixed place among the candidates, so shards that know nothing of each other's
    // results pick what one machine would.
    const placeOf = (one: PlannedCase): number => {
      const { root, depth } = rootOf(all, one);
      return depth * roots.length + roots.findIndex(({ id }) => id === root.id);
    };
    const count = Math.max(...group.map(placeOf)) + 1 + (all.length - roots.length);
    const known = roots.map(({ id }) => roster.case(id));
    const ask = {
      class: name,
      probes: session.probes.ofClass(name),
      count,
      files: roster.pass.revision.files,
      known,
      author,
    };
    const [supplied] = await supplyCases({ ...session, note: () => undefined }, [ask]);
    const candidates = supplied?.cases ?? [];

    const unused = (kase: Case | undefined): boolean =>
      kase !== undefined && !roster.planned.some(({ id }) => id === kase.id);
    for (const one of group) {
      const kase = [candidates[placeOf(one)], ...candidates].find(unused);
      if (!kase && (supplied?.pending || one.irreplaceable)) continue;
      changed = true;
      const at = roster.planned.findIndex(({ id }) => id === one.id);
      if (kase) roster.add(kase, { chosenBy: "bebug", batch: one.batch, replaces: one.id });
      else roster.planned[at] = { ...one, irreplaceable: true };
      session.note(
        `${roster.pass.id} reports the defect of case ${one.id} in the control too, so that case proves nothing. ${kase ? `Case ${kase.id} takes its place.` : "The history has no other site."}`,
      );
    }
  }
  return changed;
}
