// `journal mine`: proposes fixes from the history for the journal.

import type { Watching } from "../../calls/events.ts";
import { type Session, withSession } from "../../calls/session.ts";
import { subjectOf } from "../../cases/freeze.ts";
import { commitNamed, isFixedBy } from "../../cases/history/commits.ts";
import { type Fix, isProgramPath, readFix } from "../../cases/history/fix.ts";
import {
  culpritNamedIn,
  type Logged,
  latestCommits,
  readsAsFix,
} from "../../cases/history/fix-log.ts";
import { precedes, traceFix } from "../../cases/history/replay.ts";
import { isSamplePath, isTestPath } from "../../git/path-kinds.ts";
import { InputError } from "../../model/errors.ts";
import { isDirect } from "../../model/journal.ts";
import { sumOf } from "../../model/lists.ts";
import { count } from "../../model/wording.ts";
import { commandLine } from "../../report/commands.ts";
import type { MineResult, Proposal } from "../../report/journal.ts";
import { pathTest } from "../../system/globs.ts";
import { readJournal } from "../../workspace/journal.ts";
import type { Location } from "../../workspace/workspace.ts";

export interface MineOptions extends Location, Watching {
  /** How many to propose; 10 by default. */
  count?: number;
}

const COMMITS_READ = 2000;
/** Blame is slow, so it is run on this many fixes for each one that is wanted. */
const TRACED_FOR_EACH = 3;
const SMALL_FIX = 20;
const WEIGHTS = { named: 8, agreed: 4, alone: 2, tested: 1, small: 1 };

/** Proposes entries from the history's fixes and reverts, best evidence first. It writes nothing. */
export function mine(options: MineOptions = {}): Promise<MineResult> {
  return withSession(options, async (session) => {
    const wanted = options.count ?? 10;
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
    for (const logged of fixes.slice(0, wanted * TRACED_FOR_EACH)) {
      session.signal?.throwIfAborted();
      session.emit({ type: "working", message: `Following ${logged.id.slice(0, 7)} back` });
      try {
        const fix = await readFix(session.history, logged.id, hidden);
        found.push(...(await weigh(session, options, fix, logged.paths.some(isTestPath))));
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        if (session.history.shallow.size > 0)
          session.note("This clone is shallow: `git fetch --unshallow` may bring more.");
      }
    }
    const best = found.sort((a, b) => b.weight - a.weight).slice(0, wanted);
    const proposals = best.map(({ proposal }) => proposal);
    return { formatVersion: 1, searched: commits.length, proposals };
  });
}

interface Weighed {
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
  const name = culpritNamedIn(fix.message);
  const said = name && (await commitNamed(history, name));
  const named = said && (await precedes(history, said, fix)) ? said : undefined;
  const trace = await traceFix(history, fix, pathTest(hidden), named);
  if (!trace.introduced || trace.reversedBecause !== null) return [];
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
  const flags = named && !agreed ? ["--introduced", named.slice(0, 10)] : [];
  const proposal = {
    fix: fix.id,
    subject: subjectOf(fix.message),
    introduced: trace.introduced.id,
    introducedSubject: subjectOf(trace.introduced.message),
    class: null,
    evidence: present.map(([, , words]) => words),
    command: commandLine(location, "journal", "add", "--fix", fix.id.slice(0, 10), ...flags),
  };
  return [{ proposal, weight: sumOf(present, ([, weight]) => weight) }];
}
