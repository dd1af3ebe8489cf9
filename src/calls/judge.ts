// Has one run labelled by the judge. The same review of the same case is judged once.

import { judgementSchema, readLabels, readSplit } from "../findings/judgement.ts";
import type { Invalid, Prompt } from "../model/call.ts";
import { hashOf } from "../model/hash.ts";
import type { RunnerSettings } from "../model/instrument.ts";
import {
  isSameJudge,
  type JudgementRecord,
  judgeNamed,
  RunFinding,
  type RunRecord,
  sealed,
} from "../model/records.ts";
import { byPerson, isAside, type ScoredRun } from "../scoring/labels.ts";
import type { Judged } from "../scoring/validity.ts";
import type { Store } from "../workspace/records/store.ts";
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

/** The latest judging of each review, for which one of the same review waits. Its answer is null while a packet waits. */
const underWay = new WeakMap<Session["calls"], Map<string, Promise<Judged | null>>>();

/** Records the judge's answer, and returns it. Null if it has given no valid one. */
export function judge(session: Session, judging: Judging): Promise<Judged | null> {
  const { settings, run, reviewed, scene, title, failures } = judging;
  const { record } = run;
  // Splitting it anew would orphan a label that a person has already given.
  const found = [...run.findings, ...run.asides];
  const split = record.outcome.prose && !found.some(byPerson);
  const given = found.filter((one) => !isAside(one)).map((one) => RunFinding.parse(one));
  const review = session.store.transcriptOf(record).output;
  const prompt = judgePrompt(reviewed.case, scene.staged, split ? review : given);
  const read = (output: string, root: string | null): Judged | Invalid => {
    if (!split) return readLabels(output, given);
    const judged = readSplit(output, review, treeOf(scene.staged, root));
    return judged.valid ? { ...judged, findings: placed(judged.findings, reviewed) } : judged;
  };
  const about = {
    kind: "judgement",
    pass: record.pass,
    run: record.id,
    judge: judgeNamed(settings),
  } as const;
  const identity = ["judgement", about.judge, record.case, hashOf(prompt)];

  async function once(before?: Promise<Judged | null>): Promise<Judged | null> {
    if ((await before) === null) return null;
    const twin = sameReviewJudged(session.store, judging, prompt);
    const { output = "" } = twin ? session.store.transcriptOf(twin) : {};
    const outcome = read(output, null);
    if (twin && outcome.valid) {
      const called = {
        at: new Date().toISOString(),
        seconds: 0,
        usage: null,
        answeredBy: twin.answeredBy,
      };
      const said = { sent: prompt, output, toolCalls: null };
      await session.store.save(sealed({ ...about, repeats: twin.id, outcome, ...called, ...said }));
      return outcome;
    }
    session.calls.announce(settings, 1);
    return ask<Judged>(session, {
      ...{ title, settings, scene, prompt, identity, failures, read },
      schema: judgementSchema(),
      record: (answer) => sealed({ ...about, ...answer }),
    });
  }

  const latest = underWay.get(session.calls) ?? new Map<string, Promise<Judged | null>>();
  underWay.set(session.calls, latest);
  const answer = once(latest.get(hashOf(identity)));
  latest.set(hashOf(identity), answer);
  return answer;
}

/** A valid answer of this judge to this very prompt. The findings are compared first, which reads no file. */
function sameReviewJudged(
  store: Store,
  { settings, run: { record } }: Judging,
  prompt: Prompt,
): JudgementRecord | undefined {
  const wordsOf = ({ outcome }: RunRecord): string | null =>
    outcome.valid ? outcome.findings.map(({ text }) => text).join("\n") : null;
  const alike = store.records.run
    .filter((other) => other.case === record.case && wordsOf(other) === wordsOf(record))
    .map(({ id }) => id);
  return store.records.judgement
    .filter(
      (one) => alike.includes(one.run) && one.outcome.valid && isSameJudge(one.judge, settings),
    )
    .find((one) => store.transcriptOf(one).sent.task === prompt.task);
}
