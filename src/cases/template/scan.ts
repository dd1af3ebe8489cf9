// One pass over the history for all requests, then a second look at the commits that were put off.

import { endingsOf } from "../../code/syntax.ts";
import { readDrawbacks } from "../../git/drawbacks.ts";
import { readLog } from "../../git/log.ts";
import { sumOf } from "../../model/lists.ts";
import type { Template } from "../../probes/find-sites.ts";
import { newTreeCache } from "../../probes/tree-lookup.ts";
import type { SearchContext } from "../context.ts";
import type { CaseRequest } from "../source.ts";
import { CaseCollector } from "./collector.ts";
import type { OnCase, OnProgress, Searched } from "./searched.ts";

/** Finds the cases of every request in one pass over the history, which stops once all have enough. */
export async function scan(
  context: SearchContext,
  requests: readonly CaseRequest[],
  onCase?: OnCase,
  onProgress?: OnProgress,
): Promise<Searched[]> {
  const trees = newTreeCache();
  const drawbacks = await readDrawbacks(context.history);
  const progress = { read: 0, tried: 0, found: 0, wanted: sumOf(requests, ({ count }) => count) };
  const tried = new Set<string>();
  const advance = (what: "read" | "tried" | "found", by = 1): void => {
    progress[what] += by;
    onProgress?.({ ...progress });
  };
  const collectors = requests.map(
    (request, index) =>
      new CaseCollector(
        request,
        context,
        { trees, drawbacks },
        {
          onTry(commit) {
            if (!tried.has(commit)) advance("tried");
            tried.add(commit);
          },
          onCase(kase) {
            advance("found");
            onCase?.(index, kase);
          },
        },
      ),
  );
  const active = (): CaseCollector[] =>
    collectors.filter(({ done, templates }) => !done && templates.length > 0);
  if (active().length > 0 && !context.commit) {
    for await (const batch of readLog(
      context.history,
      pathspecs(active().flatMap(({ templates }) => templates)),
    )) {
      context.signal?.throwIfAborted();
      advance("read", batch.length);
      for (const collector of active()) await collector.offer(batch);
      if (active().length === 0) break;
    }
  }
  for (const collector of active()) {
    await collector.flush();
    for (const tier of collector.putOffCommits()) await revisit(context, collector, tier, true);
    await revisit(
      context,
      collector,
      context.commit ? [context.commit] : collector.usedCommits(),
      false,
    );
    if (context.commit) collector.found.searched = 1;
  }
  return collectors.map(({ found }) => found);
}

/** Offers the named commits again, to every template. With `one`, each gives one case at most. */
async function revisit(
  context: SearchContext,
  collector: CaseCollector,
  commits: string[],
  one: boolean,
): Promise<void> {
  if (collector.done) return;
  const { history } = context;
  const present = await Promise.all(commits.map((id) => history.read(id)));
  const log = readLog(
    history,
    pathspecs(collector.templates),
    commits.filter((_, index) => present[index]),
  );
  for await (const batch of log) {
    for (const commit of batch) {
      await collector.take(commit, collector.templates, { one });
      if (collector.done) return;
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
