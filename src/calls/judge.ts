// Has one run labelled by the judge.

import { judgementSchema, readLabels, readSplit } from "../findings/judgement.ts";
import type { RunnerSettings } from "../model/instrument.ts";
import { judgeNamed, RunFinding, sealed } from "../model/records.ts";
import { byPerson, isAside, type ScoredRun } from "../scoring/labels.ts";
import type { Judged } from "../scoring/validity.ts";
import { judgePrompt } from "./judge-prompt.ts";
import { placed, type Reviewed, treeOf } from "./outcome.ts";
import { ask } from "./question.ts";
import type { Scene } from "./scene.ts";
import type { Session } from "./session.ts";

export interface Judging {
  settings: RunnerSettings;
  run: ScoredRun;
  reviewed: Reviewed;
  /** The change with its defect, also where the run is a control. */
  scene: Scene;
  title: string;
  /** Invalid judgements of this run so far. */
  failures: number;
}

/** Records the judge's answer, and returns it. Null if it has given no valid one. */
export function judge(session: Session, judging: Judging): Promise<Judged | null> {
  const { settings, run, reviewed, scene, title, failures } = judging;
  const { record } = run;
  // Splitting it anew would orphan a label that a person has already given.
  const found = [...run.findings, ...run.asides];
  const split = record.outcome.prose && !found.some(byPerson);
  const given = found.filter((one) => !isAside(one)).map((one) => RunFinding.parse(one));
  const review = session.store.transcriptOf(record).output;
  return ask<Judged>(session, {
    title,
    settings,
    scene,
    prompt: judgePrompt(reviewed.case, scene.staged, split ? review : given),
    schema: judgementSchema(),
    identity: ["judgement", record.id, split],
    failures,
    read(output, root) {
      if (!split) return readLabels(output, given);
      const judged = readSplit(output, review, treeOf(scene.staged, root));
      return judged.valid ? { ...judged, findings: placed(judged.findings, reviewed) } : judged;
    },
    record: (answer) =>
      sealed({
        kind: "judgement",
        pass: record.pass,
        run: record.id,
        judge: judgeNamed(settings),
        ...answer,
      }),
  });
}
