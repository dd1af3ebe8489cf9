// What a search for template cases is given, and what it gives back.

import type { History } from "../../git/history.ts";
import type { Case, Rejected } from "../../model/case.ts";
import type { Probe } from "../../model/probe.ts";
import type { Data } from "../../probes/template.ts";
import type { GlobTest } from "../../system/globs.ts";
import type { Checker } from "../checks.ts";

/** Cases to look for. */
export interface Want {
  probes: readonly Probe[];
  count: number;
  /** Without one, the most recent sites are taken. */
  seed?: string;
  /** Defects go only into these files. */
  files?: readonly string[];
  /** Cases that are not to be found again; their commits are used last. */
  known?: readonly Case[];
  /** Called with each case as soon as it has passed its checks, in the order of `Found.cases`. */
  onCase?(kase: Case): void;
}

export interface Found {
  cases: Case[];
  /** Commits read that add lines to a file which the probes apply to. */
  searched: number;
  rejected: Rejected;
  /** The search ended early, because the checks failed too many sites in a row. */
  gaveUp?: boolean;
}

export interface SearchContext {
  history: History;
  hidden: GlobTest;
  vars: Data["vars"];
  checker: Pick<Checker, "check">;
  /** The user named the commit: its size and its message do not count against it. */
  commit?: string;
  signal?: AbortSignal;
}

/** Changed lines that a person would still review in one go. */
export const REVIEWABLE_LINES = 400;
/** Builds and test runs are slow; so many failures in a row mean that the checks catch the class. */
export const PATIENCE = 40;
