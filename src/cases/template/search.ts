// Searches the history for template cases, on a worker thread unless there is little to read.

import { extname } from "node:path";
import type { HistoryPlace } from "../../git/history.ts";
import { isShortHistory } from "../../git/log.ts";
import type { Case } from "../../model/case.ts";
import type { Probe } from "../../model/probe.ts";
import { runInThread } from "../../system/thread.ts";
import type { Checker } from "../checks.ts";
import type { Found, SearchContext, Want } from "./seeker.ts";

/** A search as plain data. */
export interface SearchJob extends Pick<SearchContext, "vars" | "commit"> {
  history: HistoryPlace;
  hidden: readonly string[];
  wants: (Omit<Want, "probes" | "onCase"> & { probes: PlainProbe[] })[];
}

/** `place` is that of its variants, the only one that a search's errors name. */
type PlainProbe = Omit<Probe, "locate"> & { place: string };

/** What stays on the main thread. */
export type SearchServices = {
  check: Checker["check"];
  deliver(want: number, kase: Case): void;
};

/** The bundles have it beside their chunks, under the same name. */
const WORKER = new URL(`search-worker${extname(import.meta.url)}`, import.meta.url);

/** Finds the cases of every want. They are the same on either thread. */
export async function search(context: SearchContext, wants: readonly Want[]): Promise<Found[]> {
  const { history, commit, checker, signal } = context;
  const idle = wants.every(({ count, probes }) => count <= 0 || !probes.some(hasTemplates));
  if (idle || (await isShortHistory(history, commit)))
    return (await import("./scan.ts")).scan(context, wants);

  const cases = wants.map((): Case[] => []);
  const services: SearchServices = {
    check: (...args) => checker.check(...args),
    deliver(want, kase) {
      cases[want]?.push(kase);
      wants[want]?.onCase?.(kase);
    },
  };
  const job = jobOf(context, wants);
  const tallies = await runInThread<Omit<Found, "cases">[]>(WORKER, job, services, signal);
  return tallies.map((tally, want) => ({ cases: cases[want] ?? [], ...tally }));
}

function hasTemplates({ variants = [] }: Probe): boolean {
  return variants.length > 0;
}

function jobOf(
  { history, hidden, vars, commit }: SearchContext,
  wants: readonly Want[],
): SearchJob {
  const { cwd, env, repository, head, shallow } = history;
  return {
    history: { cwd, env, repository, head, shallow },
    hidden: hidden.patterns,
    vars,
    commit,
    wants: wants.map(({ probes, count, seed, files, known }) => ({
      probes: probes.map(({ locate, ...probe }) => ({ ...probe, place: locate("variants") })),
      count,
      seed,
      files,
      known,
    })),
  };
}
