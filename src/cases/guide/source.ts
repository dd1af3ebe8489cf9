// Written cases: the author chooses commits and writes a defect from a probe's guide, and a checker
// confirms each.

import { extname } from "node:path/posix";
import type { Answered, Spend } from "../../calls/answers.ts";
import type { Due } from "../../calls/due.ts";
import type { Session } from "../../calls/session.ts";
import { mainFiles } from "../../git/main-language.ts";
import type { Case } from "../../model/case.ts";
import type { Probe } from "../../model/probe.ts";
import { oneLine } from "../../model/wording.ts";
import { templatesOf } from "../../probes/find-sites.ts";
import { charterPaths } from "../../workspace/presence.ts";
import { oneByOne, type SearchContext } from "../context.ts";
import { type Answer, type CaseRequest, type CaseSource, isForProbes } from "../source.ts";
import { caseFrom } from "./apply-draft.ts";
import { objectionTo } from "./checker.ts";
import { CHOICES, commitsToTry } from "./commits.ts";
import { draftIn } from "./draft.ts";
import type { Writing } from "./writing.ts";

/** A template for one of these always writes the same few names, which no author would. */
const CLASSES_OF_FORM = [
  "needless-layers",
  "single-impl-interface",
  "second-way",
  "unrequested-behaviour",
];

/** How many commits may be tried in vain, and one more for each written case that the pass has. */
const SPARE_COMMITS = 3;

const serves = (request: CaseRequest): boolean =>
  isForProbes(request) && request.probes.some(({ guide }) => guide);

/** Makes up what templates cannot supply. */
export const guides: CaseSource = {
  serves,
  mostCalls(request) {
    const { author, commit } = request;
    return author ? Array(commit ? 2 : CHOICES + 2 * triesFor(request)).fill(author) : [];
  },
  find: oneByOne(written),
};

/** Goes before the templates where they would do worse. */
export const guidesFirst: CaseSource = {
  serves: (request) => serves(request) && request.probes.some(({ variants }) => variants?.length),
  // It asks what `guides` would ask, and no question is paid for twice.
  mostCalls: () => [],
  find: oneByOne(async function* (session, context, request, spend) {
    const lacking = await languageWithoutTemplates(session, request);
    if (lacking) {
      const instead = request.author
        ? "so the author writes its cases"
        : "so its cases lie in other files; an `author` in bebug.yaml would write them";
      session.note(
        `Most of the code here is ${lacking}, for which ${request.class} has no template, ${instead}.`,
      );
    }
    if (request.author && (lacking || CLASSES_OF_FORM.includes(request.class)))
      yield* written(session, context, request, spend);
  }),
};

async function languageWithoutTemplates(
  { history }: Session,
  { probes, files }: CaseRequest,
): Promise<string | null> {
  // A pass that names its files has said which code it is about.
  const main = files ? [] : await mainFiles(history);
  const templates = probes.flatMap((probe) => templatesOf(probe));
  const reached = templates.some(({ variant, appliesTo }) =>
    main.some((path) => appliesTo(variant.in === "tests" ? `tests/${path}` : path)),
  );
  return main[0] === undefined || reached ? null : `*${extname(main[0])}`;
}

/** One call to choose the commits, and for each case one to write it and one to check it. */
export function likelyCallsFor({ author, commit, count }: CaseRequest, pass: string | null): Due[] {
  const topics = [...(commit ? [] : ["commits"]), ...Array(count).fill(["draft", "check"]).flat()];
  return author ? topics.map((topic) => ({ pass, role: "author", settings: author, topic })) : [];
}

function triesFor({ count, known = [] }: CaseRequest): number {
  return count + SPARE_COMMITS + known.filter(({ origin }) => origin === "guide").length;
}

async function* written(
  given: Session,
  context: SearchContext,
  request: CaseRequest,
  spend: Spend,
): AsyncGenerator<Answer> {
  const { author, known = [], besides = [] } = request;
  if (!author) {
    const ifNone =
      "Or set an `author` or a `judge` in bebug.yaml: that model then writes the defect from the probe's guide.";
    return yield { request, account: { ifNone } };
  }
  const probe = request.probes.find(({ guide }) => guide) as Probe;
  const charters = charterPaths(given.workspace, request.charter, probe.class === "project-rule");
  const session = { ...given, hidden: [...given.hidden, ...charters] };
  const writing = { session, context, request, probe, author, spend };

  const taken = new Set(request.commit ? [] : [...known.map(({ commit }) => commit), ...besides]);
  let [needed, tries, pending] = [request.count, triesFor(request), false];
  for await (const chosen of commitsToTry(writing)) {
    if (chosen.state === "unusable")
      session.note(`The author chose no commit for ${probe.class}: ${chosen.why}.`);
    pending = chosen.state === "pending";
    const free = chosen.state === "answered" ? chosen.value.filter((id) => !taken.has(id)) : [];
    const commits = free.slice(0, tries);
    tries -= commits.length;
    while (needed > 0 && commits.length > 0 && !pending) {
      const wave = commits.splice(0, needed);
      for (const [index, result] of (await casesIn(writing, wave)).entries()) {
        if (result.state === "pending") pending = true;
        else if (result.state === "unusable") {
          session.note(
            `No written ${probe.class} in commit ${wave[index]?.slice(0, 7)}: ${oneLine(result.why, 600).replace(/\.$/, "")}.`,
          );
        } else if (!known.some(({ id }) => id === result.value.id)) {
          needed--;
          yield { request, case: result.value };
        }
      }
    }
    if (needed === 0 || tries === 0 || pending) break;
  }
  if (pending && !spend)
    session.note(
      `The author has yet to write ${probe.class}. A dry run and a shard do not ask it.`,
    );
  const ifNone =
    "The author found no place for it either. If this repository has no code in which it could arise, take it out of the pass's `catches`.";
  yield { request, account: { pending, ifNone } };
}

/** The model calls of several commits go side by side. The project's checks share one checkout. */
async function casesIn(writing: Writing, commits: readonly string[]): Promise<Answered<Case>[]> {
  const drafts = await Promise.all(commits.map((commit) => draftIn(writing, commit)));
  const applied: Answered<Case>[] = [];
  for (const [index, draft] of drafts.entries()) {
    if (draft.state !== "answered") {
      applied.push(draft);
      continue;
    }
    const kase = await caseFrom(writing, commits[index] as string, draft.value);
    applied.push(
      typeof kase === "string"
        ? { state: "unusable", why: kase }
        : { state: "answered", value: kase },
    );
  }
  const onRecord = writing.session.store.records.case;
  return Promise.all(
    applied.map(async (one): Promise<Answered<Case>> => {
      // A case that is on record has been admitted, and another pass may as well share it.
      if (one.state !== "answered" || onRecord.some((kase) => kase.id === one.value.id)) return one;
      const objection = await objectionTo(writing, one.value);
      if (objection.state !== "answered") return objection;
      return objection.value === null ? one : { state: "unusable", why: objection.value };
    }),
  );
}
