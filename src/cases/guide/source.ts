// Cases that a model writes from a probe's guide.

import { ask } from "../../calls/question.ts";
import { sceneOf } from "../../calls/scene.ts";
import type { Session } from "../../calls/session.ts";
import { changeOf } from "../../git/change.ts";
import type { LoggedCommit } from "../../git/log.ts";
import type { Case } from "../../model/case.ts";
import { hashOf } from "../../model/hash.ts";
import type { RunnerSettings } from "../../model/instrument.ts";
import type { Probe } from "../../model/probe.ts";
import { type Drafted, judgeNamed, sealed } from "../../model/records.ts";
import { byTime } from "../../scoring/ledger.ts";
import { pathTest } from "../../system/globs.ts";
import type { SearchContext } from "../context.ts";
import { oneByOne } from "../context.ts";
import { freeze, subjectOf } from "../freeze.ts";
import {
  type Answer,
  type CaseRequest,
  type CaseSource,
  isForProbes,
  type Spend,
} from "../source.ts";
import { likelyCommits, siteFrom } from "./apply-draft.ts";
import { draftSchema, guidePrompt, readDraft } from "./prompt.ts";

/** How many commits a model is shown in vain before the class counts as having no site. */
const SPARE_COMMITS = 3;

export const guides: CaseSource = {
  serves: (request) =>
    isForProbes(request) &&
    request.probes.some(({ guide }) => guide) &&
    !request.known?.some(({ origin }) => origin === "template"),
  mostCalls: ({ author, count }) => (author ? Array(count + SPARE_COMMITS).fill(author) : []),
  find: oneByOne(written),
};

async function* written(
  session: Session,
  context: SearchContext,
  request: CaseRequest,
  spend: Spend,
): AsyncGenerator<Answer> {
  const { author, files, known, count } = request;
  if (!author) {
    const ifNone =
      "Or set a `judge` in bebug.yaml: its model then writes the defect from the probe's guide.";
    return yield { request, account: { ifNone } };
  }
  const probe = request.probes.find(({ guide }) => guide) as Probe;
  const commits = await likelyCommits(context, probe, request);
  let found = 0;
  for (const commit of commits.slice(0, count + SPARE_COMMITS)) {
    const draft = await draftFor(session, probe, commit.id, author, spend);
    if (!draft && !spend) {
      session.note(
        `No template has a site for ${probe.class}. A calibration, neither dry nor sharded, has the judge's model write one.`,
      );
    }
    if (!draft) return yield { request, account: { pending: true } };
    const path = draft.edits[0]?.file;
    const outside = path !== undefined && files && !pathTest(files)(path);
    const kase = outside
      ? `${path} is not among the pass's files`
      : await caseFrom(context, probe, commit, draft);
    if (typeof kase === "string") {
      session.note(`No guided ${probe.class} in commit ${commit.id.slice(0, 7)}: ${kase}.`);
    } else if (!known?.some(({ id }) => id === kase.id)) {
      yield { request, case: kase };
      if (++found === count) return;
    }
  }
}

async function draftFor(
  session: Session,
  probe: Probe,
  commit: string,
  settings: RunnerSettings,
  spend: Spend,
): Promise<Drafted | null> {
  const { store, calls } = session;
  const scene = await sceneOf(session, {
    case: { id: probe.id, commit, patch: "" },
    control: true,
    layout: "committed",
  });
  const prompt = guidePrompt(probe, scene.staged);
  const question = hashOf(prompt);
  const earlier = store.records.draft.filter((draft) => draft.question === question).sort(byTime);
  const [answered] = earlier.flatMap(({ outcome }) => (outcome.valid ? [outcome] : []));
  if (answered || !spend) return answered ?? null;
  await spend();
  calls.announce(settings, 1);
  return ask(session, {
    title: `${probe.class}, written into commit ${commit.slice(0, 7)}`,
    settings,
    scene,
    prompt,
    schema: draftSchema(),
    identity: ["draft", question],
    failures: earlier.length,
    read: readDraft,
    record: (answer) =>
      sealed({
        kind: "draft",
        probe: probe.id,
        commit,
        question,
        author: judgeNamed(settings),
        ...answer,
      }),
  });
}

/** The case, or why the draft makes none. */
async function caseFrom(
  context: SearchContext,
  probe: Probe,
  commit: LoggedCommit,
  draft: Drafted,
): Promise<Case | string> {
  if (draft.edits.length === 0) return "the model saw no place for it";
  const change = await changeOf(context.history, commit, context.hidden);
  const site = await siteFrom(change, probe, draft);
  if (typeof site === "string") return site;
  if (site.toldByMessage && !context.commit) return "the commit's message names what it removes";
  const result = await context.checks.check(commit.id, site.changes);
  if (!result.passed) return `checks.${result.check} fails:\n${result.output}`;
  const about = {
    origin: "guide" as const,
    probe: probe.id,
    class: probe.class,
    mentions: probe.mentions ?? [],
  };
  const where = { commit: commit.id, subject: subjectOf(change.message), anchors: site.anchors };
  return freeze({ ...about, ...where, defect: site.defect, checked: result.checked }, site.changes);
}
