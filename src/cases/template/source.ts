// Cases from the templates of probes. All requests share one scan of the history.

import { PassThrough } from "node:stream";
import type { SearchProgress } from "../../calls/events.ts";
import type { Session } from "../../calls/session.ts";
import type { Drawback } from "../../git/drawbacks.ts";
import { groupBy } from "../../model/lists.ts";
import { count, oneLine } from "../../model/wording.ts";
import type { SearchContext } from "../context.ts";
import { validateProbes, withContext } from "../context.ts";
import { type Answer, type CaseRequest, type CaseSource, isForProbes } from "../source.ts";
import { search } from "./search.ts";
import { PATIENCE, type Searched } from "./searched.ts";

const REJECTIONS = {
  tell: "would leave a tell (a comment, a commit message or an unused name)",
  parse: "would not parse",
  build: "failed checks.build",
  test: "failed checks.test",
};

const DRAWBACKS: Record<Drawback, string> = {
  branch: "the default branch does not hold the commit, so a squash merge would lose the case",
  copy: "the file looks generated, or copied from another project",
  tooling: "the file is a script or build tooling",
  language: "the file is not in the repository's main language",
};

export const templates: CaseSource = {
  serves: isForProbes,
  mostCalls: () => [],
  async *find(session, requests) {
    validateProbes(
      session,
      requests.flatMap(({ probes }) => probes),
    );
    const classes = new Set(requests.map((request) => request.class));
    session.emit({ type: "working", message: `Looking for sites: ${[...classes].join(", ")}` });
    for (const [commit, group] of groupBy(requests, (request) => request.commit))
      yield* withContext(session, commit, (context) => searched(session, context, group));
  },
};

/** The search runs ahead of whoever reads this, and ends when they leave. */
async function* searched(
  session: Session,
  context: SearchContext,
  requests: readonly CaseRequest[],
): AsyncGenerator<Answer> {
  const answers = new PassThrough({ objectMode: true });
  const left = new AbortController();
  const signal = AbortSignal.any([session.calls.stopped, left.signal]);
  let last: SearchProgress | undefined;
  const searching = search(
    { ...context, signal },
    requests,
    (index, kase) => answers.write({ request: requests[index], case: kase }),
    (progress) => {
      last = progress;
      session.emit({ type: "searching", ended: false, ...progress });
    },
  ).finally(() => last && session.emit({ type: "searching", ended: true, ...last }));
  const ended = Promise.allSettled([searching]).then(() => answers.end());
  try {
    yield* answers;
  } finally {
    left.abort();
    await ended;
  }
  for (const [index, found] of (await searching).entries()) {
    const request = requests[index] as CaseRequest;
    const { cases, rejected, gaveUp } = found;
    if (cases.length > 0 && (rejected.build || rejected.test))
      describeRejections(found).forEach(session.note);
    for (const { commit, file, drawbacks } of found.secondBest) {
      const why = drawbacks.map((drawback) => DRAWBACKS[drawback]).join("; ");
      session.note(
        `The ${request.class} case in ${oneLine(file)} (${commit.slice(0, 7)}) is second best: ${why}.`,
      );
    }
    for (const { commit, lines } of found.costly) {
      session.note(
        `A case of ${request.class} lies in ${commit.slice(0, 7)}, which changes ${count(lines, "line")}: a model's review of it costs far more than usual, and may miss more.`,
      );
    }
    const ifFew = gaveUp ? "Site after site failed the checks." : undefined;
    yield {
      request,
      account: { ifNone: describeNoSite(session, request, found), ifFew, rejected },
    };
  }
}

/** A line for each check that turned sites down. */
export function describeRejections({ rejected }: Pick<Searched, "rejected">): string[] {
  return Object.entries(REJECTIONS).flatMap(([why, words]) => {
    const { sites, output } = rejected[why as keyof typeof REJECTIONS] ?? {};
    const quoted = output ? `:\n${output.replace(/^/gm, "    ")}` : ".";
    return sites ? [`${count(sites, "site")} ${words}${quoted}`] : [];
  });
}

/** Which class has no site, what was searched, and how to go on. */
function describeNoSite({ history }: Session, request: CaseRequest, found: Searched): string {
  const { commit } = request;
  const variants = request.probes.flatMap((probe) => probe.variants ?? []);
  const kinds = new Set(
    request.files ?? variants.flatMap(({ language, files }) => language ?? files ?? []),
  );
  const scope = commit
    ? `commit ${commit.slice(0, 7)}`
    : `the ${history.shallow.size > 0 ? "shallow" : "whole"} history of HEAD, in which ${count(found.searched, "commit adds", "commits add")} to such files`;
  const extent = found.gaveUp
    ? `The search stopped after ${PATIENCE} sites in a row failed the checks.`
    : `Searched ${[...kinds].join(", ")} in ${scope}.`;
  const searched = variants.length > 0 ? extent : "It has no template.";
  const deepen =
    history.shallow.size > 0 && !commit
      ? "Fetch more with `git fetch --unshallow`, or write"
      : "Write";
  return [
    `No ${request.known?.length ? "further " : ""}site for ${request.class}. ${searched}`,
    ...describeRejections(found),
    `${deepen} the defect yourself: edit the code, save \`git diff > defect.patch\`, undo the edit, and run \`bebug calibrate PASS --patch defect.patch\`.`,
  ].join("\n");
}
