// What a search for template sites gives for one request, and when it gives up.

import type { SearchProgress } from "../../calls/events.ts";
import type { Drawback } from "../../git/drawbacks.ts";
import type { Case, Rejected } from "../../model/case.ts";

export interface Searched {
  cases: Case[];
  /** Commits read that add lines to a file which the probes apply to. */
  searched: number;
  rejected: Rejected;
  /** The cases that were taken for want of better ones. */
  secondBest: { commit: string; file: string; drawbacks: Drawback[] }[];
  /** The commits of cases that are far above the reviewable size. */
  costly: { commit: string; lines: number }[];
  /** The search ended early, because the checks failed too many sites in a row. */
  gaveUp?: boolean;
}

/** Is told of each case as soon as it has passed its checks, with the index of its request. */
export type OnCase = (request: number, kase: Case) => void;

export type OnProgress = (progress: SearchProgress) => void;

/** Builds and test runs are slow; so many failures in a row mean that the checks catch the class. */
export const PATIENCE = 40;
