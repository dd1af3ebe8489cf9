// `journal triage`: would the passes have caught each escaped defect?

import { basename } from "node:path";
import type { Watching } from "../../calls/events.ts";
import type { CallLimits } from "../../calls/queue.ts";
import { type Session, withLockedSession } from "../../calls/session.ts";
import { type Found, findCases } from "../../cases/find.ts";
import { type Case, caseKindOf, NOISE, UNCLASSIFIED } from "../../model/case.ts";
import { InputError } from "../../model/errors.ts";
import type { JournalEntry } from "../../model/journal.ts";
import { groupBy, uniqueBy } from "../../model/lists.ts";
import type { Pass } from "../../model/pass.ts";
import { sealed } from "../../model/records.ts";
import { count, suggest } from "../../model/wording.ts";
import { measure, type Spending } from "../../plan/measure.ts";
import { type Triaged, triagedOf } from "../../report/triage.ts";
import { type Ledger, voidReason } from "../../scoring/ledger.ts";
import { readJournal } from "../../workspace/journal.ts";
import { loadPass } from "../../workspace/passes.ts";
import { shown } from "../../workspace/text-file.ts";
import type { Location } from "../../workspace/workspace.ts";
import { type CalibrateResult, resultOf } from "../calibrate/calibrate.ts";
import { answerOf } from "./answer.ts";
import { claimantsOf, isOut } from "./claimants.ts";
import { builtInFor, nearestPass } from "./nearest.ts";
import { isTriaged, recordedCase } from "./untriaged.ts";

export interface TriageOptions extends Location, Watching, CallLimits, Spending {
  /** Ids or paths of entries, or a part of each id. With none, those not yet triaged. */
  entries?: readonly string[];
}

export interface TriageResult extends CalibrateResult {
  /** One for each entry and pass that should have caught it. */
  entries: Triaged[];
}

interface Job {
  entry: JournalEntry;
  case: Case;
  passes: Pass[];
}

/** Calibrates the passes that should have caught each escaped defect on its case. */
export function triage(options: TriageOptions = {}): Promise<TriageResult> {
  return withLockedSession(options, async (session) => {
    const before = session.store.ledger();
    const jobs: Job[] = [];
    for (const entry of chosen(session, before, options.entries ?? [])) {
      const kase = recordedCase(before, entry) ?? (await caseOf(session, entry));
      const isVoid = voidReason(before, kase.id) !== null;
      jobs.push({ entry, case: kase, passes: isVoid ? [] : passesFor(session, before, entry) });
      noteEarlierCases(session, before, kase);
    }
    const pairs = jobs.flatMap((job) => job.passes.map((pass) => ({ pass, kase: job.case })));
    const given = new Map(
      [...groupBy(pairs, ({ pass }) => pass.id)].map(([id, own]) => [
        id,
        own.map(({ kase }) => kase),
      ]),
    );
    const passes = uniqueBy(pairs, ({ pass }) => pass.id).map(({ pass }) => pass);
    const { beforeCalls } = options;
    const measurement = await measure(session, passes, { beforeCalls, given });
    // The case of a defect that no pass claims is the record that it was triaged.
    for (const job of jobs) await session.store.save(sealed({ kind: "case", ...job.case }));

    const ledger = session.store.ledger();
    const entries = jobs.flatMap(({ entry, case: kase, passes: own }): Triaged[] => {
      const about = { entry: { ...entry, path: shown(entry.path) }, kase, location: options };
      const reason = voidReason(ledger, kase.id);
      if (reason !== null) return [triagedOf(about, { answer: "not-reviewable", reason })];
      if (own.length === 0) {
        const nearest = nearestPass(session, ledger, kase);
        const builtIn = builtInFor(session, ledger, kase.class);
        return [triagedOf(about, { answer: "unclaimed", nearest, builtIn })];
      }
      return measurement.standings
        .filter(({ pass }) => own.some(({ id }) => id === pass))
        .flatMap(({ pass, cases }) =>
          cases
            .filter((one) => one.case.id === kase.id)
            .map((evidence) => triagedOf(about, { answer: answerOf(evidence), pass, evidence })),
        );
    });
    return { ...resultOf(session, measurement, options), entries };
  });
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
): JournalEntry[] {
  const journal = readJournal(workspace);
  if (names.length > 0) return [...new Set(names.map((name) => entryNamed(journal, name)))];
  const waiting = journal.filter(({ fix }) => fix === undefined);
  if (waiting.length > 0) {
    const ids = waiting.map(({ id }) => id).join(", ");
    note(`${count(waiting.length, "entry needs", "entries need")} a fix commit first: ${ids}.`);
  }
  return journal.filter((one) => one.fix !== undefined && !isTriaged(workspace, ledger, one));
}

function entryNamed(journal: readonly JournalEntry[], written: string): JournalEntry {
  const name = basename(written.toLowerCase()).replace(/\.(md|markdown)$/, "");
  const exact = journal.find(({ id }) => id === name);
  const [entry, other] = exact ? [exact] : journal.filter(({ id }) => name && id.includes(name));
  if (entry && !other) return entry;
  if (entry)
    throw new InputError(`"${written}" could be ${entry.id} or ${other?.id}.`, "Give more of it.");
  const ids = journal.map(({ id }) => id);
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
  const pass = loadPass(workspace, entry.pass);
  if (pass.revision.catches.includes(NOISE))
    throw refusal(`${pass.id} thins out findings, and looks for no defect.`);
  if (isOut(ledger, pass.id))
    throw refusal(`${pass.id} was dropped or retired, and takes no new case.`);
  return [pass];
}

/** Cases only ever grow, so an edit of an entry does not take its first case back. */
function noteEarlierCases({ store, note }: Session, ledger: Ledger, kase: Case): void {
  const planned = new Set(store.records.plan.flatMap(({ cases }) => cases.map(({ id }) => id)));
  for (const other of store.records.case) {
    const { id, probe } = other;
    const earlier = caseKindOf(other).alone && probe === kase.probe && id !== kase.id;
    if (!earlier || !planned.has(id) || voidReason(ledger, id) !== null) continue;
    note(
      `${probe} was edited, and its earlier case still counts. If that one was wrong: \`bebug label ${id} --as void --reason "the entry was corrected"\`.`,
    );
  }
}
