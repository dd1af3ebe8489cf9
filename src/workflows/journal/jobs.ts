// What a triage has to do: the entries that it takes, each with its case and the passes to ask.

import { basename } from "node:path";
import type { Session } from "../../calls/session.ts";
import { type Found, findCases } from "../../cases/find.ts";
import { type Case, NOISE, UNCLASSIFIED } from "../../model/case.ts";
import { InputError } from "../../model/errors.ts";
import { caseIdOf, hasCase, type JournalEntry } from "../../model/journal.ts";
import type { Pass } from "../../model/pass.ts";
import { count, suggest } from "../../model/wording.ts";
import { lacksRuns } from "../../scoring/evidence.ts";
import { type Ledger, voidReason } from "../../scoring/ledger.ts";
import { latestStandings } from "../../scoring/verdict.ts";
import { readEntries } from "../../workspace/journal.ts";
import { loadPass } from "../../workspace/passes.ts";
import { presentPass } from "../../workspace/presence.ts";
import { shown } from "../../workspace/text-file.ts";
import { claimantsOf, isOut } from "./claimants.ts";
import { confirm, type Reader, readerFor } from "./confirm.ts";
import { comesBack, correctionsFor } from "./corrections.ts";
import { lacksProbe } from "./probe.ts";
import { awaitsAuthor, isTriaged, recordedCase } from "./untriaged.ts";

export interface Job {
  entry: JournalEntry;
  /** Null if the entry is dismissed, or waits for the author. */
  case: Case | null;
  passes: Pass[];
  reader: Reader | null;
}

export interface Problem {
  id: string;
  message: string;
  advice: string;
}

/** An entry that cannot be triaged stops no other. Alone, it is an error like any. */
export async function jobsFor(
  session: Session,
  { entries: names = [], dryRun }: { entries?: readonly string[]; dryRun?: boolean },
): Promise<{ jobs: Job[]; problems: Problem[] }> {
  const { entries, unreadable } = chosen(session, session.store.ledger(), names);
  const jobs: Job[] = [];
  const errors = new Map(unreadable);
  for (const entry of entries) {
    try {
      jobs.push(await jobFor(session, entry, dryRun));
    } catch (error) {
      if (!(error instanceof InputError) || session.calls.stopped.aborted) throw error;
      errors.set(entry.id, error);
    }
  }
  const [only, other] = errors.values();
  if (only && !other && jobs.length === 0) throw only;
  return {
    jobs,
    problems: [...errors].map(([id, { message, advice }]) => ({ id, message, advice })),
  };
}

async function jobFor(session: Session, given: JournalEntry, dryRun?: boolean): Promise<Job> {
  const ledger = session.store.ledger();
  const unread = awaitsAuthor(ledger, given);
  const wanted = unread || (hasCase(given) && lacksProbe(given));
  const reader = wanted ? await readerFor(session, { pass: given.pass, dryRun }) : null;
  const read = reader && unread ? await confirm(session, reader, given) : given;
  // A dry run counts the reviews of the case that the entry would give as it stands.
  const entry = read ?? given;
  if (entry.dismissed !== undefined || !(read || dryRun))
    return { entry, case: null, passes: [], reader };
  const kase = recordedCase(ledger, entry) ?? (await caseOf(session, entry));
  const isVoid =
    voidReason(ledger, kase.id) !== null && !comesBack(session.workspace, ledger, entry);
  return { entry, case: kase, passes: isVoid ? [] : passesFor(session, ledger, entry), reader };
}

export async function caseOf(session: Session, entry: JournalEntry): Promise<Case> {
  const name = entry.class ?? UNCLASSIFIED;
  const request = { class: name, count: 1, probes: session.probes.ofClass(name), entry };
  const [{ cases }] = (await findCases(session, [request])) as [Found];
  return cases[0] as Case;
}

function chosen(
  { workspace, note }: Session,
  ledger: Ledger,
  names: readonly string[],
): { entries: JournalEntry[]; unreadable: Map<string, InputError> } {
  const { entries: journal, unreadable } = readEntries(workspace);
  if (names.length > 0) {
    const all = [...journal.map(({ id }) => id), ...unreadable.keys()];
    const ids = names.map((name) => idNamed(all, name));
    return {
      entries: journal.filter(({ id }) => ids.includes(id)),
      unreadable: new Map([...unreadable].filter(([id]) => ids.includes(id))),
    };
  }
  const waiting = journal.filter(({ fix, dismissed }) => !fix && !dismissed);
  if (waiting.length > 0) {
    const ids = waiting.map(({ id }) => id).join(", ");
    note(`${count(waiting.length, "entry needs", "entries need")} a fix commit first: ${ids}.`);
  }
  // A triage also gives each of its passes a verdict, and goes on until that has all its calls.
  const unfinished = new Set(
    ledger.passes
      .flatMap((pass) => latestStandings(ledger, pass))
      .filter(
        ({ cases, series }) => cases.some(lacksRuns) || series.heads.some(({ seeks }) => seeks),
      )
      .flatMap(({ cases }) => cases.map((one) => one.case.id)),
  );
  const isDue = (one: JournalEntry): boolean =>
    !isTriaged(workspace, ledger, one) ||
    unfinished.has(caseIdOf(one)) ||
    (one.tracedBy !== undefined && lacksProbe(one));
  const isCorrected = (one: JournalEntry): boolean =>
    correctionsFor(workspace, ledger, one).length > 0;
  const entries = journal.filter((one) => (hasCase(one) && isDue(one)) || isCorrected(one));
  return { entries, unreadable };
}

function idNamed(ids: readonly string[], written: string): string {
  const name = basename(written.toLowerCase()).replace(/\.(md|markdown)$/, "");
  const [id, other] = ids.includes(name) ? [name] : ids.filter((one) => name && one.includes(name));
  if (id && !other) return id;
  if (id) throw new InputError(`"${written}" could be ${id} or ${other}.`, "Give more of it.");
  throw new InputError(
    `There is no journal entry "${written}".`,
    `${suggest(name, ids, "entries")} \`bebug journal add --fix COMMIT\` writes one.`,
  );
}

function passesFor({ workspace }: Session, ledger: Ledger, entry: JournalEntry): Pass[] {
  const refusal = (problem: string): InputError =>
    new InputError(
      `${shown(entry.path)}: ${problem}`,
      "Name another `pass` there, or remove that key to go by the class.",
    );
  if (entry.class === NOISE) {
    throw new InputError(
      `${shown(entry.path)}: ${NOISE} is no class of defect.`,
      "Set `class` to what was wrong with the code.",
    );
  }
  if (entry.pass === undefined) return claimantsOf(workspace, ledger, entry);
  const name = entry.pass.toLowerCase();
  const heir = ledger.passes.find((id) => ledger.namesOf(id).includes(name));
  const pass = presentPass(workspace, entry.pass) ?? loadPass(workspace, heir ?? entry.pass);
  if (pass.revision.catches.includes(NOISE))
    throw refusal(`${pass.id} thins out findings, and looks for no defect.`);
  if (isOut(ledger, pass.id))
    throw refusal(`${pass.id} was dropped or retired, and takes no new case.`);
  return [pass];
}
