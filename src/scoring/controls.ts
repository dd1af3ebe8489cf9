// What the controls of one class say together, and which cases they call for in the place of others.

import { groupBy, sumOf } from "../model/lists.ts";
import { type Evidence, hopedMargin, margin } from "./evidence.ts";
import { lineageOf } from "./series.ts";

/** How often another case is picked for one that proves nothing. */
export const REPLACEMENTS = 2;

export interface Controls {
  /** The controls that report the defect which is not there, and all that there are. */
  finds: number;
  of: number;
  /** Fewer than two thirds are clean, however the rest turn out. */
  fails: boolean;
  /** Two thirds are clean, however the rest turn out. */
  holds: boolean;
  /** The cases for which another is to be picked. */
  due: Evidence[];
}

/** `toCome` is the number of cases that the search has yet to find. */
export function controlsOf(pool: readonly Evidence[], toCome = 0): Controls {
  const having = (...states: Evidence["control"][]): number =>
    pool.filter(({ control }) => states.includes(control)).length;
  const [clean, finds, open] = [having("clean"), having("finds"), having("maybe", "missing")];
  const of = clean + finds + open;
  const unspent = familiesOf(pool).filter((family) => family.length <= REPLACEMENTS);
  const spare = sumOf(unspent, (family) =>
    family.some(mayBeVoid) ? REPLACEMENTS + 1 - family.length : 0,
  );
  const hoped = clean + open + toCome + spare;
  // A shard sees only its own controls, and must not fail a pass by them.
  const fails = having("missing") === 0 && margin(hoped, hoped + finds) < 0;

  // One clean successor leaves only half of the controls clean. The second replacement decides.
  const spent = unspent.flatMap(
    (family) => family.findLast(({ provesNothing }) => provesNothing) ?? [],
  );
  const alone = spent.filter((one) => !hasSuccessor(one, pool));
  const short = fails
    ? 0
    : -margin(clean + open + toCome + alone.length, of + toCome + alone.length);
  const again = spent.filter((one) => hasSuccessor(one, pool)).slice(0, Math.max(0, short));
  return { finds, of, fails, holds: margin(clean, of) >= 0, due: [...alone, ...again] };
}

/** Whether another case would be picked if this one proved nothing. */
export function isReplaceable(one: Evidence, pool: readonly Evidence[]): boolean {
  const family = familiesOf(pool).find((members) => members.includes(one)) ?? [];
  return !one.planned.irreplaceable && !hasSuccessor(one, pool) && family.length <= REPLACEMENTS;
}

/** Each case that was picked for itself, with those that were picked in its place. */
function familiesOf(pool: readonly Evidence[]): Evidence[][] {
  const all = pool.map(({ planned }) => planned);
  return [...groupBy(pool, ({ planned }) => lineageOf(planned, all).at(-1)?.id).values()];
}

function hasSuccessor({ planned: { id } }: Evidence, pool: readonly Evidence[]): boolean {
  return pool.some(({ planned }) => planned.replaces === id);
}

function mayBeVoid(one: Evidence): boolean {
  return one.control === "finds" && hopedMargin(one) >= 0;
}
