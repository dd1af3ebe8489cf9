// `journal add`: writes the entry of one fix.

import { type Session, type SessionOptions, withLockedSession } from "../../calls/session.ts";
import { subjectOf } from "../../cases/freeze.ts";
import { commitNamed, dateOf, isFixedBy } from "../../cases/history/commits.ts";
import { type Fix, readFix, wordsOf } from "../../cases/history/fix.ts";
import { type Trace, traceFix } from "../../cases/history/replay.ts";
import { traceEntry } from "../../cases/history/source.ts";
import { type Commit, readCommit } from "../../git/history.ts";
import { resolveCommit } from "../../git/repository.ts";
import { InputError } from "../../model/errors.ts";
import type { EntryFile, JournalEntry } from "../../model/journal.ts";
import { suggest } from "../../model/wording.ts";
import { type Estimate, estimate } from "../../plan/cost.ts";
import { commandLine } from "../../report/commands.ts";
import {
  type AddResult,
  evidenceLines,
  type SuspectReport,
  type TraceReport,
} from "../../report/journal.ts";
import { pathTest } from "../../system/globs.ts";
import { readJournal } from "../../workspace/journal.ts";
import { setKeys, writeEntry } from "../../workspace/journal-write.ts";
import { loadPass } from "../../workspace/passes.ts";
import { shown } from "../../workspace/text-file.ts";
import { confirm, type Reader, readerFor, readFixWith } from "./confirm.ts";
import { awaitsAuthor } from "./untriaged.ts";

export interface AddOptions extends SessionOptions {
  /** The commit that fixed the defect. */
  fix: string;
  /** The commit that brought it in; found by the author, the fix's message or blame if absent. */
  introduced?: string;
  class?: string;
  /** The pass that should have caught it. */
  pass?: string;
}

const SUSPECTS_SHOWN = 3;

/** Writes the journal entry of one fix, unless there is one, and has the author read the fix. */
export function addEntry(options: AddOptions): Promise<AddResult> {
  return withLockedSession(options, async (session) => {
    const { fix, given, known } = await askedFor(session, options);
    const reader = await readerFor(session, { pass: given.pass ?? known?.pass });
    const { entry, pending } = await fileFix(session, reader, fix, given, known);
    const { trace } = await traceEntry(session, entry, fix);
    const guess = await traceFix(session.history, fix, pathTest(session.hidden));
    const isGuess = !given.introduced && guess.introduced?.id === trace.introduced?.id;
    const byAuthor = entry.tracedBy && !given.introduced && entry.confirmed !== undefined;
    const foundBy = byAuthor ? "author" : isGuess ? guess.foundBy : "person";
    return {
      formatVersion: 1,
      entry: {
        id: entry.id,
        path: shown(entry.path),
        fix: fix.id,
        introduced: trace.introduced?.id ?? null,
        confirmed: trace.reversedBecause !== null || (entry.confirmed ?? !trace.closeCall),
        places: entry.places ?? [],
        class: entry.class ?? null,
        pass: entry.pass ?? null,
        defect: entry.defect,
        dismissed: entry.dismissed ?? null,
      },
      created: !known,
      classBecause: null,
      evidence: await reportOn(session, trace, foundBy),
      pending,
      next: pending
        ? commandLine(options, "journal", "add", "--fix", fix.id.slice(0, 10))
        : commandLine(options, "journal", "triage", entry.id),
      waiting: session.calls.waiting,
      ...session.calls.spent,
    };
  });
}

/** What `addEntry` would cost. */
export function dryAdd(options: AddOptions): Promise<Estimate> {
  return estimate(options, async (session) => {
    const { fix, given, known } = await askedFor(session, options);
    const reader = await readerFor(session, { pass: given.pass ?? known?.pass, dryRun: true });
    if (!reader || (known && !awaitsAuthor(session.store.ledger(), known))) return;
    await (known
      ? confirm(session, reader, known, fix)
      : readFixWith(session, reader, fix, given.introduced));
  });
}

async function askedFor(
  session: Session,
  options: AddOptions,
): Promise<{ fix: Fix; given: EntryFile; known?: JournalEntry }> {
  const { workspace, history } = session;
  const resolve = async (name: string): Promise<string> =>
    (await commitNamed(history, name)) ?? resolveCommit(history.repository, name);
  const pass = options.pass === undefined ? undefined : loadPass(workspace, options.pass);
  const fix = await readFix(history, await resolve(options.fix), pathTest(session.hidden));
  const given = {
    introduced: options.introduced === undefined ? undefined : await resolve(options.introduced),
    class: options.class?.trim().toLowerCase() || undefined,
    pass: pass?.id,
  };
  const known = readJournal(workspace).find((entry) => isFixedBy(entry, fix.id));
  if (known) refuseChange(known, given);
  if (given.class) noteUnknownClass(session, given.class);
  return { fix, given, known };
}

/** The entry is written before the author is asked, so nothing that a person gave is lost. */
export async function fileFix(
  session: Session,
  reader: Reader | null,
  fix: Fix,
  given: EntryFile,
  known?: JournalEntry,
): Promise<{ entry: JournalEntry; pending: boolean }> {
  const { workspace, history, store } = session;
  session.emit({ type: "working", message: `Following ${fix.id.slice(0, 7)} back` });
  const trace = await traceFix(history, fix, pathTest(session.hidden), {
    introduced: given.introduced,
  });
  const introduced = trace.introduced?.id;
  const open = introduced && !given.introduced && (reader !== null || trace.closeCall);
  const evidence = evidenceLines(await reportOn(session, trace, trace.foundBy));
  const entry = known
    ? withAnswer(known, given)
    : writeEntry(workspace, {
        keys: { fix: fix.id, ...given, introduced, confirmed: open ? false : undefined },
        date: dateOf((await readCommit(history, fix.id)) as Commit),
        ...wordsOf(fix),
        notes: reader ? "" : `## Evidence\n\n${evidence.join("\n")}`,
      });
  if (!reader || !awaitsAuthor(store.ledger(), entry)) return { entry, pending: false };
  const read = await confirm(session, reader, entry, fix);
  return { entry: read ?? entry, pending: read === null };
}

/** Naming the commit of an entry that is not confirmed settles it. */
function withAnswer(known: JournalEntry, { introduced }: EntryFile): JournalEntry {
  if (!introduced || known.confirmed !== false) return known;
  const other = introduced !== known.introduced && { introduced, places: undefined };
  return setKeys(known, { ...other, confirmed: true });
}

async function reportOn(
  { history }: Session,
  trace: Trace,
  foundBy: TraceReport["foundBy"],
): Promise<TraceReport> {
  const introduced = trace.introduced?.id ?? null;
  const suspects: SuspectReport[] = [];
  for (const [rank, { commit, clues, share }] of trace.suspects.entries()) {
    if (rank >= SUSPECTS_SHOWN && commit !== introduced) continue;
    suspects.push({
      commit,
      subject: subjectOf((await readCommit(history, commit))?.message ?? ""),
      share: Math.round(share * 100) / 100,
      clues: clues.map(({ kind, file, line, code, past }) => ({ kind, file, line, code, past })),
    });
  }
  return {
    introduced,
    subject: subjectOf(trace.introduced?.message ?? ""),
    foundBy,
    suspects,
    reversedBecause: trace.reversedBecause,
    anchors: trace.shown.anchors,
  };
}

function refuseChange(known: JournalEntry, given: EntryFile): void {
  const differs = (["introduced", "class", "pass"] as const).find(
    (key) =>
      given[key] !== undefined &&
      given[key] !== known[key] &&
      !(key === "introduced" && known.confirmed === false),
  );
  if (!differs) return;
  throw new InputError(
    `This fix is in the journal already, as ${shown(known.path)}.`,
    `Set \`${differs}: ${given[differs]}\` in that file, or delete it and add the fix again.`,
  );
}

/** A class of the team's own is welcome, but this is also how a slip of the hand looks. */
function noteUnknownClass({ probes, note }: Session, name: string): void {
  if (probes.classes.includes(name)) return;
  note(`No probe makes the class "${name}". ${suggest(name, probes.classes, "classes")}`);
}
