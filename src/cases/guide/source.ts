import type { Supplier } from "../../calls/calibration.ts";
import { judgeNamed } from "../../calls/judge.ts";
import { sceneOf } from "../../calls/scene.ts";
import { changeOf } from "../../git/change.ts";
import type { LoggedCommit } from "../../git/log.ts";
import type { Case } from "../../model/case.ts";
import { hashOf } from "../../model/hash.ts";
import type { RunnerSettings } from "../../model/instrument.ts";
import type { Probe } from "../../model/probe.ts";
import { type Drafted, sealed } from "../../model/records.ts";
import { byTime } from "../../scoring/ledger.ts";
import { pathTest } from "../../system/globs.ts";
import { shown } from "../../workspace/text-file.ts";
import { freeze, subjectOf } from "../freeze.ts";
import type { SearchContext, Want } from "../template/seeker.ts";
import { likelyCommits, siteFrom } from "./apply-draft.ts";
import { draftSchema, guidePrompt, readDraft } from "./prompt.ts";

export interface Supplied {
  cases: Case[];
  /** A model's answer is still to come, so there may yet be more. */
  pending: boolean;
}

/** How many commits a model is shown in vain before the class counts as having no site. */
const SPARE_COMMITS = 3;

/** Cases that `author` writes from a probe's guide. */
export async function guidedCases(
  supplier: Supplier,
  context: SearchContext,
  want: Want,
  probe: Probe,
  author: RunnerSettings,
): Promise<Supplied> {
  const cases: Case[] = [];
  for (const commit of (await likelyCommits(context, probe, want)).slice(
    0,
    want.count + SPARE_COMMITS,
  )) {
    const draft = await draftFor(supplier, probe, commit.id, author);
    if (!draft) return { cases, pending: true };
    const path = draft.edits[0]?.file;
    const outside = path !== undefined && want.files && !pathTest(want.files)(path);
    const kase = outside
      ? `${path} is not among the pass's files`
      : await caseFrom(context, probe, commit, draft);
    if (typeof kase === "string")
      supplier.note(`No guided ${probe.class} in commit ${commit.id.slice(0, 7)}: ${kase}.`);
    else if (!want.known?.some(({ id }) => id === kase.id) && cases.push(kase) === want.count)
      break;
  }
  return { cases, pending: false };
}

async function draftFor(
  supplier: Supplier,
  probe: Probe,
  commit: string,
  settings: RunnerSettings,
): Promise<Drafted | null> {
  const { store, calls } = supplier;
  const scene = await sceneOf(supplier, {
    case: { id: probe.id, commit, patch: "" },
    control: true,
    layout: "committed",
  });
  const prompt = guidePrompt(probe, scene.staged);
  const question = hashOf(prompt);
  const earlier = store.records.draft.filter((draft) => draft.question === question).sort(byTime);
  const [answered] = earlier.flatMap(({ outcome }) => (outcome.valid ? [outcome] : []));
  if (answered || !calls) return answered ?? null;
  if (settings.runner !== "manual") supplier.emit({ type: "queued", calls: 1 });
  return calls.ask({
    title: `${probe.class}, written into commit ${commit.slice(0, 7)}`,
    settings,
    scene,
    prompt,
    schema: draftSchema(),
    identity: ["draft", question],
    failures: earlier.length,
    read: ({ output }) => readDraft(output),
    async save(outcome, called) {
      const draft = sealed({
        kind: "draft",
        probe: probe.id,
        commit,
        question,
        author: judgeNamed(settings),
        outcome,
        ...called,
      });
      return shown(store.pathOf(await store.save(draft, settings.env)));
    },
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
  const result = await context.checker.check(commit.id, site.changes);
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
