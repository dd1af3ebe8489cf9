import { endingsOf } from "../../code/syntax.ts";
import { readLog } from "../../git/log.ts";
import type { Template } from "../../probes/find-sites.ts";
import { type Found, type SearchContext, Seeker, type Want } from "./seeker.ts";

/** Finds the cases of every want in one pass over the history, which stops once all have enough. */
export async function search(context: SearchContext, wants: readonly Want[]): Promise<Found[]> {
  const seekers = wants.map((want) => new Seeker(want, context));
  const active = (): Seeker[] =>
    seekers.filter(({ done, templates }) => !done && templates.length > 0);
  if (active().length > 0 && !context.commit) {
    for await (const batch of readLog(
      context.history,
      pathspecs(active().flatMap((s) => s.templates)),
    )) {
      context.signal?.throwIfAborted();
      for (const seeker of active()) await seeker.offer(batch);
      if (active().length === 0) break;
    }
  }
  for (const seeker of active()) {
    await seeker.flush();
    for (const tier of seeker.putOffCommits()) await revisit(context, seeker, tier, true);
    await revisit(context, seeker, context.commit ? [context.commit] : seeker.usedCommits(), false);
    if (context.commit) seeker.found.searched = 1;
  }
  return seekers.map(({ found }) => found);
}

async function revisit(
  context: SearchContext,
  seeker: Seeker,
  commits: string[],
  one: boolean,
): Promise<void> {
  if (seeker.done) return;
  const { history } = context;
  const present = await Promise.all(commits.map((id) => history.read(id)));
  const log = readLog(
    history,
    pathspecs(seeker.templates),
    commits.filter((_, index) => present[index]),
  );
  for await (const batch of log) {
    for (const [index, commit] of batch.entries()) {
      await seeker.take(commit, seeker.templates, { one, next: batch.slice(index + 1) });
      if (seeker.done) return;
    }
  }
}

/** Patterns that let git skip the files which no template reads; none if any may read any file. */
function pathspecs(templates: readonly Template[]): string[] {
  const byEnding = (globs: readonly string[]): (string | undefined)[] =>
    globs.map((glob) => /\*[^/]*?(\.\w+)$/.exec(glob)?.[1]);
  const endings = templates.flatMap(({ variant }) => [
    ...(variant.language ? endingsOf(variant.language) : byEnding(variant.files ?? [])),
    ...[...(variant.with ?? []), ...(variant.unless ?? [])].flatMap((lookup) =>
      lookup.in === "commit" ? byEnding(lookup.files ?? []) : [],
    ),
  ]);
  return endings.includes(undefined) ? [] : [...new Set(endings)].map((ending) => `*${ending}`);
}
