import { type Case, NOISE } from "../model/case.ts";
import { InputError } from "../model/errors.ts";
import type { Pass } from "../model/pass.ts";
import type { Probe } from "../model/probe.ts";
import type { PlannedCase } from "../model/records.ts";
import { suggest } from "../model/wording.ts";
import { type Ledger, voidReason } from "../scoring/ledger.ts";
import { casesOf, seriesFrom } from "../scoring/series.ts";
import type { ProbeLibrary } from "../workspace/probes.ts";
import { shown } from "../workspace/text-file.ts";

/** The cases of a pass. They are the same for every revision and instrument, and only ever grow. */
export class Roster {
  readonly pass: Pass;
  /** The classes that the pass claims. */
  readonly classes: string[];
  readonly planned: PlannedCase[];
  /** The cases that have joined and may have no record yet. */
  readonly fresh: Case[] = [];
  private readonly batch: number;
  private readonly ledger: Ledger;

  /** A bare charter claims what it was calibrated on before, and the classes that are `named`. */
  constructor(ledger: Ledger, pass: Pass, named: readonly string[] = []) {
    const { plans } = seriesFrom(ledger.plans(pass.id));
    const { catches } = pass.revision;
    this.ledger = ledger;
    this.pass = pass;
    this.classes =
      catches.length > 0
        ? catches
        : [...new Set([...plans.flatMap(({ classes }) => classes), ...named])];
    this.planned = casesOf(plans);
    this.batch = (this.planned.at(-1)?.batch ?? 0) + 1;
  }

  case(id: string): Case {
    return this.fresh.find((kase) => kase.id === id) ?? this.ledger.case(id);
  }

  /** Every case of a class, also those that no longer count: none is to be picked again. */
  known(name: string): Case[] {
    return this.planned.map(({ id }) => this.case(id)).filter((kase) => kase.class === name);
  }

  /** The injected cases of a class that no person has taken out. */
  standing(name: string): Case[] {
    return this.known(name).filter(
      ({ id, origin }) => origin !== "journal" && voidReason(this.ledger, id) === null,
    );
  }

  /** Those that count towards `--cases`: a case and its replacements count once. */
  counted(name: string): Case[] {
    return this.standing(name).filter(
      ({ id }) => !this.planned.some(({ replaces }) => replaces === id),
    );
  }

  add(kase: Case, how: Pick<PlannedCase, "chosenBy"> & Partial<PlannedCase>): void {
    if (this.planned.some(({ id }) => id === kase.id)) return;
    this.fresh.push(kase);
    this.planned.push({ id: kase.id, batch: this.batch, ...how });
  }
}

/** What one `--probe` stands for. */
export interface Named {
  class: string;
  probes: Probe[];
}

export function namedProbes(library: ProbeLibrary, name: string): Named {
  if (name.toLowerCase() === NOISE) return { class: NOISE, probes: [] };
  const probes = library.named(name);
  return { class: (probes[0] as Probe).class, probes };
}

/** A class needs a probe, unless the user or the journal has supplied its cases. */
export function refuseUnknownClasses(library: ProbeLibrary, roster: Roster): void {
  const { pass, classes } = roster;
  if (classes.length === 0 && roster.planned.length === 0) {
    throw new InputError(
      `${pass.id} claims no class of defect.`,
      `Name one with --probe. The classes are: ${library.classes.join(", ")}.`,
    );
  }
  const unknown = classes.find(
    (name) => name !== NOISE && !library.classes.includes(name) && roster.known(name).length === 0,
  );
  if (unknown === undefined) return;
  throw new InputError(
    `${shown(pass.path)} claims the class "${unknown}", which no probe makes.`,
    `${suggest(unknown, [...library.classes, NOISE], "classes")} For a class of your own, write a probe or give a defect with --patch.`,
  );
}
