// What a source of cases is asked for, and what it answers. `find.ts` lists the sources.

import type { Spend } from "../calls/answers.ts";
import type { Session } from "../calls/session.ts";
import type { Case, Rejected } from "../model/case.ts";
import type { RunnerSettings } from "../model/instrument.ts";
import type { JournalEntry } from "../model/journal.ts";
import type { Probe } from "../model/probe.ts";

/** New cases of one class. */
export interface CaseRequest {
  class: string;
  count: number;
  probes: readonly Probe[];
  /** Without one, the most recent sites are taken. */
  seed?: string;
  /** The hash of the commit that the user named. Its size and its message do not count against it. */
  commit?: string;
  /** Defects go only into these files. */
  files?: readonly string[];
  /** Cases that are not to be found again; their commits are used last. */
  known?: readonly Case[];
  /** Each case needs a commit of its own, which is none of these. */
  besides?: readonly string[];
  /** The model that may write a defect. */
  author?: RunnerSettings | null;
  /** The file of the charter that the cases are for, which their author must not see. */
  charter?: string | null;
  /** The path of a patch that holds the defect. */
  patch?: string;
  /** The escaped defect to replay. */
  entry?: JournalEntry;
}

/** What a source has to say of a request when it is done with it. */
export interface Account {
  /** Told to the user if no source finds a case: what was tried, and how to go on. */
  ifNone?: string;
  /** Told to the user if there are too few. */
  ifFew?: string;
  /** A model's answer is still to come, so there may yet be more. */
  pending?: boolean;
  rejected?: Rejected;
}

export type Answer = { request: CaseRequest } & ({ case: Case } | { account: Account });

export interface CaseSource {
  serves(request: CaseRequest): boolean;
  /** The runner of each call that a request can cost at most, retries apart. */
  mostCalls(request: CaseRequest): RunnerSettings[];
  /** Yields each case as soon as it has one. It gets all requests at once, to share work among them. */
  find(session: Session, requests: readonly CaseRequest[], spend: Spend): AsyncIterable<Answer>;
}

/** Whether the request leaves the defect to its probes, and brings none of its own. */
export function isForProbes({ probes, patch, entry }: CaseRequest): boolean {
  return probes.length > 0 && patch === undefined && entry === undefined;
}
