import { basename } from "node:path";
import { type Calibration, withCalibration } from "../../calls/calibration.ts";
import type { Watching } from "../../calls/events.ts";
import type { CallLimits } from "../../calls/queue.ts";
import { type Case, NOISE } from "../../model/case.ts";
import { InputError } from "../../model/errors.ts";
import type { JournalEntry } from "../../model/journal.ts";
import { groupBy, uniqueBy } from "../../model/lists.ts";
import type { Pass } from "../../model/pass.ts";
import { sealed } from "../../model/records.ts";
import { count, suggest } from "../../model/wording.ts";
import { type MeasureOptions, measure } from "../../plan/measure.ts";
import { type Triaged, triagedOf } from "../../report/triage.ts";
import { type Ledger, voidReason } from "../../scoring/ledger.ts";
import { readJournal } from "../../workspace/journal.ts";
import { loadPass } from "../../workspace/passes.ts";
import { shown } from "../../workspace/text-file.ts";
import type { Location } from "../../workspace/workspace.ts";
import { type CalibrateResult, resultOf } from "../calibrate/calibrate.ts";
import { answerOf } from "./answer.ts";
import { caseOf } from "./case.ts";
import { claimantsOf, isOut } from "./claimants.ts";
import { builtInFor, nearestPass } from "./nearest.ts";
import { isTriaged, recordedCase } from "./untriaged.ts";

export interface TriageOptions
  extends Location,
    Watching,
    CallLimits,
    Pick<MeasureOptions, "beforeCalls"> {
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
  return withCalibration(options, async (calibration) => {
    const before = calibration.ledger();
    const jobs: Job[] = [];
    for (const entry of chosen(calibration, before, options.entries ?? [])) {
      const kase = recordedCase(before, entry) ?? (await caseOf(calibration, entry));
      const isVoid = voidReason(before, kase.id) !== null;
      jobs.push({ entry, case: kase, passes: isVoid ? [] : passesFor(calibration, before, entry) });
      noteEarlierCases(calibration, before, kase);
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
    const measurement = await measure(calibration, passes, { beforeCalls }, given);
    // The case of a defect that no pass claims is the record that it was triaged.
    for (const job of jobs) await calibration.store.save(sealed({ kind: "case", ...job.case }));

    const ledger = calibration.ledger();
    const entries = jobs.flatMap(({ entry, case: kase, passes: own }): Triaged[] => {
      const about = { entry: { ...entry, path: shown(entry.path) }, kase, location: options };
      const reason = voidReason(ledger, kase.id);
      if (reason !== null) return [triagedOf(about, { answer: "not-reviewable", reason })];
      if (own.length === 0) {
        const nearest = nearestPass(calibration, ledger, kase);
        const builtIn = builtInFor(calibration, ledger, kase.class);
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
    return { ...resultOf(calibration, measurement, options), entries };
  });
}

function chosen(
  { workspace, note }: Calibration,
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

function passesFor({ workspace }: Calibration, ledger: Ledger, entry: JournalEntry): Pass[] {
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
function noteEarlierCases({ store, note }: Calibration, ledger: Ledger, kase: Case): void {
  const planned = new Set(store.records.plan.flatMap(({ cases }) => cases.map(({ id }) => id)));
  for (const { id, origin, probe } of store.records.case) {
    const earlier = origin === "journal" && probe === kase.probe && id !== kase.id;
    if (!earlier || !planned.has(id) || voidReason(ledger, id) !== null) continue;
    note(
      `${probe} was edited, and its earlier case still counts. If that one was wrong: \`bebug label ${id} --as void --reason "the entry was corrected"\`.`,
    );
  }
}
