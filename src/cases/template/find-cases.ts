import type { Session } from "../../calls/session.ts";
import { readCommit } from "../../git/history.ts";
import { resolveCommit } from "../../git/repository.ts";
import { InputError } from "../../model/errors.ts";
import type { Probe } from "../../model/probe.ts";
import { count } from "../../model/wording.ts";
import { validateProbe } from "../../probes/validate.ts";
import { pathTest } from "../../system/globs.ts";
import { openChecker } from "../checks.ts";
import { search } from "./search.ts";
import { type Found, PATIENCE, type SearchContext, type Want } from "./seeker.ts";

const REJECTIONS = {
  tell: "would leave a tell (a comment, a commit message or an unused name)",
  parse: "would not parse",
  build: "failed checks.build",
  test: "failed checks.test",
};

/** Searches the history, or one commit, for the cases of each want. */
export function findCases(
  session: Session,
  wants: readonly Want[],
  commit?: string,
): Promise<Found[]> {
  validateProbes(
    session,
    wants.flatMap(({ probes }) => probes),
  );
  const classes = new Set(wants.flatMap(({ probes }) => probes.map((probe) => probe.class)));
  if (classes.size > 0)
    session.emit({ type: "working", message: `Looking for sites: ${[...classes].join(", ")}` });
  return withSearch(session, commit, (context) => search(context, wants));
}

export async function withSearch<T>(
  { workspace: { config }, history, hidden, note, signal }: Session,
  commit: string | undefined,
  use: (context: SearchContext) => Promise<T>,
): Promise<T> {
  const checker = openChecker(history, config.checks ?? {}, note, signal);
  try {
    return await use({
      history,
      hidden: pathTest(hidden),
      vars: config.vars ?? {},
      checker,
      commit,
      signal,
    });
  } finally {
    await checker.close();
  }
}

/** The built-in probes are validated by the tests. */
export function validateProbes({ workspace }: Session, probes: readonly Probe[]): void {
  for (const probe of new Set(probes))
    if (!probe.builtIn) validateProbe(probe, workspace.config.vars ?? {});
}

/** The hash of the commit that `--commit` names. */
export async function chosenCommit({ history }: Session, name: string): Promise<string> {
  const id = await resolveCommit(history.repository, name);
  if (((await readCommit(history, id))?.parents.length ?? 0) > 1) {
    throw new InputError(
      `${name} is a merge, which has no change of its own.`,
      "Name one of the commits that it merged.",
    );
  }
  return id;
}

/** A line for each check that turned sites down. */
export function describeRejections({ rejected }: Pick<Found, "rejected">): string[] {
  return Object.entries(REJECTIONS).flatMap(([why, words]) => {
    const { sites, output } = rejected[why as keyof typeof REJECTIONS] ?? {};
    const quoted = output ? `:\n${output.replace(/^/gm, "    ")}` : ".";
    return sites ? [`${count(sites, "site")} ${words}${quoted}`] : [];
  });
}

/** Which class has no site, what was searched, and how to go on. */
export function describeNoSite(
  { history }: Session,
  want: Want,
  found: Found,
  commit?: string,
): string {
  const variants = want.probes.flatMap((probe) => probe.variants ?? []);
  const kinds = new Set(
    want.files ?? variants.flatMap(({ language, files }) => language ?? files ?? []),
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
    `No ${want.known?.length ? "further " : ""}site for ${want.probes[0]?.class}. ${searched}`,
    ...describeRejections(found),
    `${deepen} the defect yourself: edit the code, save \`git diff > defect.patch\`, undo the edit, and run \`bebug calibrate PASS --patch defect.patch\`.`,
  ].join("\n");
}
