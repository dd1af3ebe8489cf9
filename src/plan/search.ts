// Finds the cases that the plans lack, and keeps the plans up to date meanwhile.

import type { Session } from "../calls/session.ts";
import { type FindOptions, findCases, isPending, restOf } from "../cases/find.ts";
import type { CaseRequest } from "../cases/source.ts";
import type { Case } from "../model/case.ts";
import type { Facts } from "./decide.ts";
import { type Plan, withCase } from "./plan.ts";
import { requestsFor } from "./requests.ts";

/** A plan as the search has it so far. */
export interface Growing {
  plan: Plan;
  /** What is still to be found. Once the search has ended, only what waits for a model's answer. */
  open: CaseRequest[];
}

export interface Search {
  state(): Growing[];
  /** `onGrown` is awaited after each new case, with the index of the plan that it joined. */
  run(
    how: Pick<FindOptions, "spend" | "dry">,
    onGrown?: (index: number) => Promise<void>,
  ): Promise<void>;
}

export function searchFor(session: Session, facts: Facts, given: readonly Plan[]): Search {
  const plans = [...given];
  const jobs = new Map(
    plans.flatMap((plan, index) =>
      requestsFor(facts, plan).map((request) => [request, { index, request, cases: [] as Case[] }]),
    ),
  );
  return {
    state: () =>
      plans.map((plan, index) => {
        const own = [...jobs.values()].filter((job) => job.index === index);
        return { plan, open: own.map(restOf).filter(({ count }) => count > 0) };
      }),
    async run(how, onGrown) {
      const onCase = async (kase: Case, request: CaseRequest): Promise<void> => {
        const { index, cases } = jobs.get(request) as { index: number; cases: Case[] };
        const picked = { seed: request.seed, ...(request.commit && { chosenBy: "user" as const }) };
        const before = plans[index] as Plan;
        plans[index] = withCase(facts.ledger, before, kase, picked);
        cases.push(kase);
        if (plans[index] !== before) await onGrown?.(index);
      };
      for (const found of await findCases(session, [...jobs.keys()], { ...how, onCase }))
        if (!isPending(found) || !(how.spend || how.dry)) jobs.delete(found.request);
    },
  };
}
