// Reads what planning needs from the workspace and the repository. It writes nothing.

import type { Session } from "../calls/session.ts";
import { chosenCommit } from "../cases/context.ts";
import { findCases } from "../cases/find.ts";
import { NOISE } from "../model/case.ts";
import type { Pass } from "../model/pass.ts";
import type { Probe } from "../model/probe.ts";
import type { ProbeLibrary } from "../workspace/probes.ts";
import { type Facts, type Named, plansFrom } from "./decide.ts";
import { withoutLost } from "./lost.ts";
import type { PlanOptions } from "./options.ts";
import { type Plan, withCase } from "./plan.ts";
import { patchRequest, refuseUnknownClasses } from "./requests.ts";
import { shapeNotes } from "./sandbox-shape.ts";
import { targetsOf } from "./targets.ts";

/** The plans of the passes before any search: their cases on record, and those that the user brings. */
export async function gather(
  session: Session,
  passes: readonly Pass[],
  options: PlanOptions,
): Promise<{ facts: Facts; plans: Plan[] }> {
  const { workspace, probes, store, note } = session;
  const ledger = store.ledger();
  const facts: Facts = {
    ledger,
    probes,
    options,
    targets: passes.flatMap((pass) => targetsOf(workspace, ledger, pass, options.models)),
    named: (options.probes ?? []).map((name) => namedProbes(probes, name)),
    commit: await chosenCommit(session, options.commit),
  };
  const decided = plansFrom(facts);
  decided.notes.forEach(note);
  for (const { pass, instrument } of facts.targets)
    shapeNotes(workspace.repository.root, pass, instrument).forEach(note);

  const plans: Plan[] = [];
  for (const recorded of decided.plans) {
    const plan = await withoutLost(session, facts, recorded);
    const [patched] = await findCases(session, patchRequest(facts, plan));
    const given = plan.frozen ? [] : (options.given?.get(plan.pass.id) ?? []);
    const whole = [...given, ...(patched?.cases ?? [])].reduce(
      (sofar, kase) => withCase(ledger, sofar, kase),
      plan,
    );
    refuseUnknownClasses(probes, whole);
    plans.push(whole);
  }
  return { facts, plans };
}

export function namedProbes(library: ProbeLibrary, name: string): Named {
  if (name.toLowerCase() === NOISE) return { class: NOISE, probes: [] };
  const probes = library.named(name);
  return { class: (probes[0] as Probe).class, probes };
}
