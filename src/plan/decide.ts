// Decides from plain data which passes a calibration measures, and on which classes.

import { UNCLASSIFIED } from "../model/case.ts";
import { InputError } from "../model/errors.ts";
import { describeInstrument, RUNNER_KINDS } from "../model/instrument.ts";
import { groupBy } from "../model/lists.ts";
import type { Pass } from "../model/pass.ts";
import type { Probe } from "../model/probe.ts";
import type { Ledger } from "../scoring/ledger.ts";
import { classesOf, seriesOf } from "../scoring/series.ts";
import { dropOf, type Standing } from "../scoring/verdict.ts";
import type { ProbeLibrary } from "../workspace/probes.ts";
import type { PlanOptions } from "./options.ts";
import { membersOf, type Plan } from "./plan.ts";
import type { Target } from "./targets.ts";

/** All that planning goes by. */
export interface Facts {
  /** The records before this calibration. */
  ledger: Ledger;
  probes: ProbeLibrary;
  options: PlanOptions;
  targets: Target[];
  named: Named[];
  /** The hash of `--commit`. */
  commit: string | undefined;
}

/** What one `--probe` stands for. */
export interface Named {
  class: string;
  probes: Probe[];
}

/** A plan for each pass that `--probe` concerns, and what the user should know of them. */
export function plansFrom(facts: Facts): { plans: Plan[]; notes: string[] } {
  if (facts.options.reopen?.trim() === "") {
    throw new InputError(
      "--reopen needs a reason.",
      'Say what has changed: --reopen "a newer model".',
    );
  }
  const all = [...groupBy(facts.targets, ({ pass }) => pass)].map(([pass, targets]) =>
    planFor(facts, pass, targets),
  );
  const plans = claiming(all, facts.named);
  return { plans, notes: plans.flatMap((plan) => notesOn(plan, facts.options)) };
}

function planFor({ ledger, options, named }: Facts, pass: Pass, targets: Target[]): Plan {
  const drop = dropOf(ledger, pass.id);
  const frozen = drop !== undefined && options.reopen === undefined;
  if (frozen) for (const target of targets) refuseAfterDrop(ledger, target, drop);
  // A bare charter also claims what `--probe` names now.
  const added = pass.revision.catches.length === 0 ? named.map((one) => one.class) : [];
  const classes = [...new Set([...classesOf(ledger, pass), ...added])];
  const cases = membersOf(ledger, pass.id);
  return {
    pass,
    targets,
    classes: classes.length === 0 && options.patch !== undefined ? [UNCLASSIFIED] : classes,
    cases,
    batch: (cases.at(-1)?.planned.batch ?? 0) + 1,
    control: options.control ?? true,
    frozen,
    reopen: drop && options.reopen,
  };
}

/** After a drop, only what was already being measured may be run again. */
function refuseAfterDrop(ledger: Ledger, { pass, instrument }: Target, drop: Standing): void {
  const { heads } = seriesOf(ledger, pass.id, instrument);
  if (heads.some((plan) => plan.revision.id === pass.revision.id)) return;
  throw new InputError(
    `${pass.id} was dropped on ${describeInstrument(drop.instrument)}: two edits did not help. Another ${heads.length > 0 ? "revision" : "instrument"} is not measured.`,
    'If a label is wrong, correct it with `bebug label`. To start a new series anyway, add --reopen "REASON".',
  );
}

function claiming(plans: Plan[], named: readonly Named[]): Plan[] {
  const stray = named.find((one) => !plans.some(({ classes }) => classes.includes(one.class)));
  if (stray) {
    const claims = plans.map(({ pass, classes }) => `${pass.id} claims ${classes.join(", ")}`);
    throw new InputError(
      `No pass here claims ${stray.class}: ${claims.join("; ")}.`,
      "A pass is measured only on what it claims. Add the class to its `catches`, or leave --probe out.",
    );
  }
  return plans.filter(
    ({ classes }) => named.length === 0 || named.some((one) => classes.includes(one.class)),
  );
}

function notesOn({ pass, targets, frozen, reopen }: Plan, options: PlanOptions): string[] {
  const notes = [...pass.notes, ...new Set(targets.flatMap(({ note }) => note ?? []))];
  if (frozen && (options.cases ?? options.seed ?? options.commit ?? options.patch) !== undefined)
    notes.push(`${pass.id} was dropped, so it gets no new case without --reopen "REASON".`);
  if (options.reopen !== undefined && reopen === undefined)
    notes.push(`${pass.id} has not been dropped, so --reopen does nothing for it.`);
  if (options.baseline && targets.some(({ settings }) => !RUNNER_KINDS[settings.runner].hasModel))
    notes.push(`${pass.id} is a command pass, which has no baseline.`);
  return notes;
}
