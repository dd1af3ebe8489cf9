// `label` with no id: the unjudged findings, one after another.

import { rmSync } from "node:fs";
import { type History, readText, withHistory } from "../../git/history.ts";
import { patched, readPatch } from "../../git/patch.ts";
import { groupBy } from "../../model/lists.ts";
import { type AnyRecord, CONTROL_SLOT } from "../../model/records.ts";
import { recordKeeps } from "../../plan/records.ts";
import { entriesOf } from "../../plan/standings.ts";
import { type Report, reportOf } from "../../report/report.ts";
import type { Question } from "../../report/terminal/unjudged.ts";
import { type Unjudged, type Waiting, waitingIn } from "../../report/unjudged.ts";
import { retiredReason } from "../../scoring/ledger.ts";
import { openRecorded } from "../../workspace/records/recorded.ts";
import type { Location } from "../../workspace/workspace.ts";
import { type PersonsLabel, passesReached, recordFor, type Subject } from "./record.ts";

/** A sitting in which a person labels one finding after another. Each label is saved at once. */
export interface Labelling {
  report(): Report;
  unjudged(): Unjudged[];
  /** What a person needs to see to label one of the unjudged findings. */
  question(id: string): Promise<Question>;
  label(id: string, as: PersonsLabel): Promise<void>;
  /** Takes back the latest label of this sitting. */
  undo(): void;
}

export async function openLabelling(location: Location): Promise<Labelling> {
  const { workspace, store } = await openRecorded(location);
  const given: { record: AnyRecord; concerned: string[] }[] = [];
  const undone = new Set<string>();
  let ledger = store.ledger();
  const entries = groupBy(entriesOf(workspace, ledger, location), ({ standing }) => standing.pass);
  const inUse = [...entries.keys()].filter((pass) => retiredReason(ledger, pass) === null);
  const queue = (): Waiting[] =>
    waitingIn(inUse.flatMap((pass) => entries.get(pass) ?? []).map(({ standing }) => standing));
  let waiting = queue();
  const find = (id: string): Waiting => waiting.find((one) => one.unjudged.id === id) as Waiting;
  const atStart = ledger;

  function rescore(passes: readonly string[]): void {
    const saved = store.ledger();
    const stands = ({ id }: { id: string }): boolean => !undone.has(id);
    ledger = {
      ...saved,
      labels: (sameAs) => saved.labels(sameAs).filter(stands),
      rulings: (run) => saved.rulings(run).filter(stands),
    };
    for (const pass of passes) entries.set(pass, entriesOf(workspace, ledger, location, [pass]));
    waiting = queue();
  }

  return {
    report: () => reportOf(ledger, [...entries.values()].flat()),
    unjudged: () => waiting.map(({ unjudged }) => unjudged),
    async question(id) {
      const one = find(id);
      const source = await withHistory(workspace.repository, (history) => sourceOf(history, one));
      return { ...one.unjudged, kase: one.evidence.case, standing: one.standing, source };
    },
    async label(id, as) {
      const { finding, run, unjudged } = find(id);
      const subject: Subject = unjudged.doubtful
        ? { kind: "run", id, run: run.record }
        : { kind: "finding", id, finding, run: run.record };
      const concerned = passesReached(ledger, subject);
      // Only keeps from before the sitting are noted: one that a slip of the finger gave, and that
      // is undone, must not reset a counter for good.
      await recordKeeps(store, atStart, concerned);
      given.push({ record: await store.save(recordFor(ledger, subject, { as })), concerned });
      rescore(concerned);
    },
    undo() {
      const last = given.pop();
      if (!last) return;
      // A record that withdrew it could also withdraw an older label on the same finding.
      rmSync(store.pathOf(last.record), { force: true });
      undone.add(last.record.id);
      rescore(last.concerned);
    },
  };
}

/** The file that a finding names, as its run saw it; null if the repository does not have it. */
async function sourceOf(
  history: History,
  { evidence, run, finding }: Waiting,
): Promise<string | null> {
  if (finding.file === null) return null;
  const { commit, patch } = evidence.case;
  const real = await readText(history, `${commit}:${finding.file}`);
  const edits = run.record.slot === CONTROL_SLOT ? [] : readPatch(patch);
  const edit = edits.find(({ path }) => path === finding.file);
  return edit && (real !== null || edit.oldPath === null) ? patched(real ?? "", edit) : real;
}
