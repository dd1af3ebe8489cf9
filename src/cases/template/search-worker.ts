// The entry of the search's thread: makes a search again from its plain data, and runs it.

import { readHistoryAt } from "../../git/history.ts";
import type { Case } from "../../model/case.ts";
import { pathTest } from "../../system/globs.ts";
import { serveJob } from "../../system/thread.ts";
import { scan } from "./scan.ts";
import type { SearchJob, SearchServices } from "./search.ts";
import type { SearchContext } from "./seeker.ts";

void serveJob<SearchJob, SearchServices>(async (job, call, signal) => {
  const history = readHistoryAt(job.history);
  const context: SearchContext = {
    history,
    hidden: pathTest(job.hidden),
    vars: job.vars,
    commit: job.commit,
    checker: { check: (...args) => call("check", ...args) },
    signal,
  };
  const wants = job.wants.map((want, index) => ({
    ...want,
    probes: want.probes.map(({ place, ...probe }) => ({ ...probe, locate: () => place })),
    onCase: (kase: Case) => void call("deliver", index, kase),
  }));
  try {
    return (await scan(context, wants)).map(({ cases: _, ...tally }) => tally);
  } finally {
    await history.close();
  }
});
