// Has the author read an entry's fix, and writes what it says into the entry. A person's values stay.

import type { Answered, Spend } from "../../calls/answers.ts";
import type { Session } from "../../calls/session.ts";
import { type Fix, wordsOf } from "../../cases/history/fix.ts";
import { type Reading, readingOf } from "../../cases/history/reading.ts";
import { type Trace, traceFix } from "../../cases/history/replay.ts";
import { traceEntry } from "../../cases/history/source.ts";
import { NOISE } from "../../model/case.ts";
import { InputError } from "../../model/errors.ts";
import type { RunnerSettings } from "../../model/instrument.ts";
import { type EntryFile, type JournalEntry, placeOf, UNKNOWN } from "../../model/journal.ts";
import type { Pass } from "../../model/pass.ts";
import { oneLine } from "../../model/wording.ts";
import { pathTest } from "../../system/globs.ts";
import { parseEntry } from "../../workspace/journal.ts";
import { saysOnly, setKeys } from "../../workspace/journal-write.ts";
import { presentPass } from "../../workspace/presence.ts";
import { patternsFor } from "../../workspace/probe-write.ts";
import { authorOf } from "../../workspace/settings.ts";
import { readTextFile } from "../../workspace/text-file.ts";
import { livePasses, ownPasses } from "./claimants.ts";

/** Who reads fixes, and whether it may be called. */
export interface Reader {
  author: RunnerSettings;
  spend: Spend;
}

const DISMISSALS = { "no-defect": "It is no defect.", unseeable: "No review could see it." };

function reviewers({ workspace, store }: Session): Pass[] {
  const ledger = store.ledger();
  return livePasses(workspace, ledger, ownPasses(workspace, ledger)).filter(
    ({ revision }) => !revision.catches.includes(NOISE),
  );
}

/**
 * The author of the named pass, else of the workspace or of any of its passes. Null if there is
 * none or it lacks its key: the journal works without one.
 */
export async function readerFor(
  session: Session,
  { pass, dryRun }: { pass?: string; dryRun?: boolean },
): Promise<Reader | null> {
  const { workspace, calls, note } = session;
  const named = pass === undefined ? null : presentPass(workspace, pass);
  const among = (passes: readonly Pass[]): RunnerSettings | null =>
    passes.map((one) => authorOf(workspace.config, one)).find(Boolean) ?? null;
  const author = named ? among([named]) : (authorOf(workspace.config) ?? among(reviewers(session)));
  if (!author || dryRun) return author && { author, spend: undefined };
  try {
    await calls.prepare(author);
    return { author, spend: async () => undefined };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    note(
      `The author cannot read the fix, so blame alone decides. ${error.message} ${error.advice}`,
    );
    return null;
  }
}

/** What the author says of a fix. `named` is the commit that a person gave. */
export async function readFixWith(
  session: Session,
  reader: Reader,
  fix: Fix,
  named?: string,
): Promise<Answered<Reading>> {
  const reading = await readingOf(session, fix, { ...reader, passes: reviewers(session), named });
  if (reading.state === "unusable")
    session.note(
      `The author did not trace ${fix.id.slice(0, 7)}, so blame decides: ${reading.why}.`,
    );
  return reading;
}

/** Why the author would test no review on it; undefined for a defect. */
export function dismissalIn({ kind, why }: Reading): string | undefined {
  return kind === "defect" ? undefined : `${DISMISSALS[kind]} ${oneLine(why)}`;
}

/** The entry with the author's reading in it; null while that is still to come. */
export async function confirm(
  session: Session,
  reader: Reader,
  given: JournalEntry,
  read?: Fix,
): Promise<JournalEntry | null> {
  const { fix, trace } = await traceEntry(session, given, read);
  const guess = await guessBehind(session, given, fix, trace);
  const named = guess ? undefined : trace.introduced?.id;
  const reading = await readFixWith(session, reader, fix, named);
  if (reading.state === "pending") return null;
  // A call takes long enough for somebody to edit the file meanwhile.
  const entry = parseEntry(given.id, given.path, readTextFile(given.path));
  if (entry.introduced !== given.introduced) return confirm(session, reader, entry, fix);
  if (!reader.spend) return entry;
  if (reading.state === "unusable") {
    const waited = guess && !guess.closeCall && entry.confirmed === false;
    return waited ? setKeys(entry, { confirmed: undefined }) : entry;
  }
  const { value } = reading;
  const tracedBy = reader.author.model ?? reader.author.runner;
  const notes = `## As ${tracedBy} read it\n\n${oneLine(value.why)}`;
  const isDraft = saysOnly(entry, wordsOf(fix));
  const dismissed = dismissalIn(value);
  if (dismissed !== undefined) {
    if (isDraft && guess) return setKeys(entry, { dismissed, tracedBy });
    session.note(`${entry.id} stays as you wrote it, but the author doubts it. ${dismissed}`);
    return setKeys(entry, { tracedBy }, { notes });
  }
  if (named && value.introduced && value.introduced !== named) {
    session.note(
      `${entry.id} keeps your commit ${named.slice(0, 7)}, but the author holds that ${value.introduced.slice(0, 7)} introduced the defect. ${oneLine(value.why)}`,
    );
  }
  const keys = { ...keysFrom(session, entry, value, guess !== null, named), tracedBy };
  const own = { title: value.title ?? "", detail: value.defect ?? "" };
  return setKeys(entry, keys, { notes, words: isDraft ? [wordsOf(fix), own] : undefined });
}

/** What bebug found by itself, if that is all the entry says of the commit. Null if a person chose. */
async function guessBehind(
  { history, hidden }: Session,
  { introduced, confirmed }: JournalEntry,
  fix: Fix,
  trace: Trace,
): Promise<Trace | null> {
  if (introduced === undefined) return confirmed ? null : trace;
  if (confirmed !== false) return null;
  const guess = await traceFix(history, fix, pathTest(hidden));
  return guess.introduced?.id === trace.introduced?.id ? guess : null;
}

function keysFrom(
  session: Session,
  entry: JournalEntry,
  { introduced, sure, places, mentions, ...reading }: Reading,
  open: boolean,
  named: string | undefined,
): EntryFile {
  const placed = places.length > 0 && (open || introduced === named);
  const offered: EntryFile = {
    places: placed ? [...new Set(places.map(placeOf))] : undefined,
    class: reading.class ?? undefined,
    // A class that a person named already says which passes are asked.
    pass: entry.class ? undefined : reviewers(session).find(({ id }) => id === reading.pass)?.id,
    // Never left out: only a class that a person named lends its words to the rule.
    mentions: patternsFor(mentions),
  };
  const lacking = Object.entries(offered).filter(
    ([key]) => entry[key as keyof EntryFile] === undefined,
  );
  const commit = introduced
    ? { introduced, confirmed: sure }
    : { introduced: UNKNOWN, confirmed: undefined };
  return { ...(open && commit), ...Object.fromEntries(lacking) };
}
