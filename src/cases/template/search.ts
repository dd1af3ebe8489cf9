// Searches the history for template cases, on a worker thread unless there is little to read.

import { extname } from "node:path";
import type { HistoryPlace } from "../../git/history.ts";
import { isShortHistory } from "../../git/log.ts";
import type { Case } from "../../model/case.ts";
import type { Probe } from "../../model/probe.ts";
import { runInThread } from "../../system/thread.ts";
import type { ProjectChecks } from "../checks.ts";
import type { SearchContext } from "../context.ts";
import type { CaseRequest } from "../source.ts";
import type { OnCase, OnProgress, Searched } from "./searched.ts";

/** A search as plain data. */
export interface SearchJob extends Pick<SearchContext, "vars" | "commit"> {
  history: HistoryPlace;
  hidden: readonly string[];
  noChecks: boolean;
  requests: (Omit<CaseRequest, "probes"> & { probes: PlainProbe[] })[];
}

/** `place` is that of its variants, the only one that a search's errors name. */
type PlainProbe = Omit<Probe, "locate"> & { place: string };

/** What stays on the main thread. */
export type SearchServices = {
  check: ProjectChecks["check"];
  deliver: OnCase;
  progress: OnProgress;
};

/** The bundles have it beside their chunks, under the same name. */
const WORKER = new URL(`search-worker${extname(import.meta.url)}`, import.meta.url);

/** Finds the cases of every request. They are the same on either thread. */
export async function search(
  context: SearchContext,
  requests: readonly CaseRequest[],
  onCase?: OnCase,
  onProgress?: OnProgress,
): Promise<Searched[]> {
  const { history, commit, checks, signal } = context;
  const idle = requests.every(({ count, probes }) => count <= 0 || !probes.some(hasTemplates));
  if (idle || (await isShortHistory(history, commit)))
    return (await import("./scan.ts")).scan(context, requests, onCase, onProgress);

  const cases = requests.map((): Case[] => []);
  const services: SearchServices = {
    check: (...args) => checks.check(...args),
    progress: (progress) => onProgress?.(progress),
    deliver(request, kase) {
      cases[request]?.push(kase);
      onCase?.(request, kase);
    },
  };
  const job = jobOf(context, requests);
  const tallies = await runInThread<Omit<Searched, "cases">[]>(WORKER, job, services, signal);
  return tallies.map((tally, request) => ({ cases: cases[request] ?? [], ...tally }));
}

function hasTemplates({ variants = [] }: Probe): boolean {
  return variants.length > 0;
}

function jobOf(
  { history, hidden, checks, vars, commit }: SearchContext,
  requests: readonly CaseRequest[],
): SearchJob {
  const { cwd, env, repository, head, shallow } = history;
  return {
    history: { cwd, env, repository, head, shallow },
    hidden: hidden.patterns,
    noChecks: checks.none,
    vars,
    commit,
    requests: requests.map((request) => ({
      ...request,
      probes: request.probes.map(({ locate, ...probe }) => ({
        ...probe,
        place: locate("variants"),
      })),
    })),
  };
}
