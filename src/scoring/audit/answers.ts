// Which passes a team needs: an answer for each from the grid, and the cells that it still waits for.

import type { Case } from "../../model/case.ts";
import { RUNNER_KINDS } from "../../model/instrument.ts";
import { groupBy, sumOf } from "../../model/lists.ts";
import { countedFindings, margin, tallyOf } from "../evidence.ts";
import type { Cell } from "./cell.ts";
import { type Row, smallestCover, unknownsFor } from "./cover.ts";
import { type Entrant, type Grid, ownCases } from "./grid.ts";

/** Nobody is told to delete a pass on fewer cases of a class that it claims. */
export const FEWEST_CASES = 3;

export interface Answer {
  entrant: Entrant;
  answer: "needed" | "covered" | "failing" | "undecided";
  /** The passes of the set that catch its own cases. */
  coveredBy: Entrant[];
  /** The cases that it catches, and no other pass in the set does. */
  only: Case[];
  /** On its own cases; if it has none, on all. Null before any run. */
  findingsPerReview: number | null;
  /** It has no verdict, and its unjudged findings could be false enough to fail it. */
  mayBeNoisy: boolean;
  /** Why it is undecided: unknown cells, claimed classes with too few cases, or a cover for some files only. */
  waitsFor: Cell[];
  tooFew: string[];
  narrower: Entrant[];
}

export interface Wanted {
  entrant: Entrant;
  cell: Cell;
}

export interface Answers {
  answers: Answer[];
  /**
   * The cells that could change the answers. A later list matters only if an earlier one cannot be
   * had: its passes are then left undecided, so that one broken reviewer does not hold up the others.
   */
  wanted: Wanted[][];
}

export function answersOf(grid: Grid): Answers {
  const wanted: Wanted[][] = [];
  let settled = grid.entrants;
  for (
    let lacking = wantedFor(grid, settled);
    lacking.length > 0;
    lacking = wantedFor(grid, settled)
  ) {
    const waiting = new Set(lacking.map(({ entrant }) => entrant));
    wanted.push(lacking);
    settled = settled.filter((entrant) => !waiting.has(entrant));
  }
  const cover = coverOf(grid, settled);
  const waits = groupBy(wanted.flat(), ({ entrant }) => entrant);
  const catches = (entrant: Entrant, kase: Case): boolean =>
    grid.cell(entrant, kase)?.finds === "caught";

  const answers = grid.entrants.map((entrant): Answer => {
    const others = cover.filter((other) => other !== entrant);
    const own = ownCases(grid, entrant);
    const waitsFor = waits.get(entrant)?.map(({ cell }) => cell) ?? [];
    const base = {
      entrant,
      coveredBy: [],
      only: [],
      waitsFor,
      tooFew: [],
      narrower: [],
      mayBeNoisy: entrant.verdict === "undecided" && isNoisy(grid, entrant, true),
      findingsPerReview: findingsPerReview(grid, entrant),
    };
    const only = grid.cases.filter(
      (kase) => catches(entrant, kase) && !others.some((other) => catches(other, kase)),
    );
    if (waitsFor.length > 0) return { ...base, answer: "undecided" };
    if (isFailing(grid, entrant)) return { ...base, answer: "failing", only };
    if (cover.includes(entrant)) return { ...base, answer: "needed", only };
    const tooFew = entrant.classes.filter(
      (name) => own.filter((kase) => kase.class === name).length < FEWEST_CASES,
    );
    if (tooFew.length > 0 || (entrant.inUse && own.length === 0))
      return { ...base, answer: "undecided", tooFew };
    const caught = basisOf(grid, entrant).filter((kase) => catches(entrant, kase));
    const asWide = others.filter((other) => !entrant.inUse || appliesWherever(other, entrant));
    const exposed = caught.filter((kase) => !asWide.some((other) => catches(other, kase)));
    return exposed.length > 0
      ? { ...base, answer: "undecided", narrower: fewestOf(grid, others, exposed) }
      : { ...base, answer: "covered", coveredBy: fewestOf(grid, asWide, caught) };
  });
  return { answers, wanted };
}

/** Cases in some files show nothing about the rest, on which the narrower pass is never run. */
function appliesWherever({ revision: { files } }: Entrant, { revision: other }: Entrant): boolean {
  return !files || (other.files?.every((pattern) => files.includes(pattern)) ?? false);
}

/** First what each pass is known by, then what the cover needs, then what only a failing pass may find. */
function wantedFor(grid: Grid, entrants: readonly Entrant[]): Wanted[] {
  const unknown = (pairs: readonly (readonly [Entrant, Case])[]): Wanted[] =>
    pairs.flatMap(([entrant, kase]) => {
      const cell = grid.cell(entrant, kase);
      return cell?.finds === "unknown" ? [{ entrant, cell }] : [];
    });
  const basis = unknown(
    entrants.flatMap((entrant) => basisOf(grid, entrant).map((kase) => [entrant, kase] as const)),
  );
  if (basis.length > 0) return basis;

  const sound = entrants.filter((entrant) => !isFailing(grid, entrant));
  const spots = unknownsFor(sound.map((entrant) => rowOf(grid, entrant, grid.cases)));
  if (spots.length > 0)
    return unknown(
      spots.map(([pass, kase]) => [
        sound.find((one) => one.pass === pass) as Entrant,
        grid.cases[kase] as Case,
      ]),
    );

  const uncaught = grid.cases.filter(
    (kase) => !sound.some((entrant) => grid.cell(entrant, kase)?.finds === "caught"),
  );
  return unknown(entrants.flatMap((entrant) => uncaught.map((kase) => [entrant, kase] as const)));
}

/** The cases that a pass always reviews. Its figures come from these alone, so `--full` changes none. */
function basisOf(grid: Grid, entrant: Entrant): Case[] {
  const own = ownCases(grid, entrant);
  return own.length > 0 ? own : grid.cases;
}

function cellsOf(grid: Grid, entrant: Entrant, cases: readonly Case[]): Cell[] {
  return cases.flatMap((kase) => grid.cell(entrant, kase) ?? []);
}

/** By its verdict or, where it has none, by the same two rules on the cases that it always reviews. */
function isFailing(grid: Grid, entrant: Entrant): boolean {
  if (entrant.verdict !== "undecided") return entrant.verdict !== "keep";
  const cells = cellsOf(grid, entrant, ownCases(grid, entrant));
  const marginOf = ({ finds, deciding }: Cell): number =>
    margin(
      finds === "guessed" ? 0 : deciding.filter(({ hit }) => hit !== "no").length,
      deciding.length,
    );
  const pools = [...groupBy(cells, ({ evidence }) => evidence.case.class).values()];
  return pools.some((pool) => sumOf(pool, marginOf) < 0) || isNoisy(grid, entrant, false);
}

function isNoisy(grid: Grid, entrant: Entrant, unjudgedAreFalse: boolean): boolean {
  const { findings, falseFindings, unjudged } = tallyOf(
    cellsOf(grid, entrant, basisOf(grid, entrant)).map(decidingEvidence),
  );
  return 3 * (falseFindings + (unjudgedAreFalse ? unjudged : 0)) > findings;
}

function decidingEvidence({ evidence, deciding }: Cell): Cell["evidence"] {
  return { ...evidence, runs: deciding, provesNothing: false };
}

function findingsPerReview(grid: Grid, entrant: Entrant): number | null {
  const all = cellsOf(grid, entrant, basisOf(grid, entrant)).map(decidingEvidence);
  const reviews = sumOf(all, ({ runs }) => runs.length);
  return reviews === 0 ? null : all.flatMap(countedFindings).length / reviews;
}

const CATCHES = { caught: true, missed: false, guessed: false, unknown: null } as const;

/** Ties go to a pass that the team has, then to a program, to fewer findings to read, and to all files. */
function rowOf(grid: Grid, entrant: Entrant, cases: readonly Case[]): Row {
  const { pass, inUse, admitted, instrument, revision } = entrant;
  const own = ownCases(grid, entrant);
  const abroad = cellsOf(
    grid,
    entrant,
    cases.filter((kase) => !own.includes(kase)),
  ).map(({ finds }) => CATCHES[finds]);
  return {
    pass,
    broad: sumOf(abroad, (caught) => (caught === null ? 0 : caught ? 1 : -1)) > 0,
    cost: [
      Number(!inUse),
      Number(!admitted),
      Number(RUNNER_KINDS[instrument.runner].hasModel),
      findingsPerReview(grid, entrant) ?? 0,
      Number(revision.files !== undefined),
    ],
    catches: cases.map((kase) => CATCHES[grid.cell(entrant, kase)?.finds ?? "missed"]),
  };
}

function coverOf(grid: Grid, entrants: readonly Entrant[]): Entrant[] {
  return fewestOf(
    grid,
    entrants.filter((entrant) => !isFailing(grid, entrant)),
    grid.cases,
  );
}

/** The fewest of the passes that are known to catch those of the cases that any of them does. */
function fewestOf(grid: Grid, entrants: readonly Entrant[], cases: readonly Case[]): Entrant[] {
  const rows = entrants
    .map((entrant) => rowOf(grid, entrant, cases))
    .map((row) => ({ ...row, catches: row.catches.map(Boolean) }));
  const chosen = smallestCover(rows).map(({ pass }) => pass);
  return entrants.filter(({ pass }) => chosen.includes(pass));
}
