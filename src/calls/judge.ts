// Has one run labelled by the judge.

import { judgementSchema, readLabels, readSplit } from "../findings/judgement.ts";
import type { RunnerSettings } from "../model/instrument.ts";
import { type JudgementRecord, judgeNamed, sealed } from "../model/records.ts";
import { forJudge, type ScoredRun } from "../scoring/labels.ts";
import { shown } from "../workspace/text-file.ts";
import { judgePrompt } from "./judge-prompt.ts";
import { placed, type Reviewed, treeOf } from "./outcome.ts";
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

type Valid = Extract<JudgementRecord["outcome"], { valid: true }>;

/** Has one run labelled by the judge, and records the answer. */
export async function judge({ calls, store }: Session, judging: Judging): Promise<void> {
  const { settings, run, reviewed, scene, title, failures } = judging;
  const { record } = run;
  // Splitting it anew would orphan a label that a person has already given.
  const split =
    record.outcome.prose && !run.findings.some(({ labelledBy }) => labelledBy === "person");
  const given = forJudge(record);
  const review = store.transcriptOf(record).output;
  await calls.ask<Valid>({
    title,
    settings,
    scene,
    prompt: judgePrompt(reviewed.case, scene.staged, split ? review : given),
    schema: judgementSchema(),
    identity: ["judgement", record.id, split],
    failures,
    read({ output }, root) {
      if (!split) return readLabels(output, given);
      const judged = readSplit(output, review, treeOf(scene.staged, root));
      return judged.valid ? { valid: true, findings: placed(judged.findings, reviewed) } : judged;
    },
    async save(outcome, called) {
      const about = { pass: record.pass, run: record.id, judge: judgeNamed(settings) };
      const judgement = sealed({ kind: "judgement", ...about, outcome, ...called });
      await store.save(judgement, settings.env);
      return shown(store.pathOf(judgement));
    },
  });
}
