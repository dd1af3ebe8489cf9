// Makes the calls that an audit waits for, round by round, and says beforehand how many those can be.

import type { Due } from "../../calls/due.ts";
import { type Assignment, reviewsDue } from "../../calls/missing.ts";
import { review } from "../../calls/review.ts";
import type { Session, Shard } from "../../calls/session.ts";
import { type Case, caseKindOf } from "../../model/case.ts";
import { RUNS_PER_CASE } from "../../model/records.ts";
import { answersOf, type Wanted } from "../../scoring/audit/answers.ts";
import type { Cell } from "../../scoring/audit/cell.ts";
import {
  asPlanned,
  auditRuns,
  type Grid,
  gridOf,
  withStoredRuns,
} from "../../scoring/audit/grid.ts";
import type { Taking } from "./cases.ts";

export interface Filling {
  /** Three runs and a control for every pass on every case. */
  full?: boolean;
  shard?: Shard;
}

/** Returns the grid once no call is left that this invocation has not tried. */
export async function fill(
  session: Session,
  all: readonly Taking[],
  cases: Case[],
  how: Filling,
): Promise<Grid> {
  const { store, calls } = session;
  const entrants = all.map(({ entrant }) => entrant);
  const tried = new Set<string>();
  const keyOf = ({ of, cases, runs, control }: Assignment): string =>
    [of.pass, cases[0]?.id, runs, control].join();
  for (;;) {
    const ledger = store.ledger();
    const grid = gridOf(ledger, entrants, cases);
    const lists = dueIn(grid, how).map((wanted) =>
      wanted.flatMap((one) => assignmentFor(all, one, how)).filter((one) => !tried.has(keyOf(one))),
    );
    // A packet that waits is no broken reviewer, to be left out.
    const round = calls.waiting.length > 0 ? lists[0] : lists.find(({ length }) => length > 0);
    if (!round?.length) return grid;
    // Asking for a run asks for its judgement too.
    for (const one of round) tried.add(keyOf(one)).add(keyOf({ ...one, runs: 0 }));
    await review(session, round, withStoredRuns(ledger, entrants));
    calls.stopped.throwIfAborted();
  }
}

/** A shard cannot know which of its cells the others' runs will make needless, so it settles them all. */
function dueIn(grid: Grid, { full, shard }: Filling): Wanted[][] {
  return full || shard ? [everyCell(grid, shard)] : answersOf(grid).wanted;
}

function everyCell({ entrants, cases, cell }: Grid, shard?: Shard): Wanted[] {
  return cases
    .filter((_, index) => !shard || index % shard.of === shard.index - 1)
    .flatMap((kase) =>
      entrants.flatMap((entrant) => {
        const one = cell(entrant, kase);
        return one ? [{ entrant, cell: one }] : [];
      }),
    );
}

function assignmentFor(
  all: readonly Taking[],
  { entrant, cell }: Wanted,
  { full }: Filling,
): Assignment[] {
  const { settings, judge } = targetOf(all, entrant);
  const next = full ? { runs: RUNS_PER_CASE, control: true } : cell.next;
  const cases = [asPlanned(cell.evidence.case)];
  return next
    ? [{ of: auditRuns(entrant), revision: entrant.revision, settings, judge, cases, ...next }]
    : [];
}

function targetOf(all: readonly Taking[], entrant: Wanted["entrant"]): Taking["target"] {
  return (all.find((one) => one.entrant === entrant) as Taking).target;
}

/** The calls that are left if every cell were needed, and none failed. */
export function mostCallsIn(grid: Grid, all: readonly Taking[], { full, shard }: Filling): Due[] {
  const settled = !full && !shard && answersOf(grid).wanted.length === 0;
  const open = everyCell(grid, shard).filter(({ cell }) => full || cell.next);
  return settled ? [] : open.flatMap((one) => callsFor(all, one, RUNS_PER_CASE, true));
}

/** The calls if each pass and the plain prompt catch what they claim, no pass catches more, and runs agree. */
export function likelyCallsIn(grid: Grid, all: readonly Taking[], how: Filling): Due[] {
  if (how.full) return mostCallsIn(grid, all, how);
  const assumed = new Map<Cell, Cell>();
  const cell: Grid["cell"] = (entrant, kase) => {
    const real = grid.cell(entrant, kase);
    return real && (assumed.get(real) ?? real);
  };
  const calls: Due[] = [];
  for (;;) {
    const round = dueIn({ ...grid, cell }, how)
      .map((wanted) => wanted.filter((one) => one.cell.next))
      .find(({ length }) => length > 0);
    if (!round) return calls;
    for (const one of round) {
      const { entrant, cell: real } = one;
      const hit = !entrant.inUse || entrant.classes.includes(real.evidence.case.class);
      calls.push(...callsFor(all, one, Math.max(real.next?.runs ?? 0, 2), hit));
      assumed.set(real, { ...real, finds: hit ? "caught" : "missed", next: null });
    }
  }
}

function callsFor(
  all: readonly Taking[],
  { entrant, cell: { evidence } }: Wanted,
  runs: number,
  control: boolean,
): Due[] {
  const { pass, settings, judge } = targetOf(all, entrant);
  const controls = control && caseKindOf(evidence.case).control && evidence.controls.length === 0;
  const reviews = Math.max(0, runs - evidence.runs.length) + Number(controls);
  const unjudged = [...evidence.runs, ...evidence.controls].filter(
    ({ awaitsJudge }) => awaitsJudge,
  );
  const reviewer = { pass: entrant.pass, revision: pass.revision, settings, judge };
  return reviewsDue(reviewer, reviews, reviews + unjudged.length);
}
