// Decides from plain data which new cases a plan needs.

import type { CaseRequest } from "../cases/source.ts";
import { caseKindOf, NOISE } from "../model/case.ts";
import { InputError } from "../model/errors.ts";
import { sumOf } from "../model/lists.ts";
import type { Sought } from "../model/records.ts";
import { suggest } from "../model/wording.ts";
import { seriesOf } from "../scoring/series.ts";
import type { ProbeLibrary } from "../workspace/probes.ts";
import { shown } from "../workspace/text-file.ts";
import type { Facts } from "./decide.ts";
import { countedCases, knownCases, liveCases, type Member, type Plan } from "./plan.ts";

/** A request for each class that has too few cases. */
export function requestsFor(facts: Facts, plan: Plan): CaseRequest[] {
  if (plan.frozen) return [];
  const further = facts.options.further?.(plan) ?? [];
  return plan.classes
    .filter((name) => name === NOISE || facts.probes.classes.includes(name))
    .map((name) => ({ ...requestFor(facts, plan, name), ...facts.options.adjust?.(plan, name) }))
    .map((request) => withUnfinished(facts, plan, request, further))
    .concat(further)
    .filter(({ count }) => count > 0);
}

/** Any one more case of a class that fits the pass. */
export function plainRequest(
  { probes }: Pick<Facts, "probes">,
  plan: Plan,
  name: string,
): CaseRequest {
  return {
    class: name,
    count: 1,
    probes: probes.ofClass(name),
    files: plan.pass.revision.files,
    known: knownCases(plan, name).map((one) => one.case),
    author: plan.targets[0]?.author,
    charter: plan.pass.charterPath,
  };
}

function requestFor(facts: Facts, plan: Plan, name: string): CaseRequest {
  const { cases = 1, seed } = facts.options;
  const plain = plainRequest(facts, plan, name);
  const own = facts.named.filter((one) => one.class === name);
  const probes = own.length > 0 ? [...new Set(own.flatMap((one) => one.probes))] : plain.probes;
  const fits = (one: Member): boolean =>
    probes.length === plain.probes.length || probes.some(({ id }) => id === one.case.probe);
  const counted = countedCases(plan, name).filter(fits).length;
  const lost = newlyLost(facts, plan, name);
  // A class that --probe leaves out still needs its one case, or there could be no verdict.
  if (!isAsked(facts, name)) return { ...plain, seed, count: Math.max(1 - counted, lost) };

  const commit = siteCommit(facts);
  const seedIsNew =
    seed !== undefined &&
    !knownCases(plan, name).some((one) => one.planned.seed === seed && fits(one));
  const commitIsNew =
    commit !== undefined &&
    !liveCases(plan, name).some((one) => one.case.commit === commit && fits(one));
  const count = Math.max(cases - counted, lost, seedIsNew || commitIsNew ? 1 : 0);
  return { ...plain, probes, seed, commit, count };
}

/** How many cases of the class have been lost since the last plan, each to be made up for once. */
function newlyLost({ ledger }: Facts, plan: Plan, name: string): number {
  const earlier = ledger
    .plans(plan.pass.id)
    .flatMap(({ cases }) => cases.filter(({ lost }) => lost));
  return knownCases(plan, name).filter(
    (one) =>
      one.planned.lost &&
      !caseKindOf(one.case).alone &&
      !earlier.some(({ id }) => id === one.case.id),
  ).length;
}

/** A search that was cut short goes on, whatever the flags now say. */
function withUnfinished(
  { ledger }: Facts,
  { pass, targets }: Plan,
  request: CaseRequest,
  further: readonly CaseRequest[],
): CaseRequest {
  const apart = sumOf(further, (one) => (one.class === request.class ? Math.max(one.count, 0) : 0));
  const unfinished = targets
    .flatMap(({ instrument }) => seriesOf(ledger, pass.id, instrument).heads)
    .flatMap(({ seeks }): Sought[] => seeks ?? [])
    .find((sought) => sought.class === request.class && sought.count - apart > request.count);
  return unfinished
    ? { ...request, count: unfinished.count - apart, seed: request.seed ?? unfinished.seed }
    : request;
}

/** The request for `--patch`, if there is one. */
export function patchRequest(facts: Facts, plan: Plan): CaseRequest[] {
  const { patch } = facts.options;
  if (patch === undefined || plan.frozen) return [];
  const { classes, pass } = plan;
  const [name, other] = classes.filter((one) => isAsked(facts, one));
  if (name === NOISE)
    throw new InputError(`${pass.id} triages findings, and takes no patch.`, "Leave --patch out.");
  if (name === undefined || other !== undefined) {
    throw new InputError(
      `${pass.id} claims ${classes.join(", ")}, and a patch is of one class.`,
      "Say which with one --probe CLASS.",
    );
  }
  return [{ ...plainRequest(facts, plan, name), patch, commit: facts.commit }];
}

/** Whether `--commit` asked for a site, and the plan has no case there. */
export function lacksSite(facts: Facts, plan: Plan): boolean {
  const commit = siteCommit(facts);
  if (commit === undefined || plan.frozen) return false;
  return !plan.classes
    .filter((name) => isAsked(facts, name))
    .some((name) => liveCases(plan, name).some((one) => one.case.commit === commit));
}

/** A class needs a probe, unless the user or the journal has supplied its cases. */
export function refuseUnknownClasses(library: ProbeLibrary, plan: Plan): void {
  const { pass, classes, cases, frozen } = plan;
  if (frozen) return;
  if (pass.bare && classes.length === 0 && cases.length === 0) {
    throw new InputError(
      `${pass.id} claims no class of defect.`,
      `Have the author list its claims with \`bebug claims ${pass.id}\`, or name a class with --probe. The classes are: ${library.classes.join(", ")}.`,
    );
  }
  const unknown = classes.find(
    (name) =>
      name !== NOISE && !library.classes.includes(name) && knownCases(plan, name).length === 0,
  );
  if (unknown === undefined) return;
  throw new InputError(
    `${shown(pass.path)} claims the class "${unknown}", which no probe makes.`,
    `${suggest(unknown, [...library.classes, NOISE], "classes")} For a class of your own, write a probe or give a defect with --patch.`,
  );
}

/** With a patch, `--commit` says where the patch goes and no more. */
function siteCommit({ options, commit }: Facts): string | undefined {
  return options.patch === undefined ? commit : undefined;
}

/** Whether `--probe` names the class, or names none. */
function isAsked({ named }: Facts, name: string): boolean {
  return named.length === 0 || named.some((one) => one.class === name);
}
