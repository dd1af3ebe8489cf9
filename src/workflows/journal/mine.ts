// `journal mine`: proposes fixes from the history for the journal.

import { type Session, type SessionOptions, withLockedSession } from "../../calls/session.ts";
import { subjectOf } from "../../cases/freeze.ts";
import { isFixedBy } from "../../cases/history/commits.ts";
import { type Fix, isProgramPath, readFix } from "../../cases/history/fix.ts";
import {
  culpritNamedIn,
  type Logged,
  latestCommits,
  readsAsFix,
} from "../../cases/history/fix-log.ts";
import type { Reading } from "../../cases/history/reading.ts";
import { traceFix } from "../../cases/history/replay.ts";
import { readCommit } from "../../git/history.ts";
import { isSamplePath, isTestPath } from "../../git/path-kinds.ts";
import { InputError } from "../../model/errors.ts";
import { RUNNER_KINDS } from "../../model/instrument.ts";
import { isDirect } from "../../model/journal.ts";
import { sumOf } from "../../model/lists.ts";
import { count, oneLine } from "../../model/wording.ts";
import { type Estimate, estimate } from "../../plan/cost.ts";
import type { Spending } from "../../plan/measure.ts";
import { commandLine } from "../../report/commands.ts";
import type { MineResult, Proposal } from "../../report/journal.ts";
import { pathTest } from "../../system/globs.ts";
import { readJournal } from "../../workspace/journal.ts";
import { shown } from "../../workspace/text-file.ts";
import type { Location } from "../../workspace/workspace.ts";
import { fileFix } from "./add.ts";
import { dismissalIn, type Reader, readerFor, readFixWith } from "./confirm.ts";

export interface MineOptions extends SessionOptions, Spending {
  /** How many to propose; 10 by default. */
  count?: number;
  /** Write an entry for each proposal. */
  add?: boolean;
}

const PROPOSALS = 10;
const COMMITS_READ = 2000;
/** Blame is slow, so it is run on this many fixes for each one that is wanted. */
const TRACED_FOR_EACH = 3;
const SMALL_FIX = 20;
const WEIGHTS = { named: 8, agreed: 4, alone: 2, tested: 1, small: 1 };
const SURENESS: Proposal["sure"][] = ["confirmed", "likely", "doubtful"];

/** Proposes entries from the history's fixes and reverts, the surest first. */
export function mine(options: MineOptions = {}): Promise<MineResult> {
  return withLockedSession(options, async (session) => {
    const reader = await readerFor(session, {});
    if (reader && RUNNER_KINDS[reader.author.runner].callsModel)
      await options.beforeCalls?.(options.count ?? PROPOSALS);
    const { found, ...rest } = await propose(session, reader, options);
    for (const { fix, proposal } of options.add && !rest.pending ? found : [])
      proposal.path = shown((await fileFix(session, reader, fix, {})).entry.path);
    return {
      formatVersion: 1,
      ...rest,
      proposals: found.map(({ proposal }) => proposal),
      waiting: session.calls.waiting,
      ...session.calls.spent,
    };
  });
}

/** What `mine` would cost, if the author turns no fix down. */
export function dryMine(options: MineOptions): Promise<Estimate> {
  return estimate(options, async (session) => {
    const reader = await readerFor(session, { dryRun: true });
    if (reader) await propose(session, reader, options);
  });
}

/** The author is asked about as many as are wanted, and then about one more for each that it turns down. */
async function propose(
  session: Session,
  reader: Reader | null,
  options: MineOptions,
): Promise<Pick<MineResult, "searched" | "dismissed" | "pending"> & { found: Weighed[] }> {
  const wanted = options.count ?? PROPOSALS;
  const { searched, weighed } = await candidates(session, options, wanted * TRACED_FOR_EACH);
  const found = reader ? [] : weighed.splice(0, wanted);
  const dismissed: MineResult["dismissed"] = [];
  let pending = false;
  while (reader && !pending && found.length < wanted && weighed.length > 0) {
    const wave = weighed.splice(0, wanted - found.length);
    const readings = await Promise.all(wave.map(({ fix }) => readFixWith(session, reader, fix)));
    for (const [index, reading] of readings.entries()) {
      const one = wave[index] as Weighed;
      const why = reading.state === "answered" ? dismissalIn(reading.value) : undefined;
      if (why !== undefined)
        dismissed.push({ fix: one.fix.id, subject: one.proposal.subject, why });
      else
        found.push(reading.state === "answered" ? await asRead(session, one, reading.value) : one);
      pending ||= reading.state === "pending";
    }
  }
  const rank = ({ proposal }: Weighed): number => SURENESS.indexOf(proposal.sure);
  return { searched, dismissed, pending, found: found.sort((a, b) => rank(a) - rank(b)) };
}

async function asRead({ history }: Session, one: Weighed, reading: Reading): Promise<Weighed> {
  const introduced = reading.introduced ?? one.proposal.introduced;
  const proposal: Proposal = {
    ...one.proposal,
    introduced,
    introducedSubject: subjectOf((await readCommit(history, introduced))?.message ?? ""),
    class: reading.class,
    sure: reading.sure ? "confirmed" : "doubtful",
    defect: oneLine(reading.title ?? ""),
    evidence: [oneLine(reading.why)],
  };
  return { ...one, proposal };
}

/** The fixes that are not in the journal yet and lead to a commit, best evidence first. */
async function candidates(
  session: Session,
  location: Location,
  most: number,
): Promise<{ searched: number; weighed: Weighed[] }> {
  const journal = readJournal(session.workspace);
  const hidden = pathTest(session.hidden);
  const mended = ({ paths }: Logged): string[] =>
    paths.filter((path) => isProgramPath(path) && !isSamplePath(path) && !hidden(path));
  const promise = (one: Logged): number =>
    (culpritNamedIn(one.message) ? WEIGHTS.named : 0) +
    (one.paths.some(isTestPath) ? WEIGHTS.tested : 0) +
    (mended(one).length === 1 ? WEIGHTS.small : 0);
  const commits = await latestCommits(session.history, COMMITS_READ);
  const fixes = commits
    .filter((one) => readsAsFix(one.message) && mended(one).length > 0)
    .filter(({ id }) => !journal.some((entry) => isFixedBy(entry, id)))
    .sort((a, b) => promise(b) - promise(a));

  const found: Weighed[] = [];
  for (const logged of fixes.slice(0, most)) {
    session.signal?.throwIfAborted();
    session.emit({ type: "working", message: `Following ${logged.id.slice(0, 7)} back` });
    try {
      const fix = await readFix(session.history, logged.id, hidden);
      found.push(...(await weigh(session, location, fix, logged.paths.some(isTestPath))));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      if (session.history.shallow.size > 0)
        session.note("This clone is shallow: `git fetch --unshallow` may bring more.");
    }
  }
  return { searched: commits.length, weighed: found.sort((a, b) => b.weight - a.weight) };
}

interface Weighed {
  fix: Fix;
  proposal: Proposal;
  weight: number;
}

/** None unless the commit that introduced the defect can be replayed. */
async function weigh(
  { history, hidden }: Session,
  location: Location,
  fix: Fix,
  tested: boolean,
): Promise<Weighed[]> {
  const trace = await traceFix(history, fix, pathTest(hidden));
  if (!trace.introduced || trace.reversedBecause !== null) return [];
  const named = trace.foundBy === "message" ? trace.introduced.id : undefined;
  const [first, second] = trace.suspects;
  const agreed = first?.commit === named;
  const alone = !second && Boolean(first?.clues.some(isDirect));
  const size = sumOf(
    fix.files.flatMap(({ blocks }) => blocks),
    ({ oldCount, newCount }) => oldCount + newCount,
  );
  const signs: [boolean, number, string][] = [
    [named !== undefined, WEIGHTS.named, "its message names the commit"],
    [agreed, WEIGHTS.agreed, "blame agrees"],
    [alone && !named, WEIGHTS.alone, "blame finds one commit only"],
    [tested, WEIGHTS.tested, "it comes with a test"],
    [size <= SMALL_FIX, WEIGHTS.small, `it changes ${count(size, "line")}`],
  ];
  const present = signs.filter(([holds]) => holds);
  const proposal: Proposal = {
    fix: fix.id,
    subject: subjectOf(fix.message),
    introduced: trace.introduced.id,
    introducedSubject: subjectOf(trace.introduced.message),
    class: null,
    sure: trace.closeCall ? "doubtful" : "likely",
    defect: null,
    evidence: present.map(([, , words]) => words),
    command: commandLine(location, "journal", "add", "--fix", fix.id.slice(0, 10)),
  };
  return [{ fix, proposal, weight: sumOf(present, ([, weight]) => weight) }];
}
