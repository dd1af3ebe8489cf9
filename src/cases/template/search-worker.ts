// The entry of the search's thread: makes a search again from its plain data, and runs it.

import { readHistoryAt } from "../../git/history.ts";
import { pathTest } from "../../system/globs.ts";
import { serveJob } from "../../system/thread.ts";
import type { SearchContext } from "../context.ts";
import { scan } from "./scan.ts";
import type { SearchJob, SearchServices } from "./search.ts";

void serveJob<SearchJob, SearchServices>(async (job, call, signal) => {
  const history = readHistoryAt(job.history);
  const context: SearchContext = {
    history,
    hidden: pathTest(job.hidden),
    vars: job.vars,
    commit: job.commit,
    checks: {
      none: job.noChecks,
      // The main thread is busy with the first reviews, and the search would wait for its answer.
      check: async (...args) =>
        job.noChecks ? { passed: true, checked: [] } : call("check", ...args),
    },
    signal,
  };
  const requests = job.requests.map((request) => ({
    ...request,
    probes: request.probes.map(({ place, ...probe }) => ({ ...probe, locate: () => place })),
  }));
  try {
    const all = await scan(
      context,
      requests,
      (index, kase) => void call("deliver", index, kase),
      (progress) => void call("progress", progress),
    );
    return all.map(({ cases: _, ...tally }) => tally);
  } finally {
    await history.close();
  }
});
