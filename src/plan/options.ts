// What a user or a workflow can ask of a calibration.

import type { Assignment } from "../calls/missing.ts";
import type { Shard } from "../calls/session.ts";
import type { CaseRequest } from "../cases/source.ts";
import type { Case } from "../model/case.ts";
import type { Ledger } from "../scoring/ledger.ts";
import type { Plan } from "./plan.ts";

/** The flags of `calibrate`. */
export interface PlanFlags {
  /** Probes or classes to take new cases from. A bare charter claims their classes. */
  probes?: readonly string[];
  /** The fewest cases for each class; 1 by default. */
  cases?: number;
  /** Adds a case of each class, once for each seed. */
  seed?: string;
  /** Adds a case of each class in this commit. */
  commit?: string;
  /** The path of a patch that holds a defect. */
  patch?: string;
  /** Calibrate on each of these models, in place of the configured one. */
  models?: readonly string[];
  /** Also run the cases under a one-line generic prompt. */
  baseline?: boolean;
  /** False leaves out the review of the commit without its defect. */
  control?: boolean;
  /** Why a dropped pass gets a new series. */
  reopen?: string;
  /** Make only this machine's share of the calls. */
  shard?: Shard;
}

/** The flags, and what `onboard`, `verify` and `journal triage` add to them. */
export interface PlanOptions extends PlanFlags {
  /** Cases that the workflow itself brings, by the id of their pass. */
  given?: ReadonlyMap<string, readonly Case[]>;
  /** Changes what is asked for a class. */
  adjust?(plan: Plan, name: string): Partial<CaseRequest>;
  /** Cases to find beside those of the classes. They enter a verdict only if their class is claimed. */
  further?(plan: Plan): CaseRequest[];
  /** Further reviews of a pass's cases, which enter no verdict. */
  beside?(own: Assignment, ledger: Ledger, plan: Plan): Assignment[];
}
