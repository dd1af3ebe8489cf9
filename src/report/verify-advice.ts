// Says what to do with an edit once `verify` has measured it.

import type { Pair } from "../scoring/comparison.ts";
import { lacksRuns } from "../scoring/evidence.ts";
import type { Standing } from "../scoring/verdict.ts";
import { commandLine, type Place } from "./commands.ts";
import type { Comparison } from "./comparison.ts";

export interface Verified {
  standing: Standing;
  comparison: Comparison;
  compared: readonly Pair[];
  /** The classes, and the kinds of escaped defects, that have no fresh case. */
  withoutFresh: readonly string[];
  /** The arguments that repeat this `verify`. */
  again: readonly string[];
  /** How many fresh cases a class were asked for. */
  fresh: number;
}

const IDS_SHOWN = 5;

/** What to do with an edit, given its verdict and its comparison. */
export function decisionOn(verified: Verified, place: Place): string {
  const { standing, comparison, compared, withoutFresh, again, fresh } = verified;
  const { pass, verdict } = standing;
  const command = (...args: string[]): string => `\`${commandLine(place, ...args)}\``;
  const sides = compared.flatMap(({ before, after }) => [before, after]);
  if (verdict === "drop") return `${pass} is dropped.`;
  if (sides.some(lacksRuns))
    return `Run ${command(...again)} again; it makes only the calls that are missing.`;
  if (withoutFresh.length > 0)
    return `There is no fresh case of ${withoutFresh.join(", ")}, so the edit is not verified; the verdict rests on the cases that there are.`;
  const unjudged = sides
    .flatMap(({ runs, controls }) => [...runs, ...controls])
    .flatMap(({ findings }) => findings.filter(({ label }) => label === "unjudged"))
    .sort((a, b) => Number(b.mayHit) - Number(a.mayHit))
    .map(({ id }) => id);
  if (comparison.outcome === "undecided" && unjudged.length > 0)
    return `Label the unjudged findings (${unjudged.slice(0, IDS_SHOWN).join(", ")}${unjudged.length > IDS_SHOWN ? ", …" : ""}) with ${command("label", "ID", "--as", "LABEL")}, then run ${command(...again)} again.`;
  if (verdict !== "keep")
    return `This revision of ${pass} has no keep, which ${command("check")} asks of every pass in use.`;
  if (comparison.outcome === "worse") return "It keeps, but consider taking the edit back.";
  const commit = "It keeps: commit the edit with its records.";
  return comparison.outcome === "better" || comparison.outcome === "undecided"
    ? commit
    : `${commit} For firmer evidence, run ${command(...again, "--fresh", `${fresh + 2}`)}.`;
}
