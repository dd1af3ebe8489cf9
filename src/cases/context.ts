// What the sources search with: the history, the commit that the user named, and the checks.

import type { Spend } from "../calls/answers.ts";
import type { Session } from "../calls/session.ts";
import { type History, readCommit } from "../git/history.ts";
import { resolveCommit } from "../git/repository.ts";
import { InputError } from "../model/errors.ts";
import type { Probe } from "../model/probe.ts";
import type { Data } from "../probes/template.ts";
import { validateProbe } from "../probes/validate.ts";
import { type GlobTest, pathTest } from "../system/globs.ts";
import { openChecks, type ProjectChecks } from "./checks.ts";
import type { Answer, CaseRequest, CaseSource } from "./source.ts";

export interface SearchContext {
  history: History;
  hidden: GlobTest;
  vars: Data["vars"];
  checks: Pick<ProjectChecks, "none" | "check">;
  /** The user named the commit: its size and its message do not count against it. */
  commit?: string;
  signal?: AbortSignal;
}

/** Yields what `use` does, and then removes the checkout that the checks ran in. */
export async function* withContext(
  { workspace: { config }, history, hidden, note, calls }: Session,
  commit: string | undefined,
  use: (context: SearchContext) => AsyncIterable<Answer>,
): AsyncGenerator<Answer> {
  const signal = calls.stopped;
  const checks = openChecks(history, config.checks ?? {}, note, signal);
  try {
    yield* use({
      history,
      hidden: pathTest(hidden),
      vars: config.vars ?? {},
      checks,
      commit,
      signal,
    });
  } finally {
    await checks.close();
  }
}

/** The `find` of a source that takes one request after another. */
export function oneByOne(
  find: (
    session: Session,
    context: SearchContext,
    request: CaseRequest,
    spend: Spend,
  ) => AsyncIterable<Answer>,
): CaseSource["find"] {
  return async function* (session, requests, spend) {
    for (const request of requests)
      yield* withContext(session, request.commit, (context) =>
        find(session, context, request, spend),
      );
  };
}

/** The built-in probes are validated by the tests. */
export function validateProbes({ workspace }: Session, probes: readonly Probe[]): void {
  for (const probe of new Set(probes))
    if (!probe.builtIn) validateProbe(probe, workspace.config.vars ?? {});
}

/** The hash of the commit that `--commit` names, if it names one. */
export async function chosenCommit(
  { history }: Session,
  name?: string,
): Promise<string | undefined> {
  if (name === undefined) return undefined;
  const id = await resolveCommit(history.repository, name);
  if (((await readCommit(history, id))?.parents.length ?? 0) > 1) {
    throw new InputError(
      `${name} is a merge, which has no change of its own.`,
      "Name one of the commits that it merged.",
    );
  }
  return id;
}
