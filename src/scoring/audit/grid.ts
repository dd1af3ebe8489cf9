// The passes of an audit by its cases, from the records of whatever command paid for each run.

import { type Case, caseKindOf } from "../../model/case.ts";
import type { PlacedClaim } from "../../model/claim.ts";
import type { Instrument } from "../../model/instrument.ts";
import type { Revision } from "../../model/pass.ts";
import type { AnyJudge, PlannedCase } from "../../model/records.ts";
import { baselineRuns, isPlainPrompt } from "../baseline.ts";
import { evidenceOf } from "../evidence.ts";
import { bySlot, type Ledger, type RunsOf } from "../ledger.ts";
import type { Verdict } from "../verdict.ts";
import { type Cell, cellOf } from "./cell.ts";

/** A pass as it takes part. */
export interface Entrant {
  pass: string;
  revision: Revision;
  instrument: Instrument;
  judge: AnyJudge | null;
  /** The classes that it claims. */
  classes: string[];
  claims: PlacedClaim[];
  verdict: Verdict;
  /** False for the plain prompt, where the team does not run it. */
  inUse: boolean;
  /** The default profile lists it. */
  admitted: boolean;
  /** Whether its own tool would run it on the case. */
  reaches(kase: Case): boolean;
}

export interface Grid {
  entrants: Entrant[];
  cases: Case[];
  /** Null where the pass does not reach the case. */
  cell(entrant: Entrant, kase: Case): Cell | null;
}

export function auditRuns({ pass, instrument, revision }: Entrant): RunsOf {
  return { pass, instrument, revision: revision.id, purpose: "audit" };
}

export function asPlanned({ id }: Case): PlannedCase {
  return { id, chosenBy: "bebug", batch: 1 };
}

/** The cases of the classes that it claims. */
export function ownCases({ cases }: Grid, entrant: Entrant): Case[] {
  return cases.filter(
    (kase) =>
      entrant.classes.includes(kase.class) && !caseKindOf(kase).alone && entrant.reaches(kase),
  );
}

/** The ledger in which an audit's runs include those made for a verdict, and the baselines'. */
export function withStoredRuns(ledger: Ledger, entrants: readonly Entrant[]): Ledger {
  const plain = entrants.filter(({ revision }) => isPlainPrompt(revision)).map(({ pass }) => pass);
  return {
    ...ledger,
    runs(of, caseId) {
      if (of.purpose !== "audit") return ledger.runs(of, caseId);
      const baselines = plain.includes(of.pass)
        ? ledger.passes.map((pass) => baselineRuns({ ...of, pass }))
        : [];
      return [of, { ...of, purpose: "verdict" as const }, ...baselines]
        .flatMap((one) => ledger.runs(one, caseId))
        .sort(bySlot);
    },
  };
}

export function gridOf(ledger: Ledger, entrants: Entrant[], cases: Case[]): Grid {
  const stored = withStoredRuns(ledger, entrants);
  const rowOf = (entrant: Entrant): Map<Case, Cell> =>
    new Map(
      cases.filter(entrant.reaches).map((kase) => {
        const how = { ...entrant, control: true };
        return [kase, cellOf(evidenceOf(stored, auditRuns(entrant), asPlanned(kase), how))];
      }),
    );
  const rows = new Map(entrants.map((entrant) => [entrant, rowOf(entrant)]));
  return { entrants, cases, cell: (entrant, kase) => rows.get(entrant)?.get(kase) ?? null };
}
