// Asks the sources of cases in turn, until each request has as many as it needs.

import type { Spend } from "../calls/answers.ts";
import type { Session } from "../calls/session.ts";
import type { Case } from "../model/case.ts";
import type { RunnerSettings } from "../model/instrument.ts";
import { count } from "../model/wording.ts";
import { guides, guidesFirst } from "./guide/source.ts";
import { escapedDefects } from "./history/source.ts";
import { noise } from "./noise/source.ts";
import { patches } from "./patch/source.ts";
import type { Account, CaseRequest, CaseSource } from "./source.ts";
import { templates } from "./template/source.ts";
import { withView } from "./view.ts";

const SOURCES: readonly CaseSource[] = [
  patches,
  escapedDefects,
  noise,
  guidesFirst,
  templates,
  guides,
];

export interface Found {
  request: CaseRequest;
  cases: Case[];
  accounts: Account[];
}

export interface FindOptions {
  spend?: Spend;
  /** It makes no call, but goes on as if it were to: no other source stands in for a model's answer. */
  dry?: boolean;
  /** The next case is not handed over until this has resolved. */
  onCase?(kase: Case, request: CaseRequest): Promise<void>;
}

/** One result for each request. Where there are too few cases, the user is told why. */
export async function findCases(
  session: Session,
  requests: readonly CaseRequest[],
  { spend, dry, onCase }: FindOptions = {},
): Promise<Found[]> {
  const all = requests.map((request): Found => ({ request, cases: [], accounts: [] }));
  for (const source of SOURCES) {
    const asked = new Map(
      all
        .filter((found) => !(isPending(found) && (spend || dry)))
        .map((found) => [restOf(found), found] as const)
        .filter(([rest]) => rest.count > 0 && source.serves(rest)),
    );
    if (asked.size === 0) continue;
    for await (const answer of source.find(session, [...asked.keys()], spend)) {
      const found = asked.get(answer.request) as Found;
      if ("account" in answer) found.accounts.push(answer.account);
      else if (!restOf(found).besides?.includes(answer.case.commit)) {
        const kase = await withView(session, answer.case);
        found.cases.push(kase);
        await onCase?.(kase, found.request);
      }
    }
  }
  for (const message of all.flatMap((found) => shortfallOf(found) ?? [])) session.note(message);
  return all;
}

/** The runner of each call that finding the cases can cost at most. */
export function mostCallsFor(request: CaseRequest): RunnerSettings[] {
  return SOURCES.filter((source) => source.serves(request)).flatMap((source) =>
    source.mostCalls(request),
  );
}

export function isPending({ accounts }: Found): boolean {
  return accounts.some(({ pending }) => pending);
}

/** What a request still needs. */
export function restOf({ request, cases }: Pick<Found, "request" | "cases">): CaseRequest {
  const { known = [], besides } = request;
  return {
    ...request,
    count: request.count - cases.length,
    known: [...known, ...cases],
    besides: besides && [...besides, ...cases.map(({ commit }) => commit)],
  };
}

function shortfallOf(found: Found): string | null {
  const { request, cases, accounts } = found;
  if (cases.length >= request.count || isPending(found)) return null;
  // A source that stands in the list twice gives its account twice; the later one belongs last.
  const whyNone = accounts.flatMap(({ ifNone }) => ifNone ?? []);
  if (cases.length === 0)
    return whyNone.filter((why, at) => at === whyNone.lastIndexOf(why)).join("\n") || null;
  const figures = `Found only ${count(cases.length, "new site")} for ${request.class}, not ${request.count}.`;
  return [figures, ...accounts.flatMap(({ ifFew }) => ifFew ?? [])].join(" ");
}
